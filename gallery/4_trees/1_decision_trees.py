"""
Decision trees: classifying by asking questions
===============================================

Think of an animal. How many yes/no questions would a friend need to find out whether
it is a mammal, and which should they ask first? A decision tree works out such
questions from examples. On this page you will measure how good a question is, fit a
tree, read it, and meet an animal that fools it.
"""

# %%
# Fifteen animals
# ---------------
# Our :term:`training set` is small enough to read. Each row is an animal with a
# backbone, and each of the six :term:`features <feature>` is a trait: 1 for yes and 0
# for no. The traits are separate questions, so an animal can have any number of them.
# The bat has five. With ``return_X_y=True``, a loader gives just the features and the
# labels.
import classify_edu as ce

X_train, kinds = ce.load_vertebrates(return_X_y=True)
for trait in X_train.columns:
    print(trait)

# %%
# "Gives Birth" means giving birth to live young, as opposed to laying eggs. To make
# the table fit, we print it with short headings, and ``assign`` adds a column for each
# animal's kind.
short_names = ["warm", "birth", "aquatic", "aerial", "legs", "hibernates"]
print(X_train.set_axis(short_names, axis="columns").assign(kind=kinds))

# %%
# How many examples are there of each kind?
print(kinds.value_counts().to_string())

# %%
# With two or three examples of most kinds, there is little to learn from. So we ask a
# simpler question: mammal or not? The pandas method ``where`` keeps each value for
# which a condition is true, and replaces the others.
y_train = kinds.where(kinds == "mammals", "non-mammals")
print(y_train.to_string())

# %%
# Look for a rule
# ---------------
# Look back at the table. Is there one trait that all the mammals have, and nothing
# else has? If not, would two traits do?
#
# A *cross-tabulation* helps. ``pd.crosstab`` counts the animals of each
# :term:`class` for each combination of the traits that you give it.
import pandas as pd

two_traits = pd.crosstab([X_train["Warm-blooded"], X_train["Gives Birth"]], y_train)
print(two_traits)

# %%
# Neither trait is enough alone: the two birds are warm-blooded, and the leopard shark
# gives birth. But in every row of this table, one of the two counts is zero. Once you
# know both traits, you are left with a group of just one class. Such a group is called
# *pure*.
#
# We found that pair by knowing some biology. A computer needs a number that tells it
# which question to ask.
#
# How mixed is a group?
# ---------------------
# Draw an animal from a group at random, put it back, and draw again. The
# :term:`Gini impurity` is the chance that the two draws are of different classes. If a
# class makes up a share :math:`p` of the group, both draws belong to it with chance
# :math:`p^2`. So, with a share for each class,
#
# .. math::
#
#    G = 1 - (p_1^2 + p_2^2 + \dots)
#
# A pure group has :math:`G = 0`. With two classes the worst case is an even mix, where
# :math:`G = 0.5`. Our table has 5 mammals and 10 others. Guess its impurity.
gini_all = 1 - ((5 / 15) ** 2 + (10 / 15) ** 2)
print(f"Gini impurity of all the animals: {gini_all:.4f}")

# %%
# That is not far from the worst case.
#
# .. exercise:: trees.gini
#    :title: Write Gini impurity
#    :level: core
#
#    Write ``gini(labels)``, which takes a list of labels and returns their Gini
#    impurity. It must work for any number of classes, named by text or by numbers.
#    ``set(labels)`` gives each class once, and ``labels.count("cat")`` counts one of
#    them.


def gini(labels):
    """Return the Gini impurity of a list of labels."""
    chance_of_a_match = 0
    for label in set(labels):
        share = labels.count(label) / len(labels)
        chance_of_a_match += share**2
    return 1 - chance_of_a_match


print(f"Two classes:  {gini(list(y_train)):.4f}")
print(f"Five classes: {gini(list(kinds)):.4f}")
print(ce.check("trees.gini", gini))

# %%
# .. discussion::
#
#    With the five original kinds the impurity is 0.77. The limit of 0.5 holds only for
#    two classes: with more, two draws can be even less likely to match.
#
# How good is a question?
# -----------------------
# A question splits a group in two. It is a good question if the two parts are purer
# than the whole was. Try "Does it give birth?"
print(pd.crosstab(X_train["Gives Birth"], y_train))

# %%
# Work out the impurity of each part, then average the two. Each part counts in
# proportion to its size, because a pure part with one animal in it is not much of an
# achievement.
gini_no = 1 - ((0 / 9) ** 2 + (9 / 9) ** 2)
gini_yes = 1 - ((5 / 6) ** 2 + (1 / 6) ** 2)
gini_after = 9 / 15 * gini_no + 6 / 15 * gini_yes
print(f"No: {gini_no:.3f}   Yes: {gini_yes:.3f}   Weighted mean: {gini_after:.3f}")

# %%
# One question has brought the impurity down from 0.444 to 0.111.
#
# .. exercise:: trees.rival_question
#    :title: Judge a rival question
#    :level: core
#
#    Would "Does it live in water?" be a better first question? Set ``gini_aquatic`` to
#    the impurity that is left after splitting the training animals on
#    ``"Aquatic Creature"``. Start from a cross-tabulation with ``y_train``.
print(pd.crosstab(X_train["Aquatic Creature"], y_train))
gini_dry = 1 - ((4 / 7) ** 2 + (3 / 7) ** 2)
gini_wet = 1 - ((1 / 8) ** 2 + (7 / 8) ** 2)
gini_aquatic = 7 / 15 * gini_dry + 8 / 15 * gini_wet
print(f"Impurity left: {gini_aquatic:.3f}")
print(ce.check("trees.rival_question", gini_aquatic))

# %%
# .. discussion::
#
#    It leaves 0.345, so it helps a little, but far less than asking about birth. Both
#    of its parts are still mixed.
#
# Grow a tree
# -----------
# A :term:`decision tree` is fitted by repeating what we have just done:
#
# 1. Try every question, and keep the one that leaves the lowest impurity.
# 2. Split the group by its answer.
# 3. Treat each part in the same way, until it is pure or a limit is reached.
#
# The tree takes the best question at each step and never goes back, so it need not be
# the best tree overall. The limit here is ``max_depth=3``: no animal may be asked more
# than three questions. The :term:`seed` settles ties between equally good questions.
from sklearn.tree import DecisionTreeClassifier

tree = DecisionTreeClassifier(criterion="gini", max_depth=3, random_state=0)
tree.fit(X_train, y_train)
print(f"Depth: {tree.get_depth()}")
print(f"Training accuracy: {tree.score(X_train, y_train):.0%}")

# %%
# Two questions were enough. Unlike most models, a small tree can be read in full.
import matplotlib.pyplot as plt
from sklearn.tree import plot_tree

fig, ax = plt.subplots(figsize=(7, 4.5), layout="constrained")
plot_tree(
    tree, feature_names=X_train.columns, class_names=tree.classes_, filled=True, ax=ax
)
# Figure: A tree of five boxes. The top one asks about giving birth, and sends 9
# non-mammals to a leaf on the left. The other 6 animals are asked about warm blood,
# which parts 1 non-mammal from 5 mammals.
plt.show()

# %%
# The tree is drawn upside down. Each box is a *node*, the top one is the *root*, and
# one that asks nothing more is a *leaf*. In a box you see:
#
# - the question. If it is true, go left. Take care: ``Gives Birth <= 0.5`` is true
#   when the trait is 0, so left means "does **not** give birth";
# - ``gini`` and ``samples``, the impurity and the number of the training animals that
#   reach the box. You worked out the top three impurities by hand;
# - ``value``, how many of those are mammals and how many are not;
# - ``class``, the commonest class among them. In a leaf, that is the prediction. The
#   colour shows it too, and is stronger in a purer box.
#
# .. exercise:: trees.read_the_tree
#    :title: Turn the picture into code
#    :level: warm-up
#
#    A fitted tree is only a few ``if`` statements. Write
#    ``classify(gives_birth, warm_blooded)``, which takes two traits, each 0 or 1, and
#    returns ``"mammals"`` or ``"non-mammals"`` just as the tree in the picture would.


def classify(gives_birth, warm_blooded):
    """Return the class that the tree gives to an animal."""
    if gives_birth <= 0.5:
        return "non-mammals"
    if warm_blooded <= 0.5:
        return "non-mammals"
    return "mammals"


print(ce.check("trees.read_the_tree", classify))

# %%
# .. discussion::
#
#    There is a ``return`` for each leaf. The function needs neither the training table
#    nor the other four traits: after fitting, the questions are all that a tree needs.
#
# .. quiz::
#    :misconception: A feature that a tree leaves out says nothing about the class.
#
#    The tree never asks whether an animal has legs. What does that tell you?
#
#    - [ ] Legs are equally common in both classes of the table.
#
#      They are not: 4 of the 5 mammals have legs, and 6 of the 10 others. A trait can
#      say something and still be left out.
#
#    - [x] At each node that was split, some other question left less impurity.
#
#      A tree keeps only the winner at each node, and stops when its leaves are pure.
#      Take the winners away and it will use other traits.
#
#    - [ ] The limit on depth stopped the tree before it got to legs.
#
#      The tree was allowed a third question and did not need it. Nor does it take the
#      columns in order: it tries them all at each node.
#
# Another measure: entropy
# ^^^^^^^^^^^^^^^^^^^^^^^^
# Gini impurity has a common alternative, :term:`entropy`:
#
# .. math::
#
#    H = -(p_1 \log_2 p_1 + p_2 \log_2 p_2 + \dots)
#
# Here :math:`\log_2 p` is the power to which 2 must be raised to give :math:`p`, and
# absent classes are left out. Entropy too is 0 for a pure group, and it is 1 for an
# even mix of two classes. Will it choose other questions? ``export_text`` prints a
# tree as an indented list.
from math import log2

from sklearn.tree import export_text

entropy_all = -(5 / 15 * log2(5 / 15) + 10 / 15 * log2(10 / 15))
print(f"Entropy of all the animals: {entropy_all:.4f}")

entropy_tree = DecisionTreeClassifier(criterion="entropy", max_depth=3, random_state=0)
entropy_tree.fit(X_train, y_train)
print(export_text(entropy_tree, feature_names=X_train.columns))

# %%
# It is the same tree. The two measures often agree, and the choice between them seldom
# matters much.
#
# Four new animals
# ----------------
# The :term:`test set` holds a gila monster (a lizard), a platypus, an owl and a
# dolphin. Take each one down the tree in your head. Will it get them all right?
X_test, test_kinds = ce.load_vertebrates(subset="test", return_X_y=True)
y_test = test_kinds.where(test_kinds == "mammals", "non-mammals")

verdicts = X_test[["Gives Birth", "Warm-blooded"]].assign(
    truth=y_test, predicted=tree.predict(X_test)
)
print(verdicts)
print(f"Test accuracy: {tree.score(X_test, y_test):.0%}")

# %%
# The tree calls only the dolphin a mammal, and its :term:`accuracy` is 75%. It fails
# on the platypus, a mammal that lays eggs. Every mammal in the training table gives
# birth, so nothing there could have warned it. A rule that is perfect on your examples
# is not a law of nature.
#
# Do not make much of the 75% either. With four test animals, each one moves the
# accuracy by 25 percentage points.
#
# .. quiz::
#    :misconception: A more flexible model can make up for a kind of case that the
#       training data lack.
#
#    Which change could teach a tree that some mammals lay eggs?
#
#    - [ ] Raising ``max_depth``, so that it can ask more questions.
#
#      The leaves are already pure, so the tree would stop in the same place.
#      ``max_depth`` is a limit, not a target.
#
#    - [ ] Using entropy in place of Gini impurity.
#
#      That gave the same tree. Both measures see only the training animals.
#
#    - [x] Adding an egg-laying mammal to the training set.
#
#      An echidna would make the leaf of egg-layers impure, and the tree would have to
#      look for a question that sets it apart.
#
# What to remember
# ----------------
# - A tree asks about one feature at a time, and answers with the commonest training
#   class of the leaf that it reaches.
# - It picks the question that leaves the lowest impurity, with each part weighted by
#   its size.
# - It knows only the kinds of case that it was shown.
#
# These animals fell neatly into pure groups. Most data do not, and a tree that insists
# on purity gets into trouble. That is the subject of
# :doc:`the next page </course/4_trees/2_overfitting>`.

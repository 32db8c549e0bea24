"""
Ensembles: many trees together
==============================

One deep tree overfits. Could hundreds of overfitted trees, taken together, do better
than a single one? On this page you will build such a crowd by hand, see why it
works, and learn how bagging, random forests and boosting differ.
"""

# %%
# Trees are unsteady
# ------------------
# We use the birds and the split of
# :doc:`the page on overfitting </course/4_trees/2_overfitting>` again.
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

import classify_edu as ce

# sphinx_gallery_thumbnail_number = 2
points, y = ce.make_islands()
X = pd.DataFrame(points, columns=["east (km)", "north (km)"])
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.8, random_state=1)
birds = ["sea bird", "island bird"]
BAYES_ACCURACY = 0.7728

# %%
# A crowd is wiser than its members only if they make different mistakes. To get
# different trees from one :term:`training set`, give each a *bootstrap sample*: draw a
# row at random, put it back, and repeat until you have as many as you began with.
# Some rows come up several times and others never.
rng = np.random.default_rng(0)
print("A bootstrap sample of the rows 0 to 9:", np.sort(rng.choice(10, size=10)))

# %%
# Now fit 50 :term:`decision trees <decision tree>` with no limit on depth, each to its
# own sample. How alike will the first two be?
from sklearn.tree import DecisionTreeClassifier

crowd = []
for _ in range(50):
    rows = rng.choice(len(X_train), size=len(X_train))
    tree = DecisionTreeClassifier(random_state=0)
    crowd.append(tree.fit(X_train.iloc[rows], y_train[rows]))

disagreement = (crowd[0].predict(X_test) != crowd[1].predict(X_test)).mean()
print(f"The first two trees disagree on {disagreement:.0%} of the test points.")

fig, axes = plt.subplots(2, figsize=(5.5, 8), layout="constrained")
for number, ax in enumerate(axes):
    ce.plot_decision_boundary(crowd[number], X_train, y_train, class_names=birds, ax=ax)
    ax.set(title=f"Tree {number + 1}", aspect="equal")
# Figure: Two maps of boxes and slivers. Both give the middles of the islands mostly to
# the island birds, but their details are quite different.
plt.show()

# %%
# They disagree on about a quarter of the test points. Both put the island birds mostly
# in the middle, but each has added its own accidents. The ringed errors are birds that
# were not in that tree's sample.
#
# .. exercise:: trees.left_out
#    :title: The rows that a tree never sees
#    :level: warm-up
#
#    Write ``left_out(rows)``. It takes a bootstrap sample as a list of row numbers,
#    such as ``[3, 0, 3, 3]`` from a table with the rows 0 to 3, and returns the share
#    of the table's rows that were never drawn. ``set`` removes repeats. Then try it on
#    ``rng.choice(100_000, size=100_000)``.


def left_out(rows):
    """Return the share of the rows that a bootstrap sample misses."""
    return 1 - len(set(rows)) / len(rows)


print(f"Left out: {left_out(rng.choice(100_000, size=100_000)):.0%}")
print(ce.check("trees.left_out", left_out))

# %%
# .. discussion::
#
#    Each tree misses about 37% of the rows, its *out-of-bag* rows. So a stray bird
#    that misleads some of the trees is unknown to many others.
#
# Bagging: average the crowd
# --------------------------
# Ask every tree for its probability of "island bird", which is that class's share of
# the training points in the leaf. Take the mean, and answer "island bird" if it is
# above one half. ``[... for tree in crowd]`` is a *list comprehension*: a loop in one
# line, which makes a list with one result for each tree.
#
# Will the crowd score like its average member, or like its best?
member_scores = pd.Series([tree.score(X_test, y_test) for tree in crowd])
opinions = np.array([tree.predict_proba(X_test)[:, 1] for tree in crowd])
crowd_score = ((opinions.mean(axis=0) > 0.5) == y_test).mean()

print(f"Average tree: {member_scores.mean():.3f}")
print(f"Best tree:    {member_scores.max():.3f}")
print(f"The crowd:    {crowd_score:.3f}")

# %%
# The crowd is about 4 percentage points better than its average member, and about as
# good as the best, which we could not have picked out in advance. What the trees
# have in common survives the averaging, and their private accidents tend to cancel. A
# model made of models is an :term:`ensemble`, and this kind is called :term:`bagging`,
# short for "bootstrap aggregating".
#
# .. quiz::
#    :misconception: An ensemble gains from the number of its members, whether or not
#       they differ.
#
#    You fit 500 trees to the whole training set, all with the same seed, and average
#    them. How does the result compare with one such tree?
#
#    - [ ] It is better, as errors cancel in a large crowd.
#
#      Errors cancel only where the members disagree, and these never do.
#
#    - [ ] It is worse, as each accident is learned 500 times.
#
#      Taking a mean does not add errors up. The mean of equal answers is that answer.
#
#    - [x] It is the same, for all the extra work.
#
#      The trees are identical. Bagging needs the bootstrap to make them differ.
#
# Forests and boosting
# --------------------
# A :term:`random forest` is bagging with one more source of variety: each question is
# chosen from a random few of the features. With our two features, that means one of
# them, picked afresh for each question.
#
# :term:`Boosting <boosting>` works differently. Its trees are fitted one after
# another, each to mend the mistakes of those before. In the version called *AdaBoost*,
# every training point has a weight, which says how much it counts in fitting. After
# each tree, the points that it got wrong are made heavier. At the end the trees vote,
# and those with less weighted error have more say.
#
# scikit-learn has all three. We ask for 500 trees each, limited to depth 10, and add a
# forest with no limit, which is the default.
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    RandomForestClassifier,
)

deep_tree = DecisionTreeClassifier(max_depth=10)
ensembles = {
    "forest": RandomForestClassifier(),
    "forest, depth 10": RandomForestClassifier(max_depth=10),
    "bagging": BaggingClassifier(deep_tree),
    "AdaBoost": AdaBoostClassifier(deep_tree),
}
for name, model in ensembles.items():
    model.set_params(n_estimators=500, random_state=0).fit(X_train, y_train)
    print(f"{name}: {len(model.estimators_)} trees")

# %%
# AdaBoost stopped after 12 trees. It gives up as soon as one tree gets every training
# point right, since that leaves no mistakes to work on, and a deep tree soon manages
# it. Boosting is meant for much weaker members, and we will give it some below.
#
# Here is the forest with no limit. The shading is the mean of its trees'
# probabilities.
ce.plot_decision_boundary(
    ensembles["forest"], X_train, y_train, shade="probability", class_names=birds
)
# Figure: The forest's probability is high over the three islands and fades towards the
# open sea. Its boundary is ragged, with small pockets round stray birds.
plt.show()

# %%
# Where a single tree was certain of everything, the forest has shades of doubt. It
# still keeps small pockets for stray birds, because most of its trees saw each one.
#
# .. exercise:: trees.reweight
#    :title: One round of boosting
#    :level: stretch
#
#    Write ``reweight(weights, wrong)``, AdaBoost's step for two classes. ``weights`` is
#    a NumPy array that sums to 1, and ``wrong`` is an array that is ``True`` for each
#    point that the latest tree got wrong. The tree's error :math:`E` is the total
#    weight of those points. Multiply their weights by :math:`(1 - E) / E`, leave the
#    others alone, and return all the weights scaled to sum to 1 again.
#    ``np.where(condition, a, b)`` takes ``a`` where the condition is true and ``b``
#    elsewhere.


def reweight(weights, wrong):
    """Return the weights of the training points for the next tree."""
    error = weights[wrong].sum()
    raised = np.where(wrong, weights * (1 - error) / error, weights)
    return raised / raised.sum()


print(reweight(np.full(5, 0.2), np.array([True, False, False, False, False])))
print(ce.check("trees.reweight", reweight))

# %%
# .. discussion::
#
#    The mistakes always end up with half of the weight. On the new weights the latest
#    tree is no better than a coin toss, so the next has to find something new. The
#    danger is that a hopeless point, such as a sea bird in the middle of an island,
#    keeps gaining weight.
#
# The wrong way to choose an ensemble
# -----------------------------------
# Here are the training and test accuracies of all four. Read them to see how ensembles
# behave. Picking the longest test bar would once more spend the :term:`test set` on a
# choice.
scores = pd.DataFrame(index=list(ensembles))
scores["training"] = [model.score(X_train, y_train) for model in ensembles.values()]
scores["test"] = [model.score(X_test, y_test) for model in ensembles.values()]
print(scores.round(4))

fig, axes = plt.subplots(1, 2, figsize=(8, 3), sharey=True, layout="constrained")
for part, color, ax in zip(scores, ["grey", "teal"], axes, strict=True):
    ax.barh(scores.index, scores[part], color=color)
    ceiling = ax.axvline(BAYES_ACCURACY, color="black", linestyle=":")
    ax.set(xlabel=f"{part} accuracy", xlim=(0, 1))
axes[0].invert_yaxis()
fig.legend([ceiling], ["Bayes accuracy"], loc="outside upper right")
# Figure: Two bar charts. Every training bar reaches far past the Bayes accuracy, and
# every test bar stops short of it. AdaBoost has the shortest test bar.
plt.show()

# %%
# All four are perfect or nearly so on the training points, yet they score between 66%
# and 70.5% on the test points. Averaging softens :term:`overfitting`. It does not
# abolish it.
#
# Ensembles use chance, so how much of that ranking is due to the seed? We fit a
# ``clone`` of each with two other seeds.
from sklearn.base import clone

by_seed = pd.DataFrame({"seed 0": scores["test"]})
for name, model in ensembles.items():
    for seed in [1, 2]:
        copy = clone(model).set_params(random_state=seed).fit(X_train, y_train)
        by_seed.loc[name, f"seed {seed}"] = copy.score(X_test, y_test)
print(by_seed.round(4))

# %%
# The seed moves each test score by less than one percentage point. That is as much as
# the gap between bagging and the forest of depth 10, so make nothing of that gap.
# AdaBoost, though, is last every time.
#
# The repair: compare by cross-validation
# ---------------------------------------
# First, do we need so many trees? Each one costs time. Guess whether a forest starts
# to overfit as it grows, in the way that a tree does as it deepens.
forest = RandomForestClassifier(random_state=0)
sizes = [1, 3, 10, 30, 100, 200]
size_sweep = ce.sweep(
    forest, X_train, y_train, param_name="n_estimators", param_range=sizes
)
print(size_sweep.round(3))

ce.plot_sweep(size_sweep, log_x=True)
# Figure: As trees are added, training accuracy rises to 100%. Validation accuracy
# rises and then levels off.
plt.show()

# %%
# It does not. More trees make the average steadier, and after a while they change
# little. So 100 will do.
#
# :func:`~classify_edu.compare_models` is :func:`~classify_edu.sweep` for a dictionary
# of models: it runs :term:`cross-validation` on each, with the same folds for all. We
# add two entries: a single tree to measure against, and AdaBoost with its default
# members, *stumps*, which are trees of just one question.
rivals = {
    "one tree": DecisionTreeClassifier(random_state=0),
    "forest": RandomForestClassifier(n_estimators=100, random_state=0),
    "forest, depth 10": RandomForestClassifier(
        n_estimators=100, max_depth=10, random_state=0
    ),
    "bagging": BaggingClassifier(deep_tree, n_estimators=100, random_state=0),
    "AdaBoost": AdaBoostClassifier(deep_tree, n_estimators=100, random_state=0),
    "AdaBoost, stumps": AdaBoostClassifier(n_estimators=100, random_state=0),
}
comparison = ce.compare_models(rivals, X_train, y_train)
print(comparison.round(3))

# %%
# Every ensemble validates better than the single unlimited tree, though none by more
# than five percentage points. The forest, bagging and the boosted stumps are within one
# percentage point of each other, which is less than the spread of the folds, so these
# data cannot rank them. We will take the forest and the stumps forward.
#
# One stump can only cut the map in two. This is what 100 of them draw together.
stumps = rivals["AdaBoost, stumps"].fit(X_train, y_train)
ce.plot_decision_boundary(stumps, X_train, y_train, class_names=birds)
# Figure: The boosted stumps give the island birds one stepped block in the middle of
# the map, and leave the edges to the sea birds.
plt.show()

# %%
# .. quiz::
#    :misconception: Adding trees to a forest makes it overfit, as adding depth to a
#       tree does.
#
#    You grow a forest from 100 trees to 5,000. What should you expect?
#
#    - [x] Much the same validation accuracy, after a far longer wait.
#
#      Each tree is fitted without regard to the others, so more of them only steady
#      the mean. Boosting is different: its later trees can chase noise, so their
#      number needs tuning.
#
#    - [ ] Much lower validation accuracy, through overfitting.
#
#      How closely a forest fits depends on how its trees are grown. More of the same
#      trees just estimate the same mean more exactly.
#
#    - [ ] Validation accuracy that climbs to the Bayes accuracy.
#
#      All the trees draw on the same training points. Mistakes that they share do not
#      cancel.
#
# .. quiz::
#    :misconception: Bagging and boosting are interchangeable, and both cure
#       underfitting.
#
#    Your stumps underfit badly. Why is boosting them more promising than bagging them?
#
#    - [ ] Boosting lets each stump ask more questions.
#
#      Each member is still one question. What changes is the weights of the points
#      that it is fitted to.
#
#    - [x] Each new stump works on what the others missed.
#
#      So the stumps add up to a richer shape. Bagged stumps all tackle the same
#      problem, and tend to make much the same few cuts.
#
#    - [ ] Boosting draws larger samples, so each stump sees more data.
#
#      A stump underfits because it is too simple. More rows would not change that.
#
# What to remember
# ----------------
# - Bagging and forests average deep trees that differ, so that their accidents partly
#   cancel.
# - Boosting builds up weak members one at a time, each aimed at earlier mistakes.
# - An ensemble can still overfit, and you can no longer read it as you could one tree.
#
# You now know several families of model.
# :doc:`The last page of this lesson </course/4_trees/5_choosing_a_model>` picks one.

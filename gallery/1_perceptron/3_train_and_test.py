"""
A fair test
===========

A student who has seen the exam paper, with its answers, may get full marks and know
nothing. A model is no different. So how can we find out whether it has learned anything
that carries over to new flowers?

On this page you will set a fair exam, fit a scikit-learn classifier, mark its answers
and look inside it. You will use the same routine throughout the course.
"""

# %%
# Put some flowers aside
# ----------------------
# We use the petals of setosa (label 0) and versicolor (label 1), as on :doc:`the last
# page </course/1_perceptron/2_perceptron_rule>`.
from sklearn.datasets import load_iris

iris = load_iris()
X = iris.data[:100, 2:4]
y = iris.target[:100]

# %%
# The model will learn from one part of the rows, the :term:`training set`. The rest,
# the :term:`test set`, stay hidden until the exam. We will hide 30%: enough to tell us
# something, while leaving most of the flowers to learn from.
#
# Which ones? Not the last 30, because the table is sorted and they are all versicolor.
# A random draw is better, but by bad luck it could still favour one species. So we
# shuffle each species separately and take 30% of each. This is a
# :term:`stratified split`.
#
# A computer's shuffles follow from a starting number, the :term:`seed`. Fix the seed,
# and you get the same shuffle on every run. Below, ``permutation`` shuffles some row
# numbers, and ``y[test_rows]`` picks out the labels of the listed rows.
import numpy as np

import classify_edu as ce

random = np.random.default_rng(seed=1)
train_rows, test_rows = [], []
for species_rows in [range(0, 50), range(50, 100)]:
    shuffled = random.permutation(species_rows)
    test_rows.extend(shuffled[:15])
    train_rows.extend(shuffled[15:])

print(ce.class_counts(train=y[train_rows], test=y[test_rows]))

# %%
# Both parts are half setosa and half versicolor, like the whole. From now on
# scikit-learn will do this for us. It calls the seed ``random_state``, and it shuffles
# in its own way, so it picks other rows. It returns four things: both parts of ``X``,
# and then both parts of ``y``.
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=1
)
print("training rows:", len(X_train), " test rows:", len(X_test))
print("first training flower:", X_train[0])
print("first ten training labels:", y_train[:10])

# %%
# .. quiz::
#    :misconception: Stratifying makes the classes equally common.
#
#    A table has 90 healthy plants and 10 diseased ones. You make a stratified split
#    with 30 test rows. How many of those are diseased?
#
#    - [x] 3
#
#      A tenth of the table is diseased, so a tenth of each part is.
#
#    - [ ] 10
#
#      Then the model would have no diseased plant to learn from.
#
#    - [ ] 15
#
#      Stratifying keeps the shares as they are. It does not even them out.
#
#    - [ ] It depends on the seed.
#
#      The seed decides which diseased plants are drawn. Stratifying fixes how many.
#
# Fit, predict, mark
# ------------------
# ``SGDClassifier`` fits a :term:`linear classifier` by *stochastic gradient descent*:
# it visits the rows in random order and steps downhill on one at a time. We give it
# three settings.
#
# - ``loss="perceptron"`` is the :term:`loss` from the last page. Others, such as
#   ``"hinge"``, ``"squared_hinge"`` and ``"log_loss"``, also charge for answers that
#   are only just right.
# - ``alpha=0.01`` is the strength of a penalty that pulls the weights towards zero.
#   :doc:`The next lesson </course/2_geometry/3_fitting_logistic>` explains why that can
#   help.
# - ``random_state=0`` seeds the order of the visits. The split's seed does not reach
#   the model, which needs its own.
#
# ``fit`` sees only the training set. ``predict`` gets the test flowers without their
# labels.
from sklearn.linear_model import SGDClassifier

model = SGDClassifier(loss="perceptron", alpha=0.01, random_state=0)
model.fit(X_train, y_train)

predictions = model.predict(X_test)
print("predicted:", predictions)
print("true:     ", y_test)

# %%
# The share of answers that are right is the :term:`accuracy`. Comparing two arrays with
# ``==`` gives ``True`` or ``False`` for each position, and ``sum`` counts the ``True``
# ones. The model's ``score`` method predicts and marks in one go. (Despite its name, it
# gives the accuracy, and not a flower's score.)
is_right = predictions == y_test
print("by hand:          ", is_right.sum() / len(is_right))
print("test accuracy:    ", model.score(X_test, y_test))
print("training accuracy:", model.score(X_train, y_train))

# %%
# Full marks on both. Only the test accuracy is evidence about new flowers, and 30
# flowers are too few to prove that the model never errs.
#
# Was the exam just easy to bluff? Always compare with a :term:`baseline`, a rule that
# ignores the features. ``DummyClassifier`` gives the commonest training label every
# time. What will its accuracy be?
from sklearn.dummy import DummyClassifier

baseline = DummyClassifier(strategy="most_frequent")
baseline.fit(X_train, y_train)
print("baseline accuracy:", baseline.score(X_test, y_test))

# %%
# It gets 50% right, so the petals really do tell the model something.
#
# .. quiz::
#    :misconception: Accuracy on the training rows tells you how a model will do on new
#       ones.
#
#    A program stores every training flower with its label. It looks up any flower that
#    it has stored, and tosses a coin for any other. What will reveal its weakness?
#
#    - [ ] Its accuracy on the training set.
#
#      It can look up all those answers, so it will seem excellent.
#
#    - [ ] Its training accuracy, once the training set is much larger.
#
#      It would store those flowers too, and still seem excellent.
#
#    - [x] Its accuracy on flowers that were kept back.
#
#      Only unseen flowers can tell learning from remembering.
#
# Look inside the model
# ---------------------
# What a model learned is kept under names that end in an underscore. ``coef_`` is a
# table with a single row, the :term:`weights <weight>`. A positive :term:`score` means
# the second entry of ``classes_``.
print("classes:  ", model.classes_)
print("weights:  ", model.coef_.round(4))
print("intercept:", model.intercept_.round(4))

# %%
# Two weights and an intercept are the whole rule. To prove it, we work out the score of
# the first training flower ourselves, and compare it with ``decision_function``. That
# method wants a table, with any number of rows, so we pass the one-row slice
# ``X_train[:1]``.
w = model.coef_[0]
b = model.intercept_[0]
print("by hand:          ", round(X_train[0] @ w + b, 4))
print("decision_function:", model.decision_function(X_train[:1]).round(4))

from_signs = model.decision_function(X_train) > 0  # True counts as 1, False as 0.
n_agree = (from_signs == model.predict(X_train)).sum()
print("signs that agree with predict:", n_agree, "of", len(X_train))

# %%
# The score is −3.09 both ways, and ``predict`` does no more than look at the sign.
#
# With exactly two features we can also draw the rule. ``DecisionBoundaryDisplay`` asks
# for a prediction at every point of a fine grid, and colours the point by the answer.
# On top go all 100 flowers, from both parts. The rest of this code only sets the look,
# and you need not learn it.
import matplotlib.pyplot as plt
from matplotlib.colors import ListedColormap
from sklearn.inspection import DecisionBoundaryDisplay

colours = ListedColormap(list(ce.class_colors(y).values()))

fig, ax = plt.subplots(layout="constrained")
DecisionBoundaryDisplay.from_estimator(
    model,
    X,
    response_method="predict",
    grid_resolution=500,
    cmap=colours,
    alpha=0.2,  # Here alpha is Matplotlib's word for opacity.
    ax=ax,
)
ce.plot_classes(X, y, class_names=iris.target_names, ax=ax)
ax.set(xlabel="petal length (cm)", ylabel="petal width (cm)", ylim=(0, 2.5))
# Figure: A steep straight boundary parts a setosa region on the left from a versicolor
# region on the right. Every flower is in its own region, but one versicolor is very
# near the boundary.
plt.show()

# %%
# The line only just clears the smallest versicolor. The perceptron loss is content with
# that. (In future :func:`~classify_edu.plot_decision_boundary` will draw such pictures
# in one call.)
#
# One line among many
# -------------------
# Other weights can do the same job. The ones below come from a run of the same model
# with no seed, in :doc:`the workshop that this lesson follows </credits>`. They give
# the first flower a slightly different score, yet every answer is still right.
other_w = np.array([2.17976136, 0.84768497])
other_b = -6.61195757
other_scores = X_train @ other_w + other_b
print("first five scores:", other_scores[:5].round(4))
print("right, out of 100:", ((X @ other_w + other_b > 0) == y).sum())

# %%
# So the seed changes the line. Can it change the marks too? Let us try 200 seeds, on
# the same split.
train_accuracies, test_accuracies = [], []
for seed in range(200):
    trial = SGDClassifier(loss="perceptron", alpha=0.01, random_state=seed)
    trial.fit(X_train, y_train)
    train_accuracies.append(trial.score(X_train, y_train))
    test_accuracies.append(trial.score(X_test, y_test))

both_perfect = (np.array(train_accuracies) == 1) & (np.array(test_accuracies) == 1)
print("lowest training accuracy:", round(min(train_accuracies), 4))
print("lowest test accuracy:    ", round(min(test_accuracies), 4))
print("seeds with full marks on both:", both_perfect.sum())

# %%
# Every seed does well, but only about a third get full marks on both parts (``&`` means
# "and", position by position). Some even leave a *training* flower wrong. What happened
# to the guarantee?
#
# It belongs to the classical rule. ``SGDClassifier`` adds the penalty, shrinks its
# steps as it goes, and stops when progress slows. (``alpha`` is often mistaken for the
# learning rate, but raising it is no cure. At 0.05, full marks become rarer still.)
#
# For the classical rule, scikit-learn has ``Perceptron``. That can stop early too,
# unless you switch the habit off with ``tol=None`` and allow enough passes. Here it has
# no trouble:
from sklearn.linear_model import Perceptron

classical = Perceptron(random_state=0)
classical.fit(X_train, y_train)
print("weights:", classical.coef_.round(4), " intercept:", classical.intercept_)
print("training accuracy:", classical.score(X_train, y_train))
print("test accuracy:    ", classical.score(X_test, y_test))

# %%
# .. quiz::
#    :misconception: Seeding the split makes the whole experiment repeatable.
#
#    You pass ``random_state=1`` to ``train_test_split`` and no seed to
#    ``SGDClassifier``. You run your script twice. What should you expect?
#
#    - [ ] The same training rows and the same weights.
#
#      The model shuffles the rows as it learns, and nothing has fixed that shuffle.
#
#    - [x] The same training rows, but other weights.
#
#      Each step that makes random choices needs its own seed.
#
#    - [ ] Other training rows, and therefore other weights.
#
#      The split has a seed, so it picks the same rows each time.
#
# Your turn
# ---------
# .. exercise:: perceptron.boundary
#    :title: Where does the model change its mind?
#    :level: warm-up
#
#    A petal is 0.8 cm wide. At what length would ``model`` switch from setosa to
#    versicolor? Work it out from ``w`` and ``b``, to two decimal places or better, and
#    call it ``switch_length``. Start from what the score must be on the boundary.
switch_length = -(w[1] * 0.8 + b) / w[0]
print(round(switch_length, 2))
print(ce.check("perceptron.boundary", switch_length))

# %%
# .. discussion::
#
#    Set the score to zero and solve for the length, which gives 3.08 cm. Find that
#    point in the picture. No flower in the table has such a petal, but the model has an
#    answer everywhere.
#
# .. exercise:: perceptron.baseline
#    :title: Build the baseline
#    :level: core
#
#    Write ``baseline_accuracy(train_labels, test_labels)`` without ``DummyClassifier``.
#    It returns the test accuracy that ``DummyClassifier`` would get. Both arguments are
#    arrays of 0s and 1s, and you need not worry about ties.


def baseline_accuracy(train_labels, test_labels):
    """Return the test accuracy of always giving the commonest training label."""
    answer = 0
    if (train_labels == 1).sum() > (train_labels == 0).sum():
        answer = 1
    return (test_labels == answer).sum() / len(test_labels)


print(ce.check("perceptron.baseline", baseline_accuracy))

# %%
# .. discussion::
#
#    Even a baseline must choose its answer from the training set and be marked on the
#    test set. It gets one half only when the test classes are equally common.
#
# What to remember
# ----------------
# - Split first, fit on the training set, and judge on the test set.
# - Stratify the split. Seed both the split and the model.
# - Read an accuracy beside its baseline.
# - ``coef_`` and ``intercept_`` hold a linear model's whole rule.
#
# Two well-parted species made an easy exam. :doc:`Next
# </course/1_perceptron/4_three_species>` we add a third, and meet some real mistakes.

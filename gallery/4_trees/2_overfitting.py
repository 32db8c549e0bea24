"""
Overfitting: when a model learns too much
=========================================

A tree that may ask as many questions as it likes can get every training point right.
Is that the tree you want? On this page you will see what such a tree has really
learned, work out the best accuracy that any model could expect, and choose a depth
without fooling yourself.
"""

# %%
# Three islands in a sea
# ----------------------
# Imagine a survey of birds on a map 20 km square. Sea birds (class 0) turn up anywhere
# on the map, even over land. Island birds (class 1) stay near one of three islands.
# From the place of a sighting, can we tell which kind it was?
#
# :func:`~classify_edu.make_islands` makes up 750 sightings of each kind. Made-up data
# have a great advantage: we know the true pattern, so we can see whether a model has
# found it.
import matplotlib.pyplot as plt
import pandas as pd

import classify_edu as ce

points, y = ce.make_islands(1500, random_state=50)
X = pd.DataFrame(points, columns=["east (km)", "north (km)"])
birds = ["sea bird", "island bird"]

fig, ax = plt.subplots(figsize=(5.5, 5.8), layout="constrained")
ce.plot_classes(X, y, class_names=birds, ax=ax)
# Figure: Sea birds are scattered evenly over a square. Island birds form three round
# clusters, with sea birds mixed in among them.
plt.show()

# %%
# The classes overlap. A sea bird over an island looks just like an island bird.
#
# We will train on only 20% of the points, picked at random, and test on the rest.
# That is the reverse of the usual split: few training points make the trouble easy to
# see, and many test points measure it well. The seeds of the data and of the split
# match the tutorial that :doc:`this lesson follows </credits>`. We will try other
# splits below.
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.8, random_state=1)
print(ce.class_counts(train=y_train, test=y_test))

# %%
# Shallow trees and deep trees
# ----------------------------
# With a measurement, a :term:`decision tree` asks questions such as "is north at most
# 6.1?". It tries a cut halfway between each two neighbouring values of each feature,
# and keeps the one that leaves the lowest :term:`Gini impurity`. Every cut runs
# straight across or straight up the map, so each leaf is a rectangle.
#
# Here are three trees with their training points, each in its own panel. Rings mark
# the errors, and ``max_depth=None`` means no limit. Which would you trust with a new
# sighting?
from sklearn.tree import DecisionTreeClassifier

trees = {}
fig, axes = plt.subplots(3, figsize=(5.5, 12), layout="constrained")
for depth, ax in zip([2, 5, None], axes, strict=True):
    tree = DecisionTreeClassifier(max_depth=depth, random_state=0)
    trees[depth] = tree.fit(X_train, y_train)
    ce.plot_decision_boundary(tree, X_train, y_train, class_names=birds, ax=ax)
    ax.set(title=f"max_depth={depth}: {tree.get_n_leaves()} leaves", aspect="equal")
print(f"With no limit, the tree has depth {trees[None].get_depth()}.")
# Figure: Three maps. The shallowest tree gives one broad band to the island birds.
# The middle one draws one stepped block round the islands. The unlimited tree makes no
# errors, but breaks the map into many small boxes and slivers.
plt.show()

# %%
# The first tree is too simple to draw an island at all. That is :term:`underfitting`.
# The second fences in the islands roughly. (The line across its top is a very thin
# leaf.) The last gets every training point right, by drawing boxes and slivers for
# single birds. Those record where a bird happened to be, and the next survey will find
# its birds elsewhere. Learning such accidents is :term:`overfitting`.
#
# .. exercise:: trees.best_cut
#    :title: Find the best cut
#    :level: stretch
#
#    Write ``best_cut(values, labels)``, the search that a tree makes on one feature.
#    ``values`` is a NumPy array of numbers in any order, and ``labels`` is an array of
#    0s and 1s. Try each cut halfway between two neighbouring distinct values, and
#    return the cut that leaves the lowest weighted Gini impurity.
#    ``sorted(set(values))`` lists the distinct values in order, and
#    ``labels[values <= cut]`` picks one side.


def best_cut(values, labels):
    """Return the cut that leaves the lowest weighted Gini impurity."""
    ordered = sorted(set(values))
    impurity = {}
    for i in range(len(ordered) - 1):
        cut = (ordered[i] + ordered[i + 1]) / 2
        impurity[cut] = 0
        for side in [labels[values <= cut], labels[values > cut]]:
            share = side.mean()
            gini = 1 - (share**2 + (1 - share) ** 2)
            impurity[cut] += len(side) / len(labels) * gini
    return pd.Series(impurity).idxmin()


print(f"Best cut on north: {best_cut(X_train['north (km)'].to_numpy(), y_train):.2f}")
print(ce.check("trees.best_cut", best_cut))

# %%
# .. discussion::
#
#    The cut at 17.29 is the first question of all three trees, and the top edge of the
#    band in the first map. The search depends on the order of the values, and not on
#    their size.
#
# .. quiz::
#    :misconception: Every model needs its features to be standardised.
#
#    You measure east in metres, leave north in kilometres, and fit the tree again.
#    What happens to its predictions?
#
#    - [ ] They come to depend almost wholly on east.
#
#      That would happen to nearest neighbours, which add both features into one
#      distance. A tree looks at one feature at a time.
#
#    - [x] They stay the same, on both the training and the test points.
#
#      A cut at 6 km becomes a cut at 6,000 m, with the same birds on each side. Trees
#      need no standardising.
#
#    - [ ] They overfit more, as there are more places to cut.
#
#      Cuts lie between neighbouring training values, and there are as many of those in
#      any unit.
#
# How well could any model do?
# ----------------------------
# The :term:`Bayes classifier` answers the more probable class at each place, and no
# rule can expect to do better. With real data it is out of reach. Here we can build
# it, because we know each class's *density*: the share of its birds to be expected per
# square kilometre at each place.
#
# The sea birds' density, :math:`p_0`, is 1/400 all over the map. The island birds',
# :math:`p_1`, is the mean of three bell-shaped humps, which SciPy's
# ``multivariate_normal`` works out from a centre and a spread (its ``pdf`` is the
# density). The classes are equally common, so the one with the higher density is the
# more probable.
from scipy.stats import multivariate_normal


def sea_density(places):
    on_the_map = ((places >= 0) & (places <= 20)).all(axis=1)
    return on_the_map / 400


def island_density(places):
    total = 0
    for centre in [(6, 14), (10, 6), (14, 14)]:
        total += multivariate_normal(centre, cov=3.5).pdf(places)
    return total / 3


bayes_on_all = ((island_density(X) > sea_density(X)) == y).mean()
bayes_on_test = ((island_density(X_test) > sea_density(X_test)) == y_test).mean()
print(f"Bayes classifier on all the points:  {bayes_on_all:.4f}")
print(f"Bayes classifier on the test points: {bayes_on_test:.4f}")

# %%
# Those scores owe something to the luck of these points. For the long-run figure, the
# *Bayes accuracy*, cut the map and its surroundings into tiny squares. In each one the
# rule is right about the birds of the denser class, and each class is half of all the
# birds. So we add up
#
# .. math::
#
#    \tfrac{1}{2} \max(p_0, p_1) \times \text{area}
#
# over the squares. In the language of calculus, that is
# :math:`\tfrac{1}{2} \int \max(p_0, p_1)`.
from itertools import product

import numpy as np

side = 0.1
ticks = np.arange(-10, 30, side) + side / 2
squares = np.array(list(product(ticks, ticks)))  # Every pair: the squares' centres.
denser = np.maximum(sea_density(squares), island_density(squares))
bayes_accuracy = denser.sum() * side**2 / 2
print(f"Bayes accuracy: {bayes_accuracy:.4f}   Bayes error: {1 - bayes_accuracy:.4f}")

# %%
# Even with perfect knowledge, 23% of new sightings will be misjudged. The Bayes
# accuracy is a ceiling on what a model can *expect* on new points. A lucky test set
# can score above it, and ours is a slightly unlucky one. A training score far above it
# is a sign of memorising.
#
# .. exercise:: trees.ceiling
#    :title: Work out a ceiling
#    :level: warm-up
#
#    In another survey the only feature is the habitat. Of all sightings, 50% are on
#    open water, 30% on the shore and 20% inland. Island birds make up 10% of the
#    sightings on open water, 60% of those on the shore and 80% of those inland. Set
#    ``ceiling`` to the Bayes accuracy, as a number between 0 and 1. Start by deciding
#    on the best answer in each habitat.
ceiling = 0.5 * 0.9 + 0.3 * 0.6 + 0.2 * 0.8
print(f"Bayes accuracy: {ceiling:.2f}")
print(ce.check("trees.ceiling", ceiling))

# %%
# .. discussion::
#
#    Answer "sea bird" on open water and "island bird" elsewhere, and you are right 79%
#    of the time. To do better you need a new feature, such as the bird's size.
#
# .. quiz::
#    :misconception: With enough training data, a good model approaches perfect
#       accuracy.
#
#    You collect a million more sightings from our three islands, and tune a model with
#    care. What is the most that you can expect on new sightings?
#
#    - [x] About 77%.
#
#      More data bring a good model closer to the Bayes classifier. They do not stop
#      sea birds from flying over islands.
#
#    - [ ] Nearly 100%.
#
#      Both kinds of bird turn up in the same places, so place alone cannot tell them
#      apart, however many you have seen.
#
#    - [ ] No more than with the small training set.
#
#      More data do help, since they outweigh the accidents. They help only up to the
#      ceiling.
#
# The wrong way to choose a depth
# -------------------------------
# It is tempting to fit a tree of every depth and score each on the :term:`test set`.
# The picture is worth seeing. Sketch the two curves that you expect, one for training
# and one for test accuracy, before you look.
depths = [2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 25, 30, 35, 40, 45, 50]


def score_depths(X_train, X_test, y_train, y_test):
    rows = []
    for depth in depths:
        tree = DecisionTreeClassifier(max_depth=depth, random_state=0)
        tree.fit(X_train, y_train)
        rows.append([tree.score(X_train, y_train), tree.score(X_test, y_test)])
    return pd.DataFrame(rows, index=depths, columns=["training", "test"])


by_depth = score_depths(X_train, X_test, y_train, y_test)
print(by_depth.rename_axis(columns="depth").round(4))

fig, ax = plt.subplots(figsize=(7, 4), layout="constrained")
by_depth.plot(ax=ax, style=["s--", "o-"], color=["grey", "teal"])
ax.axhline(bayes_accuracy, color="black", linestyle=":", label="Bayes accuracy")
ax.set(xlabel="max_depth", ylabel="accuracy")
ax.legend(loc="center right", bbox_to_anchor=(1, 0.7))
# Figure: Training accuracy climbs through the Bayes accuracy and levels off at 100%.
# Test accuracy peaks at depth 5, well short of the Bayes line, then falls unevenly.
plt.show()

# %%
# On the left, both scores are poor: underfitting. On the right, training accuracy
# reaches 100% while test accuracy sinks to 66%: overfitting. The curves go flat
# because the tree stops growing at depth 17, when all its leaves are pure.
#
# Test accuracy peaks at depth 5, with 70.5%. Why not take that tree and report that
# score? Because each score is part merit and part luck, and picking the highest favours
# the lucky. A test set that has helped you to choose can no longer give an independent
# verdict on your choice. To see how much luck there is, repeat the experiment on 30
# splits. (The star in ``*parts`` hands over the four parts of a split as four
# arguments.)
peaks = []
for seed in range(30):
    parts = train_test_split(points, y, test_size=0.8, random_state=seed)
    peaks.append(score_depths(*parts)["test"].idxmax())
peak_counts = pd.Series(peaks, name="best depth").value_counts().sort_index()
print(peak_counts.to_frame("splits").T)  # T turns a table on its side.

usual = score_depths(*train_test_split(points, y, test_size=0.2, random_state=1))
print("\nBest depth with 80% of the points for training:", usual["test"].idxmax())

# %%
# The peak wanders from 4 to 10, and lands on 5 in only 6 of the splits. With the usual
# share of training points, and our seed, it is at depth 6. Overfitting is real, but
# "the best depth is 5" was largely an accident of one split.
#
# The repair: cross-validation
# ----------------------------
# Choose with the training points alone, by :term:`cross-validation`, as you did when
# :doc:`choosing k </course/3_neighbors/4_choosing_k>`.
any_tree = DecisionTreeClassifier(random_state=0)
depth_sweep = ce.sweep(
    any_tree, X_train, y_train, param_name="max_depth", param_range=range(1, 16)
)
print(depth_sweep.head(8).round(3))

ce.plot_sweep(depth_sweep)
# Figure: Training accuracy rises steadily with depth. Validation accuracy climbs to
# its best at depth 4 and then drifts down, inside a wide band of spread.
plt.show()

# %%
# Depth 4 wins, with depths 5 to 7 well within the spread of the
# :term:`folds <fold>`. When scores are this close, the simplest of the models is a
# sensible choice. Fit it to all the training points, and only then test it.
best_depth = depth_sweep["validation"].idxmax()
chosen = DecisionTreeClassifier(max_depth=best_depth, random_state=0)
chosen.fit(X_train, y_train)
print(f"Depth {best_depth}: test accuracy {chosen.score(X_test, y_test):.4f}")

unshuffled = ce.sweep(
    any_tree, X_train, y_train, param_name="max_depth", param_range=depths, cv=5
)
print(f"Other folds (cv=5) would pick depth {unshuffled['validation'].idxmax()}.")

# %%
# Cross-validation has its own luck: other folds pick depth 5. But the test points had
# no say in the choice, so 69% is a fair estimate for the tree that we chose.
#
# **Try this.** Slide the depth up from 1. How many levels does the tree need before it
# fences the islands in on every side? When do slivers start to appear, and what do the
# two curves do from then on?
ce.explore_boundary(
    any_tree,
    X_train,
    y_train,
    param_name="max_depth",
    param_range=range(1, 16),
    class_names=birds,
)

# %%
# .. quiz::
#    :misconception: A small gap between training and validation accuracy means that a
#       model is good.
#
#    On these birds, a model scores 58% in training and 57% in validation. What should
#    you try next?
#
#    - [ ] Nothing: the scores agree, so the model is as good as it can be.
#
#      Agreement shows only that it is not overfitting. A coin toss has no gap either.
#
#    - [ ] A simpler model, to close the gap that remains.
#
#      Simplifying cures overfitting, and this model has the opposite problem.
#
#    - [x] A more flexible model, such as a deeper tree.
#
#      It is poor even on its own training points, and far below the ceiling. It is
#      underfitting.
#
# What to remember
# ----------------
# - An underfitted model does badly even on its training points. An overfitted one does
#   well there, but worse on new points than a simpler model would.
# - When classes overlap, the Bayes accuracy limits what any model can expect.
# - Choose the depth by cross-validation, and test afterwards.
#
# Even at its peak, the tree is 5 percentage points behind the Bayes classifier on the
# same test points. Rectangles are a clumsy way to draw round islands, so
# :doc:`the next page </course/4_trees/3_lines_and_kernels>` tries curves.

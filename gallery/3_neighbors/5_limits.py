"""
When neighbours stop being near
===============================

If two measurements are good, are two hundred better? On this page you will find out
what nearest neighbours cost, watch useless features ruin them, and learn to tell when
to reach for another model.
"""

# %%
# The model is the data
# ---------------------
# A fitted logistic regression can forget its training rows, and keep only its weights.
# A :term:`nearest neighbours` model has to keep every row. To see the difference, we
# fit both to more and more made-up points. ``rng.random`` draws numbers evenly between
# 0 and 1, and ``pickle.dumps`` gives the bytes that it would take to save a model.
# Python ignores the underscore in ``1_000``.
import pickle

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

rng = np.random.default_rng(0)
print("   rows   logistic        kNN")
for n_rows in [1_000, 10_000, 100_000]:
    points = rng.random((n_rows, 2))
    labels = points[:, 0] > points[:, 1]
    logistic_kb = len(pickle.dumps(LogisticRegression().fit(points, labels))) / 1000
    knn_kb = len(pickle.dumps(KNeighborsClassifier().fit(points, labels))) / 1000
    print(f"{n_rows:7,} {logistic_kb:7.1f} kB {knn_kb:7,.0f} kB")

# %%
# Ten times the rows make a kNN model about ten times as large, while the logistic model
# stays the same size. And whoever gets your kNN model gets your training data, which
# matters if the rows are patients.
#
# The work is also done at a different time. Logistic regression, like the trees of the
# next lesson, works hard in ``fit``, and then predicts in a few steps. kNN does little
# in ``fit``, and has to search for neighbours at every prediction.
#
# It need not always measure the distance to every row, as we did by hand. With few
# features, scikit-learn files the rows in a *k-d tree*, an index that lets it skip
# whole regions of the map. With many features such an index stops helping, and it does
# measure them all.
#
# .. quiz::
#    :misconception: A model that is quick to fit is also cheap to use.
#
#    A small banknote scanner must answer at once, and has little memory. You have a
#    million training notes and a large computer to fit on. kNN and logistic regression
#    validate equally well. Which goes in the scanner?
#
#    - [x] Logistic regression, because its work is done in advance.
#
#      The scanner needs only a weight for each feature, and an intercept.
#
#    - [ ] kNN, because it has almost no fitting to do.
#
#      Fitting happens once, on the large computer. The scanner would have to hold a
#      million notes and search them for every customer.
#
#    - [ ] Either, because a fitted model no longer needs its data.
#
#      That is true of many models, but a kNN model is its data.
#
# Nearest does not mean near
# --------------------------
# Back to the banknotes, split as before. We keep all six measurements for the project
# at the end, but fit to the two margins.
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import classify_edu as ce

notes = ce.load_banknotes().frame
y = (notes["Status"] == "counterfeit").astype(int)
all_train, all_test, y_train, y_test = train_test_split(
    notes.drop(columns="Status"), y, test_size=0.3, stratify=y, random_state=52
)
X_train = all_train[["Top", "Bottom"]]


def make_knn(k):
    """Return a new, unfitted pipeline in which k neighbours vote."""
    return make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=k))


model = make_knn(3).fit(X_train, y_train)

# %%
# What will the model say about scraps of paper that are like no note it has seen? One
# has margins of 40 mm, and another has none. We also ask how far away the nearest
# neighbour is: ``model[0]`` scales the rows, and ``kneighbors``, a method of the
# classifier ``model[1]``, gives the distances to their neighbours, closest first.
import pandas as pd

odd = pd.DataFrame({"Top": [10.0, 40.0, 0.0], "Bottom": [8.0, 40.0, 0.0]})
gaps, positions = model[1].kneighbors(model[0].transform(odd))
odd_results = odd.assign(p=model.predict_proba(odd)[:, 1], nearest=gaps[:, 0])
odd_results.index = ["ordinary note", "huge margins", "no margins"]
print(odd_results.round(1))

# %%
# The scrap with huge margins is called counterfeit, which sounds sensible. But the one
# with no margins is called genuine, just as firmly as the ordinary note. Its nearest
# neighbour is over 11 standard deviations away, and the vote takes no notice. Something
# is always nearest, so check the distance too when the input might be strange.
#
# .. quiz::
#    :misconception: A neighbour vote becomes unsure far away from the training data.
#
#    You move a point farther and farther out beyond the genuine notes, away from all
#    the data. What happens to its kNN probability of being counterfeit?
#
#    - [ ] It drifts towards 0.5, as the evidence gets weaker.
#
#      That would be sensible, but the vote only counts labels.
#
#    - [ ] It becomes undefined, as there are no neighbours left.
#
#      There is no limit on the distance. The nearest notes vote, however far they are.
#
#    - [x] It stays at 0, as the same few notes keep on voting.
#
#      The outermost genuine notes are still the nearest, and they still all agree.
#
# The curse of dimensionality
# ---------------------------
# With many features, *every* point can be far from all the others. Each feature is one
# *dimension*. We scatter 1,000 points at random along a line, then over a square, and
# then through cubes of more dimensions. For each point, we divide the distance to its
# nearest neighbour by the distance to the farthest point. A ratio near 0 means that the
# nearest is really close. Guess the ratio in 100 dimensions.
import matplotlib.pyplot as plt
from sklearn.metrics import pairwise_distances

ratios = pd.Series(dtype=float)
for dimensions in [1, 2, 5, 10, 30, 100, 1000]:
    points = rng.random((1000, dimensions))
    # A row for each point, with its distances in order. The first is to itself.
    ordered = np.sort(pairwise_distances(points), axis=1)
    ratios[dimensions] = np.mean(ordered[:, 1] / ordered[:, -1])
    print(f"dimensions {dimensions:4}: nearest / farthest = {ratios[dimensions]:.3f}")

fig, ax = plt.subplots(figsize=(6.5, 3.5), layout="constrained")
ax.plot(ratios, marker="o", color="black")
ax.set(xscale="log", xlabel="Dimensions (logarithmic scale)")
ax.xaxis.set_major_formatter("{x:g}")
ax.set(ylim=(-0.03, 1), ylabel="Nearest / farthest distance")
# Figure: The mean ratio of nearest to farthest distance climbs from almost zero in one
# dimension towards one in a thousand dimensions.
plt.show()

# %%
# In 100 dimensions the nearest point is about 70% as far away as the farthest. A
# distance adds up a squared gap for each feature, and with so many gaps, the large and
# the small ones average out. All pairs end up about equally far apart. This is the
# :term:`curse of dimensionality`.
#
# Could more data fill the space? Ten points along a line leave gaps of about a tenth of
# its length. To cover a square as finely takes :math:`10^2` points, and a cube
# :math:`10^3`. Each feature multiplies the need by ten, so twenty features would take
# :math:`10^{20}`. The data would have to grow exponentially.
#
# .. exercise:: knn.box_side
#    :title: How wide is a neighbourhood?
#    :level: core
#
#    Points are spread evenly through a cube whose sides have length 1. You want a
#    smaller cube inside it that holds a given ``share`` of them. Write
#    ``box_side(share, dimensions)``, which returns the length of its side. Start with a
#    square: what share of it does a square with half the side cover?


def box_side(share, dimensions):
    """Return the side of a cube that holds this share of the unit cube."""
    return share ** (1 / dimensions)


for dimensions in [1, 2, 10, 100]:
    print(f"dimensions {dimensions:3}: side {box_side(0.01, dimensions):.2f}")
print(ce.check("knn.box_side", box_side))

# %%
# .. discussion::
#
#    The share is the side raised to the number of dimensions, so the side is a root of
#    the share. To hold just 1% of the points in 100 dimensions, the box must span 95%
#    of the range of every feature. That is hardly a neighbourhood.
#
# Useless features do harm
# ------------------------
# Let us keep both margins, and add columns of random numbers beside them with
# ``np.hstack``. No information is lost. Will the accuracy hold?
from sklearn.model_selection import cross_val_score

noise = np.random.default_rng(0).normal(size=(len(X_train), 500))
noisy_scores = {}
for n_useless in [0, 2, 10, 50, 500]:
    X_noisy = np.hstack([X_train, noise[:, :n_useless]])
    fold_scores = cross_val_score(make_knn(3), X_noisy, y_train, cv=5)
    noisy_scores[n_useless] = fold_scores.mean()
    print(f"{n_useless:3} useless features: accuracy {noisy_scores[n_useless]:.3f}")

# %%
# It falls from 96% to little better than a coin toss. The two useful gaps are drowned
# by hundreds of meaningless ones, and kNN learns no weight for a feature, so it cannot
# turn those down.
#
# .. quiz::
#    :misconception: An extra feature cannot hurt, because the model will ignore it.
#
#    You add each note's serial number, which says nothing about forgery, and
#    standardise it with the two margins. How much say does it get in the distance?
#
#    - [x] As much as either margin, since it now has the same spread.
#
#      Standardising gives every feature the same spread, useful or not. It is up to you
#      to leave this one out.
#
#    - [ ] None, once ``fit`` has found it to be useless.
#
#      ``fit`` only stores the notes. It never judges a feature.
#
#    - [ ] Nearly all, because serial numbers are so large.
#
#      That would be so without scaling, but the scaler has removed its size.
#
# Many features are not always a curse
# ------------------------------------
# Our random columns were independent of each other, and unrelated to the label. Real
# features often move together, and often do bear on the label. scikit-learn has small
# pictures of handwritten digits, in which each of 64 pixels is a feature. We use no
# scaler, as it would magnify the edge pixels, which are nearly always blank. With ten
# classes, guessing would get about 10% right.
from sklearn.datasets import load_digits

pixels, digits = load_digits(return_X_y=True)
digit_model = KNeighborsClassifier(n_neighbors=3)
digit_score = cross_val_score(digit_model, pixels, digits, cv=5).mean()
print(f"{pixels.shape[1]} features: accuracy {digit_score:.3f}")

# %%
# The neighbours get 97% right. Pixels next to each other tend to be inked together, so
# real digits fill only a thin sliver of the space, and each has truly close neighbours.
# The same holds for the 784 pixels of the images in :doc:`lesson 5
# </course/5_metrics/6_multilabel>`. What counts is the number of *independent* ways in
# which the samples vary, and how many of those matter.
#
# .. quiz::
#    :misconception: The number of columns alone decides whether neighbours work.
#
#    You copy each of the two margins 50 times, so that the table has 100 columns. Ties
#    aside, what happens to kNN's predictions?
#
#    - [ ] They become little better than guesses, as in any 100 dimensions.
#
#      The copies add no new way for notes to differ. The notes still lie on a flat
#      sheet within that space.
#
#    - [x] They stay the same, as no neighbour changes.
#
#      Every distance is multiplied by the same number, so the same notes are nearest.
#
#    - [ ] They improve, as there is more evidence.
#
#      A copy tells the model nothing new.
#
# .. exercise:: knn.best_pair
#    :title: Design a better detector
#    :level: project
#
#    Were the two margins the best things to measure? ``all_train`` and ``all_test``
#    hold all six measurements of the same notes as before. The cashier has time for
#    **two**. Choose the pair and :math:`k` by cross-validation with ``cv=5``, aiming
#    for a validation accuracy of 99% or more.
#    ``itertools.combinations(all_train.columns, 2)`` lists the pairs, and
#    ``all_train[list(pair)]`` picks the columns of one.
#
#    Store the two column names in ``pair``, your pipeline, fitted to those columns of
#    the training notes, in ``detector``, and its test accuracy in ``final_score``.
from itertools import combinations

candidates = []
for columns in combinations(all_train.columns, 2):
    scores = ce.sweep(
        make_knn(1),
        all_train[list(columns)],
        y_train,
        param_name="kneighborsclassifier__n_neighbors",
        param_range=[1, 5, 15],
        cv=5,
    )["validation"]
    for k, score in scores.items():
        candidates.append([*columns, k, score])

ranking = pd.DataFrame(candidates, columns=["first", "second", "k", "validation"])
# Of equal scores, prefer the largest k.
ranking = ranking.sort_values(["validation", "k"], ascending=False)
print(ranking.head(8).round(3).to_string(index=False))

best = ranking.iloc[0]
pair = [best["first"], best["second"]]
detector = make_knn(best["k"]).fit(all_train[pair], y_train)
final_score = detector.score(all_test[pair], y_test)
wrong_notes = all_test.index[detector.predict(all_test[pair]) != y_test]
print(f"test accuracy: {final_score:.3f}, wrong on {wrong_notes.tolist()}")
print(ce.check("knn.best_pair", (pair, detector, final_score)))

# %%
# .. discussion::
#
#    All the leading pairs include the diagonal, and several candidates validate
#    perfectly. In validation, choosing what to measure gained more than choosing
#    :math:`k` did. Yet the winner still gets one test note wrong, just as the margins
#    did, so this small test cannot confirm the gain.
#
#    The mistake is note 69. It is labelled genuine, but its diagonal is shorter than
#    that of any other genuine note, and is typical of a forgery. Its label may be
#    wrong. We leave it in: dropping the test rows that a model gets wrong would make
#    any model look perfect.
#
# What to remember
# ----------------
# - kNN keeps all its training data, and does its work when it predicts.
# - Its vote does not show how far away the neighbours are.
# - Many independent features make all distances alike, and useless ones drown the
#   useful. Many related features can be fine.
# - Try it when you have a modest number of rows, and features that all matter.
#
# The next lesson brings a model that picks out the useful features by itself:
# :doc:`the decision tree </course/4_trees/1_decision_trees>`.

"""
Let the neighbours vote
=======================

If the three notes most like yours are all forged, would you accept it? That thought is
a complete classifier. On this page you will carry it out by hand, see what ties and
units do to it, and test it on notes that it has never seen.
"""

# %%
# The idea, on a line
# -------------------
# The method of :term:`nearest neighbours`, or kNN, has three steps.
#
# 1. Choose a number :math:`k`.
# 2. Find the :math:`k` training samples that are closest to the new one.
# 3. Answer the class that most of them have.
#
# Here are eight made-up notes with a single feature, and a new note that measures
# 9.2 mm. Which three are nearest, and how will they vote?
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.neighbors import KNeighborsClassifier

import classify_edu as ce

# sphinx_gallery_thumbnail_number = 2
names = ["genuine", "counterfeit"]
X_line = pd.DataFrame({"Bottom": [7.4, 7.9, 8.3, 9.0, 9.6, 9.9, 10.6, 11.2]})
y_line = [0, 0, 0, 0, 1, 1, 1, 1]
line_model = KNeighborsClassifier(n_neighbors=3).fit(X_line, y_line)

fig, ax = plt.subplots(figsize=(7, 2.6), layout="constrained")
ce.plot_neighbors(line_model, X_line, y_line, [9.2], class_names=names, ax=ax)
ax.set(xlabel="Bottom margin (mm)")
# Figure: Genuine notes lie on the left of a number line and counterfeits on the right.
# The new note between them has one genuine and two counterfeit neighbours.
plt.show()

# %%
# The very nearest note is genuine, but it is outvoted: each neighbour has one vote,
# however close it is.
#
# The vote, by hand
# -----------------
# Now for the real notes, split as on :doc:`the last page
# </course/3_neighbors/1_banknotes>`. Comparing the labels with ``"counterfeit"`` is a
# shorter way to the same zeros and ones, once ``astype(int)`` has turned true and false
# into numbers.
from sklearn.model_selection import train_test_split

notes = ce.load_banknotes().frame
X = notes[["Top", "Bottom"]]
y = (notes["Status"] == "counterfeit").astype(int)
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=52
)

# %%
# A new note has a top margin of 10.9 mm and a bottom margin of 9.0 mm. We work out its
# Euclidean distance to every training note, and list the closest. With ``axis=1``,
# ``np.linalg.norm`` does the squaring, the adding and the root for each row of gaps.
import numpy as np

first_note = [10.9, 9.0]
distance = np.linalg.norm(X_train - first_note, axis=1)
by_distance = X_train.assign(distance=distance, counterfeit=y_train)
by_distance = by_distance.sort_values("distance")
print(by_distance.head(4).round(2))

# %%
# With :math:`k = 3` the first three rows vote, and the verdict is genuine, by 2 to 1.
# scikit-learn's ``KNeighborsClassifier`` finds the same three. Its ``fit`` learns no
# weights. It just files the training notes away, to be looked up later.
plain_model = KNeighborsClassifier(n_neighbors=3).fit(X_train, y_train)

fig, ax = plt.subplots(figsize=(6, 6.4), layout="constrained")
ce.plot_neighbors(plain_model, X_train, y_train, first_note, class_names=names, ax=ax)
ax.set(xlabel="Top margin (mm)", ylabel="Bottom margin (mm)", aspect="equal")
# Figure: A new note where the two classes meet. Two of its three nearest neighbours are
# genuine and one is counterfeit.
plt.show()

# %%
# The circle has been drawn just large enough to take in three notes. Those outside it
# have no say at all.
#
# A second note has a narrower top margin, 10.5 mm, and a wider bottom margin, 9.9 mm.
# Find its place in the picture above, and guess the vote.
second_note = [10.5, 9.9]

fig, ax = plt.subplots(figsize=(6, 6.4), layout="constrained")
ce.plot_neighbors(plain_model, X_train, y_train, second_note, class_names=names, ax=ax)
ax.set(xlabel="Top margin (mm)", ylabel="Bottom margin (mm)", aspect="equal")
# Figure: A new note at the edge of the counterfeit group. All three of its nearest
# neighbours are counterfeit.
plt.show()

# %%
# Counterfeit, by 3 to 0.
#
# Two kinds of tie
# ----------------
# **The vote can be tied.** Look back at the list for the first note. With :math:`k = 2`
# it gets one vote each way. You could toss a coin, but scikit-learn always
# gives a tied vote to the label that sorts first. Here that is 0, so the note passes as
# genuine. With two classes, an odd :math:`k` avoids the problem.
#
# **The distances can be tied.** Our notes were measured to 0.1 mm, so two of them are
# often equally far away when only one seat is left. You could let both vote, but
# scikit-learn takes exactly :math:`k`, and which one gets in depends on the order of
# the rows. Here are both ties, for a new note at 9 that lies between a genuine note at
# 8 and a forgery at 10.
for k in [2, 1]:
    tied = KNeighborsClassifier(n_neighbors=k)
    verdict = tied.fit([[8], [10]], [0, 1]).predict([[9]])[0]
    print(f"k = {k}, genuine note listed first: {names[verdict]}")
    verdict = tied.fit([[10], [8]], [1, 0]).predict([[9]])[0]
    print(f"k = {k}, forgery listed first:      {names[verdict]}")

# %%
# With two neighbours, genuine wins the tied vote in either order. With one, the order
# of the rows decides.
#
# .. quiz::
#    :misconception: An odd k rules out every kind of tie.
#
#    You use :math:`k = 3` with two classes. A friend fits the same model to the same
#    notes, listed in another order. Can your predictions differ?
#
#    - [ ] No, because three votes cannot be split evenly.
#
#      That rules out a tied vote, but not a tie for third place.
#
#    - [ ] Yes, because the earlier rows get heavier votes.
#
#      Every neighbour's vote counts the same.
#
#    - [x] Yes, if two notes tie for third place.
#
#      If they have different labels, the one that gets in can decide the vote.
#
# .. exercise:: knn.vote
#    :title: Write the classifier
#    :level: core
#
#    Write ``vote(rows, labels, point, k)``, without scikit-learn. ``rows`` is an array
#    with a row for each training note, and ``labels`` is an array of their zeros and
#    ones. Return the label that most of the ``k`` rows nearest to ``point`` have, and 0
#    if the vote is tied. ``np.argsort(values)`` gives the positions of the values, from
#    the smallest to the largest.


def vote(rows, labels, point, k):
    """Return the majority label, 0 or 1, of the k rows nearest to the point."""
    nearest = np.argsort(np.linalg.norm(rows - point, axis=1))[:k]
    return 1 if labels[nearest].mean() > 0.5 else 0


print(ce.check("knn.vote", vote))

# %%
# .. discussion::
#
#    Measure, sort, count: that is the whole algorithm. Look at the last line. The mean
#    of the neighbours' labels estimates :math:`p(x)`, and comparing it with 0.5 is the
#    Bayes rule.
#
# Distance depends on the scale
# -----------------------------
# A third note measures 9.9 mm at the top and 10.9 mm at the bottom. Suppose that
# someone had recorded every top margin in micrometres, which makes those numbers 1000
# times larger. The notes are the same. Will the verdict be?
third_note = pd.DataFrame({"Top": [9.9], "Bottom": [10.9]})
for unit, factors in [("millimetres", [1, 1]), ("micrometres", [1000, 1])]:
    unit_model = KNeighborsClassifier(n_neighbors=3).fit(X_train * factors, y_train)
    verdict = names[unit_model.predict(third_note * factors)[0]]
    print(f"Top in {unit}: {verdict}")

# %%
# The verdict flips. In micrometres even a tenth of a millimetre in ``Top`` dwarfs any
# gap in ``Bottom``, so the model all but ignores the bottom margin. A feature's say in
# the distance comes from the spread of its numbers, and not from its usefulness.
#
# The usual cure is :term:`standardisation`, which you met in :doc:`lesson 1
# </course/1_perceptron/4_three_species>`. We put the scaler and the classifier in one
# :term:`pipeline`, where ``model[0]`` is the first step.
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=3))
model.fit(X_train, y_train)
scaler = model[0]
print("Top and Bottom of the training notes, in mm")
print("means:              ", scaler.mean_.round(3))
print("standard deviations:", scaler.scale_.round(3))

# %%
# Both margins were in millimetres already, so this is not about matching units. The
# bottom margin varies about 1.7 times as much as the top one, and scaling evens that
# out. With so mild a difference it matters little here, but it makes the answer the
# same in any unit.
#
# .. quiz::
#    :misconception: Features in the same unit never need scaling before a distance.
#
#    You describe people by their height and the width of their thumb, both in
#    millimetres. Without scaling, what decides who your neighbours are?
#
#    - [ ] Both equally, as they share a unit.
#
#      Sharing a unit does not give them the same spread.
#
#    - [ ] Whichever tells the classes apart better.
#
#      The distance is worked out without ever looking at the labels.
#
#    - [x] Mostly height, as its numbers vary far more.
#
#      Heights differ by tens of millimetres or more, and thumbs by only a few. The
#      larger gaps dominate the sum of squares.
#
# .. exercise:: knn.scale_test
#    :title: What the classifier sees
#    :level: warm-up
#
#    Before it looks for neighbours, the pipeline scales each test note. Do that step
#    yourself: store the standardised test notes, as the classifier should see them, in
#    ``X_test_scaled``. You can use a ``StandardScaler`` or plain arithmetic.
X_test_scaled = scaler.transform(X_test)
print("means of the scaled test notes:", X_test_scaled.mean(axis=0).round(2))
print(ce.check("knn.scale_test", X_test_scaled))

# %%
# .. discussion::
#
#    The means are not exactly 0, and they should not be. The test notes must go on the
#    same map as the training notes, so they get the *training* means and standard
#    deviations. If you fitted a scaler to the test notes, a note's verdict would depend
#    on which other notes came with it. In a batch of nothing but forgeries, a typical
#    forgery would be moved to the middle of the map.
#
# Probabilities and the test
# --------------------------
# The share of counterfeits among the neighbours is the model's estimate of
# :math:`p(x)`. It is the second column of ``predict_proba``, the one for label 1. (Not
# every classifier has that method: some give only a score or a label.) Which values can
# the probability take when :math:`k = 3`?
p_counterfeit = model.predict_proba(X_test)[:, 1]
y_pred = model.predict(X_test)
results = X_test.assign(p=p_counterfeit.round(2), predicted=y_pred, true=y_test)
print(results.head())
print("\nTest notes with each probability")
print(results["p"].value_counts().sort_index().to_string())
print("\npredict is the Bayes rule:", (y_pred == (p_counterfeit > 0.5)).all())

# %%
# Only thirds are possible, and all but two of the votes are unanimous. The
# :term:`confusion matrix` shows how many of the verdicts are right.
from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix

matrix = confusion_matrix(y_test, y_pred)
accuracy = model.score(X_test, y_test)
print(matrix)
print(f"test accuracy: {accuracy:.4f}\n")
print(results[y_pred != y_test])

fig, ax = plt.subplots(figsize=(5.2, 3.6), layout="constrained")
picture = ConfusionMatrixDisplay(matrix, display_labels=names)
picture.plot(cmap="Greys", colorbar=False, ax=ax)
# Figure: The test confusion matrix. All 30 genuine notes are accepted. Of the
# counterfeits, 29 are caught and 1 is taken for genuine.
plt.show()

# %%
# The model is right on 59 of the 60 notes, where a :term:`baseline` that always gives
# one answer gets half. It misses note 115, a forgery with a narrow bottom margin.
#
# .. quiz::
#    :misconception: A unanimous neighbour vote means that the answer is certain.
#
#    The model gave note 115 a probability of 0 of being counterfeit. What does that
#    tell you?
#
#    - [ ] That its label in the table must be wrong.
#
#      A forgery can happen to have ordinary margins. The model sees nothing else.
#
#    - [x] That its three nearest training notes are genuine.
#
#      That is all. A share of three notes is a rough estimate, and can easily be 0
#      when the true probability is not.
#
#    - [ ] That no forgery can have those margins.
#
#      This one has them. Three genuine neighbours cannot prove a thing impossible.
#
# Was that luck?
# --------------
# We picked the seed of our split on purpose, so you should ask what other seeds give.
# ``clone`` makes a fresh, unfitted copy of a model, which leaves ours as it is.
from sklearn.base import clone

split_scores = []
for seed in range(200):
    X_fit, X_held, y_fit, y_held = train_test_split(
        X, y, test_size=0.3, stratify=y, random_state=seed
    )
    split_scores.append(clone(model).fit(X_fit, y_fit).score(X_held, y_held))
print(f"lowest:  {np.min(split_scores):.3f}")
print(f"mean:    {np.mean(split_scores):.3f}")
print(f"highest: {np.max(split_scores):.3f}")

# %%
# The same method scores anywhere from 88% to 100%, and 96% on average. Our 98% came
# from a lucky split.
#
# What to remember
# ----------------
# - kNN answers the commonest class among the :math:`k` nearest training samples. The
#   shares of the vote are its probabilities.
# - scikit-learn settles a tied vote by the order of the labels, and tied distances by
#   the order of the rows.
# - Distances depend on each feature's spread. Scale inside a pipeline, so that new
#   samples get the training scaler.
#
# But why three neighbours? To choose, we need :doc:`a fair way to compare models
# </course/3_neighbors/3_cross_validation>`.

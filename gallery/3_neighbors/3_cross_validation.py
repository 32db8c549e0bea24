"""
Cross-validation: a fair rehearsal
==================================

Should one neighbour vote, or three, or fifteen? You could try each and keep the best,
but best on which notes? On this page you will see why neither the training score nor
the test score can settle it, and build the tool that can.
"""

# %%
# A setting that fitting cannot choose
# ------------------------------------
# A perceptron's weights are :term:`parameters <parameter>`: ``fit`` finds them. The
# number of neighbours is a :term:`hyperparameter`: you must set it before you call
# ``fit``. So is ``C`` in logistic regression.
#
# We start from the same split as before, with a function that builds the pipeline for
# any :math:`k`.
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import classify_edu as ce

notes = ce.load_banknotes().frame
X = notes[["Top", "Bottom"]]
y = (notes["Status"] == "counterfeit").astype(int)
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=52
)


def make_knn(k):
    """Return a new, unfitted pipeline in which k neighbours vote."""
    return make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=k))


# %%
# Could we compare the values on the training notes? Guess the training accuracy for
# :math:`k = 1`. Think about which neighbour a training note will find.
training_scores = {}
for k in [1, 3, 15]:
    training_scores[k] = make_knn(k).fit(X_train, y_train).score(X_train, y_train)
    print(f"k = {k:2}: training accuracy {training_scores[k]:.3f}")

# %%
# With one neighbour it is perfect, because each note finds itself, at a distance of
# zero, and copies its own label. That says nothing about new notes.
#
# .. quiz::
#    :misconception: The perfect training score of one nearest neighbour reflects a
#       pattern in the data.
#
#    You label some notes by tossing a coin. No two have the same measurements. What
#    accuracy does :math:`k = 1` get on those notes after it has been fitted to them?
#
#    - [x] 100%, whatever the coin did.
#
#      Every note is its own nearest neighbour. The model only has to look the answer
#      up.
#
#    - [ ] About 50%, as there is no pattern to learn.
#
#      That is what it would get on new notes.
#
#    - [ ] It depends on how well the features are scaled.
#
#      On any scale, a note's distance from itself is zero.
#
# Could we compare them on the test notes? Then the winner would be the :math:`k` that
# best suits those very notes, partly by luck, and its score would tend to flatter it.
# We would have no untouched notes left to find out by how much. The :term:`test set`
# has to wait until every choice is made.
#
# A validation set
# ----------------
# So we split the training notes once more. We fit to one part, and compare models on
# the other, the :term:`validation set`. It is a rehearsal for the test, and we may hold
# more than one. Here are five, each with a random fifth of the notes held out.
# ``.loc[row, column]`` names the place in a table where a score is to go.
import pandas as pd

rehearsals = pd.DataFrame(index=range(5), columns=["k=1", "k=3", "k=15"], dtype=float)
for seed in range(5):
    X_fit, X_val, y_fit, y_val = train_test_split(
        X_train, y_train, test_size=0.2, stratify=y_train, random_state=seed
    )
    for k in [1, 3, 15]:
        model = make_knn(k).fit(X_fit, y_fit)
        rehearsals.loc[seed, f"k={k}"] = model.score(X_val, y_val)
print(f"{len(X_fit)} notes to fit, {len(X_val)} to validate")
print(rehearsals.rename_axis("seed").round(3))

# %%
# Read down a column. The same :math:`k` gets different scores, just because the notes
# were divided differently. The changes are at least as large as the gaps between the
# models. With 28 notes to validate on, a single one is worth 3.6 percentage points.
#
# Give every note a turn
# ----------------------
# A larger validation set would be steadier, but would leave fewer notes to learn from.
# :term:`Cross-validation <cross-validation>` eases that dilemma by taking turns.
#
# 1. Cut the training notes into five equal parts, called :term:`folds <fold>`.
# 2. Hold out one fold. Fit a new model to the other four, and score it on that fold.
# 3. Do so for each fold, and take the mean of the five scores.
#
# ``StratifiedKFold`` does the cutting, and gives each fold the same mix of classes. The
# K in its name is the number of folds, and has nothing to do with our :math:`k`. For
# each round, its ``split`` method gives two arrays of positions: the rows to fit to and
# the rows to validate on. ``enumerate`` numbers the rounds.
import matplotlib.pyplot as plt
from sklearn.model_selection import StratifiedKFold

folds = StratifiedKFold(n_splits=5)
rounds = list(folds.split(X_train, y_train))

fig, ax = plt.subplots(figsize=(7.5, 3), layout="constrained")
for number, (fit_rows, val_rows) in enumerate(rounds, start=1):
    light = ax.barh(number, 1, left=fit_rows, height=0.7, color="lightgrey")
    dark = ax.barh(number, 1, left=val_rows, height=0.7, color="black")
ax.set(xlabel="Position among the training notes", ylabel="Round", xlim=(0, 140))
ax.invert_yaxis()
fig.legend([light, dark], ["fit", "validate"], loc="outside upper center", ncols=2)
# Figure: Five bars, one for each round, span the training notes. A dark stretch of
# validation notes moves from left to right, so that each note is dark in one bar only.
plt.show()

# %%
# Each note is held out exactly once. The edges are ragged because each fold takes the
# next 14 notes of each class. The test notes are not in the picture at all.
#
# The loop, by hand
# -----------------
# ``.iloc`` picks the rows of a table by position, whatever their row numbers are. Each
# round needs a model that has never seen its fold, so we build a new one inside the
# loop.
import numpy as np

fold_scores = []
for fit_rows, val_rows in rounds:
    model = make_knn(3)
    model.fit(X_train.iloc[fit_rows], y_train.iloc[fit_rows])
    score = model.score(X_train.iloc[val_rows], y_train.iloc[val_rows])
    fold_scores.append(score)
    print(f"fitted to {len(fit_rows)}, validated on {len(val_rows)}: {score:.3f}")
print(f"mean {np.mean(fold_scores):.3f}, standard deviation {np.std(fold_scores):.3f}")

# %%
# One fold alone might have told you 86% or 100%. The mean, 96%, rests on all 140 notes.
# The :term:`standard deviation` says how much the folds disagree.
#
# ``cross_val_score`` runs this same loop. For a classifier, ``cv=5`` means the five
# stratified folds that we have just used.
from sklearn.model_selection import cross_val_score

library_scores = cross_val_score(make_knn(3), X_train, y_train, cv=5)
print(library_scores.round(3))
print("the same as by hand:", np.allclose(library_scores, fold_scores))

# %%
# It gives you scores, and throws its five models away. What has been judged is the
# recipe, "scale, then let three neighbours vote". To use the recipe, you fit it once
# more, to all the training notes.
#
# .. quiz::
#    :misconception: Cross-validation is a way to find the best of its fitted models.
#
#    Two of the five rounds scored 100%. Which model should go to the cashier?
#
#    - [ ] One of those two, since they made no mistakes.
#
#      They had easy folds. Each round was scored on different notes, so the scores do
#      not rank the five models.
#
#    - [ ] The last one, since it has learned from all five rounds.
#
#      Nothing is carried from round to round. If it were, a model would be scored on
#      notes that it had already seen.
#
#    - [x] A new one, fitted to all the training notes.
#
#      It has more notes to learn from than any of the five. Their mean score is our
#      estimate of how it will do.
#
# .. admonition:: The scaler belongs inside the loop
#
#    We gave ``cross_val_score`` the whole pipeline, so each round fits its own scaler.
#    Had we scaled all the training notes first, each held-out fold would have helped
#    to set its own scale. That is :term:`data leakage`. For a scaler the effect is
#    usually small, and can go either way. For a step that looks at the labels it can be
#    large, as :doc:`the common mistakes </course/mistakes/index>` show.
#
# .. quiz::
#    :misconception: Preparing all the training rows before cross-validation is safe,
#       as long as the test set is left out.
#
#    In one round, which notes should the scaler's means come from?
#
#    - [ ] All five folds, since none of them is test data.
#
#      That protects the test, but the rehearsal is no longer like the real thing, where
#      new notes arrive after everything has been fitted.
#
#    - [x] The four folds that the classifier is fitted to in that round.
#
#      The held-out fold stands in for new notes, so no step may learn from it.
#
#    - [ ] The held-out fold, since it is the one being scored.
#
#      Its notes would then be on a different scale from their neighbours.
#
# A wrong way to cut the folds
# ----------------------------
# Tables often arrive sorted by class. ``KFold`` ignores the labels, and simply cuts the
# rows into consecutive blocks. Guess what two such folds make of our notes once they
# are sorted.
from sklearn.model_selection import KFold

y_sorted = y_train.sort_values(kind="stable")
X_sorted = X_train.loc[y_sorted.index]  # The same row numbers, in the same order.
block_scores = cross_val_score(make_knn(3), X_sorted, y_sorted, cv=KFold(n_splits=2))
print("accuracy in each round:", block_scores)

# %%
# Not one note is right. Each model was fitted to one class and scored on the other.
#
# The repair
# ^^^^^^^^^^
# Stratify, and shuffle as well, in case the rows are in some order within each class.
shuffled = StratifiedKFold(n_splits=2, shuffle=True, random_state=0)
repaired_scores = cross_val_score(make_knn(3), X_sorted, y_sorted, cv=shuffled)
print("accuracy in each round:", repaired_scores.round(3))

# %%
# ``cv=5`` stratifies but does not shuffle. That is safe in this lesson, because
# ``train_test_split`` has already shuffled our training notes.
#
# .. exercise:: knn.deal_folds
#    :title: Cut your own folds
#    :level: core
#
#    Another way to spread sorted rows is to deal them out like cards: position 0 to the
#    first fold, position 1 to the second, and so on, round and round. Write
#    ``deal_folds(n_rows, n_folds)``. Return a list with a pair for each fold in turn:
#    the positions to fit to, and then the positions to validate on. With three rows and
#    two folds, the first pair is ``([1], [0, 2])``. The remainder ``row % n_folds``
#    will help.


def deal_folds(n_rows, n_folds):
    """Return a list of (fit_rows, val_rows), with one pair for each fold."""
    rows = np.arange(n_rows)
    pairs = []
    for fold in range(n_folds):
        held_out = rows % n_folds == fold
        pairs.append((rows[~held_out], rows[held_out]))  # ~ means "not".
    return pairs


dealt_scores = cross_val_score(make_knn(3), X_sorted, y_sorted, cv=deal_folds(140, 5))
print(dealt_scores.round(3))
print(ce.check("knn.deal_folds", deal_folds))

# %%
# .. discussion::
#
#    A list of such pairs is all that cross-validation needs, so you can pass yours as
#    ``cv``. Dealing copes with the sorted notes, because each fold gets some from every
#    part of the table.
#
# .. exercise:: knn.leave_one_out
#    :title: One note in each fold
#    :level: stretch
#
#    Five or ten folds are usual, but you can go as far as one fold for each note. This
#    is *leave-one-out* cross-validation. Run it on the training notes with
#    ``make_knn(3)``, and store the row numbers of the notes that it gets wrong in
#    ``hard_notes``. Give them as they appear in ``X_train.index``. Write the loop
#    yourself, or use ``LeaveOneOut()`` from ``sklearn.model_selection`` as ``cv``.
from sklearn.model_selection import LeaveOneOut

single_scores = cross_val_score(make_knn(3), X_train, y_train, cv=LeaveOneOut())
hard_notes = X_train.index[single_scores == 0]
print(notes.loc[hard_notes, ["Status", "Top", "Bottom"]])
print(ce.check("knn.leave_one_out", hard_notes))

# %%
# .. discussion::
#
#    Each score is 0 or 1, since each fold is one note. It gets 6 notes wrong, for an
#    accuracy of 96%. Five folds gave the same estimate with 5 fits in place of 140.
#
# What to remember
# ----------------
# - Training data fit the parameters, validation data choose the hyperparameters, and
#   test data are used once, at the end.
# - Cross-validation validates on every training row in turn, so it is steadier than one
#   small validation set.
# - Cross-validate the whole pipeline, and make sure that each fold is a fair sample.
#
# Now we can :doc:`choose the number of neighbours </course/3_neighbors/4_choosing_k>`.

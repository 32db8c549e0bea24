"""
How many neighbours?
====================

One neighbour can be a fluke, and a hundred are hardly neighbours. Where is the happy
middle? On this page you will choose :math:`k` by cross-validation, test the choice
once, and find out how much the winner owes to luck.
"""

# %%
# What k does
# -----------
# Here are the notes and the pipeline of :doc:`the last page
# </course/3_neighbors/3_cross_validation>`.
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
names = ["genuine", "counterfeit"]


def make_knn(k):
    """Return a new, unfitted pipeline in which k neighbours vote."""
    return make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=k))


# %%
# If we hold a vote at every point of the plane, we can draw the :term:`decision
# boundary`. ``zip`` pairs each :math:`k` with a panel, and ``strict=True`` checks that
# none is left over. Which will be smoother: the boundary for one neighbour, or for 25?
import matplotlib.pyplot as plt

fig, axes = plt.subplots(1, 2, figsize=(8, 4.4), layout="constrained")
for k, ax in zip([1, 25], axes, strict=True):
    fitted = make_knn(k).fit(X_train, y_train)
    ce.plot_decision_boundary(fitted, X_train, y_train, class_names=names, ax=ax)
    ax.set(title=f"k = {k}", xlabel="Top margin (mm)", ylabel="Bottom margin (mm)")
# Figure: With one neighbour the boundary is jagged, and bends round single notes. With
# 25 it is nearly straight, and leaves a few training notes on the wrong side.
plt.show()

# %%
# With :math:`k = 1`, every training note rules its own patch, however odd that note is.
# With :math:`k = 25`, an odd note is outvoted, and the picture rings it as
# misclassified. A larger :math:`k` gives a *simpler* boundary, which is harder to
# mislead but cannot follow fine detail.
#
# .. quiz::
#    :misconception: More neighbours always give a better-informed vote.
#
#    A training set has 80 genuine notes and 60 forgeries. What does kNN do with
#    :math:`k = 140`?
#
#    - [ ] It is at its most accurate, as it uses all the evidence.
#
#      The same notes vote every time, so the new note's measurements play no part.
#
#    - [x] It calls every note genuine, whatever its margins are.
#
#      Every vote ends 80 to 60. The model has become the baseline.
#
#    - [ ] It gets every training note right.
#
#      That happens at the other extreme, where each note votes only for itself.
#
# A sweep, by hand
# ----------------
# To *sweep* a :term:`hyperparameter` is to try a range of values, and score each by
# :term:`cross-validation`. Every value gets the same folds, so that none has an easier
# task.
from sklearn.model_selection import cross_val_score

by_hand = {}
for k in [1, 5, 25, 101, 111]:
    by_hand[k] = cross_val_score(make_knn(k), X_train, y_train, cv=5).mean()
    print(f"k = {k:3}: validation accuracy {by_hand[k]:.3f}")

# %%
# The score holds up until nearly all the notes vote. We cannot go much further, because
# each round has only 112 notes to fit to.
#
# :func:`~classify_edu.sweep` runs that loop, and also records the training scores and
# the :term:`standard deviation` over the folds. It needs the name of the setting. In a
# pipeline, that is the step's name in lower case, two underscores, and the name within
# the step. The value that we first give to ``make_knn`` is replaced by each of those in
# the range. Left alone, ``sweep`` would shuffle its folds, so we pass ``cv=5`` to keep
# ours.
K_NAME = "kneighborsclassifier__n_neighbors"
wide_range = [1, 3, 5, 9, 15, 25, 41, 61, 81, 101, 111]
table = ce.sweep(
    make_knn(1), X_train, y_train, param_name=K_NAME, param_range=wide_range, cv=5
)
print(table.rename_axis("k").round(3))

# %%
# The ``validation`` column agrees with our loop. :func:`~classify_edu.plot_sweep` draws
# the table, with a band for the spread over the folds. On its *logarithmic* axis, 1 to
# 10 takes as much room as 10 to 100.
fig, ax = plt.subplots(figsize=(7, 4), layout="constrained")
ce.plot_sweep(table, log_x=True, ax=ax)
ax.set(xlabel="Number of neighbours, k (logarithmic scale)")
# Figure: Training and validation accuracy against k. Training accuracy is perfect at
# one neighbour. Both curves then stay high and level, and fall steeply at the far
# right.
plt.show()

# %%
# On the left, the training score is too good to be true, since each note votes for
# itself. On the right, nearly all the notes vote, and both scores collapse. In between
# lies a long plateau.
#
# **Try this.** Move :math:`k` up from 1, and watch the island vanish and the bays fill
# in. Find the stretch where the boundary changes but the validation score hardly does.
# At the far end the scores collapse, yet the map still looks sensible. Can you see why?
# The map is fitted to all 140 notes, so its vote still leaves plenty of them out.
ce.explore_boundary(
    make_knn(1),
    X_train,
    y_train,
    param_name=K_NAME,
    param_range=wide_range,
    cv=5,
    class_names=names,
)

# %%
# Grid search
# -----------
# scikit-learn's ``GridSearchCV`` sweeps and then chooses. Give it a *grid*: a
# dictionary with the values to try for each setting. We ask this :term:`grid search`
# for every :math:`k` from 1 to 30. With five folds, how many models will it fit?
import pandas as pd
from sklearn.model_selection import GridSearchCV

k_values = range(1, 31)
search = GridSearchCV(make_knn(1), {K_NAME: k_values}, cv=5, scoring="accuracy")
search.fit(X_train, y_train)

means = pd.Series(search.cv_results_["mean_test_score"], index=k_values)
print("k: mean validation accuracy (notes right, out of 140)")
for first in range(1, 11):
    for k in [first, first + 10, first + 20]:
        print(f"{k:2}: {means[k]:.3f} ({means[k] * 140:.0f})", end="    ")
    print()

# %%
# It fitted 150 models to get these means, and keeps the scores in ``cv_results_``. Do
# not be misled by the name ``mean_test_score``: these are validation scores. The search
# has never seen our test notes.
best_k = search.best_params_[K_NAME]
best_spread = search.cv_results_["std_test_score"][search.best_index_]
print(f"best k: {best_k}")
print(f"its validation accuracy: {search.best_score_:.4f}")
print(f"standard deviation over the folds: {best_spread:.3f}")

fig, ax = plt.subplots(figsize=(7, 3.5), layout="constrained")
ax.plot(means, marker="o", color="black")
ax.set(xlabel="Number of neighbours, k", ylabel="Mean validation accuracy")
# Figure: Mean validation accuracy for k from 1 to 30. It is highest at one neighbour,
# and then zigzags between three close levels.
plt.show()

# %%
# The winner is :math:`k = 1`. Before you admire the peak, read the vertical axis. The
# levels of the zigzag are one note apart. The winner gets 136 notes right, the
# runners-up 135, and the very worst 133. Meanwhile the winner's own score varies from
# fold to fold with a standard deviation of 4 percentage points. A lead of one note is
# far too little to show that it is really better.
#
# Test once
# ---------
# Having chosen, the search fits one more model, with the best :math:`k`, to all the
# training notes. It keeps that as ``best_estimator_``, and uses it whenever you call
# ``predict`` or ``score``. Our choices are made, so we may now use the :term:`test
# set`.
test_accuracy = search.score(X_test, y_test)
missed = X_test.index[search.predict(X_test) != y_test]
print(f"test accuracy: {test_accuracy:.4f}")
print("notes that it gets wrong:", missed.tolist())

# %%
# It is right on 59 of the 60 notes, and misses the same forgery that three neighbours
# missed. This is the score to report. ``best_score_`` is the highest of many noisy
# scores, so it tends to flatter the winner, even though this time the test came out
# higher still.
#
# We did see these test notes earlier in the lesson, to learn how the vote works. That
# played no part in the search. In a project of your own, do not look until the end.
#
# .. quiz::
#    :misconception: Test rows stay untouched as long as they are never passed to fit.
#
#    A friend is disappointed by her test score. She tries the runners-up from her
#    search on the test notes, and reports the best of them. Is that a fair test score?
#
#    - [x] No, the test notes helped her to choose.
#
#      They have become a second validation set. A fair score now needs fresh notes.
#
#    - [ ] Yes, since no model was fitted to the test notes.
#
#      Choosing is a way of learning too. The test notes have reached the model through
#      her decision.
#
#    - [ ] Yes, since cross-validation picked all the candidates.
#
#      It drew up the short list, but the test notes picked the winner.
#
# Would another split agree?
# --------------------------
# Our seed was picked to match :doc:`the lesson's source </credits>`. Let us repeat the
# whole procedure with 50 others: split, choose, refit, test. We use the quicker
# ``ce.sweep`` for the choosing, and ``idxmax`` finds the :math:`k` of the highest
# score. How often do you think one neighbour will win?
chosen, test_scores = [], []
for seed in range(50):
    X_fit, X_held, y_fit, y_held = train_test_split(
        X, y, test_size=0.3, stratify=y, random_state=seed
    )
    scores = ce.sweep(
        make_knn(1), X_fit, y_fit, param_name=K_NAME, param_range=k_values, cv=5
    )
    # Rounding makes equal scores tie exactly. A tie goes to the smallest k.
    k = scores["validation"].round(6).idxmax()
    chosen.append(k)
    test_scores.append(make_knn(k).fit(X_fit, y_fit).score(X_held, y_held))

repeats = pd.DataFrame({"k": chosen, "test accuracy": test_scores})
wins = repeats["k"].value_counts().sort_index()
print(f"k = 1 wins {wins[1]} times\n")
print(repeats.agg(["min", "mean", "max"]).round(3))

fig, ax = plt.subplots(figsize=(7, 3.2), layout="constrained")
ax.bar(wins.index, wins, color="grey")
ax.set(xlabel="Chosen number of neighbours, k", ylabel="Number of splits")
ax.locator_params(integer=True)
# Figure: How often each k is chosen. The tallest bar is at one neighbour, and the other
# wins are scattered thinly over most of the range.
plt.show()

# %%
# One neighbour wins more often than any other value, partly because ties go to it. But
# the other winners are scattered widely, and the test accuracy averages 95%: about what
# we got by always using three. On these notes, a broad range of :math:`k` is about
# equally good. That is a useful thing to know, and ``best_params_`` alone would never
# have told you.
#
# .. quiz::
#    :misconception: If two searches choose different values, one of them must be wrong.
#
#    You and a friend run this search with different splits. You get :math:`k = 1` and
#    she gets :math:`k = 17`, with nearly the same score. What is the likeliest reason?
#
#    - [ ] One of you has let test notes leak into the search.
#
#      No mistake is needed. We have just seen correct searches disagree.
#
#    - [ ] The accuracy is very sensitive to :math:`k`.
#
#      It is the reverse. If one value were far better, it would win on most splits.
#
#    - [x] Many values are about equally good.
#
#      On a plateau, one or two notes decide the winner. Either model will do.
#
# .. exercise:: knn.smoothest_good_k
#    :title: The simplest model that is good enough
#    :level: core
#
#    When scores are too close to call, many people prefer the simplest model. Write
#    ``smoothest_good_k(ks, scores, slack)``, where ``ks`` and ``scores`` are arrays:
#    the values of :math:`k`, in any order, and the score of each. Among the values
#    whose score is no more than ``slack`` below the best score, return the :math:`k`
#    with the smoothest boundary.


def smoothest_good_k(ks, scores, slack):
    """Return the k of the simplest model that is within slack of the best score."""
    good_enough = scores >= scores.max() - slack
    return ks[good_enough].max()


smooth_k = smoothest_good_k(means.index, means, 0.01)
print("within one percentage point of the best:", smooth_k)
print(ce.check("knn.smoothest_good_k", smoothest_good_k))

# %%
# .. discussion::
#
#    With a slack of one percentage point, the rule picks :math:`k = 29` from our
#    search. That gives up one validation note, for a model that no single odd or
#    mislabelled note can rule. Settle on such a rule before you look at any test score.
#
# .. exercise:: knn.two_settings
#    :title: Search two settings at once
#    :level: stretch
#
#    ``KNeighborsClassifier`` has another hyperparameter, ``weights``. With
#    ``"uniform"`` all votes are equal, and with ``"distance"`` a nearer neighbour's
#    vote counts for more. Run one grid search on the pipeline, with ``cv=5``, that
#    tries both with each :math:`k` in ``[3, 7, 15]``. Store the fitted search in
#    ``double_search``.
grid = {K_NAME: [3, 7, 15], "kneighborsclassifier__weights": ["uniform", "distance"]}
double_search = GridSearchCV(make_knn(1), grid, cv=5).fit(X_train, y_train)
tried = pd.DataFrame(double_search.cv_results_["params"])
tried.columns = ["k", "weights"]
print(tried.assign(validation=double_search.cv_results_["mean_test_score"]).round(3))
print(ce.check("knn.two_settings", double_search))

# %%
# .. discussion::
#
#    A grid tries every combination, so the work multiplies: 6 candidates here, and 30
#    fits to score them. Weighting by distance comes out ahead at each :math:`k`, but
#    again by only a few notes.
#
# What to remember
# ----------------
# - A small :math:`k` follows every note, and a large one smooths the boundary.
# - A grid search cross-validates each candidate, and refits the best to all the
#   training rows. Then you test once.
# - Look at all the scores and their spread, and not just at the winner.
#
# Nearest neighbours have done well here. :doc:`When do they fail?
# </course/3_neighbors/5_limits>`

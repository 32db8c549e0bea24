"""
Moving the threshold
====================

Suppose that nine in ten of the detector's flags must be right. It falls short of that
now. Do you need a better model? Perhaps not. By the end of this page you can trade
recall for precision by moving one number, choose that number for a stated aim, and
check the result fairly.
"""

# %%
# A score comes before the answer
# -------------------------------
# Here are the same rows and the same detector of 2s as
# :doc:`before </course/5_metrics/1_digits>`.
import numpy as np
from sklearn.linear_model import SGDClassifier

import classify_edu as ce

# sphinx_gallery_thumbnail_number = 3
X_train, y_train = ce.load_mnist(subset="train", return_X_y=True)
X_test, y_test = ce.load_mnist(subset="test", return_X_y=True)
by_label = np.argsort(y_train, kind="stable")
order = by_label[np.random.RandomState(42).permutation(60_000)]
X_train, y_train = X_train[order], y_train[order]

is_two = y_train == 2
detector = SGDClassifier(max_iter=5, tol=None, random_state=42)
detector.fit(X_train, is_two)

# %%
# A linear classifier works out a :term:`score`, a weighted sum of the pixels plus an
# intercept, and ``predict`` says yes when the score is above zero. But nothing forces
# us to cut at zero. We can flag an image whenever its score reaches a :term:`threshold`
# of our own. Try it on our example, the 2 from the first page.
example_score = detector.decision_function([X_test[106]])[0]
print(f"Score: {example_score:,.1f}")  # The comma separates the thousands
for threshold in [0, example_score + 1]:
    print(f"Flagged at a threshold of {threshold:,.1f}?", example_score >= threshold)

# %%
# The model and the image are the same, yet the answer has changed. Do not be alarmed by
# the size of the score. It is not a probability, and it is huge only because we left
# the pixels unscaled.
#
# To see what a threshold does in general, we need a fair score for every training
# image. With ``method="decision_function"``, ``cross_val_predict`` returns
# :term:`out-of-fold <out-of-fold prediction>` scores in place of answers. Guess what
# will happen to :term:`precision` and to :term:`recall` as the threshold rises from 0
# to 200,000.
from sklearn.metrics import confusion_matrix, f1_score, precision_score, recall_score
from sklearn.model_selection import cross_val_predict


def report(truth, flags):
    print(f"  precision {precision_score(truth, flags, pos_label=True):.4f}", end="")
    print(f"  recall {recall_score(truth, flags, pos_label=True):.4f}", end="")
    print(f"  F1 {f1_score(truth, flags, pos_label=True):.4f}")
    print("  matrix", confusion_matrix(truth, flags).tolist())


scores = cross_val_predict(detector, X_train, is_two, cv=3, method="decision_function")
print(f"Scores run from {scores.min():,.0f} to {scores.max():,.0f}.")
for threshold in [0, 200_000]:
    print(f"Threshold {threshold:,}")
    report(is_two, scores >= threshold)

# %%
# The stricter detector raises far fewer false alarms, and its precision climbs from 84%
# to 96%. It pays with misses: recall falls from 81% to 57%.
#
# Every threshold at once
# -----------------------
# Imagine starting above the highest score, with nothing flagged, and lowering the
# threshold. Nothing changes until you reach a score, and then that image is flagged. So
# the scores themselves are the only thresholds worth trying.
# :func:`~classify_edu.threshold_table` tries them all. Here it is on six made-up
# images, few enough to check by eye.
toy_truth = [True, True, False, True, False, False]
toy_scores = [9, 7, 6, 4, 3, 1]
toy_table = ce.threshold_table(toy_truth, toy_scores, pos_label=True)
columns = ["threshold", "tp", "fp", "fn", "precision", "recall"]
print(toy_table[columns].round(2).to_string(index=False))

# %%
# The first row, at infinity, flags nothing, so its precision is undefined (``NaN``).
# Now read upwards, as the threshold rises. Recall can only fall or stay put, since a
# 2 that has been dropped never comes back. Precision *tends* to rise, but from
# threshold 4 to threshold 6 it falls from 0.75 to 0.67: the image that we dropped was a
# real 2.
#
# The table for our detector has about 60,000 rows, so we draw it.
import matplotlib.pyplot as plt

names = {False: "not 2", True: "2"}
table = ce.threshold_table(is_two, scores, pos_label=True)

ax = ce.plot_thresholds(table, mark=200_000, class_names=names)
ax.set_xlim(-700_000, 700_000)
# Figure: As the threshold rises, recall slides from nearly 1 to nearly 0, while
# precision climbs from just above the share of 2s to nearly 1. The curves cross close
# to a threshold of 0. A line marks the threshold 200,000.
plt.show()

# %%
# The two curves pull in opposite directions. Far to the right, precision has
# little left to gain, while recall goes on falling.
#
# **Try this.** The explorer shows the scores of the 2s and of the other digits as two
# histograms. Drag the threshold to the left until recall reaches 0.95. Which are there
# more of now, true positives or false ones? Read the counts, since each histogram is
# scaled to its own class. Then look for a place with no errors of either kind. There is
# none, because the two histograms overlap. (The false positive rate and the ROC curve
# are the subject of the next page.)
ce.explore_threshold(is_two, scores, pos_label=True, class_names=names)

# %%
# The precision-recall curve
# --------------------------
# The threshold's own value means little: another model would have scores on another
# scale. What we care about is how much precision we can have for each level of recall.
# Plotting one against the other gives the :term:`precision-recall curve`.
from sklearn.metrics import PrecisionRecallDisplay, average_precision_score

average_precision = average_precision_score(is_two, scores, pos_label=True)
print(f"Average precision: {average_precision:.4f}")

fig, ax = plt.subplots(figsize=(5, 4.6), layout="constrained")
PrecisionRecallDisplay.from_predictions(
    is_two, scores, pos_label=True, name="Detector", plot_chance_level=True, ax=ax
)
ax.set(xlabel="Recall of the 2s", ylabel="Precision")
ax.legend(loc="center left")
# Figure: Precision stays above 0.9 until recall reaches about three quarters, and then
# plunges towards a dashed line at the share of 2s.
plt.show()

# %%
# A perfect model would reach the top right corner. Flagging at random gives the dashed
# line, where precision is just the share of 2s. The :term:`average precision` (AP) sums
# up the curve as its mean height over all levels of recall, here 0.89.
#
# Choosing for an aim
# -------------------
# :func:`~classify_edu.pick_threshold` finds the row of the table that has the most
# recall among those that meet a floor on precision. Guess how many of the 2s we can
# still find if 99% of the flags must be right.
for floor in [0.90, 0.95, 0.97, 0.99]:
    row = ce.pick_threshold(table, min_precision=floor)
    print(
        f"Precision {floor:.0%}: threshold {row['threshold']:7,.0f},"
        f" recall {row['recall']:.4f}"
    )

# %%
# Only about a third. When someone boasts of a precision, ask "at what recall?".
#
# You can set ``min_recall`` in the same way. Or, if you can put a price on each kind of
# mistake, ask for the threshold with the lowest total cost. Let a miss cost as much as
# ten false alarms.
cheapest = ce.pick_threshold(table, fp_cost=1, fn_cost=10)
print(f"Threshold {cheapest['threshold']:,.0f}")
report(is_two, scores >= cheapest["threshold"])

# %%
# Now the best threshold is below zero, and it accepts many false alarms to avoid some
# misses. Its F1 is worse than at zero, yet for these costs it is the better choice.
#
# Test the choice once
# --------------------
# Back to our aim, a precision of 90%. A threshold is a setting that we choose, like the
# depth of a tree, so we chose it on out-of-fold scores and left the :term:`test set`
# alone.
#
# A threshold that only just meets the aim on one set of images will often just miss it
# on the next. A :term:`confidence interval` allows for that luck: it is the range of
# true precisions that could plausibly have given the one that we measured. With
# ``confidence=0.95``, even the low end of that range must meet the floor, which leaves
# a safety margin. :func:`~classify_edu.plot_operating_point` shows the result from
# every side.
chosen = ce.pick_threshold(table, min_precision=0.9, confidence=0.95)
print(f"Threshold {chosen['threshold']:,.0f}, out of fold")
report(is_two, scores >= chosen["threshold"])

ce.plot_operating_point(table, chosen["threshold"], class_names=names)
# Figure: The chosen threshold cuts a thin upper tail off the scores of the other
# digits, and leaves about a quarter of the 2s below it. Beside the histograms is the
# confusion matrix, and below them a dot marks this threshold on two curves.
plt.show()

# %%
# Our choice is made, so we open the test set, and print the usual threshold of zero
# alongside for comparison. ``predict`` knows nothing of our threshold, so we compare
# the scores with it ourselves. (scikit-learn's ``FixedThresholdClassifier`` can wrap a
# model and a threshold into one object.)
test_is_two = y_test == 2
test_scores = detector.decision_function(X_test)
for threshold in [0, chosen["threshold"]]:
    print(f"Threshold {threshold:,.0f}, test set")
    report(test_is_two, test_scores >= threshold)
print(f"Accuracy at threshold 0: {detector.score(X_test, test_is_two):.4f}")

# %%
# The aim is met, with a precision of 92%. The recall, 86%, is a good deal better than
# the 75% that we expected. That is too big a gap to be the luck of the test images. The
# out-of-fold scores came from three copies of the model, each fitted to two thirds of
# the rows, while these come from a fourth, fitted to them all. Five passes leave each
# with rather different weights, and the safety margin does not cover that: the surprise
# could have been a bad one. So a threshold chosen out of fold is only a guide, and the
# test is what you report.
#
# Practice
# --------
# .. quiz::
#    :misconception: Raising the threshold always raises precision.
#
#    You raise the threshold a little, and score the same images again. Which of these
#    **cannot** happen?
#
#    - [ ] Precision falls.
#
#      It can. If the images that lose their flag are real positives, the false alarms
#      become a larger share of what is left.
#
#    - [x] Recall rises.
#
#      A higher threshold only takes flags away, and the number of real positives is
#      fixed.
#
#    - [ ] Recall stays the same.
#
#      It can, if only false alarms lose their flag.
#
#    - [ ] Accuracy rises.
#
#      It can, if more false alarms than real positives lose their flag.
#
# .. quiz::
#    :misconception: A good threshold belongs to the task, and carries over to another
#       model.
#
#    You shrink the pixels to between 0 and 1, and fit the detector again. What should
#    you do about the threshold that you chose on this page?
#
#    - [ ] Keep it, because the images and the aim are the same.
#
#      A threshold is on the scale of one model's scores. The new scores are far
#      smaller, and the old threshold would flag nothing.
#
#    - [ ] Divide it by 255, as you did with every one of the pixels.
#
#      The weights are learned afresh, so the new scores are not the old ones divided by
#      any one number.
#
#    - [x] Choose it again, from new out-of-fold scores.
#
#      The aim carries over to a new model. The number that meets it does not.
#
# .. exercise:: metrics.total_cost
#    :title: Put a price on a threshold
#    :level: core
#
#    Write ``total_cost(truth, scores, threshold, fp_cost, fn_cost)``. ``truth`` is a
#    NumPy array of ``True`` and ``False``, and ``scores`` has a number for each row. A
#    row is flagged when its score is *at least* the threshold. Each false alarm costs
#    ``fp_cost``, each miss costs ``fn_cost``, and right answers are free. Return the
#    total. ``&`` and ``~`` will pick out each kind of mistake.


def total_cost(truth, scores, threshold, fp_cost, fn_cost):
    """Return the cost of all the mistakes made at this threshold."""
    flags = scores >= threshold
    return fp_cost * (flags & ~truth).sum() + fn_cost * (~flags & truth).sum()


for cut in [cheapest["threshold"], 0, 200_000]:
    print(f"Threshold {cut:7,.0f} costs {total_cost(is_two, scores, cut, 1, 10):6,}")
print(ce.check("metrics.total_cost", total_cost))

# %%
# .. discussion::
#
#    With a miss priced at ten false alarms, the cheapest threshold saves about a fifth
#    of the cost at zero, and a threshold of 200,000 doubles it. Only the ratio of the
#    two prices affects which threshold wins.
#
# .. exercise:: metrics.threshold_for_recall
#    :title: Work back from a recall
#    :level: stretch
#
#    Write ``threshold_for_recall(truth, scores, target)``, for arrays like those in the
#    last exercise, without the course's helpers. Return the **highest** threshold whose
#    recall is at least ``target``, a share above 0 and at most 1. The answer is always
#    one of the scores. Which rows' scores can affect the recall? ``sorted(values,
#    reverse=True)`` puts the largest first.


def threshold_for_recall(truth, scores, target):
    """Return the highest threshold whose recall is at least `target`."""
    positives = scores[truth]
    for candidate in sorted(positives, reverse=True):
        if (positives >= candidate).mean() >= target:
            break
    return candidate


lenient = threshold_for_recall(is_two, scores, 0.95)
print(f"Threshold {lenient:,.0f}")
report(is_two, scores >= lenient)
print(ce.check("metrics.threshold_for_recall", threshold_for_recall))

# %%
# .. discussion::
#
#    Recall depends only on the scores of the positives. Since it never falls as the
#    threshold comes down, you can stop at the first score that meets the target. The
#    negatives decide the price: to catch 95% of the 2s, we must accept that two flags
#    in three are wrong.
#
# What to remember
# ----------------
# - A classifier is a score and a threshold. You can move the threshold without fitting
#   again.
# - Raising it never raises recall, and usually raises precision.
# - Choose it for your aim on out-of-fold scores, and then test it once.
#
# A threshold only chooses among the trades that a model offers. To compare the offers
# of two models, :doc:`the next page </course/5_metrics/4_roc_curves>` adds a second
# curve.

"""
ROC curves
==========

One model has the better precision and another has the better recall. Is either really
better, or do they just have different thresholds? By the end of this page you can
compare models over all thresholds at once, say what the area under an ROC curve means,
and tell when that curve paints too rosy a picture.
"""

# %%
# A rate for each class
# ---------------------
# We rebuild the detector's :term:`out-of-fold <out-of-fold prediction>` scores from
# :doc:`the previous page </course/5_metrics/3_thresholds>`.
import numpy as np
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import cross_val_predict

import classify_edu as ce

X_train, y_train = ce.load_mnist(subset="train", return_X_y=True)
by_label = np.argsort(y_train, kind="stable")
order = by_label[np.random.RandomState(42).permutation(60_000)]
X_train, y_train = X_train[order], y_train[order]

is_two = y_train == 2
detector = SGDClassifier(max_iter=5, tol=None, random_state=42)
scores = cross_val_predict(detector, X_train, is_two, cv=3, method="decision_function")

# %%
# Ask the same question of each true class: what share of it gets flagged? For the
# positives the answer is the :term:`recall`, which is also called the *true positive
# rate* (TPR) or the *sensitivity*. For the negatives it is the
# :term:`false positive rate` (FPR).
#
# .. math::
#
#    \text{TPR} = \frac{TP}{TP + FN}
#
# .. math::
#
#    \text{FPR} = \frac{FP}{FP + TN}
#
# We want the first high and the second low. In place of the second, doctors usually
# quote the :term:`specificity`, which is :math:`1 - \text{FPR}`: the share of the
# negatives that are rightly left alone.
flagged = scores >= 0
tpr = flagged[is_two].mean()
fpr = flagged[~is_two].mean()
print(f"True positive rate (sensitivity): {tpr:.4f}")
print(f"False positive rate:              {fpr:.4f}")
print(f"Specificity:                      {1 - fpr:.4f}")

# %%
# The curve
# ---------
# Each :term:`threshold` gives one such pair of rates, and joining them all gives the
# :term:`ROC curve`. (The letters stand for "receiver operating characteristic", a name
# from the early days of radar.) Work out its two ends before you look: what are the
# rates when nothing is flagged, and when everything is?
import matplotlib.pyplot as plt
from sklearn.metrics import RocCurveDisplay

fig, ax = plt.subplots(figsize=(5, 4.6), layout="constrained")
RocCurveDisplay.from_predictions(
    is_two, scores, pos_label=True, name="Detector", plot_chance_level=True, ax=ax
)
ax.plot(fpr, tpr, "o", color="black", label="Threshold 0")
ax.set(xlabel="False positive rate", ylabel="True positive rate (recall)")
ax.legend(loc="lower right")
# Figure: The ROC curve shoots up from the bottom left corner, bends near the top left
# and runs along the top, far above the dashed diagonal. The dot for a threshold of 0
# sits on the steep part, at a recall of 0.81.
plt.show()

# %%
# Start at the bottom left, with nothing flagged, and lower the threshold. Each 2 that
# you pass moves the curve up, and each other digit moves it right. A perfect model
# scores every 2 above everything else, so it goes straight up to the top left corner
# before it turns. Random scores flag the same share of both classes, which gives the
# diagonal.
#
# The area under it
# -----------------
# The area under the curve, or :term:`AUC`, is 1 for the perfect model and 0.5 for the
# diagonal. It has a plain meaning too. Pick one 2 and one other digit at random: the
# AUC is the chance that the 2 has the higher score, with a tie counted as half. We can
# test that claim by drawing many such pairs.
from sklearn.metrics import roc_auc_score

auc = roc_auc_score(is_two, scores)

random = np.random.default_rng(0)
some_twos = random.choice(scores[is_two], size=100_000)
some_others = random.choice(scores[~is_two], size=100_000)
pairs_won = (some_twos > some_others).mean()

print(f"Area under the curve:  {auc:.4f}")
print(f"Share of pairs 2s win: {pairs_won:.4f}")

# %%
# The AUC is 0.965, and the random pairs agree. So the AUC measures how well the scores
# *rank* the images. It involves no threshold, and it does not care how large the scores
# are.
#
# A rival: a small forest
# -----------------------
# Can a :term:`random forest` from :doc:`lesson 4 </course/4_trees/4_ensembles>` do
# better? We give it just ten trees, to keep it quick. A forest has no
# ``decision_function``, but its probability of a 2 ranks the images, and a ranking is
# all that we need.
#
# ``cross_val_predict`` with ``method="predict_proba"`` would give a column for each
# class, and taking the wrong one would turn the ranking upside down.
# :func:`~classify_edu.out_of_fold_scores` does the same job and picks the column for
# ``pos_label``.
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import average_precision_score

forest = RandomForestClassifier(n_estimators=10, random_state=42)
forest_scores = ce.out_of_fold_scores(forest, X_train, is_two, pos_label=True, cv=3)

rivals = {"Detector": scores, "Forest": forest_scores}
for name, values in rivals.items():
    area = roc_auc_score(is_two, values)
    average = average_precision_score(is_two, values, pos_label=True)
    print(f"{name:8}  AUC {area:.4f}  average precision {average:.4f}")

# %%
# The forest wins on both. Here are the two ROC curves, and beside them the two
# :term:`precision-recall curves <precision-recall curve>` for the very same scores. In
# which picture will the gap look larger?
from sklearn.metrics import PrecisionRecallDisplay

fig, (left, right) = plt.subplots(1, 2, figsize=(8, 4.1), layout="constrained")
for name, values in rivals.items():
    RocCurveDisplay.from_predictions(is_two, values, name=name, ax=left)
    PrecisionRecallDisplay.from_predictions(is_two, values, name=name, ax=right)
for ax in (left, right):
    ax.lines[1].set(color="#882255", linestyle="--")  # The forest's curve
left.set(title="ROC", xlabel="False positive rate", ylabel="Recall")
right.set(title="Precision-recall", xlabel="Recall", ylabel="Precision")
left.legend(loc="lower right")
right.legend(loc="lower left")
# Figure: On the left, both ROC curves hug the top left corner, the forest's more
# tightly. On the right, the detector's precision falls away much sooner than the
# forest's, whose curve is a staircase of a few steps.
plt.show()

# %%
# The gap looks larger on the right, but the pictures agree on the winner. Wherever
# there is a visible gap, the forest's ROC curve is the higher: it finds more 2s for the
# same number of false alarms. If the curves had clearly crossed, the better model would
# depend on which part you meant to use, whatever the areas said.
#
# When ROC looks too good
# -----------------------
# By its ROC curve the detector seems close to perfect, while its precision-recall curve
# shows plenty of room to improve. To see why, look at the threshold that catches 95% of
# the 2s.
table = ce.threshold_table(is_two, scores, pos_label=True)
keen = ce.pick_threshold(table, min_recall=0.95)
print(f"2s caught:    {keen['tp']:6,.0f} of {is_two.sum():6,}")
print(f"False alarms: {keen['fp']:6,.0f} of {(~is_two).sum():6,}")
print(f"False positive rate {keen['fpr']:.2f}, precision {keen['precision']:.2f}")

# %%
# A false positive rate of 21% sounds bearable. But there are nine other digits for
# every 2, so the false alarms outnumber the catches two to one. Each rate on an ROC
# curve is worked out within one class, so the curve cannot see how rare the positives
# are. Precision mixes the classes, and does see it.
#
# That blindness is useful when you want to describe a model apart from how common the
# classes happen to be. But when positives are rare, or false alarms are what you pay
# for, look at the precision-recall curve too. This advice is gathered in
# :doc:`the guide to metrics </ideas/metrics>`.
#
# Tied scores
# -----------
# Why is the forest's curve made of so few pieces? Each of its ten fully grown trees
# gives a probability of 0 or 1, and the forest takes their mean. So there are only
# eleven possible scores, and hundreds or thousands of images share each one.
forest_table = ce.threshold_table(is_two, forest_scores, pos_label=True)
columns = ["threshold", "tp", "fp", "precision", "recall", "f1"]
print(forest_table[columns].round(4).to_string(index=False))

n_tied = (forest_scores == 0.5).sum()
print("Images with a probability of exactly 0.5:", n_tied)

# %%
# For about 400 images the trees split five against five. Our table flags a score that
# is *at least* the threshold, so the row for 0.5 includes them, and has a recall of
# 0.90. The forest's own ``predict`` gives a tie to the first class, ``False``. It flags
# only scores *above* 0.5, which is the row for 0.6, with a recall of 0.85. When scores
# can tie, ``>`` and ``>=`` are different classifiers, so say which you mean.
#
# Practice
# --------
# .. quiz::
#    :misconception: The AUC is the share of samples that a model classifies correctly.
#
#    A model gives every positive a probability between 0.3 and 0.4, and every negative
#    a probability below 0.2. It flags anything above 0.5. What is its AUC?
#
#    - [x] 1, since the ranking is perfect.
#
#      Every positive outscores every negative. The model flags nothing only because its
#      threshold is badly placed, and the AUC knows nothing about that.
#
#    - [ ] 0.5, since it gives every sample the same answer.
#
#      The answers are all the same, but the AUC is worked out from the scores.
#
#    - [ ] 0, since it does not catch a single positive.
#
#      That is its recall. An AUC of 0 means that every negative outscores every
#      positive.
#
#    - [ ] The share of negatives, since it gets those right.
#
#      That is its accuracy.
#
# .. quiz::
#    :misconception: An ROC curve can be drawn from predicted labels just as well as
#       from scores.
#
#    By mistake you give ``roc_auc_score`` the detector's yes/no answers in place of its
#    scores. What happens?
#
#    - [ ] You get the same AUC, as the answers come from the scores.
#
#      The answers keep only which side of one threshold each score was on. The rest of
#      the ranking is lost.
#
#    - [ ] You get an error, because the answers are not scores.
#
#      Sadly not. ``True`` and ``False`` are taken as the scores 1 and 0.
#
#    - [x] You get a different number, and no warning.
#
#      The curve shrinks to one point, joined to the corners by straight lines. For our
#      detector the area drops to 0.89. A curve with a single bend gives this away.
#
# .. exercise:: metrics.rare_precision
#    :title: The same model where positives are rare
#    :level: core
#
#    A screening test has a sensitivity of 0.90 and a specificity of 0.95. It is offered
#    to a town in which 1% of the people have the illness. Work out ``town_precision``,
#    the share of the flagged people who are really ill. It may help to imagine 10,000
#    people and fill in their confusion matrix.
ill, well = 100, 9_900
ill_and_flagged = 0.90 * ill
well_but_flagged = (1 - 0.95) * well
town_precision = ill_and_flagged / (ill_and_flagged + well_but_flagged)

print(f"Precision: {town_precision:.3f}")
print(ce.check("metrics.rare_precision", town_precision))

# %%
# .. discussion::
#
#    Only 15% of the flagged people are ill. In a clinic where half of the patients were
#    ill, the same two rates, and so the same point on the ROC curve, would give a
#    precision of 95%. A precision holds only for the mix of classes on which it was
#    measured.
#
# .. exercise:: metrics.roc_points
#    :title: Write an ROC curve
#    :level: core
#
#    Write ``roc_points(truth, scores)`` without scikit-learn or the course's helpers.
#    ``truth`` is a NumPy array of ``True`` and ``False``, and ``scores`` has a number
#    for each row. Return two lists: the false positive rates, then the true positive
#    rates. Begin with the point at which nothing is flagged. Then add one point for
#    each *different* score, from the highest down, flagging the rows that score at
#    least that much. ``np.unique(scores)[::-1]`` lists those thresholds.


def roc_points(truth, scores):
    """Return the false positive rates and the true positive rates of the curve."""
    fprs, tprs = [0.0], [0.0]
    for threshold in np.unique(scores)[::-1]:
        flags = scores >= threshold
        fprs.append(flags[~truth].mean())
        tprs.append(flags[truth].mean())
    return fprs, tprs


for across, up in zip(*roc_points(is_two, forest_scores), strict=True):
    print(f"Forest: FPR {across:.4f}, TPR {up:.4f}")
print(ce.check("metrics.roc_points", roc_points))

# %%
# .. discussion::
#
#    Rows with equal scores are flagged together, so a tie between the classes moves the
#    curve up and right at once. This loop reads every row again for each threshold,
#    which is slow when there are many. scikit-learn's ``roc_curve`` sorts the rows once
#    and keeps running totals.
#
# .. exercise:: metrics.auc_from_pairs
#    :title: An area with no curve
#    :level: stretch
#
#    Our random pairs only estimated the AUC, and ignored ties. Write
#    ``auc_from_pairs(truth, scores)``, for arrays like those in the last exercise, to
#    find it exactly from *every* pairing of a positive with a negative. Do not use a
#    curve or scikit-learn. Two loops, one inside the other, will do for small arrays.


def auc_from_pairs(truth, scores):
    """Return the share of pairs that the positive wins, with a tie as half."""
    positives, negatives = scores[truth], scores[~truth]
    wins = 0
    for score in positives:
        wins += (score > negatives).sum() + (score == negatives).sum() / 2
    return wins / (len(positives) * len(negatives))


forest_auc = auc_from_pairs(is_two, forest_scores)
print(f"The forest's AUC, from all pairs: {forest_auc:.4f}")
print(ce.check("metrics.auc_from_pairs", auc_from_pairs))

# %%
# .. discussion::
#
#    It matches ``roc_auc_score``. Picture the square of the ROC plot as a grid, with a
#    row for each positive and a column for each negative. Each cell is one pair, and it
#    lies under the curve when the positive wins. A tie is a cell that the sloping curve
#    cuts, and on average half of it counts.
#
# What to remember
# ----------------
# - An ROC curve plots the share of positives flagged against the share of negatives
#   flagged, for every threshold. It needs scores, not answers.
# - The AUC is the chance that a positive outscores a negative. It judges the ranking,
#   and leaves the threshold to you.
# - When positives are rare, a small false positive rate can still mean that most flags
#   are wrong.
#
# So far we have asked only about 2s. :doc:`Next </course/5_metrics/5_ten_classes>` we
# read all ten digits.

"""
Precision and recall
====================

Our detector is right on about 97% of the images, but most of those are not 2s at all.
When it says "2", can you believe it? And how many 2s slip past? By the end of this page
you can answer both questions from a confusion matrix, and say which of them matters
more for a given task.
"""

# %%
# A fair prediction for every image
# ---------------------------------
# We start from the rows and the model of
# :doc:`the first page </course/5_metrics/1_digits>`. This time we shuffle the sorted
# row numbers first, so that the pixels have to be copied only once.
import numpy as np
from sklearn.linear_model import SGDClassifier

import classify_edu as ce

X_train, y_train = ce.load_mnist(subset="train", return_X_y=True)
by_label = np.argsort(y_train, kind="stable")
order = by_label[np.random.RandomState(42).permutation(60_000)]
X_train, y_train = X_train[order], y_train[order]

is_two = y_train == 2
detector = SGDClassifier(max_iter=5, tol=None, random_state=42)

# %%
# To study mistakes we need predictions. A model's answers on its own training rows can
# flatter it, and the :term:`test set` must wait until our choices are made. But
# :term:`cross-validation` holds out every row exactly once, so each row gets an answer
# from a model that never saw it: an :term:`out-of-fold prediction`.
# ``cross_val_score`` boils these down to accuracies. ``cross_val_predict`` hands them
# over, in the order of the rows.
from sklearn.model_selection import cross_val_predict

flagged = cross_val_predict(detector, X_train, is_two, cv=3)
print("Digit:  ", y_train[4:10])
print("Flagged:", flagged[4:10])

# %%
# Two ways to be wrong
# --------------------
# The class that we are trying to catch is the :term:`positive class`. Here it is the
# 2s, and we say that the model *flags* an image when it calls it positive. The
# :term:`confusion matrix` has the truth in its rows and the predictions in its columns,
# with ``False`` before ``True``.
import matplotlib.pyplot as plt
from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix

matrix = confusion_matrix(is_two, flagged)
print(matrix)

fig, ax = plt.subplots(figsize=(4.4, 3.6), layout="constrained")
display = ConfusionMatrixDisplay(matrix, display_labels=["not 2", "2"])
display.plot(ax=ax, cmap="Greys", colorbar=False, values_format=",")
# Figure: A confusion matrix in which one cell dwarfs the rest: 53,159 other digits are
# rightly left alone. There are 883 false alarms, 1,160 missed 2s and 4,798 caught 2s.
plt.show()

# %%
# Each cell has a name. Its second word is what the model *said*, and its first word is
# whether that was right.
#
# .. list-table::
#    :header-rows: 1
#
#    * - Truth
#      - Not flagged
#      - Flagged
#    * - Not a 2
#      - :term:`True negative <true negative>` (TN)
#      - :term:`False positive <false positive>` (FP): a false alarm
#    * - A 2
#      - :term:`False negative <false negative>` (FN): a miss
#      - :term:`True positive <true positive>` (TP)
#
# Statisticians call a false alarm a *type I error* and a miss a *type II error*. Some
# books draw the matrix the other way round, so always check the axes: our second row
# adds up to 5,958, the number of real 2s.
#
# Behind each count are images. In NumPy ``&`` means "and" and ``~`` means "not", row by
# row, so we can pick out the first ten errors of each kind.
false_alarms = np.flatnonzero(flagged & ~is_two)[:10]  # Row numbers where it is True
misses = np.flatnonzero(~flagged & is_two)[:10]

fig, (top, bottom) = plt.subplots(2, figsize=(7, 2.8), layout="constrained")
ce.plot_digits(X_train[false_alarms], y_train[false_alarms], ax=top)
ce.plot_digits(X_train[misses], y_train[misses], ax=bottom)
top.set_title("False alarms: flagged, but not 2s")
bottom.set_title("Misses: 2s that were not flagged")
# Figure: A row of ten assorted digits that were taken for 2s, above a row of ten real
# 2s that were missed. Most are easy for a person to read.
plt.show()

# %%
# Most of these would not fool you, so there is plenty of room to do better.
#
# Two questions, two measures
# ---------------------------
# *Of the images that were flagged, what share really are 2s?* That is the
# :term:`precision`. It uses the second **column** of the matrix.
#
# .. math::
#
#    \text{precision} = \frac{TP}{TP + FP}
#
# *Of the real 2s, what share were flagged?* That is the :term:`recall`. It uses the
# second **row**.
#
# .. math::
#
#    \text{recall} = \frac{TP}{TP + FN}
#
# Neither uses the true negatives, the huge cell that props up the accuracy. Estimate
# both from the matrix before you look. ``ravel`` reads the four cells off row by row.
from sklearn.metrics import precision_score, recall_score

tn, fp, fn, tp = matrix.ravel()
print(f"By hand:      precision {tp / (tp + fp):.4f}, recall {tp / (tp + fn):.4f}")

precision = precision_score(is_two, flagged, pos_label=True)
recall = recall_score(is_two, flagged, pos_label=True)
print(f"scikit-learn: precision {precision:.4f}, recall {recall:.4f}")

# %%
# When the detector says "2" it is right 84% of the time, and it finds 81% of the 2s.
# It misses about one 2 in five, which the accuracy never told us. The rival that always
# says no is exposed at last, with a recall of 0. Its precision is undefined, since it
# flags nothing and the formula divides by zero. In that case scikit-learn warns you and
# reports 0.
#
# Two details matter in these calls. The truth goes first: swap the arguments and you
# silently swap precision with recall. And ``pos_label`` names the class to catch. It is
# ``True`` or 1 unless you say otherwise, which may not be the class that you mean.
#
# Which one matters?
# ------------------
# That depends on what each mistake costs, which no formula can tell you.
#
# - A camera flags possible **thefts** for a guard to look at. A false alarm wastes a
#   minute, while a miss loses the goods. This task needs high *recall*.
# - A filter flags videos as **safe for children**. Here "safe" is the positive class,
#   so a false positive shows a child something harmful, while a miss only hides a
#   harmless video. This task needs high *precision*.
#
# Either measure is easy to win alone. Flag everything and recall is perfect. Flag
# only the one case that you are surest of, and precision probably is. So always report
# the two together.
#
# One number for both
# -------------------
# To rank models it helps to have a single number. The :term:`F1 score` is the *harmonic
# mean* of the precision :math:`P` and the recall :math:`R`:
#
# .. math::
#
#    F_1 = \frac{2}{1/P + 1/R} = \frac{2PR}{P + R}
#
# Why not the ordinary mean? Try both on a model that flags every image. Its recall is
# perfect, and its precision is just the share of 2s. What mark does it deserve?
import pandas as pd
from sklearn.metrics import f1_score


def measure(flags):
    """Return the precision, recall and F1 of some answers to "is it a 2?"."""
    return {
        "precision": precision_score(is_two, flags, pos_label=True),
        "recall": recall_score(is_two, flags, pos_label=True),
        "F1": f1_score(is_two, flags, pos_label=True),
    }


rivals = {"detector": measure(flagged), "flag all": measure(np.full(60_000, True))}
means = pd.DataFrame(rivals).T  # .T turns the table, to give each model a row
means["ordinary mean"] = (means["precision"] + means["recall"]) / 2
print(means.round(4))

# %%
# The ordinary mean gives the useless model 0.55. F1 gives it 0.18, because a harmonic
# mean is pulled towards the smaller of its two numbers: F1 is high only when both are.
# It treats them as equally important, though, so it is the wrong judge for the camera
# or the video filter.
#
# Is a difference real?
# ---------------------
# The model's :term:`seed` sets the order in which it visits the rows, and after only
# five passes that order still shows. Before we compare models, let us see how far the
# measures move by luck alone.
#
# We also try one real change. :term:`Gradient descent <gradient descent>` takes steps
# in proportion to the features, and ours run up to 255. A ``FunctionTransformer`` makes
# a :term:`pipeline` step out of any function, here one that shrinks the pixels to
# between 0 and 1.
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer


def shrink(pixels):
    return pixels / 255


models = {
    "seed 0": SGDClassifier(max_iter=5, tol=None, random_state=0),
    "seed 1": SGDClassifier(max_iter=5, tol=None, random_state=1),
    "seed 2": SGDClassifier(max_iter=5, tol=None, random_state=2),
    "seed 42, shrunk": make_pipeline(FunctionTransformer(shrink), detector),
}
results = {"seed 42": measure(flagged)}
for name, model in models.items():
    results[name] = measure(cross_val_predict(model, X_train, is_two, cv=3))
trials = pd.DataFrame(results).T
print(trials.round(4))

# %%
# The seed alone moves the precision from 0.84 to 0.92, and our seed is the poorest of
# the four by F1. So do not read much into a second decimal place. Shrinking the pixels
# lifts F1 to 0.88, above all four runs on raw pixels, which suggests a real gain. In
# your own work, shrink them. We keep the raw pixels, and their richer crop of mistakes,
# for the rest of the lesson.
#
# Practice
# --------
# .. quiz::
#    :misconception: The share of positives that are flagged is also the chance that a
#       flag is right.
#
#    A test for an illness has a recall of 99%. Your result is positive. How likely is
#    it that you are ill?
#
#    - [x] The recall alone cannot tell you.
#
#      You are asking about the people who were flagged, which is precision. It depends
#      on the false alarms, and recall does not count those.
#
#    - [ ] 99%, since the test finds 99% of the cases.
#
#      That is the chance of a flag if you are ill. You want the chance of being ill if
#      you are flagged. A test that flagged nearly everyone would have this recall too.
#
#    - [ ] 1%, since that is what the recall leaves over.
#
#      That is the share of ill people whom the test misses.
#
# .. quiz::
#    :misconception: Recall is the measure to raise whenever mistakes are dangerous.
#
#    An app flags wild mushrooms as *edible*, and people eat the ones that it flags.
#    With "edible" as the positive class, what must be close to perfect?
#
#    - [ ] Recall, because lives are at stake.
#
#      Recall counts the edible mushrooms that are found. Missing one only costs a meal.
#      It would be the answer if the positive class were "poisonous".
#
#    - [ ] F1, because it covers both kinds of mistake.
#
#      F1 treats a lost meal and a poisoning alike.
#
#    - [x] Precision, because a wrongly flagged mushroom gets eaten.
#
#      The dangerous mistake is a false positive. Name the positive class first, and
#      then ask which cell of the matrix does the harm.
#
# .. quiz::
#    :misconception: F1 is the ordinary mean, so a superb precision makes up for a poor
#       recall.
#
#    A tree has a precision of 1.0 and a recall of 0.2. A forest has 0.5 for both. Which
#    has the higher F1?
#
#    - [ ] The tree, because its two numbers add up to more.
#
#      That ranks them by the ordinary mean. F1 leans towards the smaller number.
#
#    - [x] The forest, because of the tree's recall.
#
#      The tree gets 0.33 and the forest 0.50. When precision and recall are equal, F1
#      equals them.
#
#    - [ ] You cannot tell without the true negatives.
#
#      F1 needs only precision and recall, and neither uses the true negatives.
#
# .. exercise:: metrics.other_class
#    :title: Change the positive class
#    :level: warm-up
#
#    A model sorts tumours into malignant (label 0) and benign (label 1), and
#    ``confusion_matrix`` gives ``[[30, 20], [10, 140]]``. A doctor wants to catch the
#    **malignant** ones. Work out ``malignant_precision`` and ``malignant_recall``. Say
#    in words what each cell counts before you divide.
caught, missed, wrongly_flagged = 30, 20, 10
malignant_precision = caught / (caught + wrongly_flagged)
malignant_recall = caught / (caught + missed)

print(f"Precision {malignant_precision:.2f}, recall {malignant_recall:.2f}")
print(ce.check("metrics.other_class", (malignant_precision, malignant_recall)))

# %%
# .. discussion::
#
#    The class to catch comes first here, so the true positives are at the top left. The
#    model finds only 60% of the malignant tumours. With the default ``pos_label=1``,
#    scikit-learn would have reported a comforting recall of 93%, for the benign ones.
#
# .. exercise:: metrics.precision_and_recall
#    :title: Write both measures
#    :level: core
#
#    Write ``precision_and_recall(y_true, y_pred, positive)`` without scikit-learn, and
#    return the two numbers in that order. ``y_true`` and ``y_pred`` are NumPy arrays of
#    labels, which may be text and may have more than two classes. Every label other
#    than ``positive`` counts as negative. You may assume that ``positive`` occurs in
#    both arrays. Summing an array of ``True`` and ``False`` counts the ``True`` ones.
#    Comparisons need brackets around them when you join them: ``(a == b) & (c == d)``.


def precision_and_recall(y_true, y_pred, positive):
    """Return the precision and the recall of the class `positive`."""
    is_positive = y_true == positive
    is_flagged = y_pred == positive
    hits = (is_positive & is_flagged).sum()
    return hits / is_flagged.sum(), hits / is_positive.sum()


print("The detector:", np.round(precision_and_recall(is_two, flagged, True), 4))
print(ce.check("metrics.precision_and_recall", precision_and_recall))

# %%
# .. discussion::
#
#    The two fractions have the same top. They differ only in what the hits are compared
#    with: everything that was flagged, or everything that should have been. Your
#    function already copes with many classes, one at a time, and that is just how we
#    shall score all ten digits.
#
# What to remember
# ----------------
# - Out-of-fold predictions let you study mistakes without spending the test set.
# - Precision is the share of the flags that are right. Recall is the share of the
#   positives that are flagged. Both depend on which class you call positive.
# - F1 is high only when both are, but the cost of each mistake decides which you need.
#
# If you need more of one, you can buy it with some of the other, and without training
# again. :doc:`The next page </course/5_metrics/3_thresholds>` shows how.

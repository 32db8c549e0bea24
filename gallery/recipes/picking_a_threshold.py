"""
Pick a threshold for an aim
===========================

``predict`` cuts the scores at a fixed place, whatever your errors cost.
:func:`~classify_edu.threshold_table` lists every other place to cut, and
:func:`~classify_edu.pick_threshold` chooses the one that serves your aim.
"""

# %%
# List every threshold
# --------------------
# We want to catch malignant tumours, which have the label 0 in these data. The
# model gets only two measurements, so it has errors to trade. A row is flagged
# when its score is at least the threshold.
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import classify_edu as ce

cancer = load_breast_cancer(as_frame=True)
X = cancer.data[["mean radius", "mean texture"]]
X_train, X_test, y_train, y_test = ce.stratified_split(X, cancer.target)

model = make_pipeline(StandardScaler(), LogisticRegression())
scores = ce.out_of_fold_scores(model, X_train, y_train, pos_label=0)
table = ce.threshold_table(y_train, scores, pos_label=0)
print(table[::80].round(2))

# %%
# State your aim
# --------------
# A floor on one measure gets you as much of the other as it can. With costs, the
# total cost is made as small as it can be. With no aim, you get the best F1.
picks = {
    "best F1": ce.pick_threshold(table),
    "few false alarms": ce.pick_threshold(table, min_precision=0.95),
    "few misses": ce.pick_threshold(table, min_recall=0.9),
    "misses cost more": ce.pick_threshold(table, fp_cost=1, fn_cost=10),
}
print(pd.DataFrame(picks).round(2))

# %%
# Leave room for luck
# -------------------
# Look at ``recall_low`` under "few misses": the true recall may well be below the
# floor. A threshold that only just meets a floor falls short on new data about
# half the time. With ``confidence=``, the lower bound has to meet the floor.
careful = ce.pick_threshold(table, min_recall=0.9, confidence=0.95)
print(careful[["threshold", "precision", "recall", "recall_low"]].round(3))

ce.plot_thresholds(table, mark=careful, class_names=cancer.target_names)
# Figure: As the threshold rises, recall falls and precision mostly rises. An upright
# line marks the chosen threshold, well to the left of where the curves cross.
plt.show()

# %%
# That makes a shortfall rare, but it is no guarantee. Many thresholds were tried,
# so the bound is approximate. It speaks only of this model, on data like these.
# And if the aim is barely within reach, most samples are refused with an error,
# and the few that pass are mostly the lucky ones.
#
# See what it does
# ----------------
# The threshold cuts each class's scores in two. The four pieces are the four
# cells of the confusion matrix, and they fix one point on each curve.
ce.plot_operating_point(table, careful, class_names=cancer.target_names)
# Figure: Score histograms, a confusion matrix, a precision-recall curve and a ROC
# curve at the chosen threshold. There are far more false alarms than misses.
plt.show()

# %%
# Use it, and test it once
# ------------------------
# scikit-learn's ``FixedThresholdClassifier`` makes ``predict`` use the threshold.
# Give it the same ``pos_label``.
final = FixedThresholdClassifier(model, threshold=careful["threshold"], pos_label=0)
predicted = final.fit(X_train, y_train).predict(X_test)
print(f"Test recall:    {recall_score(y_test, predicted, pos_label=0):.2f}")
print(f"Test precision: {precision_score(y_test, predicted, pos_label=0):.2f}")
print(f"Malignant tumours in the test set: {(y_test == 0).sum()}")

# %%
# A test set this small has luck of its own. Each missed tumour moves its recall by
# more than a point, so it can land a little under a floor that the model meets.

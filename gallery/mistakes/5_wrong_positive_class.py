"""
The wrong positive class
========================

"Our model has a recall of 97%." Recall of what? Unless you say which class you want to
catch, scikit-learn takes the one labelled 1, whatever that label stands for.
"""

# %%
# The wrong way: assume that 1 means ill
# --------------------------------------
# A clinic wants to catch 97% of malignant tumours, from just two measurements of
# their cells. We follow :doc:`the page on thresholds </course/5_metrics/3_thresholds>`:
# score the training rows out of fold, pick a :term:`threshold` for that :term:`recall`,
# and test it. The function takes the label to catch, and we give it the usual 1.
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score

import classify_edu as ce

tumours = load_breast_cancer(as_frame=True)
X, y = tumours.data[["mean radius", "mean texture"]].to_numpy(), tumours.target


def screen(positive, seed=0):
    """Return the test labels, and the answers of a model tuned to catch `positive`."""
    X_train, X_test, y_train, y_test = ce.stratified_split(X, y, random_state=seed)
    model = LogisticRegression().fit(X_train, y_train)
    scores = ce.out_of_fold_scores(model, X_train, y_train, pos_label=positive)
    table = ce.threshold_table(y_train, scores, pos_label=positive)
    threshold = ce.pick_threshold(table, min_recall=0.97)["threshold"]
    flagged = ce.positive_scores(model, X_test, pos_label=positive) >= threshold
    return y_test, np.where(flagged, positive, 1 - positive)


truth, careless = screen(positive=1)
print(f"Recall: {recall_score(truth, careless):.0%}")

# %%
# That is close to the clinic's aim. Now look at what the labels mean.
for label, name in enumerate(tumours.target_names):
    print(label, "is", name)

# %%
# We have built a careful detector of *benign* tumours. To be sure of catching those,
# it calls the doubtful cases benign, which is the opposite of what the clinic needs.
#
# The repair: name the positive class
# -----------------------------------
# Look up the :term:`positive class`, keep it in a variable, and pass it as
# ``pos_label`` to everything that takes one.
from sklearn.metrics import ConfusionMatrixDisplay

MALIGNANT = 0
truth, careful = screen(positive=MALIGNANT)
print(f"Recall: {recall_score(truth, careful, pos_label=MALIGNANT):.0%}")

# %%
# What it costs
# -------------
# The two recalls sound much alike. A :term:`confusion matrix` with names on it shows
# how different the models are.
import matplotlib.pyplot as plt

fig, axes = plt.subplots(1, 2, figsize=(8, 3.6), layout="constrained")
titles = ["Tuned to catch benign (wrong)", "Tuned to catch malignant"]
for ax, answers, title in zip(axes, [careless, careful], titles, strict=True):
    ConfusionMatrixDisplay.from_predictions(
        truth,
        answers,
        display_labels=tumours.target_names,
        cmap="Blues",
        colorbar=False,
        ax=ax,
    )
    ax.set_title(title)
# Figure: The model tuned to catch benign tumours calls many malignant ones benign. The
# other misses hardly any, but raises many more false alarms.
plt.show()

# %%
# The top right cell holds the cancers that were sent home. Here are both recalls,
# averaged over 10 splits.
import pandas as pd

rows = []
for seed in range(10):
    for positive, name in enumerate(tumours.target_names):
        rows.append([name, *recall_score(*screen(positive, seed), average=None)])
columns = ["tuned to catch", "recall of malignant", "recall of benign"]
recalls = pd.DataFrame(rows, columns=columns).groupby("tuned to catch").mean()
print(recalls.round(2))

# %%
# The careless model misses about a quarter of the cancers, and the repaired one about
# 2%. The repair has its price: about half of the benign tumours are now flagged for
# a closer look. That is the true cost of the clinic's aim with these two measurements,
# and the mistake had hidden it.
#
# .. quiz::
#    :misconception: The library works out which class is the one to catch.
#
#    Your labels are 0 for "fraud", which is rare, and 1 for "honest". What does
#    ``recall_score(y_test, predictions)`` measure?
#
#    - [ ] The share of frauds caught, as fraud is the rarer class.
#
#      The function does not look at which class is rarer.
#
#    - [x] The share of honest cases passed.
#
#      ``pos_label`` is 1 by default. A model that never finds a fraud gets a perfect
#      score.
#
#    - [ ] The mean of the recalls of the two classes.
#
#      That needs ``average="macro"``.
#
# ``diagnose`` cannot see it
# --------------------------
# :func:`~classify_edu.diagnose` has no complaint about the careless model. Nothing in
# the numbers says which class matters to you. Words make a better guard: with the
# labels ``"malignant"`` and ``"benign"`` in place of numbers, both ``recall_score`` and
# :func:`~classify_edu.threshold_table` refuse to run until you name a ``pos_label``.

"""
Trusting accuracy
=================

When one class is rare, accuracy does more than flatter a model. If you let it choose
between models, it may pick the one that misses most of what you were looking for.
"""

# %%
# Pumps that are about to fail
# ----------------------------
# ``make_classification`` makes up a table. Think of its rows as 6,000 water pumps, and
# of its columns as readings from their sensors. Just 3% of the pumps are about to fail.
# Say that a needless inspection costs €50, and a breakdown that we missed costs €2,000.
import numpy as np
from sklearn.datasets import make_classification

import classify_edu as ce

X, is_failing = make_classification(
    n_samples=6000,
    n_features=6,
    n_informative=3,
    n_redundant=0,
    n_clusters_per_class=1,
    weights=[0.97],
    class_sep=0.6,
    flip_y=0,
    random_state=1,
)
y = np.where(is_failing, "failing", "sound")
X_train, X_test, y_train, y_test = ce.stratified_split(X, y)

# %%
# The wrong way: let accuracy choose
# ----------------------------------
# We compare two kinds of :term:`logistic regression`. With ``class_weight="balanced"``,
# fitting counts each rare row so heavily that the two classes weigh the same in all.
from sklearn.linear_model import LogisticRegression

models = {
    "plain": LogisticRegression(),
    "weighted": LogisticRegression(class_weight="balanced"),
}
by_accuracy = ce.compare_models(models, X_train, y_train)["validation"]
print(by_accuracy.round(3).to_string(header=False))

# %%
# The plain model wins easily, with 98%. But calling every pump sound would score 97%.
# :term:`Accuracy <accuracy>` counts a missed breakdown and a needless inspection as one
# error each, so the sound pumps outvote the failing ones.
#
# The repair: a baseline, and a measure that fits the job
# -------------------------------------------------------
# :term:`Balanced accuracy <balanced accuracy>` is the mean of the classes'
# :term:`recalls <recall>`, so each class has an equal say. With two classes, a
# :term:`baseline` that always gives the same answer gets one half.
from sklearn.dummy import DummyClassifier

models["baseline"] = DummyClassifier()
league = ce.compare_models(models, X_train, y_train, scoring="balanced_accuracy")
print(league["validation"].round(3).to_string(header=False))

# %%
# What it costs
# -------------
# Now the weighted model wins. To see which measure chose better, we add up the bill
# for each model's mistakes on the test pumps, and take the mean over 10 splits.
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.base import clone

rows = []
for seed in range(10):
    X_fit, X_held, y_fit, y_held = ce.stratified_split(X, y, random_state=seed)
    for name, model in models.items():
        answers = clone(model).fit(X_fit, y_fit).predict(X_held)
        missed = np.sum((y_held == "failing") & (answers == "sound"))
        alarms = np.sum((y_held == "sound") & (answers == "failing"))
        rows.append([name, missed, alarms])
errors = pd.DataFrame(rows, columns=["model", "missed failures", "false alarms"])
mean_errors = errors.groupby("model").mean()
bills = mean_errors * [2000, 50]
print(mean_errors.assign(bill=bills.sum(axis=1)))

fig, ax = plt.subplots(figsize=(7, 3), layout="constrained")
bills.plot.barh(ax=ax, stacked=True, color=["teal", "lightgrey"], edgecolor="black")
ax.set(xlabel="mean cost of mistakes on the test pumps (€)")
ax.set_xlim(0, 1.05 * bills.sum(axis=1).max())
ax.legend(loc="upper right")
# Figure: The baseline has the largest bill, and the plain model's is nearly all missed
# failures. The weighted model pays for many false alarms, but has the smallest bill.
plt.show()

# %%
# Of 54 failing pumps, the model that accuracy chose misses about 35, and the weighted
# one about 13. The weighted model makes far more mistakes, but they are cheap ones, and
# its bill is about 40% smaller.
#
# That verdict rests on our prices. If a breakdown cost no more than an inspection,
# accuracy would have been the right measure. When you know the prices, go one better
# and :doc:`choose a threshold </course/5_metrics/3_thresholds>` with them.
#
# .. quiz::
#    :misconception: Class weights help a model to find the rare class at no cost.
#
#    You switch on class weights. What should you expect among the pumps that are
#    flagged?
#
#    - [ ] As many pumps as before, but better chosen.
#
#      Weights add no information about the pumps. Mostly they move the boundary.
#
#    - [ ] More of the failing pumps, and no more sound ones.
#
#      The classes overlap, so flagging more of one brings in more of the other.
#
#    - [x] More failing pumps, and more sound ones.
#
#      Recall rises and precision usually falls, much as with a lower threshold.
#
# What ``diagnose`` says
# ----------------------
# Here is its finding on the model that accuracy chose.
import textwrap

plain = clone(models["plain"]).fit(X_train, y_train)
report = ce.diagnose(plain, X_train, X_test, y_train, y_test)
finding = report.findings[0]
print(f"[{finding.code}]", textwrap.fill(finding.evidence, 76), sep="\n")

# %%
# :func:`~classify_edu.diagnose` speaks when a rare class is mostly missed. It has no
# complaint about the weighted model, whose accuracy is below the baseline's for a good
# reason. But it does not know your prices, so that judgement stays with you.

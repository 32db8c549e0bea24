"""
Refitting the scaler
====================

The training rows were standardised, so the test rows must be too. But with whose mean?
This mistake hardly changes a test score, and then ruins the model in use.
"""

# %%
# The wrong way: ``fit_transform`` twice
# --------------------------------------
# The task is to tell which of three grapes a wine was made from, given its chemistry.
# We :term:`standardise <standardisation>` the training wines, fit a model, and then
# copy the scaling line for the test wines.
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

import classify_edu as ce

X, y = load_wine(return_X_y=True)
X_train, X_test, y_train, y_test = ce.stratified_split(X, y)

scaler = StandardScaler()
train_scaled = scaler.fit_transform(X_train)
model = LogisticRegression().fit(train_scaled, y_train)

test_refitted = scaler.fit_transform(X_test)
print(f"Test accuracy: {model.score(test_refitted, y_test):.1%}")

# %%
# Nothing seems amiss. Yet the second ``fit_transform`` threw away the training means
# and spreads, and worked out new ones from the test wines. Put the model to work, and
# send it a single wine. What is that wine's distance from its own mean?
one_wine = X_test[:1]
print("As measured:", one_wine[0, :4])
print("Refitted:   ", scaler.fit_transform(one_wine)[0, :4])

# %%
# Every feature has become zero. All wines that arrive alone now look the same, and
# get the same answer.
#
# The repair: fit once, then only transform
# -----------------------------------------
# New rows need ``scaler.transform``, from a scaler that was fitted to the training
# rows. A :term:`pipeline` does that for you, and leaves no second line to get wrong.
from sklearn.pipeline import make_pipeline

pipeline = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)
print(f"Test accuracy: {pipeline.score(X_test, y_test):.1%}")

# %%
# What it costs
# -------------
# We try both ways on 20 splits. The same test wines arrive all together, or in a crate
# for each grape, or one at a time. ``fitted[-1]`` is the last step of the pipeline:
# the classifier without its scaler.
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

rows = []
for seed in range(20):
    X_fit, X_new, y_fit, y_new = ce.stratified_split(X, y, random_state=seed)
    fitted = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_fit, y_fit)
    batch_numbers = {
        "all together": np.zeros(len(y_new)),
        "a crate for each grape": y_new,
        "one at a time": np.arange(len(y_new)),
    }
    for arrival, batch in batch_numbers.items():
        refitted = X_new.copy()
        for number in np.unique(batch):
            wines = batch == number
            refitted[wines] = StandardScaler().fit_transform(X_new[wines])
        wrong_way = fitted[-1].score(refitted, y_new)
        rows.append([arrival, wrong_way, fitted.score(X_new, y_new)])
scores = pd.DataFrame(rows, columns=["the wines arrive", "scaler refitted", "pipeline"])
means = scores.groupby("the wines arrive", sort=False).mean()
print(means.round(3))

fig, ax = plt.subplots(figsize=(6.5, 4), layout="constrained")
means.plot.bar(ax=ax, rot=0, color=["lightgrey", "teal"], edgecolor="black")
ax.set(ylabel="mean accuracy over the splits", ylim=(0, 1.05))
ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
# Figure: The pipeline is nearly always right, however the wines arrive. The refitted
# scaler matches it on the whole test set, but gets under half right otherwise.
plt.show()

# %%
# On the whole test set, the two ways are within half a percentage point. A
# :term:`stratified split` has the same mix of grapes in both parts, so the refitted
# means are nearly right. That is what hides the mistake.
#
# Real batches are not so tidy. Centring a crate of one grape on its own mean removes
# just what sets that grape apart, and accuracy falls from 99% to 36%. One wine at a
# time gives 39%, which is simply the share of the commonest grape.
#
# .. quiz::
#    :misconception: Each batch of new rows should come out of the scaler with a mean
#       of zero.
#
#    You put a new crate through the training scaler, and its scaled alcohol has a
#    mean well above zero. What should you do?
#
#    - [x] Leave it as it is.
#
#      These wines are stronger than the average training wine, and the model needs to
#      know that.
#
#    - [ ] Fit the scaler again, to centre the crate.
#
#      That would make strong wines look ordinary.
#
#    - [ ] Fit the scaler to the old and new wines together.
#
#      The model's weights were learned on the old scale, and would no longer suit it.
#
# What ``diagnose`` says
# ----------------------
# Honestly scaled test rows never have a mean of *exactly* zero in every column, so
# :func:`~classify_edu.diagnose` can see this one.
import textwrap

report = ce.diagnose(model, train_scaled, test_refitted, y_train, y_test)
finding = report.findings[0]
print(f"[{finding.code}]", textwrap.fill(finding.evidence, 76), sep="\n")

# %%
# A related slip is to standardise the whole table *before* the split, which
# ``diagnose`` also reports. It is :term:`data leakage`, but of a mild kind: on these
# splits it leaves the mean accuracy within half a point too. The same habit is
# disastrous when :doc:`selecting features
# </course/mistakes/3_selecting_before_splitting>`.

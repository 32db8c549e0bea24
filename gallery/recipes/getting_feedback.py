"""
Get feedback on your work
=========================

:func:`~classify_edu.check` marks an answer to an exercise, and
:func:`~classify_edu.diagnose` looks over a model of your own. Both return a
:class:`~classify_edu.Report`, which you can print or read in code.
"""

# %%
# Check an exercise
# -----------------
# Give the exercise's id and your answer. If the answer is a function, pass its name
# without calling it. Here is a wrong try at an exercise from
# :doc:`the page on decision trees </course/4_trees/1_decision_trees>`.
import pandas as pd

import classify_edu as ce


def gini(labels):
    shares = pd.Series(labels).value_counts(normalize=True)
    return 1 - shares.max()


marked = ce.check("trees.gini", gini)
print(marked)

# %%
# The report names the mistake and leaves the repair to you. You may check as often as
# you like, and nothing is recorded. A blank that is still ``...`` is not an error.
print(ce.check("trees.gini", ...))

# %%
# Diagnose a model
# ----------------
# Pass a fitted model, and then the parts in the order that the split returns them. You
# will act on the report, so use validation rows and keep the test rows out of it. This
# model has a fault on purpose.
from sklearn.datasets import load_wine
from sklearn.svm import SVC

X, y = load_wine(return_X_y=True, as_frame=True)
X_train, X_val, X_test, y_train, y_val, y_test = ce.stratified_three_way_split(X, y)

model = SVC().fit(X_train, y_train)
report = ce.diagnose(model, X_train, X_val, y_train, y_val)
print(report)

# %%
# Read a report in code
# ---------------------
# ``ok`` is true when there are no ``findings``. Each finding has a short ``code`` for
# your program to test, and ``evidence`` and a ``fix`` for people to read. ``notes``
# holds the lists at the end of the report.
print("ok:", report.ok)
print("codes:", [finding.code for finding in report.findings])
print("first fix:", report.findings[0].fix)
for heading, remarks in report.notes.items():
    print(f"{heading}: {len(remarks)} things")

# %%
# Mend it, and ask again
# ----------------------
# An ``assert`` stops a script if anything is found, and shows the report as its
# message.
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

mended = make_pipeline(StandardScaler(), SVC()).fit(X_train, y_train)
second_report = ce.diagnose(mended, X_train, X_val, y_train, y_val)
assert second_report.ok, second_report
print(second_report.title)

# %%
# A clean report is no proof that all is well. :doc:`The manual </manual/diagnosis>`
# gives each rule and its limits, and :doc:`the classic mistakes
# </course/mistakes/index>` include some that it cannot see.

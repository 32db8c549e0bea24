"""
Learning from an ID column
==========================

Most tables number their rows. A row number says nothing about a banknote or a patient,
so surely a model will ignore it? Sometimes it is the only thing that the model uses.
"""

# %%
# The wrong way: every column is a feature
# ----------------------------------------
# Take :doc:`the banknotes </course/3_neighbors/1_banknotes>`, with only the heights of
# their left and right edges. We number the notes in the order of the file, as a
# spreadsheet would, and hand everything to a small :term:`decision tree`.
from sklearn.tree import DecisionTreeClassifier, export_text

import classify_edu as ce

notes, y = ce.load_banknotes(return_X_y=True)
X = notes[["Left", "Right"]].assign(Number=range(1, len(notes) + 1))
X_train, X_test, y_train, y_test = ce.stratified_split(X, y)

leaky = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X_train, y_train)
print(f"Test accuracy: {leaky.score(X_test, y_test):.0%}")

# %%
# The split was fair, and the test notes took no part in fitting. Before you celebrate,
# ask the tree what it learned. ``export_text`` prints its questions.
print(export_text(leaky, feature_names=X.columns))

# %%
# It asks a single question, about the number. A picture shows why.
import matplotlib.pyplot as plt

ax = ce.plot_classes(X_train, y_train, features=["Number", "Right"])
ax.set(xlabel="number of the note in the file", ylabel="height of the right edge (mm)")
# Figure: The two classes overlap in height. But the genuine notes all have low numbers
# and the counterfeits high ones, so an upright line parts them perfectly.
plt.show()

# %%
# The file lists the 100 genuine notes first. The tree has learned how the table was
# typed. Shuffling does not help, because each note takes its number with it, and so
# the :term:`test set` holds the same giveaway. This is :term:`data leakage`.
#
# The repair: leave it out
# ------------------------
# Keep the ID in your file, to find a row again, but give the model only measurements.
measurements = ["Left", "Right"]
honest = DecisionTreeClassifier(max_depth=2, random_state=0)
honest.fit(X_train[measurements], y_train)
print(f"Test accuracy: {honest.score(X_test[measurements], y_test):.0%}")

# %%
# What it costs
# -------------
# The repair looks like a step backwards. But think of the notes that arrive tomorrow.
# They will be numbered from 201 on, whether they are genuine or not. We can act that
# out by giving the test notes new numbers, on each of 20 splits.
import pandas as pd
from sklearn.base import clone

choices = {"with the number": [*measurements, "Number"], "without": measurements}
rows = []
for seed in range(20):
    X_fit, X_held, y_fit, y_held = ce.stratified_split(X, y, random_state=seed)
    tomorrow = X_held.assign(Number=range(201, 201 + len(X_held)))
    for name, columns in choices.items():
        tree = clone(honest).fit(X_fit[columns], y_fit)
        promised = tree.score(X_held[columns], y_held)
        rows.append([name, promised, tree.score(tomorrow[columns], y_held)])
scores = pd.DataFrame(rows, columns=["model", "test score", "tomorrow"])
means = scores.groupby("model").mean()
print(means.round(2))

# %%
# With the number, the tree promises about 99% and delivers 50%: it calls every new note
# a counterfeit. Without it, the tree promises about 74%, and keeps its promise.
#
# .. quiz::
#    :misconception: A good score on held-out rows shows that every feature is fit to
#       use.
#
#    You want to predict, on a patient's arrival, who has an infection. Which column
#    could raise your test score, and yet be useless in practice?
#
#    - [ ] Their temperature on arrival.
#
#      It may say a lot about the label, and you will have it in time. That is what a
#      good feature is.
#
#    - [ ] A random number, drawn afresh for each patient.
#
#      It is useless, but it has no link with the label, so it raises no score except
#      by luck.
#
#    - [x] Whether they were later given antibiotics.
#
#      It gives the answer away in training and test rows alike, and is not known on
#      arrival.
#
# What ``diagnose`` says
# ----------------------
# Here is its finding on the tree that was given the number.
import textwrap

report = ce.diagnose(leaky, X_train, X_test, y_train, y_test)
finding = report.findings[0]
print(f"[{finding.code}]", textwrap.fill(finding.evidence, 76), sep="\n")

# %%
# :func:`~classify_edu.diagnose` knows a row number by its equal steps, and
# :func:`~classify_edu.load_table` leaves such columns out of the features when it reads
# your file. Neither can know *when* a column was filled in. So ask of each one: will I
# have this value, with this meaning, at the moment when I need the prediction?

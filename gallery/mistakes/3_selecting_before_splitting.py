"""
Selecting features before the split
===================================

With thousands of columns and few rows, it is natural to keep the promising columns
first and start the real work afterwards. That order can turn pure noise into a
discovery.
"""

# %%
# A study with nothing to find
# ----------------------------
# We make up a study of 100 people, half of them ill, with the activity of 5,000 genes
# for each. The activities are random numbers that have nothing to do with the illness.
# No method can expect to get more than half of new people right.
import numpy as np

import classify_edu as ce


def make_study(seed):
    genes = np.random.default_rng(seed).normal(size=(100, 5000))
    return genes, np.repeat(["ill", "well"], 50)


X, y = make_study(seed=1)

# %%
# The wrong way: select, then split
# ---------------------------------
# ``SelectKBest(k=30)`` keeps the 30 columns whose means differ most between the
# classes, measured against their spread. After that we do everything by the book.
# What accuracy do you expect?
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression

X_best = SelectKBest(k=30).fit_transform(X, y)
best_train, best_test, y_train, y_test = ce.stratified_split(X_best, y)
leaky = LogisticRegression().fit(best_train, y_train)
print(f"Test accuracy: {leaky.score(best_test, y_test):.0%}")

# %%
# It scores 93%, on noise. Among so many genes, some are bound to match the labels by
# chance. The selector saw *all* the labels, so it kept genes that happen to match in
# the test rows as well. The :term:`test set` helped to build the model, which is
# :term:`data leakage`.
#
# The repair: split, then select
# ------------------------------
# Selection learns from the labels, so it is part of the model. Put it in the
# :term:`pipeline`, where it sees only the rows that are passed to ``fit``. That keeps
# it honest in :term:`cross-validation` too.
from sklearn.pipeline import make_pipeline

X_train, X_test, y_train, y_test = ce.stratified_split(X, y)
honest = make_pipeline(SelectKBest(k=30), LogisticRegression()).fit(X_train, y_train)
print(f"Test accuracy: {honest.score(X_test, y_test):.0%}")

# %%
# What it costs
# -------------
# We chose that study's seed because its result is typical. A test of 30 people is
# easily lucky, so here are 20 studies, run both ways.
import matplotlib.pyplot as plt
import pandas as pd


def held_out_score(model, features, labels):
    X_fit, X_held, y_fit, y_held = ce.stratified_split(features, labels)
    return model.fit(X_fit, y_fit).score(X_held, y_held)


rows = []
for seed in range(20):
    genes, health = make_study(seed)
    selected = SelectKBest(k=30).fit_transform(genes, health)
    wrong_way = held_out_score(LogisticRegression(), selected, health)
    pipeline = make_pipeline(SelectKBest(k=30), LogisticRegression())
    rows.append([wrong_way, held_out_score(pipeline, genes, health)])
scores = pd.DataFrame(rows, columns=["select, then split", "split, then select"])
print(scores.agg(["min", "mean", "max"]).round(2))

fig, ax = plt.subplots(figsize=(7, 4), layout="constrained")
scores.plot(ax=ax, style=["s", "o"], color=["grey", "teal"])
ax.axhline(0.5, color="black", linestyle=":", label="a coin")
ax.set(xlabel="seed of the study", ylabel="test accuracy", ylim=(0, 1.05))
ax.set_xticks(range(0, 20, 2))
ax.legend(loc="lower center", ncols=3)
# Figure: When selection comes first, every study scores well above a coin. When the
# split comes first, the scores scatter on both sides of the coin's line.
plt.show()

# %%
# The wrong order averages 90%, and the right one 49%. Even an honest score can be
# lucky, as the study with seed 0 shows, but bad luck evens that out.
#
# The repair did not make the model worse. Both models are useless, and only the honest
# scores say so. The cost of the mistake is a list of genes that someone might study for
# years.
#
# The danger is greatest with many columns and few rows. It is the same mistake if you
# do the selecting yourself, by looking at plots of the whole table.
#
# ``diagnose`` cannot see it
# --------------------------
report = ce.diagnose(leaky, best_train, best_test, y_train, y_test)
print(report)

# %%
# :func:`~classify_edu.diagnose` finds nothing. It was given only the columns that
# survived, and in those the pattern really is present in both parts. Only the order of
# your code shows the mistake.
#
# .. quiz::
#    :misconception: An automatic check that finds nothing shows that there was no
#       leakage.
#
#    A colleague has a high test score and a clean report from ``diagnose``. What would
#    best reveal whether they selected features before the split?
#
#    - [ ] Splitting their selected columns again, with other seeds.
#
#      Every row helped to choose those columns, so every split is flattered.
#
#    - [x] Scoring the model on newly collected people.
#
#      Their labels played no part in the selection, so chance matches do not carry
#      over to them.
#
#    - [ ] Nothing more is needed, since the report is clean.
#
#      A report covers only what it checked. Read its last list too.

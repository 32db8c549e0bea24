"""
Testing on training rows
========================

You split your rows, and you score the model on the test part. Can that still be a test
of memory? It can, and one slip of the fingers is enough.
"""

# %%
# The wrong way: fit to everything
# --------------------------------
# We use scikit-learn's small images of handwritten digits, each 8 pixels square, and
# compare a :term:`decision tree` with :term:`nearest neighbours`. This cell runs
# without complaint. Find the slip before you read on.
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

X, y = load_digits(return_X_y=True)
X_train, X_test, y_train, y_test = ce.stratified_split(X, y)

leaky_tree = DecisionTreeClassifier(random_state=0).fit(X, y)
leaky_neighbours = KNeighborsClassifier().fit(X, y)
print(f"tree:       {leaky_tree.score(X_test, y_test):.1%}")
print(f"neighbours: {leaky_neighbours.score(X_test, y_test):.1%}")

# %%
# The tree looks perfect. But we wrote ``fit(X, y)``. Splitting makes copies and takes
# nothing out of ``X``, so both models have studied every image of the :term:`test set`,
# together with its answer.
#
# The repair: fit to the training rows
# ------------------------------------
tree = DecisionTreeClassifier(random_state=0).fit(X_train, y_train)
neighbours = KNeighborsClassifier().fit(X_train, y_train)
print(f"tree:       {tree.score(X_test, y_test):.1%}")
print(f"neighbours: {neighbours.score(X_test, y_test):.1%}")

# %%
# What it costs
# -------------
# Both scores fell, and the order changed. Was that the luck of one split? We repeat
# the comparison with 10 :term:`seeds <seed>`.
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.base import clone

leaky_models = {"tree": leaky_tree, "neighbours": leaky_neighbours}
rows = []
for seed in range(10):
    X_fit, X_held, y_fit, y_held = ce.stratified_split(X, y, random_state=seed)
    for name, leaky in leaky_models.items():
        honest = clone(leaky).fit(X_fit, y_fit)
        rows.append([name, leaky.score(X_held, y_held), honest.score(X_held, y_held)])
scores = pd.DataFrame(rows, columns=["model", "seen in fitting", "kept out of fitting"])
means = scores.groupby("model").mean()
print(means.round(3))

fig, ax = plt.subplots(figsize=(6, 4), layout="constrained")
for name, style in [("tree", "s--"), ("neighbours", "o-")]:
    splits = scores[scores["model"] == name].drop(columns="model")
    colour = ce.class_colors(scores["model"])[name]
    lines = ax.plot(splits.columns, splits.T, style, color=colour, alpha=0.5)
    lines[0].set_label(name)
ax.set(xlabel="the test images were", ylabel="test accuracy", xlim=(-0.3, 1.3))
ax.legend(title="a line for each split")
# Figure: The tree starts at the top and falls steeply once the test images are kept out
# of fitting. The neighbours hardly move, so the lines cross on every split.
plt.show()

# %%
# The slip costs us twice. We would have promised 100% and delivered about 84%. And we
# would have chosen the wrong model: on every split the neighbours are far better, at
# about 98%. A test of memory favours whichever model memorises most.
#
# .. quiz::
#    :misconception: A leak flatters all models alike, so their ranking survives it.
#
#    A friend says: "My test rows leaked into training, but that was so for all my
#    models. I can still trust which one came first." Can they?
#
#    - [ ] Yes, because every model had the same advantage.
#
#      They saw the same rows, but only some models can store them all.
#
#    - [ ] Yes, provided that the test set was large.
#
#      A larger test of memory only measures memory more exactly.
#
#    - [x] No, some models gain more than others.
#
#      Here the tree gained about 16 percentage points, and the neighbours under one.
#
# What ``diagnose`` says
# ----------------------
# :func:`~classify_edu.diagnose` takes a fitted model and its split. Here is its whole
# report on the leaky tree.
report = ce.diagnose(leaky_tree, X_train, X_test, y_train, y_test)
print(report)

# %%
# It noticed because a tree records how many rows it was fitted to. So do neighbours
# and support vector machines. Logistic regression keeps no such record, and with it
# the same slip goes unseen. Whatever the model, ``diagnose`` does notice when
# ``X_test`` was taken from the rows of ``X_train``.
#
# So make a habit of it: until you have tested, ``X`` and ``y`` should go nowhere but
# into the split. And treat a perfect score as a reason to reread every ``fit``.

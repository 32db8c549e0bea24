"""
Tuning on the test set
======================

Change something, look at the test score, and keep the change unless the score fell.
It feels like careful work, and the score climbs. Does the model get any better?
"""

# %%
# Data with a known future
# ------------------------
# ``make_classification`` makes up a table of two classes, here with 40 columns. We use
# 200 rows for training, 60 for validation and 60 as the :term:`test set`. Another 1,000
# play the future: the rows that the model will meet in use. In real work you would not
# have them.
from sklearn.datasets import make_classification
from sklearn.neighbors import KNeighborsClassifier

import classify_edu as ce


def make_parts(seed):
    X, y = make_classification(
        n_samples=1320,
        n_features=40,
        n_informative=6,
        n_redundant=20,
        flip_y=0.2,
        random_state=seed,
    )
    return {
        "training": (X[:200], y[:200]),
        "validation": (X[200:260], y[200:260]),
        "test": (X[260:320], y[260:320]),
        "future": (X[320:], y[320:]),
    }


def accuracy(parts, columns, on):
    """Fit neighbours to some columns of the training rows, and score one part."""
    X_train, y_train = parts["training"]
    X_part, y_part = parts[on]
    model = KNeighborsClassifier().fit(X_train[:, columns], y_train)
    return model.score(X_part[:, columns], y_part)


# %%
# The wrong way: let the test rows judge
# --------------------------------------
# Useless columns :doc:`harm nearest neighbours </course/3_neighbors/5_limits>`, so we
# try leaving out each column in turn. If the score does not fall, the column stays
# out. This loop does what a person might do by hand in an afternoon.
def tinker(parts, judge):
    """Return the columns that are in use at the start, and after each try."""
    history = [list(range(40))]
    best = accuracy(parts, history[0], on=judge)
    for column in range(40):
        fewer = [other for other in history[-1] if other != column]
        score = accuracy(parts, fewer, on=judge)
        history.append(fewer if score >= best else history[-1])
        best = max(best, score)
    return history


parts = make_parts(seed=0)
history = tinker(parts, judge="test")
print(f"Test score before: {accuracy(parts, history[0], on='test'):.0%}")
print(f"Test score after:  {accuracy(parts, history[-1], on='test'):.0%}")

# %%
# The score rose, and no test row was ever passed to ``fit``. But this loop *cannot*
# lower the score that it is judged by. It keeps every change that happens to suit
# those few rows.
#
# The repair: let other rows judge
# --------------------------------
# Tinker as much as you like against a :term:`validation set`, or by
# :term:`cross-validation`. Then look at the test score once.
chosen = tinker(parts, judge="validation")[-1]
print(f"Test score: {accuracy(parts, chosen, on='test'):.0%}")

# %%
# What it costs
# -------------
# One small test proves little, so we repeat both ways on 15 tables. After every tenth
# try, we record the test score beside the accuracy on the future rows.
import matplotlib.pyplot as plt
import pandas as pd

rows = []
for seed in range(15):
    table = make_parts(seed)
    for judge in ["test", "validation"]:
        steps = tinker(table, judge)
        for tries in [0, 10, 20, 30, 40]:
            pair = [accuracy(table, steps[tries], on) for on in ["test", "future"]]
            rows.append([judge, tries, *pair])
scores = pd.DataFrame(rows, columns=["judge", "tries", "test score", "future accuracy"])
means = scores.groupby(["judge", "tries"]).mean()
print(means.round(3))

fig, axes = plt.subplots(1, 2, figsize=(8, 3.6), sharey=True, layout="constrained")
for ax, judge in zip(axes, ["test", "validation"], strict=True):
    means.loc[judge].plot(ax=ax, style=["s--", "o-"], color=["grey", "teal"])
    ax.set(title=f"The {judge} rows judge", ylabel="mean accuracy")
    ax.set(xlabel="changes tried", xticks=[0, 10, 20, 30, 40])
# Figure: When the test rows judge, the test score climbs away from the future accuracy,
# which stays level. When the validation rows judge, the two stay close together.
plt.show()

# %%
# With the test rows as judge, the test score gains over 5 percentage points, and the
# future accuracy gains nothing. The progress was luck. The validation rows do
# not find a better model here either, but now the test score tells us so.
#
# .. quiz::
#    :misconception: Splitting the same rows again makes a used test set fresh.
#
#    You realise that you have tuned on your test rows. What gives a fair score for the
#    settings that you chose?
#
#    - [x] Rows that played no part in the tuning.
#
#      If you cannot get any, report the score that you have, and say how it was used.
#
#    - [ ] A new split of the same table, with another seed.
#
#      The new test rows are old training and test rows, which all helped to choose
#      the settings.
#
#    - [ ] The same test rows, after fitting the model from scratch.
#
#      The luck is in the settings, and you have kept those.
#
# ``diagnose`` cannot see it
# --------------------------
(X_train, y_train), (X_test, y_test) = parts["training"], parts["test"]
X_train, X_test = X_train[:, history[-1]], X_test[:, history[-1]]
tuned = KNeighborsClassifier().fit(X_train, y_train)
report = ce.diagnose(tuned, X_train, X_test, y_train, y_test)
print(report.title)

# %%
# :func:`~classify_edu.diagnose` sees the last model, and none of the tries that led to
# it. Acting on its advice is tuning too, so give it validation rows while you work, as
# :doc:`the closing project </course/project/your_own_data>` does.

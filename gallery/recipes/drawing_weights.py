"""
Draw the line of a linear model
===============================

Two weights and an intercept give each point a score.
:func:`~classify_edu.plot_linear_boundary` draws the line where that score is zero,
shades the side where it is positive, and shows the weights as an arrow.
"""

# %%
# Weights of your own
# -------------------
# Draw the points first, then the line on the same Axes. The arrow is always at right
# angles to the line. Multiplying the weights leaves this line where it is and makes
# the arrow longer.
import matplotlib.pyplot as plt
from sklearn.linear_model import LogisticRegression

import classify_edu as ce

notes, y = ce.load_banknotes(return_X_y=True)
X = notes[["Bottom", "Diagonal"]]
X = X - X.mean()

fig, axes = plt.subplots(1, 2, figsize=(9, 4), layout="constrained")
for ax, weights in zip(axes, [(-0.5, 1), (-1.5, 3)], strict=True):
    ce.plot_classes(X, y, ax=ax)
    ce.plot_linear_boundary(weights, ax=ax)
# Figure: The same rising line through the centred banknotes, twice, with the genuine
# notes on its shaded side. The arrow on the right is three times as long.
plt.show()

# %%
# The weights of a fitted model
# -----------------------------
# In scikit-learn a positive score means the second of ``classes_``. Pass those as
# ``class_names``, and the legend says which class that is.
model = LogisticRegression().fit(X, y)

ax = ce.plot_classes(X, y)
ce.plot_linear_boundary(
    model.coef_, model.intercept_, class_names=model.classes_, ax=ax
)
# Figure: The fitted line runs through the gap between the two classes. Its arrow
# points up and to the left, into the side that the legend calls genuine.
plt.show()

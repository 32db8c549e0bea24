"""
Look at images and at a model's mistakes
========================================

A score says how often a model is wrong. The images can show why.
:func:`~classify_edu.plot_digits` draws a grid of them,
:func:`~classify_edu.top_confusions` finds the commonest mistakes, and
:func:`~classify_edu.plot_confused_digits` shows the images behind one.
"""

# %%
# Draw a grid
# -----------
# Pass a row of pixels for each image, or an array of shape
# ``(n, height, width)``. For rows that do not make a square, add
# ``image_shape=(height, width)``.
import matplotlib.pyplot as plt
from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB

import classify_edu as ce

X, y = load_digits(return_X_y=True)
ce.plot_digits(X[:20], y[:20])
# Figure: Two rows of coarse handwritten digits, each running from 0 to 9, with the
# label under each image.
plt.show()

# %%
# Mark the mistakes
# -----------------
# Add the predictions, and each wrong one gets a frame and both labels.
predicted = cross_val_predict(GaussianNB(), X, y)
ce.plot_digits(X[:40], y[:40], predictions=predicted[:40])
# Figure: Four rows of digits. Several are framed in red, and their captions give the
# true label, an arrow and the wrong prediction.
plt.show()

# %%
# Find the commonest mistakes
# ---------------------------
# ``share`` is the part of the true class that was lost in this way.
confusions = ce.top_confusions(y, predicted)
print(confusions.round(2))

# %%
# Look at the worst pair
# ----------------------
# The blocks are laid out as in a confusion matrix. Compare each framed block with
# the one beside it: they show the same digit, but the model's answer differs.
worst = confusions.loc[0, "true"], confusions.loc[0, "predicted"]
ce.plot_confused_digits(X, y, predicted, classes=worst)
# Figure: Four blocks of digits, with true classes in rows and predictions in columns.
# One framed block of mistakes is full, while the opposite mistake is rare.
plt.show()

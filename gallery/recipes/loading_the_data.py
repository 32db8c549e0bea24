"""
Load the course's data
======================

Four data sets come with the package, so nothing is downloaded. The three loaders
work like scikit-learn's: each returns a ``Bunch`` of named fields, or just ``X`` and
``y`` if you pass ``return_X_y=True``.
"""

# %%
# Swiss banknotes
# ---------------
# :func:`~classify_edu.load_banknotes` gives measurements in millimetres. ``data``
# holds the features, ``target`` the labels, and ``frame`` both. Print ``DESCR`` for
# the origin and terms of any of the three.
import matplotlib.pyplot as plt

import classify_edu as ce

notes = ce.load_banknotes()
print(notes.frame.head(3))
print(ce.class_counts(notes=notes.target))

# %%
# Vertebrates
# -----------
# :func:`~classify_edu.load_vertebrates` is small enough to work through by hand. Its
# rows are named after the animals, and the test animals are a separate subset.
X_train, y_train = ce.load_vertebrates(return_X_y=True)
X_test, y_test = ce.load_vertebrates(subset="test", return_X_y=True)
print(X_test.T)
print(ce.class_counts(train=y_train, test=y_test))

# %%
# Handwritten digits
# ------------------
# :func:`~classify_edu.load_mnist` gives a row of pixels for each image. Ask for
# ``subset="train"`` or ``"test"`` to get the standard split.
X, y = ce.load_mnist(subset="test", return_X_y=True)
print(X.shape, "with pixels from", X.min(), "to", X.max())
ce.plot_digits(X[:20], y[:20])
# Figure: Two rows of handwritten digits, dark on white, each above its label. The
# first five are 7, 2, 1, 0 and 4.
plt.show()

# %%
# Islands
# -------
# :func:`~classify_edu.make_islands` draws as many points as you ask for. They come
# sorted by class, so shuffle them before you split.
# :func:`~classify_edu.stratified_split` does that for you.
X, y = ce.make_islands(900)
ce.plot_classes(X, y, class_names=["sea", "island"])
# Figure: Sea points cover a square evenly. Island points form three round clusters on
# top of them, two high and one low, so the classes overlap.
plt.show()

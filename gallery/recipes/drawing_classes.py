"""
Draw points by class
====================

:func:`~classify_edu.plot_classes` draws two features of a table, with a colour and
a marker for each class. It names the axes and adds a legend that hides no point.
"""

# %%
# Choose two features
# -------------------
# Give their names or their positions. If the labels are numbers, ``class_names``
# says what they stand for.
import matplotlib.pyplot as plt
from sklearn.datasets import load_iris

import classify_edu as ce

iris = load_iris(as_frame=True)
X, y = iris.data, iris.target
petals = ["petal length (cm)", "petal width (cm)"]

ce.plot_classes(X, y, features=petals, class_names=iris.target_names)
# Figure: Petal width against petal length. Setosa is a small cluster at the lower
# left, far from versicolor and virginica, which touch each other.
plt.show()

# %%
# Keep the colours when you drop a class
# --------------------------------------
# Colours are handed out in the order of the classes, so leaving one out would shift
# the rest. :func:`~classify_edu.class_colors` gives the colour of each label. Take it
# from all the rows and pass it on. It works in your own Matplotlib code too.
colors = ce.class_colors(y)
print(colors)

keep = y != 0
ce.plot_classes(
    X[keep], y[keep], features=petals, colors=colors, class_names=iris.target_names
)
# Figure: Versicolor and virginica alone, still as orange crosses and green triangles.
# They overlap in a narrow band in the middle.
plt.show()

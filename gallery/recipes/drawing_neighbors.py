"""
Show the neighbours behind a prediction
=======================================

:func:`~classify_edu.plot_neighbors` marks the training points that vote on a new
point. Give it the rows that the model was fitted on, in the same order.
"""

# %%
# One feature
# -----------
# A single feature is drawn on a number line.
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import classify_edu as ce

fruit = pd.DataFrame({"weight (g)": [62, 70, 81, 96, 104, 118, 131, 140]})
kinds = ["lime", "lime", "lime", "lemon", "lime", "lemon", "lemon", "lemon"]
model = KNeighborsClassifier(n_neighbors=3).fit(fruit, kinds)

ce.plot_neighbors(model, fruit, kinds, 109)
# Figure: Limes and lemons on a line of weights. Arcs join a new fruit to its three
# neighbours. The nearest is a lime, but the two lemons outvote it.
plt.show()

# %%
# Through a scaler
# ----------------
# The model measures distance after scaling, and the picture keeps the original units.
# The grey patch holds every place that is as near as the last neighbour. Set the
# limits afterwards to zoom in.
notes, y = ce.load_banknotes(return_X_y=True)
X = notes[["Top", "Bottom"]]
model = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=5)).fit(X, y)

ax = ce.plot_neighbors(model, X, y, {"Top": 10.2, "Bottom": 9.6})
ax.set(xlim=(9, 11.5), ylim=(8.5, 10.7), aspect="equal")
# Figure: A new banknote between the two classes, joined to five neighbours. The patch
# around it is taller than it is wide, because the scaler shrinks Bottom more than Top.
plt.show()

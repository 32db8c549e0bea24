"""
Draw a decision boundary
========================

:func:`~classify_edu.plot_decision_boundary` shows which class a fitted model predicts
at each place. It takes any classifier, Pipeline or search, and rings the points that
the model gets wrong.
"""

# %%
# Regions and mistakes
# --------------------
# Pass the rows in their original units. The Pipeline does the scaling.
import matplotlib.pyplot as plt
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import classify_edu as ce

notes, y = ce.load_banknotes(return_X_y=True)
X = notes[["Top", "Bottom"]]
svm = make_pipeline(StandardScaler(), SVC()).fit(X, y)

ce.plot_decision_boundary(svm, X, y)
# Figure: A gently curved boundary separates counterfeit notes at the upper right from
# genuine ones at the lower left. A few notes close to it are ringed as mistakes.
plt.show()

# %%
# How sure is the model?
# ----------------------
# Shade by ``"probability"`` if the model has ``predict_proba``, or by ``"score"`` if
# it has ``decision_function``. An SVM also shows its margins and support vectors.
logistic = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)

fig, (left, right) = plt.subplots(1, 2, figsize=(10, 4.4), layout="constrained")
ce.plot_decision_boundary(
    logistic, X, y, shade="probability", pos_label="counterfeit", ax=left
)
ce.plot_decision_boundary(svm, X, y, shade="score", pos_label="counterfeit", ax=right)
left.set_title("Logistic regression")
right.set_title("SVM")
# Figure: Two shaded pictures that fade to white at the boundary. For logistic
# regression it is straight. For the SVM it runs between two dashed margins, and most
# support vectors lie on or between them.
plt.show()

# %%
# More than two features
# ----------------------
# Name two, and the others are held at their median. This is only a slice of the
# model. Real notes differ in the other features too, so a note can lie in the wrong
# colour and still be classified correctly. Trust the rings, and read the caption.
full = make_pipeline(StandardScaler(), LogisticRegression()).fit(notes, y)

ce.plot_decision_boundary(full, notes, y, features=["Left", "Bottom"])
# Figure: A slice of a model of six features. Several notes lie in the other class's
# region, yet almost none is ringed. The caption lists the values that are held fixed.
plt.show()

# %%
# The regions as numbers
# ----------------------
# :func:`~classify_edu.decision_regions` returns the grid behind the picture, for you
# to measure or to draw in your own way.
xs, ys, labels = ce.decision_regions(svm, X)
print(f"The grid has {len(ys)} rows and {len(xs)} columns.")
print(f"{(labels == 'counterfeit').mean():.0%} of it is called counterfeit.")

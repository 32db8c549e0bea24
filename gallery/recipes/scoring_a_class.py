"""
Get scores for the class you want to catch
==========================================

A ROC curve or a threshold needs one score per row, where higher means more like
the class you are after. :func:`~classify_edu.positive_scores` gets it from a
fitted model. :func:`~classify_edu.out_of_fold_scores` gets it for the training
rows themselves.
"""

# %%
# Name the class
# --------------
# scikit-learn sorts the classes, so ``predict_proba(X)[:, 1]`` scores whichever
# comes second. Here that is "genuine", and we want to catch the counterfeits.
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import classify_edu as ce

X, y = ce.load_banknotes(return_X_y=True)
X_train, X_test, y_train, y_test = ce.stratified_split(X[["Left", "Right"]], y)

model = KNeighborsClassifier(n_neighbors=3).fit(X_train, y_train)
print(model.classes_)
scores = ce.positive_scores(model, X_test, pos_label="counterfeit")
print(scores.head().round(2))

# %%
# A model with no probabilities
# -----------------------------
# The same call then gives the decision score, with its sign turned if need be.
svm = SVC().fit(X_train, y_train)
scores = ce.positive_scores(svm, X_test, pos_label="counterfeit")
print(f"Area under the ROC curve: {roc_auc_score(y_test == 'counterfeit', scores):.3f}")

# %%
# Score the training rows honestly
# --------------------------------
# A model is too sure of the rows it was fitted to: each note is one of its own
# neighbours. Out of fold, each row is scored by a copy that never saw it. Use
# these scores to choose a threshold, and keep the test rows for the final check.
seen = ce.positive_scores(model, X_train, pos_label="counterfeit")
unseen = ce.out_of_fold_scores(model, X_train, y_train, pos_label="counterfeit")

is_counterfeit = y_train == "counterfeit"
print(f"Area on rows the model saw: {roc_auc_score(is_counterfeit, seen):.3f}")
print(f"Area out of fold:           {roc_auc_score(is_counterfeit, unseen):.3f}")

# %%
# If several rows come from one patient or one writer, pass ``groups=`` too, so
# that they are held out together.
#
# The honest scores make the honest curve. It is the lower one.
import matplotlib.pyplot as plt
from sklearn.metrics import RocCurveDisplay

fig, ax = plt.subplots(layout="constrained")
RocCurveDisplay.from_predictions(is_counterfeit, unseen, name="Out of fold", ax=ax)
RocCurveDisplay.from_predictions(is_counterfeit, seen, name="Rows it saw", ax=ax)
ax.lines[1].set_linestyle("--")
ax.set(xlabel="Share of genuine notes flagged", ylabel="Share of counterfeits caught")
ax.legend()
# Figure: Two ROC curves for the same training notes. The dashed one, from scores of
# rows that the model saw, lies above the solid one, from out-of-fold scores.
plt.show()

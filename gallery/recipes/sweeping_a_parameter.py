"""
Try many values, or many models
===============================

:func:`~classify_edu.sweep` cross-validates one model at each value of a parameter,
and :func:`~classify_edu.compare_models` does the same for several models.
:func:`~classify_edu.plot_sweep` draws either table.
"""

# %%
# Sweep a parameter
# -----------------
# Set the test rows aside first: they must have no say in the choice. In a Pipeline,
# a parameter's name starts with the name of its step and two underscores.
import matplotlib.pyplot as plt
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import classify_edu as ce

X, y = ce.make_islands(600)
X_train, X_test, y_train, y_test = ce.stratified_split(X, y)

knn = make_pipeline(StandardScaler(), KNeighborsClassifier())
k_name = "kneighborsclassifier__n_neighbors"
table = ce.sweep(knn, X_train, y_train, param_name=k_name, param_range=range(1, 60, 2))
ce.plot_sweep(table)
# Figure: Accuracy against the number of neighbours. Training accuracy starts at 1 and
# drops quickly. Validation accuracy starts far lower and rises to a ringed peak near
# ten neighbours. After that both slowly fall.
plt.show()

# %%
# Values whose scores differ by much less than the width of the band are about equally
# good. Take the best, fit it on all the training rows, and test it once.
best_k = table["validation"].idxmax()
knn.set_params(**{k_name: best_k}).fit(X_train, y_train)
print(f"k = {best_k}, test accuracy {knn.score(X_test, y_test):.3f}")

# %%
# Sweep other kinds of value
# --------------------------
# ``None`` and text keep the order that you give them. For values that grow by
# factors of ten, pass ``log_x=True``.
tree = DecisionTreeClassifier(random_state=0)
depths = ce.sweep(
    tree, X_train, y_train, param_name="max_depth", param_range=[1, 2, 4, 8, None]
)
costs = ce.sweep(
    SVC(), X_train, y_train, param_name="C", param_range=[0.01, 0.1, 1, 10]
)

fig, (left, right) = plt.subplots(
    1, 2, figsize=(9, 4), sharey=True, layout="constrained"
)
ce.plot_sweep(depths, ax=left)
ce.plot_sweep(costs, log_x=True, ax=right)
# Figure: Two panels. On the left, a tree's training accuracy climbs to 1 at unlimited
# depth while its validation accuracy stays far below. On the right, both accuracies of
# a support vector machine stay close together and hardly change with C.
plt.show()

# %%
# Compare models
# --------------
# Every model meets the same folds. Include one that only guesses, so that you can see
# what the others have learned.
models = {
    "always the commonest class": DummyClassifier(),
    "logistic regression": LogisticRegression(),
    "tree of unlimited depth": tree,
    "support vector machine": SVC(),
}
comparison = ce.compare_models(models, X_train, y_train)
print(comparison.round(3))
ce.plot_sweep(comparison)
# Figure: A row for each of four models. Guessing scores 0.5 and logistic regression
# little more. The tree is perfect in training but much worse in validation. The support
# vector machine validates best.
plt.show()

# %%
# Change the measure, the folds or the speed
# ------------------------------------------
# Both functions take the same options:
#
# - ``scoring="balanced_accuracy"``, or any other scikit-learn scorer.
# - ``groups=patient`` keeps each patient's rows within one fold.
# - ``cv=RepeatedStratifiedKFold(random_state=0)``, or any other splitter. Note that
#   ``cv=5`` does not shuffle, which matters when the rows are sorted.
# - ``n_jobs=-1`` fits on every core. It pays off only when fits are slow. With a Dask
#   client running, ``with joblib.parallel_config(backend="dask"):`` sends the fits
#   to its cluster.

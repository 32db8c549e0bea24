"""
Lines, margins and kernels
==========================

When many straight lines separate two classes, which is the best? And what can you do
when no straight line is any good? The support vector machine has an answer to both.
On this page you will read its margin, bend its boundary with a kernel, and tune its
two settings, ``C`` and ``gamma``.
"""

# %%
# Two ways to choose a line
# -------------------------
# A :term:`linear classifier` gives each point the :term:`score`
# :math:`z = w \cdot x + b`, and draws its boundary where the score is 0. Linear
# classifiers differ in how they choose the weights :math:`w` and the intercept
# :math:`b`.
#
# :doc:`Logistic regression </course/2_geometry/3_fitting_logistic>` takes the
# :term:`sigmoid` :math:`\sigma(z)` as the probability of class 1, which leaves
# :math:`\sigma(-z)` for class 0. With labels :math:`y_i` of 0 and 1, it minimises
#
# .. math::
#
#    \frac{\|w\|^2}{2C} - \sum_i \big[ & y_i \ln \sigma(z_i) \\
#    & + (1 - y_i) \ln \sigma(-z_i) \big]
#
# The first term is a penalty on :math:`\|w\|`, the length of the weight vector; the
# intercept goes free. The rest is the :term:`log loss`, added up (:math:`\sum_i`) over
# the training points. A larger :math:`C` means a weaker
# penalty, and so a closer fit to the training points.
#
# A :term:`support vector machine`, or SVM, thinks of the boundary as the middle of a
# street, and wants the street wide and empty. Its edges are where the score is −1 and
# +1, and the band between them is the :term:`margin`. scikit-learn calls this model
# ``SVC``, for support vector classifier. Here it is for the setosa and versicolor
# petals of the first lesson, with two values of ``C``.
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_iris
from sklearn.svm import SVC

import classify_edu as ce

# sphinx_gallery_thumbnail_number = 5
iris = load_iris(as_frame=True)
petals = iris.data[["petal length (cm)", "petal width (cm)"]].head(100)
species = iris.target.head(100)

streets = {}
fig, axes = plt.subplots(2, figsize=(7.5, 6.5), layout="constrained")
for C, ax in zip([100, 0.1], axes, strict=True):
    svm = SVC(kernel="linear", C=C).fit(petals, species)
    streets[C] = svm
    ce.plot_decision_boundary(
        svm, petals, species, shade="score", class_names=iris.target_names, ax=ax
    )
    ax.set(title=f"C = {C}", aspect="equal")
    width = 2 / np.linalg.norm(svm.coef_)
    print(f"C = {C}: {width:.2f} cm wide, {len(svm.support_)} support vectors")
# Figure: With the large C, an empty margin just touches the nearest flower of each
# species. With the small C the margin is wider, and several flowers lie inside it.
plt.show()

# %%
# With ``C=100`` the street is as wide as it can be while staying empty. It rests on
# just 2 flowers. The points that touch the street, stand in it or lie on its wrong side
# are the *support vectors*, marked by squares, and they alone decide where it goes.
#
# Usually no empty street exists, so the SVM lets points trespass, at a price. Write
# the labels as −1 and +1, so that :math:`y_i z_i` is positive on the correct side of
# the boundary. Each point gets a *slack* :math:`\xi_i` (the Greek letter xi), and the
# SVM solves
#
# .. math::
#
#    \text{minimise } & \tfrac{1}{2} \|w\|^2 + C \sum_i \xi_i \\
#    \text{with } & y_i (w \cdot x_i + b) \ge 1 - \xi_i \\
#    \text{and } & \xi_i \ge 0
#
# The last two lines say that every point should reach its own edge of the street, and
# its slack makes up any shortfall. The street is :math:`2 / \|w\|` wide, so the first
# line trades width against slack, and :math:`C` is the price of slack. With ``C=0.1``
# it is cheap, and the SVM buys a wider street. This is called a *soft margin*.
#
# .. exercise:: trees.slack
#    :title: The price of trespassing
#    :level: core
#
#    Write ``slack(label, score)``. Given one point's label (−1 or +1) and its score
#    :math:`z`, return the smallest :math:`\xi` that meets both conditions above.


def slack(label, score):
    """Return how far a point falls short of its own edge of the margin."""
    return max(0, 1 - label * score)


for example in [2.5, 0.4, -1.0]:
    print(f"Label +1, score {example:4}: slack {slack(1, example):.1f}")
print(ce.check("trees.slack", slack))

# %%
# .. discussion::
#
#    This is the *hinge loss*. The perceptron is content once a point is on the correct
#    side. The SVM goes on charging until the point is clear of the street.
#
# .. quiz::
#    :misconception: Every training point has a say in where an SVM's boundary goes.
#
#    You delete the versicolor with the longest petal, far from the street, and fit the
#    SVM again. What happens to the boundary?
#
#    - [ ] It moves a little towards the setosas.
#
#      It would if it lay halfway between the means of the classes. An SVM does not use
#      the means.
#
#    - [ ] It moves a little towards the versicolors.
#
#      That flower had no slack and was not touching the street, so it was holding
#      nothing back.
#
#    - [x] It stays where it is.
#
#      Only the support vectors shape the boundary, and that flower is not one.
#
# Straight lines on the islands
# -----------------------------
# Back to the birds of :doc:`the last page </course/4_trees/2_overfitting>`, with the
# same split. (``make_islands`` gives those birds by default.) Both features are in
# kilometres and have a similar spread. Otherwise we would :term:`standardise
# <standardisation>` them, as an SVM is sensitive to scale.
import pandas as pd
from sklearn.model_selection import train_test_split

points, y = ce.make_islands()
X = pd.DataFrame(points, columns=["east (km)", "north (km)"])
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.8, random_state=1)
birds = ["sea bird", "island bird"]
BAYES_ACCURACY = 0.7728

line = SVC(kernel="linear").fit(X_train, y_train)
ce.plot_decision_boundary(line, X_train, y_train, class_names=birds)
# Figure: A straight boundary cuts across the map. Both kinds of bird lie on both sides
# of it, and a great many are marked as errors.
plt.show()

# %%
# The wrong way to choose C
# -------------------------
# The line cuts an island off, and takes in a great deal of sea. Could another ``C``
# rescue it? We will draw training and test accuracy against it. As with depth, such
# curves show how a model behaves, but they are no way to choose: the :term:`test set`
# would stop being independent. ``set_params`` changes a setting of a model. As in
# lesson 2, we allow for newer versions of scikit-learn, whose logistic regression asks
# for ``alpha``.
from sklearn.linear_model import LogisticRegression

C_values = [0.01, 0.1, 0.2, 0.5, 0.8, 1, 5, 10, 20, 50]


def with_C(model, C):
    if hasattr(model, "alpha"):
        return model.set_params(alpha=1 / C)
    return model.set_params(C=C)


def score_each_C(model):
    rows = []
    for C in C_values:
        with_C(model, C).fit(X_train, y_train)
        rows.append([model.score(X_train, y_train), model.score(X_test, y_test)])
    table = pd.DataFrame(rows, index=C_values, columns=["training", "test"])
    return table.rename_axis(columns="C")


logistic = score_each_C(LogisticRegression())
linear_svm = score_each_C(SVC(kernel="linear"))
print(logistic.add_suffix(" (logistic)").join(linear_svm.add_suffix(" (SVM)")).round(4))

# %%
# ``join`` has put the two tables side by side. Here they are as curves.


def draw_curves(table, title, ax):
    table.plot(ax=ax, logx=True, style=["s--", "o-"], color=["grey", "teal"])
    ax.axhline(BAYES_ACCURACY, color="black", linestyle=":", label="Bayes accuracy")
    ax.set(title=title, xlabel="C (log scale)", ylabel="accuracy", ylim=(0.45, 1))
    ax.legend(loc="upper left")


fig, axes = plt.subplots(1, 2, figsize=(8, 3.6), layout="constrained")
draw_curves(logistic, "Logistic regression", axes[0])
draw_curves(linear_svm, "Linear SVM", axes[1])
# Figure: In both panels, training and test accuracy lie flat and close together, far
# below the Bayes accuracy.
plt.show()

# %%
# Both models score about 56% on the test points whatever ``C`` is, where a coin toss
# would get 50%.
#
# The repair: ask the training points
# ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
# :term:`Cross-validation <cross-validation>` can ask the same question, and leave the
# test set alone. A dictionary's ``items`` gives each name with its value.
from sklearn.model_selection import StratifiedKFold, cross_val_score

folds = StratifiedKFold(5, shuffle=True, random_state=0)
lines = {"logistic": LogisticRegression(), "linear SVM": SVC(kernel="linear")}
best_linear = {}
for name, model in lines.items():
    means = []
    for C in [0.01, 1, 50]:
        fold_scores = cross_val_score(with_C(model, C), X_train, y_train, cv=folds)
        means.append(fold_scores.mean())
    best_linear[name] = max(means)
    print(f"{name}: best validation accuracy {best_linear[name]:.3f}")

# %%
# These scores are lower still, and rest on far fewer points, but the verdict is the
# same. No ``C`` helps. Both models :term:`underfit <underfitting>`, because no straight
# line can enclose an island.
#
# .. quiz::
#    :misconception: A weak enough penalty lets a linear model fit any pattern.
#
#    What would a linear SVM draw on this map with a far larger ``C``?
#
#    - [x] A straight line, much like the one above.
#
#      ``C`` changes which weights are chosen. The score is still a weighted sum of
#      east and north, so the boundary is still straight.
#
#    - [ ] A smooth loop round each island.
#
#      No weights make a weighted sum of east and north rise and then fall again. That
#      takes new features or a kernel.
#
#    - [ ] A ragged boundary that fits every training point.
#
#      A weak penalty lets a model use all the flexibility that it has. It adds none.
#
# Bending the boundary
# --------------------
# A :term:`kernel` measures how alike two points are. The usual one is the *radial
# basis function*, or RBF. For two points a distance :math:`d` apart it is
#
# .. math::
#
#    K = e^{-\gamma d^2}
#
# That is 1 for points in the same place, and fades towards 0 with distance. An SVM
# with this kernel puts such a hump on each support vector, pointing up for class 1
# and down for class 0, and learns how tall each should be. The score is the sum of
# the humps, plus an intercept, so the boundary can take almost any shape.
#
# The setting :math:`\gamma` (gamma) says how fast a hump fades: a **larger** gamma
# gives **narrower** humps. ``gamma="auto"`` is one over the number of features, here
# 0.5. The default, ``"scale"``, also allows for the spread of the data.
#
# The wrong way, once more
# ^^^^^^^^^^^^^^^^^^^^^^^^
# Here are the same curves for both of those settings, again to look at and not to
# choose from. Will ``C`` matter now?
rbf_auto = score_each_C(SVC(kernel="rbf", gamma="auto"))
rbf_scale = score_each_C(SVC(kernel="rbf", gamma="scale"))
print(rbf_auto.add_suffix(" (auto)").join(rbf_scale.add_suffix(" (scale)")).round(4))

fig, axes = plt.subplots(1, 2, figsize=(8, 3.6), layout="constrained")
draw_curves(rbf_auto, 'RBF SVM, gamma="auto"', axes[0])
draw_curves(rbf_scale, 'RBF SVM, gamma="scale"', axes[1])
# Figure: On the left, training accuracy climbs with C while test accuracy rises and
# then falls. On the right, both rise and then stay close to each other, a little below
# the Bayes accuracy.
plt.show()

# %%
# The left panel tells the story of tree depth again. A tiny ``C`` underfits, test
# accuracy peaks at 71.5%, and a large ``C`` :term:`overfits <overfitting>`. On the
# right the humps are much broader, and the same large ``C`` does little harm. The best
# ``C`` depends on gamma.
#
# The repair: search for both by cross-validation
# -----------------------------------------------
# Give a :term:`grid search` two lists, and it cross-validates every pair on the
# training points. Both settings act by multiplying, so we step through powers of ten.
# The :term:`folds <fold>` are the same shuffled ones that :func:`~classify_edu.sweep`
# uses, and ``pivot`` lays the results out as a grid.
from sklearn.model_selection import GridSearchCV

grid = {"C": [0.1, 1, 10, 100], "gamma": [0.001, 0.01, 0.1, 1, 10]}
search = GridSearchCV(SVC(kernel="rbf"), grid, cv=folds).fit(X_train, y_train)

results = pd.DataFrame(search.cv_results_)
validation = results.pivot(
    index="param_C", columns="param_gamma", values="mean_test_score"
)
print(validation.round(3))
print("Chosen:", search.best_params_)
print(f"Test accuracy: {search.score(X_test, y_test):.4f}")

# %%
# The good validation scores run along a diagonal: broader humps need a larger ``C``.
# Two pairs tie at the top, and the search keeps the first, :math:`C = 1` with
# :math:`\gamma = 0.01`. It then refits on all the training points, and scores 73% on
# the test set. Several points on the curves above are higher, since cross-validation
# does not always find the very best. But going back for one of them now would be
# choosing on the test set.
fig, ax = plt.subplots(figsize=(7.5, 6.8), layout="constrained")
ce.plot_decision_boundary(
    search, X_train, y_train, shade="score", class_names=birds, ax=ax
)
# Figure: A smooth closed boundary surrounds the islands, with the edges of the margin
# curving along on either side. Most of the training points are support vectors.
plt.show()

# %%
# The street now curves: the solid line is the boundary and the dashed lines are the
# edges of the street. As the classes overlap so much, most of the training points are
# support vectors.
#
# **Try this.** Start at the smallest gamma and slide up. Find where the one big
# region starts to break up, and where it becomes specks round single birds.
# What do the two curves do there?
ce.explore_boundary(
    SVC(kernel="rbf", C=1),
    X_train,
    y_train,
    param_name="gamma",
    param_range=[0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10],
    class_names=birds,
)

# %%
# .. quiz::
#    :misconception: A larger gamma gives each point a longer reach, and so a smoother
#       boundary.
#
#    An RBF SVM scores 99% in training and 61% in validation, and its map is covered in
#    specks. What should you try?
#
#    - [ ] A larger gamma, to spread each point's influence.
#
#      Gamma multiplies the squared distance, so a larger one makes the humps fade
#      sooner. The specks would shrink further.
#
#    - [x] A smaller gamma, to spread each point's influence.
#
#      Broader humps overlap, so that each place is judged by many birds and not by
#      one.
#
#    - [ ] A larger ``C``, to punish the errors more.
#
#      ``C`` prices errors on the training points, and there are hardly any left.
#
# .. exercise:: trees.new_feature
#    :title: Make a line draw a circle
#    :level: stretch
#
#    A kernel is a short cut for giving a linear model new features. Do it by hand for
#    one round island with its centre at (10, 6). Set ``new_feature`` to one number for
#    each row of ``X``, worked out from ``X["east (km)"]`` and ``X["north (km)"]``. A
#    single cut on that number must part the sightings within 3 km of the centre from
#    all the others. Many answers work.
new_feature = (X["east (km)"] - 10) ** 2 + (X["north (km)"] - 6) ** 2
print(ce.check("trees.new_feature", new_feature))

# %%
# .. discussion::
#
#    This is the squared distance from the centre, and the cut is at 9. A boundary that
#    is straight in the new feature is a circle on the map. An RBF hump on the centre
#    would work too. The SVM's gain is that nobody has to tell it where the centres
#    are.
#
# What to remember
# ----------------
# - An SVM looks for a wide margin, and only its support vectors shape the boundary.
# - A larger ``C`` fits the training points more closely, but cannot bend a line.
# - An RBF kernel can. A larger gamma allows finer detail, and more overfitting.
# - Tune ``C`` and gamma together, by cross-validation.
#
# :doc:`The next page </course/4_trees/4_ensembles>` gives trees a second chance, by
# using hundreds of them at once.

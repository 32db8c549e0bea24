"""
Letting the computer find the weights
=====================================

You found good weights by turning an arrow and watching the loss. With dozens of
features there would be no arrow to look at. How can a program find the way by itself?

On this page you will walk downhill on the log loss, fit scikit-learn's
``LogisticRegression``, read its probabilities without mixing up the classes, and see
why its weights need holding back.
"""

# %%
# A change of sides
# -----------------
# The flowers are the centred sepals of :doc:`the last page
# </course/2_geometry/2_confidence>`, but one thing changes. With the labels 0 and 1, a
# positive score in scikit-learn always means label 1. We will follow suit, so from here
# on the :term:`positive class` is **versicolor**.
import numpy as np
from sklearn.datasets import load_iris

iris = load_iris()
sepals = iris.data[:100, 0:2]
X = sepals - sepals.mean(axis=0)
y = iris.target[:100]  # 0 is setosa and 1 is versicolor.

# %%
# Every pair of :term:`weights <weight>` gives some probabilities, through the
# :term:`sigmoid`, and those give a :term:`log loss`. So the loss is a function of the
# weights. Let :math:`p` be the probability of versicolor. Since :math:`y` is 0 or 1,
# one flower's charge can be written in a single line, of which only one term is ever
# switched on:
#
# .. math::
#
#    -y \ln p - (1 - y) \ln(1 - p)


def sigmoid(z):
    """Squeeze a score, or an array of scores, to between 0 and 1."""
    return 1 / (1 + np.exp(-z))


def loss_of(w):
    """Return the log loss of some weights on our flowers."""
    p = sigmoid(X @ w)
    return (-y * np.log(p) - (1 - y) * np.log(1 - p)).mean()


print("loss with both weights at zero:", round(loss_of([0, 0]), 4))

# %%
# Feel for the slope
# ------------------
# Picture a landscape in which your position is the pair of weights, and the height is
# the loss. You want to get low, but you are in fog. What you can do is feel the ground:
# nudge one weight a little, and see how fast the height changes. The list of these
# slopes, one for each weight, is the *gradient*.


def gradient_of(w):
    """Measure the slope of the loss along each weight."""
    nudge = 0.000001
    rise_1 = loss_of([w[0] + nudge, w[1]]) - loss_of(w)
    rise_2 = loss_of([w[0], w[1] + nudge]) - loss_of(w)
    return np.array([rise_1, rise_2]) / nudge


print("gradient at zero:", gradient_of([0, 0]).round(4))

# %%
# The first slope is negative, so raising :math:`w_1` lowers the loss. The second is
# positive, so :math:`w_2` should go down. Either way, we move *against* the gradient.
#
# :term:`Gradient descent <gradient descent>` repeats that move. The
# :term:`learning rate`, written :math:`\eta` ("eta"), scales the step:
#
# .. math::
#
#    w \leftarrow w - \eta \times \text{gradient}
#
# The perceptron took its steps one flower at a time. Here each step consults them all.
learning_rate = 2
w = np.zeros(2)
path = [w]
for _ in range(40):  # The name _ is for a counter that we do not need.
    w = w - learning_rate * gradient_of(w)
    path.append(w)

for step in [0, 1, 2, 10, 40]:
    print("step", step, " weights", path[step].round(2), end="  ")
    print("loss", round(loss_of(path[step]), 3))

# %%
# The loss falls at every step. With only two weights we can lift the fog, and map the
# whole landscape. As on a walker's map, each contour joins places of equal height. The
# code is only drawing, so feel free to skip to the result.
import matplotlib.pyplot as plt

across, up = np.linspace(-2, 6, 40), np.linspace(-6, 2, 40)
heights = np.zeros((40, 40))
for row in range(40):
    for column in range(40):
        heights[row, column] = loss_of([across[column], up[row]])

fig, ax = plt.subplots(figsize=(5.5, 5), layout="constrained")
levels = [0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1]
ax.clabel(ax.contour(across, up, heights, levels=levels, colors="grey"), fmt="%g")
ax.plot(np.array(path)[:, 0], np.array(path)[:, 1], "k.-")
ax.annotate("start", (0, 0), xytext=(-0.9, 0.1))
ax.set(xlabel="weight of sepal length", ylabel="weight of sepal width", aspect="equal")
ax.set(title="Contours of the log loss, and the path downhill")
# Figure: A trail of dots leaves the origin and crosses the contours towards the lower
# right, where the loss is lowest. The dots get closer together along the way.
plt.show()

# %%
# This is a picture of *weights*, not of flowers: each dot is a whole model. The steps
# shrink although the learning rate is fixed, because the ground gets flatter.
#
# Nudging is slow when there are many weights. Happily, calculus gives an exact formula
# for the slope along weight :math:`j`, and it is a simple one:
#
# .. math::
#
#    \text{slope}_j = \text{mean of } (p - y) \, x_j
#
# The mean is over the flowers. Each pulls on the weights in proportion to its error,
# :math:`p - y`. We can check the formula where both weights are zero, since there every
# :math:`p` is 0.5.
print("first slope: ", round(((0.5 - y) * X[:, 0]).mean(), 4))
print("second slope:", round(((0.5 - y) * X[:, 1]).mean(), 4))

# %%
# These are the slopes that we measured. You will build on this formula in an exercise.
#
# .. quiz::
#    :misconception: Like the perceptron, logistic regression learns only from its
#       mistakes.
#
#    A versicolor has :math:`p = 0.7`, so it is already classified correctly. How does
#    it affect the next step?
#
#    - [ ] Not at all, because it is not a mistake.
#
#      That is how a perceptron behaves. Here its error, :math:`p - y`, is not zero.
#
#    - [x] It pulls towards a higher score for itself.
#
#      Its probability still falls short of 1, so it pulls, though less than a
#      misclassified flower in its place would.
#
#    - [ ] It pulls the boundary towards itself, as it has room to spare.
#
#      That would lower its probability, and so raise its charge.
#
# .. quiz::
#    :misconception: A larger learning rate always gets to the bottom sooner.
#
#    On another data set, the loss jumps up and down from step to step and never
#    settles. What should you try first?
#
#    - [x] A smaller learning rate.
#
#      The gradient describes only the ground under your feet. A long stride can cross
#      the valley and land higher up on the other side.
#
#    - [ ] A larger learning rate, to get to the bottom sooner.
#
#      The steps are already overshooting. Longer ones would overshoot further.
#
#    - [ ] Adding the gradient instead of subtracting it.
#
#      That walks uphill on purpose.
#
# The same job in scikit-learn
# ----------------------------
# ``LogisticRegression`` also goes downhill, by a cleverer method that needs no learning
# rate. We tell it to leave out the :term:`intercept`, to match our pictures. Normally
# you would keep it. Our best hand-made arrows pointed up and to the left. Which way
# will this one point?
from sklearn.linear_model import LogisticRegression

import classify_edu as ce

model = LogisticRegression(fit_intercept=False)
model.fit(X, y)
print("weights:", model.coef_.round(3))
print("training accuracy:", model.score(X, y))

ax = ce.plot_classes(X, y, class_names=iris.target_names)
ax.set(xlabel="centred sepal length (cm)", ylabel="centred sepal width (cm)")
ax.set(xlim=(-1.5, 2), ylim=(-1.5, 1.5))
ce.plot_linear_boundary(model.coef_, class_names=["setosa", "versicolor"], ax=ax)
# Figure: The fitted boundary runs diagonally through the gap, with every flower on its
# own side. The arrow points down and to the right, into the versicolor flowers.
plt.show()

# %%
# The weights are about (3.02, −3.04), and the arrow points down and to the right,
# because the positive class is now versicolor. Read it as "positive means setosa", and
# you would get every single flower wrong.
#
# The line has all 100 flowers on their own sides. That is a training accuracy: we are
# studying the fit, and have kept no :term:`test set` to judge it by.
#
# ``predict_proba`` gives the probabilities. It has a row for each flower and a column
# for each class, in the order of ``classes_``. Here is the flower from the last page.
flower = [[0, -0.5]]
print("classes:      ", model.classes_)
print("probabilities:", model.predict_proba(flower).round(3))
print("by hand:      ", sigmoid(model.decision_function(flower)).round(3))

# %%
# The row adds up to 1, and the sigmoid of the score is its *second* entry: 82% for
# versicolor.
#
# .. quiz::
#    :misconception: The second column of the probabilities is always the class that you
#       care about.
#
#    You fit this model to the tumours, where 0 is malignant and 1 is benign. For one
#    patient, ``predict_proba`` gives ``[0.9, 0.1]``. What is the model saying?
#
#    - [ ] Cancer is unlikely, since the second column is the disease.
#
#      The model does not know which class worries you. Its columns follow the sorted
#      labels.
#
#    - [ ] The model is right for nine patients in ten.
#
#      These numbers are about one patient. They are not an accuracy.
#
#    - [x] Cancer is likely.
#
#      The first column belongs to label 0, malignant. Always look at ``classes_``.
#
# Why did it stop there?
# ----------------------
# Our own descent went past those weights, and its loss was still falling. In fact it
# would fall for ever. Once every flower is on its own side, a longer arrow always has a
# lower loss, so the weights would grow without end. A hundred flowers cannot justify
# total certainty.
#
# scikit-learn therefore adds a *penalty* for long arrows. What it really makes small is
# this *objective*:
#
# .. math::
#
#    \text{sum of the charges} + \frac{w_1^2 + w_2^2}{2C}
#
# The first part wants to fit the flowers, and the second wants small weights. Holding a
# model back like this is called :term:`regularisation`. You choose ``C``, which is 1
# unless you say otherwise.
#
# From version 1.10, scikit-learn asks for :math:`1 / C` instead, and calls it
# ``alpha``. This small function works with either version.


def logistic_with(C):
    """Return a logistic regression with this C and no intercept."""
    if hasattr(LogisticRegression(), "alpha"):  # Does this version know alpha?
        return LogisticRegression(fit_intercept=False, alpha=1 / C)
    return LogisticRegression(fit_intercept=False, C=C)


# %%
# ``C`` is *under* the line of the fraction, so what will a large ``C`` do to the
# weights? And to the probability that our flower is a versicolor?
fits = {}  # A dictionary, to keep each model under its C.
for C in [0.01, 1, 100, 10000]:
    fits[C] = logistic_with(C).fit(X, y)
    sureness = fits[C].predict_proba(flower)[0, 1]
    print("C =", C, " weights", fits[C].coef_[0].round(1), end="  ")
    print("accuracy", fits[C].score(X, y), " our flower", round(sureness, 3))

# %%
# **A larger C means a weaker penalty**, longer weights and bolder probabilities. (An
# ``alpha``, as in ``SGDClassifier``, works the other way round.) Shading the background
# by probability shows the difference.
fig, axes = plt.subplots(2, figsize=(6, 8), layout="constrained")
for ax, C in [(axes[0], 1), (axes[1], 100)]:
    ce.plot_decision_boundary(
        fits[C], X, y, shade="probability", class_names=iris.target_names, ax=ax
    )
    ax.set(xlabel="centred sepal length (cm)", ylabel="centred sepal width (cm)")
    ax.set(title="C = " + str(C))
axes[0].get_legend().remove()  # One legend will do for both.
# Figure: Two panels with almost the same boundary. With the smaller C a broad pale band
# of doubt runs along it. With the larger C the band is narrow.
plt.show()

# %%
# The line hardly moves, while the pale band of doubt narrows. So on these flowers, how
# sure the model sounds depends largely on a setting. Do not take a probability on trust
# just because it has decimals. :doc:`The next lesson
# </course/3_neighbors/4_choosing_k>` shows how to choose such settings with rows that
# the model has not seen.
#
# .. quiz::
#    :misconception: A larger C means a stronger penalty.
#
#    Your logistic regression is wildly sure of itself, even when it is wrong about new
#    flowers. Which change will tone it down?
#
#    - [ ] Raising ``C``.
#
#      That weakens the penalty, and lets the weights grow longer still.
#
#    - [x] Lowering ``C``.
#
#      Long weights then cost more, so the probabilities move towards the middle.
#
#    - [ ] Taking more steps downhill.
#
#      More steps only get closer to the lowest point of the same objective.
#
# Your turn
# ---------
# .. exercise:: geometry.setosa_chance
#    :title: Ask for the right probability
#    :level: warm-up
#
#    Set ``setosa_chances`` to the probability that ``model`` gives to *setosa*, for
#    each of the flowers in ``X``. You should get one number for each flower.
setosa_chances = model.predict_proba(X)[:, 0]
print(setosa_chances[:5].round(3))
print(ce.check("geometry.setosa_chance", setosa_chances))

# %%
# .. discussion::
#
#    Setosa comes first in ``classes_``, so it has column 0. The helper
#    :func:`~classify_edu.positive_scores` looks up the column for you, if you name the
#    class with ``pos_label``.
#
# .. exercise:: geometry.objective
#    :title: Add the penalty
#    :level: core
#
#    Write ``objective(w, X, y, C)``, which returns the quantity that scikit-learn makes
#    small. ``w`` is an array of two weights, and ``y`` holds 0s and 1s. The check
#    brings its own ``X`` and ``y``, so ``loss_of`` will not help. Then test a claim:
#    with ``C=1``, do the weights ``model.coef_[0]`` beat our own ``path[40]``?


def objective(w, X, y, C):
    """Return the summed charges of the log loss, plus the penalty."""
    p = sigmoid(X @ w)
    charges = -y * np.log(p) - (1 - y) * np.log(1 - p)
    return charges.sum() + (w @ w) / (2 * C)


print("scikit-learn:", round(objective(model.coef_[0], X, y, 1), 2))
print("our descent: ", round(objective(path[40], X, y, 1), 2))
print(ce.check("geometry.objective", objective))

# %%
# .. discussion::
#
#    They do. Our weights have the lower log loss, but pay more than the difference in
#    penalty. Because the charges are summed, more flowers give the data more say
#    against the same penalty.
#
# .. exercise:: geometry.descent
#    :title: Write logistic regression
#    :level: stretch
#
#    Write ``fit_logistic(X, y, learning_rate, n_steps)``. Start with both weights at
#    zero, take ``n_steps`` steps of gradient descent, and return the weights. Use the
#    exact formula for the slopes, with no penalty and no intercept. ``X`` has two
#    columns, and ``y`` holds 0s and 1s. The check brings its own data, so you cannot
#    use ``gradient_of``, which knows only our flowers.


def fit_logistic(X, y, learning_rate, n_steps):
    """Return the weights after some steps of gradient descent on the log loss."""
    w = np.zeros(2)
    for _ in range(n_steps):
        errors = sigmoid(X @ w) - y
        slopes = np.array([(errors * X[:, 0]).mean(), (errors * X[:, 1]).mean()])
        w = w - learning_rate * slopes
    return w


print("after 40 steps:  ", fit_logistic(X, y, 2, 40).round(2))
print("after 4000 steps:", fit_logistic(X, y, 2, 4000).round(2))
print(ce.check("geometry.descent", fit_logistic))

# %%
# .. discussion::
#
#    It retraces the path that we found by nudging, and with no penalty the weights just
#    keep growing. ``errors @ X / len(y)`` gives all the slopes at once, for any number
#    of features. Neural networks are trained by much the same loop.
#
# .. exercise:: geometry.botanist
#    :title: Know when to ask for help
#    :level: project
#
#    Versicolor and virginica overlap, so let the model pass its hard cases to a
#    botanist. Take rows 50 onwards of the iris table, with the two petal features as
#    they are. Make a stratified split with 30% for testing and ``random_state=1``, and
#    fit ``LogisticRegression()`` with its default settings.
#
#    A test flower is *referred* if neither species gets a probability of 0.8 or more.
#    Set ``n_referred`` to the number of those, and ``kept_accuracy`` to the model's
#    accuracy on the other test flowers. A loop over the rows of ``predict_proba`` will
#    do. Was the botanist's time well spent?
X_train, X_test, y_train, y_test = ce.stratified_split(
    iris.data[50:, 2:4], iris.target[50:], test_size=0.3, random_state=1
)
petal_model = LogisticRegression().fit(X_train, y_train)
confidence = petal_model.predict_proba(X_test).max(axis=1)  # The larger in each row.
is_kept = confidence >= 0.8

n_referred = (confidence < 0.8).sum()
kept_accuracy = petal_model.score(X_test[is_kept], y_test[is_kept])
print("accuracy on all:", round(petal_model.score(X_test, y_test), 3))
print("referred:", n_referred, "of", len(y_test))
print("accuracy on the rest:", round(kept_accuracy, 3))
print(ce.check("geometry.botanist", (n_referred, kept_accuracy)))

# %%
# .. discussion::
#
#    The botanist sees 7 of the 30 flowers, and the model gets all the others right. Its
#    one mistake was among the cases that it doubted. That is just what we hope for from
#    probabilities, though one mistake is thin evidence. Always report both numbers: a
#    model can look very accurate by declining most of the work.
#
# What to remember
# ----------------
# - Gradient descent lowers the loss by repeated steps against the gradient.
# - scikit-learn's positive class is the second in ``classes_``, and the columns of
#   ``predict_proba`` follow that order.
# - A penalty keeps the weights finite. A larger ``C`` weakens it.
#
# Every boundary so far has been straight. :doc:`The next lesson
# </course/3_neighbors/1_banknotes>` brings a classifier with no weights at all, whose
# boundary can take almost any shape.

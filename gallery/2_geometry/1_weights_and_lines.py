"""
Weights are an arrow
====================

Somebody tells you that a classifier has the weights −0.5 and 1. Can you picture what it
does?

By the end of this page you will be able to sketch the boundary for any pair of weights,
and to go the other way, from a line to its weights. You will also meet a puzzle: two
different models that give exactly the same answers.
"""

# %%
# Look before you model
# ---------------------
# We return to the irises. Each table that comes with scikit-learn carries a
# description, ``DESCR``. Here are a few lines of this one. It says *instances* for
# samples, and *attributes* for features.

# sphinx_gallery_thumbnail_number = 5
from sklearn.datasets import load_iris

iris = load_iris()
for line in iris.DESCR.splitlines()[5:18]:
    print(line)

# %%
# So far we have mostly used the petals. The *sepals* are the outer parts of a flower,
# which wrap the bud before it opens. In most plants they are small and green, but in an
# iris they are large and colourful, and they hang outwards.
#
# Four :term:`features <feature>` will not fit in one picture, but every pair of them
# will. A *scatter matrix* draws all the pairs in a grid. Where a feature would be drawn
# against itself, it shows a histogram instead. The code is only drawing, so feel free
# to skip to the result. (``iris.data[iris.target == label]`` keeps the rows for which
# the comparison is true.)
import matplotlib.pyplot as plt

import classify_edu as ce

colours = ce.class_colors(iris.target)
markers = ["o", "X", "^"]

fig, grid = plt.subplots(4, 4, figsize=(8, 8), sharex="col", layout="constrained")
for row in range(4):
    grid[row, 0].set(ylabel=iris.feature_names[row])
    grid[3, row].set(xlabel=iris.feature_names[row])
    grid[row, row].set(yticks=[])  # These heights are counts, not centimetres.
    for column in range(4):
        for label in range(3):
            flowers = iris.data[iris.target == label]
            across, up = flowers[:, column], flowers[:, row]
            ax = grid[row, column]
            if row == column:
                ax.hist(across, bins=7, color=colours[label], histtype="step", lw=2)
            else:
                ax.scatter(across, up, s=12, c=colours[label], marker=markers[label])
fig.legend(
    grid[0, 1].collections, iris.target_names, loc="outside upper center", ncols=3
)
# Figure: A grid with a panel for each pair of features. Setosa forms a cloud of its own
# in every pair, while versicolor and virginica overlap, most of all in their sepals.
plt.show()

# %%
# Find the second panel of the first column, which has sepal length across and sepal
# width up. Neither of the two sepal histograms parts setosa from versicolor. Yet in
# that panel, a slanting line could. Two features together can do what neither does
# alone, which makes this pair a good place to study lines.
#
# Move the origin to the middle
# -----------------------------
# We keep the sepals of the first 100 flowers: setosa (:term:`label` 0) and versicolor
# (label 1). Then we *centre* them, by subtracting each column's mean. That is the first
# half of :term:`standardising <standardisation>`. The units are still centimetres, but
# zero now means "average", and a negative length means "shorter than average".
sepals = iris.data[:100, 0:2]
y = iris.target[:100]

means = sepals.mean(axis=0)
X = sepals - means
print("means:", means.round(3))
print("first flower:", sepals[0], "becomes", X[0].round(3))

# %%
# We will draw these flowers several times, so the drawing goes in a function.


def draw_flowers():
    """Draw the centred sepals, and return the axes."""
    ax = ce.plot_classes(X, y, class_names=iris.target_names)
    ax.set(xlabel="centred sepal length (cm)", ylabel="centred sepal width (cm)")
    ax.set(xlim=(-1.5, 2), ylim=(-1.5, 1.5), aspect="equal")
    return ax


ax = draw_flowers()
ax.plot(0, 0, "k+", markersize=14)
# Figure: Setosa lies to the upper left and versicolor to the lower right. A plus sign
# marks the origin, in the narrow slanting gap between them.
plt.show()

# %%
# The black plus sign marks the *origin*, the point (0, 0). Centring slid the whole
# cloud without changing its shape, and for these flowers the origin has landed in the
# gap. A line through the origin can separate them, so we can do without an
# :term:`intercept`. Other data will not always be so obliging.
#
# .. quiz::
#    :misconception: Centring makes overlapping classes easier to separate.
#
#    No straight line separates versicolor from virginica by their sepals. What happens
#    if you centre those features?
#
#    - [ ] They become separable, as one class moves to each side of zero.
#
#      The same means are subtracted from every flower, whatever its class.
#
#    - [x] They overlap exactly as much as before.
#
#      Every point moves the same distance in the same direction.
#
#    - [ ] They overlap more, as both classes are pulled towards the origin.
#
#      Nothing is pulled together. The distances between the flowers do not change.
#
# A wrong way to centre
# ^^^^^^^^^^^^^^^^^^^^^
# A slice of an array is not a copy. It is a window onto the same numbers, and ``-=``
# changes those numbers where they are. Watch what this does to the original table.
table = load_iris().data
window = table[:100, 0:2]
window -= means  # Wrong: this writes into the table.
print("row 0:  ", table[0].round(3))
print("row 100:", table[100])

# %%
# Some rows of the table are now centred and others are not, and nothing warned us. The
# repair is to use plain subtraction, which makes a new array, as we did above.
table = load_iris().data
centred = table[:100, 0:2] - means
print("row 0:  ", table[0])

# %%
# From weights to a line
# ----------------------
# With no intercept, the :term:`score` is just this. From now on we call it :math:`z`.
#
# .. math::
#
#    z = w_1 x_1 + w_2 x_2
#
# At the origin both features are zero, so :math:`z` is zero whatever the
# :term:`weights <weight>`. The :term:`decision boundary` must pass through it.
#
# We also have to say what a positive score means. The class that it stands for is the
# :term:`positive class`. That is a choice, and not a compliment. **On this page and the
# next, setosa is the positive class.**
#
# The function below draws any weights with :func:`~classify_edu.plot_linear_boundary`,
# and prints their accuracy. Start with the weights (0, 1), which make :math:`z = x_2`.
# Where will the boundary be?
is_setosa = y == 0


def try_weights(w):
    """Draw the boundary of some weights, and print their accuracy."""
    says_setosa = X @ w > 0
    print("accuracy:", (says_setosa == is_setosa).mean())
    ax = draw_flowers()
    ce.plot_linear_boundary(w, class_names=["versicolor", "setosa"], ax=ax)


try_weights([0, 1])
# Figure: The boundary is horizontal. The arrow points straight up into the shaded side,
# and some flowers of each species are on the wrong side.
plt.show()

# %%
# This model ignores length, and says "wider than average means setosa". It gets 84%
# right. (The mean of ``True`` and ``False`` values is the share that are ``True``.)
#
# The arrow is the pair of weights, drawn as a direction: :math:`w_1` across and
# :math:`w_2` up. Seen like this, the pair is called the *weight vector*. It is not
# drawn in centimetres, but it has the same scale in all these pictures.
#
# Setosa sepals are also short, so length should count *against* setosa. Let us give it
# a negative weight. Which way will the line turn?
try_weights([-0.5, 1])
# Figure: The arrow now leans to the left, and the boundary has turned with it so that
# it rises to the right. Only two flowers are on the wrong side.
plt.show()

# %%
# Now 98% are right. Notice two things, which hold for any weights.
#
# - **The arrow is at right angles to the boundary.** Walk along the line and the score
#   stays at zero. Walk along the arrow and it climbs as fast as it can.
# - **The arrow points to the positive side.**
#
# You can check the first with numbers. Go 1 across and 0.5 up, which is along the line,
# and the score changes by :math:`-0.5 \times 1 + 1 \times 0.5 = 0`.
#
# .. quiz::
#    :misconception: The weight vector lies along the boundary.
#
#    Sketch the weights (1, 0). What is their boundary?
#
#    - [ ] A horizontal line, because the arrow is horizontal.
#
#      The arrow crosses the boundary. It does not lie along it.
#
#    - [ ] There is none, because one of the weights is zero.
#
#      A zero weight only means that one feature is ignored. The other still decides.
#
#    - [x] A vertical line, with the positive side on its right.
#
#      The score is :math:`x_1`, which is zero all the way up the vertical axis.
#
# .. admonition:: What about slopes?
#
#    Solving :math:`z = 0` gives :math:`x_2 = -(w_1 / w_2) \, x_1`, the form that you
#    know from school. But it breaks down for an upright line, where :math:`w_2 = 0`,
#    and it forgets which side is positive. The arrow has neither trouble. Run
#    ``try_weights([-1, 0])`` to see.
#
# A longer arrow
# --------------
# Now multiply both weights by three. Before you look: will the line turn, shift, or
# stay where it is?
try_weights([-1.5, 3])
# Figure: The same boundary as in the last picture, with the same side shaded. The arrow
# points the same way but is three times as long.
plt.show()

# %%
# It stays, and so does the accuracy. Every score has tripled, but tripling a number
# never changes its sign. **Only the direction of the arrow decides the answers.**
#
# .. quiz::
#    :misconception: Two models with the same boundary make the same predictions.
#
#    The weights (−0.5, 1) get 98% right. What do the weights (0.5, −1) get, if setosa
#    is still the positive class?
#
#    - [x] 2%
#
#      The line is the same, but the arrow points to its other side. Every answer is
#      reversed.
#
#    - [ ] 98%
#
#      The boundary is the same, but a classifier is a boundary *and* a choice of side.
#
#    - [ ] About 50%
#
#      That is what guessing gets. These weights are as reliably wrong as the others
#      were right.
#
# .. quiz::
#    :misconception: A negative weight means that a feature is unhelpful.
#
#    In the weights (−0.5, 1), what does the minus sign say about sepal length?
#
#    - [ ] It harms the model, which would do better without it.
#
#      The weights (0, 1) do without it, and they were less accurate.
#
#    - [x] At a given width, a longer sepal points away from setosa.
#
#      Evidence against the positive class is just as useful as evidence for it.
#
#    - [ ] It matters only for the sepals that are shorter than average.
#
#      It changes every score: upwards for short sepals, and downwards for long ones.
#
# Your turn
# ---------
# .. exercise:: geometry.new_flower
#    :title: Score a flower from the garden
#    :level: warm-up
#
#    You measure a sepal with a ruler: it is 5.0 cm long and 3.0 cm wide. Set
#    ``new_score`` to the score that our classifier with the weights (−0.5, 1) gives it.
#    Think about what kind of numbers those weights expect.
new_score = ([5.0, 3.0] - means) @ [-0.5, 1]
print(round(new_score, 4))
print(ce.check("geometry.new_flower", new_score))

# %%
# .. discussion::
#
#    The score is about 0.14, so the answer is setosa, narrowly. The stored means are
#    part of the classifier: each new flower must be centred with them.
#
# .. exercise:: geometry.aim
#    :title: Aim the arrow
#    :level: core
#
#    Set ``my_weights`` to a list of two weights whose boundary passes through the
#    origin and the point (1.2, 1), with setosa on the positive side. There is no need
#    for trial and error: think how the arrow stands to its line. Then look at your line
#    with ``try_weights``.
my_weights = [-1, 1.2]
print("accuracy:", ((X @ my_weights > 0) == is_setosa).mean())
print(ce.check("geometry.aim", my_weights))

# %%
# .. discussion::
#
#    To turn a direction through a right angle, swap its two numbers and change one
#    sign. Which sign you change picks the positive side. Any positive multiple of these
#    weights is right too, and this line gets every flower right.
#
# .. exercise:: geometry.intercept
#    :title: Where did the intercept go?
#    :level: stretch
#
#    A colleague wants to use the weights (−1.5, 3) on the raw ``sepals``, with no
#    centring. Find the ``intercept`` that she must add so that every flower gets the
#    same score as it does here. Write out the score of a centred flower, and multiply
#    out the brackets.
intercept = -(means @ [-1.5, 3])
print(round(intercept, 4))
print(ce.check("geometry.intercept", intercept))

# %%
# .. discussion::
#
#    If :math:`m` holds the means, then :math:`w \cdot (x - m) = w \cdot x - w \cdot m`.
#    The last term is the same for every flower, so it is an intercept, here −1.09. An
#    intercept slides the line without turning it, and centring did that sliding for us.
#
# What to remember
# ----------------
# - Centring puts the origin at the average sample. Do it on a new array.
# - With no intercept, the boundary passes through the origin.
# - The weight vector is at right angles to the boundary, and points to the positive
#   class.
# - With no intercept, stretching the weight vector changes no answer.
#
# Does the length of the arrow mean nothing, then? It means a great deal, as :doc:`the
# next page </course/2_geometry/2_confidence>` shows.

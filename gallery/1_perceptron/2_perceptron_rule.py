"""
Learning from mistakes: the perceptron
======================================

How can a program find a dividing line when it cannot see the picture? In 1957 Frank
Rosenblatt, at the Cornell Aeronautical Laboratory, proposed an answer: start with any
line, and nudge it whenever it gets an example wrong. He called his invention the
:term:`perceptron`, and it was shown to the public in 1958.

By the end of this page you will be able to turn a line into arithmetic, follow a
perceptron's learning with a pencil, and write its rule in Python.
"""

# %%
# Two species, two features
# -------------------------
# We keep things small enough to draw. The first 100 rows of the iris table are setosa
# (:term:`label` 0) and versicolor (label 1). Columns 2 and 3 are the two petal
# :term:`features <feature>`.
from sklearn.datasets import load_iris

iris = load_iris()
X = iris.data[:100, 2:4]
y = iris.target[:100]
print("row 0, a setosa:     ", X[0])
print("row 50, a versicolor:", X[50])

# %%
# Give every flower a score
# -------------------------
# Call the petal length :math:`x_1` and the petal width :math:`x_2`. Multiply each by a
# number of its own, its :term:`weight`. Add up the results, and add one more number,
# the :term:`intercept` :math:`b`. The total is the flower's :term:`score`:
#
# .. math::
#
#    f(x) = w_1 x_1 + w_2 x_2 + b
#
# The sign of the score decides. **Above zero, we answer versicolor. At zero or below,
# we answer setosa.** A model that works like this is a :term:`linear classifier`, and
# :math:`f` is its *decision function*.
#
# "Multiply in pairs and add up" is so common that it has a name, the *dot product*, and
# a short form: :math:`f(x) = w \cdot x + b`. NumPy (``np``) writes it with ``@``. Let
# us pick the weights 1 and 2 and the intercept −4. What score will row 0, ``X[0]``,
# get?
import numpy as np

w = np.array([1.0, 2.0])
b = -4.0

print("written out:", round(w[0] * X[0, 0] + w[1] * X[0, 1] + b, 2))
print("with @:     ", round(X[0] @ w + b, 2))

# %%
# The score is −2.2, so the answer is setosa, which is right. Given the whole table,
# ``@`` does the same sum for every row. Here are the last three setosa and the first
# three versicolor flowers.
scores = X @ w + b
print("scores:", scores[47:53].round(1))
print("labels:", y[47:53])

# %%
# Where the answer changes
# ------------------------
# Between the negative scores and the positive ones lie the points whose score is
# exactly zero. They form the :term:`decision boundary`. With two features it is a
# straight line, here :math:`x_1 + 2 x_2 - 4 = 0`.
import matplotlib.pyplot as plt

import classify_edu as ce

ax = ce.plot_classes(X, y, class_names=iris.target_names)
ax.set(xlabel="petal length (cm)", ylabel="petal width (cm)")
ax.set(xlim=(0, 6), ylim=(0, 3))
ce.plot_linear_boundary(w, b, ax=ax)
# Figure: A line slopes down through the gap between the two species. Every versicolor
# is on its shaded side, at the upper right, and every setosa is on the other.
plt.show()

# %%
# The shading and the arrow mark the side with positive scores. Each species is wholly
# on its own side. When such a line exists, the classes are :term:`linearly separable`.
#
# .. quiz::
#    :misconception: A negative score means that the prediction is wrong or poor.
#
#    Our line gives a new flower a score of −3. What does that tell you?
#
#    - [ ] The classifier has made a mistake on this flower.
#
#      The score is worked out without the label. You need the true species to know
#      whether the answer is a mistake.
#
#    - [ ] The classifier cannot decide.
#
#      The undecided place is the boundary, where the score is zero.
#
#    - [x] The classifier answers setosa.
#
#      The sign names a side of the line. Negative is no worse than positive.
#
# Put a price on mistakes
# -----------------------
# We chose those weights by eye. A program needs a number that tells it how bad a line
# is, so that it can try to make that number smaller. Such a number is a :term:`loss`.
#
# Two tricks keep the algebra short. First, leave out :math:`b` for a moment. Second,
# write the label as :math:`y = +1` for versicolor and :math:`y = -1` for setosa. Then
# label times score is positive when the two agree in sign, and negative when they
# disagree. The perceptron charges nothing for agreement. For a disagreement it charges
# the size of the score:
#
# .. math::
#
#    \text{cost} = \max(0,\; -y \, (w \cdot x))
#
# Here "max" picks the larger of the two numbers. Try it on three made-up flowers:
#
# .. list-table::
#    :header-rows: 1
#
#    * - Label
#      - Score
#      - Verdict
#      - Cost
#    * - +1
#      - 2
#      - right
#      - 0
#    * - +1
#      - −1
#      - wrong
#      - 1
#    * - −1
#      - 5
#      - badly wrong
#      - 5
#
# The *perceptron loss* is the mean cost over all the :term:`samples <sample>`, here
# :math:`(0 + 1 + 5) / 3 = 2`. Only mistakes add to it.
#
# Take a step downhill
# --------------------
# For a flower that we get wrong, the cost is :math:`-y (w_1 x_1 + w_2 x_2)`. Think of
# it as the height of a hill that we want to walk down. Each unit added to :math:`w_1`
# changes the height by :math:`-y x_1`, and each unit added to :math:`w_2` changes it by
# :math:`-y x_2`. This list of slopes is called the *gradient*.
#
# The gradient points uphill, so we step the opposite way, and add :math:`y x_1` to
# :math:`w_1` and :math:`y x_2` to :math:`w_2`. For a versicolor, that raises the
# weights and so its score, just as we want. Repeating such steps is :term:`gradient
# descent`.
#
# And :math:`b`? We cannot really do without it. Every boundary would pass through the
# point (0, 0), and no such line separates these petals. But :math:`b` is just the
# weight of an extra feature that always equals 1, so the same step works for it. That
# gives the whole **perceptron rule**. Visit the samples in turn, and whenever label
# times score is zero or less, update:
#
# .. math::
#
#    w &\leftarrow w + y \, x \\ b &\leftarrow b + y
#
# The arrow means "becomes". In words: add a misjudged versicolor to the weights, and
# subtract a misjudged setosa. (The step can also be multiplied by a
# :term:`learning rate`. Ours is 1.)
#
# .. admonition:: Why does a score of zero count as a mistake?
#
#    If all the weights are zero, every score is zero and so is the loss, although
#    nothing has been learned. Updating on zero gets us out of that trap. Note too that
#    the slopes change whenever the set of mistakes does: the loss is made of straight
#    pieces joined at creases. That is why we must look again after each step.
#
# Watch it learn
# --------------
# Start with both weights and the intercept at zero. Row 0 is a setosa with the petal
# (1.4, 0.2), and its score is zero, so it triggers an update. **Work out the new
# weights and intercept**, then compare them with the first row of the table below.
#
# :class:`~classify_edu.ScratchPerceptron` follows the rule exactly and keeps a record.
# It turns the labels into −1 and +1 by itself. An *epoch* is one pass through all the
# rows, and ``weight_0`` is our :math:`w_1`, since Python counts from 0.
perceptron = ce.ScratchPerceptron()
perceptron.fit(X, y)
print(perceptron.history_.round(1))

# %%
# The first update subtracts the setosa, which gives the weights (−1.4, −0.2) and the
# intercept −1. Now every score is negative. That suits the other setosa flowers, so
# nothing happens until row 50, the first versicolor, which is added. After only four
# updates, a whole pass goes by with no mistake, and the perceptron stops.
#
# You can replay this below. To get names on the axes, we put ``X`` in a *DataFrame*, a
# table with named columns from the pandas library.
#
# **Try this.** Step through the updates, and guess each time which species will end up
# wrong. At first the line overshoots so far that it lands outside the picture, and
# every flower gets the same answer. Does the number of mistakes fall at every step?
import pandas as pd

petals = pd.DataFrame(X, columns=iris.feature_names[2:4])
ce.explore_perceptron(perceptron, petals, y, class_names=iris.target_names)

# %%
# It does not. Half the flowers are wrong until the very last update. An update attends
# to one flower, and may upset many others. So it is remarkable that the rule comes with
# a guarantee: **if the classes are linearly separable, it finds a separating line after
# a finite number of updates.** It does not promise to be quick, or to find the line
# that you would have drawn.
#
# **Try this.** Here are the *sepals* of the same flowers, visited in a shuffled order
# that ``random_state`` makes repeatable. They are separable too, but the gap is narrow.
# Press Play and watch the line swing to and fro. Then drag the slider to its end. How
# many passes did it take?
sepals = pd.DataFrame(iris.data[:100, 0:2], columns=iris.feature_names[0:2])
on_sepals = ce.ScratchPerceptron(max_iter=1000, shuffle=True, random_state=0)
ce.explore_perceptron(on_sepals, sepals, y, class_names=iris.target_names)

# %%
# It took hundreds of passes and over a thousand updates, but it got there.
#
# If no line separates the classes, some sample is always wrong and the updates never
# end. That is the fate of versicolor against virginica, even with all four features.
# So we always set a limit on the number of passes, called ``max_iter``.
#
# .. quiz::
#    :misconception: The perceptron keeps improving its line after it has stopped making
#       mistakes.
#
#    A perceptron gets every flower right, but its line passes very close to one of
#    them. What would another 100 passes do?
#
#    - [x] Nothing at all.
#
#      Only a mistake triggers an update. To the perceptron, all separating lines are
#      equally good.
#
#    - [ ] Move the line towards the middle of the gap.
#
#      That might be a safer line, but a flower that is only just right costs nothing,
#      so nothing pushes the line there.
#
#    - [ ] Keep the line in place, but make the weights larger.
#
#      The weights change only in an update, and there are no more updates.
#
# .. quiz::
#    :misconception: With enough training, a perceptron gets any training data right.
#
#    Two flowers have identical measurements but belong to different species. What will
#    let a perceptron get both right?
#
#    - [ ] Many more passes through the rows.
#
#      The guarantee holds only for separable classes. These two would pull the line
#      back and forth for ever.
#
#    - [ ] A much smaller learning rate.
#
#      Equal measurements get equal scores, whatever steps led to the weights.
#
#    - [x] A new feature on which they differ.
#
#      The model sees only the features. Until they differ, both flowers must get the
#      same answer.
#
# Your turn
# ---------
# .. exercise:: perceptron.loss
#    :title: Price a set of scores
#    :level: core
#
#    Write ``perceptron_loss(labels, scores)``, which returns the mean cost. Both
#    arguments are arrays of the same length, and each label is −1 or +1. Python's
#    ``max`` compares single numbers, so loop over the samples. Try your function on the
#    three made-up flowers above.


def perceptron_loss(labels, scores):
    """Return the mean perceptron cost, for labels of -1 and +1."""
    total = 0
    for i in range(len(labels)):
        total = total + max(0, -labels[i] * scores[i])
    return total / len(labels)


print(ce.check("perceptron.loss", perceptron_loss))

# %%
# .. discussion::
#
#    Without the ``max``, right answers would earn a refund that could hide the
#    mistakes. NumPy can also do the job without a loop:
#    ``np.maximum(0, -labels * scores).mean()``.
#
# .. exercise:: perceptron.update
#    :title: Write the perceptron rule
#    :level: core
#
#    Write ``update(w, b, x, label)`` for one visit to one sample. ``w`` and ``x`` are
#    arrays, ``b`` is a number and ``label`` is −1 or +1. End with ``return w, b``,
#    giving the values after the visit, whether or not they changed. Arrays do
#    arithmetic entry by entry, so ``w + x`` adds each feature to its own weight.


def update(w, b, x, label):
    """Return the weights and the intercept after visiting one sample."""
    if label * (x @ w + b) <= 0:
        w = w + label * x
        b = b + label
    return w, b


print(ce.check("perceptron.update", update))

# %%
# .. discussion::
#
#    That is all the learning there is. Put it in a loop over the rows, put that in a
#    loop over the passes, and you have the heart of ``ce.ScratchPerceptron``.
#
# .. exercise:: perceptron.inseparable
#    :title: Defeat the perceptron
#    :level: stretch
#
#    Invent a data set that no straight line can separate. Set ``points`` to a list of
#    four different points, each a list of two numbers, and ``labels`` to a list of
#    their four labels, each 0 or 1. Sketch it on paper first.
points = [[0, 0], [1, 1], [0, 1], [1, 0]]
labels = [0, 0, 1, 1]
print(ce.check("perceptron.inseparable", (points, labels)))

# %%
# .. discussion::
#
#    Each class takes two opposite corners of a square, a pattern known as *exclusive
#    or*. One point inside a triangle of the other class works too. Simple patterns can
#    be beyond any straight line, so later lessons bring in models whose boundaries
#    bend.
#
# What to remember
# ----------------
# - A linear classifier works out the score :math:`w \cdot x + b`, and its sign decides.
# - The decision boundary is where the score is zero.
# - A loss says how bad a model is. A step against the gradient aims to lower it.
# - The perceptron learns only from mistakes, and settles only if the classes are
#   linearly separable.
#
# Our perceptron is right about every flower that it studied. Will it be right about new
# ones? :doc:`The next page </course/1_perceptron/3_train_and_test>` finds out.

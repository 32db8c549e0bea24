"""
Can a computer learn from examples?
===================================

You can tell a cat from a dog at a glance, yet nobody ever gave you the rule. You saw
examples, somebody named them, and you worked out the rest. Can a computer do the same?

It can, and on this page you will watch it happen. You will look at real measurements,
invent a rule of your own, and compare it with one that the computer finds. There are
no formulas yet, and nothing that you can break.
"""

# %%
# A question from a clinic
# ------------------------
# A patient has a lump in her breast. A doctor draws a few cells from it with a fine
# needle and puts them under a microscope. Is the tumour *malignant* (cancer) or
# *benign* (not cancer)?
#
# Choosing one answer from a short list is called :term:`classification`, and each
# possible answer is a :term:`class`. Sorting email into spam and not spam is
# classification too. With just two classes, as here, it is
# :term:`binary classification`.
#
# Researchers in Wisconsin photographed such cells, measured the size and shape of their
# nuclei, and recorded the diagnosis. Their table comes with scikit-learn, the Python
# library that we use throughout the course. Here it is. The output of each piece of
# code appears just below it.

# sphinx_gallery_thumbnail_number = 2
from sklearn.datasets import load_breast_cancer

cancer = load_breast_cancer()
X = cancer.data
y = cancer.target

print("shape of X:", X.shape)
print("shape of y:", y.shape)

# %%
# Measurements and answers
# ------------------------
# A *shape* gives the number of rows and then of columns, so ``X`` is a table with 569
# rows and 30 columns. Each row is one tumour, called a :term:`sample`. Each column is
# one kind of measurement, called a :term:`feature`.
#
# ``y`` holds the right answer for each row, called its :term:`label`. It is a plain
# sequence, so its shape has just one number. Nearly everybody uses these two names: a
# capital ``X`` for the table, and a small ``y`` for the single list of answers.
#
# Let us look at the first tumour. Python counts from 0, and ``X[0, 2]`` means "row 0,
# column 2".
for column in [0, 1, 2]:
    print(cancer.feature_names[column], "=", X[0, column])

print("label:", y[0])
print("what the labels mean:", cancer.target_names)

# %%
# The labels are stored as numbers, and ``target_names`` gives their meanings in order.
# So 0 means malignant and 1 means benign, and this first tumour was malignant. Many
# people expect the opposite coding. It always pays to look.
#
# Draw the examples
# -----------------
# Nobody can see a pattern in so many numbers, so we will draw them. A page has room for
# only two directions, and we have 30 features. The next code therefore blends them into
# two summaries, called :term:`principal components <principal component>`. Think of a
# photograph of a statue: it is flat, but a good angle shows most of the shape.
#
# You do not need to follow these lines. They are only our camera.
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

camera = PCA(n_components=2)
flat = camera.fit_transform(scale(X))
print("share of the variation kept:", camera.explained_variance_ratio_.round(4))

# %%
# Between them the two summaries keep about 63% of the variation among the tumours. Now
# for the picture. Matplotlib (``plt``) is Python's usual drawing library, and
# ``classify_edu`` (``ce``) is this course's own small box of helpers. They hand back
# the picture as ``ax``, so that we can name its axes.
import matplotlib.pyplot as plt

import classify_edu as ce

ax = ce.plot_classes(flat, y, class_names=cancer.target_names)
ax.set(xlabel="first summary", ylabel="second summary")
# Figure: Each tumour is a point. The benign ones crowd together on the left and the
# malignant ones spread out to the right, with a little mixing where they meet.
plt.show()

# %%
# Every point is one patient's tumour. Suppose that a new patient arrives, and her point
# lands at the far right. What would you expect? And at the far left?
#
# **Before you read on,** put your rule into words. If you could draw just one straight
# line to part the two classes, where would it go?
#
# Let the computer draw the line
# ------------------------------
# You probably chose a slanting line between the two crowds. Now it is the computer's
# turn. We make a :term:`model`, a rule with some numbers still to be filled in, and
# hand it the examples together with their answers. Its ``fit`` method fills in the
# numbers. This is :term:`fitting`, also called training, and it is all that "learning"
# means here.
from sklearn.linear_model import LogisticRegression

model = LogisticRegression()
model.fit(flat, y)
print("share on the correct side:", round(model.score(flat, y), 4))

ax = ce.plot_decision_boundary(model, flat, y, class_names=cancer.target_names)
ax.set(xlabel="first summary", ylabel="second summary")
# Figure: A steep straight line divides the tumours into a benign side on the left and
# a malignant side on the right. The points on the wrong side are ringed, and most of
# them lie close to the line.
plt.show()

# %%
# How close was your line? Nobody told the computer where to put this one, yet about 96%
# of the tumours lie on the correct side of it. The rings mark the others. A model that
# chooses a class is a :term:`classifier`, and you have just trained your first. (This
# kind gets :doc:`a lesson of its own </course/2_geometry/1_weights_and_lines>`.)
#
# We should not celebrate yet. The model had already seen every one of these answers,
# and what we care about is the *next* patient. A real project has four stages:
#
# 1. **Gather and prepare** examples whose answers are known.
# 2. **Fit** a model to some of them.
# 3. **Evaluate** it on the others, which it has never seen.
# 4. **Use** it on new cases, whose answers nobody knows yet.
#
# By the end of this lesson you will have taken these tumours through the first three,
# and you will know what to ask before anyone attempts the fourth.
#
# .. quiz::
#    :misconception: A classifier needs the label of a new sample in order to predict
#       it.
#
#    A clinic has a fitted classifier, and a new patient arrives. What must the clinic
#    give the classifier to get an answer?
#
#    - [ ] Her measurements and her diagnosis.
#
#      The diagnosis is what the clinic wants to find out. Labels are needed for fitting
#      and evaluating, but not for predicting.
#
#    - [x] Her measurements alone.
#
#      Features go in and a predicted class comes out. The labels did their work during
#      fitting.
#
#    - [ ] The row of an earlier patient with the very same measurements.
#
#      There will hardly ever be one. The line gives an answer for every point, even
#      where no example has been.
#
# A smaller table to practise on
# ------------------------------
# It is easier to learn with measurements that you could take with a ruler. The iris
# data, made famous by the statistician Ronald Fisher in 1936, describe three species of
# flower. They give the length and width of a petal and of a sepal, one of the outer
# parts of the flower.
from sklearn.datasets import load_iris

iris = load_iris()
for name in iris.feature_names:
    print("feature:", name)
print("species:", iris.target_names)
print("type:", type(iris.data))
print("shapes:", iris.data.shape, iris.target.shape)
print("first three rows:")
print(iris.data[:3])
print("their labels:", iris.target[:3])

# %%
# The layout is the same as before, now with 150 samples and 4 features. The table is a
# NumPy *array* (``ndarray``), a grid of numbers that you can slice like a list. The
# slice ``[:3]`` takes the first three rows. To take columns as well, add a comma:
# ``[:, 2:4]`` means "every row, and columns 2 and 3". As always in Python, a slice
# stops just before its end.
petals = iris.data[:, 2:4]

ax = ce.plot_classes(petals, iris.target, class_names=iris.target_names)
ax.set(xlabel="petal length (cm)", ylabel="petal width (cm)")
# Figure: Setosa has small petals and sits alone at the bottom left. Versicolor is in
# the middle and virginica at the top right, and these two overlap slightly.
plt.show()

# %%
# Setosa sits alone in its corner, while the other two species touch.
#
# .. quiz::
#    :misconception: Rows are features and columns are samples, or the label is one of
#       the features.
#
#    You weigh 200 apples, measure the width and height of each, and note its variety.
#    You want to predict the variety. What is the shape of ``X``?
#
#    - [ ] ``(3, 200)``
#
#      That is the table on its side. Each apple needs a row.
#
#    - [ ] ``(200, 4)``
#
#      The variety is the label, so it belongs in ``y``. Left in ``X``, it would hand
#      the model the answer.
#
#    - [x] ``(200, 3)``
#
#      There is a row for each apple, and a column each for weight, width and height.
#
# Your turn
# ---------
# Every page has exercises, and they check themselves. Download the *notebook with
# blanks* from the top of this page: it holds the same text and code, in *cells* that
# you can edit and run. (:doc:`Here is how to set up your computer </install>`.) Each
# exercise has three dots, ``...``, where your own code should go, and ends by passing
# your answer to :func:`~classify_edu.check`. Before you have written anything, it says
# this:
print(ce.check("perceptron.one_value", ...))

# %%
# If your answer is not right yet, the check tries to tell you why, without spoiling the
# exercise. Try as often as you like: nothing is recorded. On the website, the solution
# is folded away below each exercise.
#
# .. exercise:: perceptron.one_value
#    :title: Find one measurement
#    :level: warm-up
#
#    Set ``petal_length`` to the petal length of the flower in row 60 of ``iris.data``.
#    The list of features above tells you which column you need.
petal_length = iris.data[60, 2]
print(petal_length)
print(ce.check("perceptron.one_value", petal_length))

# %%
# .. discussion::
#
#    The petal is 3.5 cm long. Petal length is the third feature, so it is column 2.
#    Try a wrong column on purpose, and see what the check says.
#
# .. exercise:: perceptron.hand_rule
#    :title: Be the classifier
#    :level: core
#
#    Write a function ``is_setosa(flower)``. It receives one row of ``iris.data``, with
#    all four measurements, and returns ``True`` for a setosa and ``False`` for any
#    other species. Use the last picture to choose your rule. The check tries it on
#    every flower in the table.


def is_setosa(flower):
    """Say whether a row of four measurements belongs to a setosa."""
    return flower[2] < 2.5


print(ce.check("perceptron.hand_rule", is_setosa))

# %%
# .. discussion::
#
#    Any cut in the gap works, and so does a cut on petal width. You have built a
#    classifier by looking at a picture. With dozens of features there is no such
#    picture to look at, which is why we want the computer to find the rule.
#
# What to remember
# ----------------
# - Classification predicts a class from measurements.
# - ``X`` has a row for each sample and a column for each feature. ``y`` has the labels.
# - Fitting uses labelled examples to fill in the numbers of a rule.
# - Look up what each label means. Do not guess.
#
# How does ``fit`` find a line? :doc:`The next page
# </course/1_perceptron/2_perceptron_rule>` shows one way, in steps small enough to do
# by hand.

"""
Is this digit a 2?
==================

A machine that sorts the post has to read the handwritten digits of a postcode. Can a
linear classifier learn to pick out the 2s, and how would you know that it had? By the
end of this page you can treat an image as a row of features, recognise the harm that
sorted rows do, and explain why a high accuracy may be worth very little.
"""

# %%
# An image is a row of numbers
# ----------------------------
# A grey picture is a grid of pixels, and each pixel is a number that says how much ink
# is there. Lay the lines of the grid end to end and you have one row of ``X``, with a
# :term:`feature` for each pixel.
#
# scikit-learn comes with a small set of digits, 8 pixels by 8, which is handy for quick
# trials. We shall use the larger set called MNIST, whose images are 28 by 28. It is
# already divided into a :term:`training set` and a :term:`test set`.
from sklearn.datasets import load_digits

import classify_edu as ce

small = load_digits()
X_train, y_train = ce.load_mnist(subset="train", return_X_y=True)
X_test, y_test = ce.load_mnist(subset="test", return_X_y=True)

print("Small digits:  ", small.data.shape)
print("MNIST training:", X_train.shape)
print("MNIST test:    ", X_test.shape)
print(f"Pixels run from {X_train.min():.0f} (paper) to {X_train.max():.0f} (ink).")

# %%
# Each of the 60,000 training images has 784 features. ``reshape`` folds such a row back
# into a square. Here is one test image, which will be our example throughout the
# lesson. We shall only show it to our models, and never choose anything by it.
import matplotlib.pyplot as plt

image = X_test[106]

fig, ax = plt.subplots(figsize=(4.2, 3.4), layout="constrained")
picture = ax.imshow(image.reshape(28, 28), cmap="gray_r")
ax.set(title=f"Label: {y_test[106]}", xlabel="Pixel column", ylabel="Pixel row")
fig.colorbar(picture, label="Ink")
# Figure: A handwritten 2, dark on white, on a grid of 28 by 28 pixels. The middle of
# the stroke is black and its edges are grey.
plt.show()

# %%
# One question at a time
# ----------------------
# The same images can pose several :doc:`kinds of task </ideas/tasks>`.
#
# .. list-table::
#    :header-rows: 1
#
#    * - Task
#      - Question
#      - Answer
#    * - :term:`Binary <binary classification>`
#      - Is it a 2?
#      - Yes or no
#    * - :term:`Multiclass <multiclass classification>`
#      - Which digit is it?
#      - One class out of ten
#    * - :term:`Multilabel <multilabel classification>`
#      - Is it odd? Is it above 7?
#      - A yes or no for each question
#    * - Multi-output
#      - Which digit is it, and who wrote it?
#      - One class for each question
#
# We begin with the first, because the measures for the others are built from it. Our
# detector is the ``SGDClassifier`` of
# :doc:`lesson 1 </course/1_perceptron/3_train_and_test>`, which visits the rows one at
# a time and nudges its weights as it goes. Its default loss, the hinge, makes it a
# linear :term:`support vector machine`. With ``max_iter=5`` and ``tol=None`` it makes
# exactly five passes over the rows. That is quick, and leaves plenty of mistakes to
# study.
from sklearn.linear_model import SGDClassifier

detector = SGDClassifier(max_iter=5, tol=None, random_state=42)

# %%
# The wrong way: learning from sorted rows
# ----------------------------------------
# Real files often arrive sorted: by date, by hospital or by class. To see what that
# does, we sort ours by label. ``np.argsort`` gives the row numbers in the order that
# would sort the labels, and ``kind="stable"`` keeps equal labels in their old order.
# Indexing both arrays with those row numbers keeps each image with its label.
import numpy as np

by_label = np.argsort(y_train, kind="stable")
X_train, y_train = X_train[by_label], y_train[by_label]
is_two = y_train == 2  # True or False for each image

print("First labels:", y_train[:10])
print("Last labels: ", y_train[-10:])
print("Number of 2s:", is_two.sum())

# %%
# ``SGDClassifier`` normally shuffles the rows before each pass. With ``shuffle=False``
# it takes them as they come, as it would have to if they were streaming in from a
# huge file. Guess how many of its own 5,958 training 2s it will then recognise.
in_order = SGDClassifier(max_iter=5, tol=None, shuffle=False, random_state=42)
in_order.fit(X_train, is_two)
found_sorted = in_order.predict(X_train[is_two]).sum()
print("2s recognised after sorted training:", found_sorted)

# %%
# Almost none. Each pass ends with all the digits from 3 to 9, tens of thousands of rows
# in which the answer is always no. Every nudge in that stretch pushes towards no, and
# nothing pushes back.
#
# Sorted rows also spoil :term:`cross-validation`, even for our ``detector``, which does
# shuffle as it learns. The shorthand ``cv=3`` cuts the rows into three stratified
# :term:`folds <fold>`, like those of
# :doc:`lesson 3 </course/3_neighbors/3_cross_validation>`, without shuffling them. Let
# us score those folds, and count the digits in each.
from sklearn.model_selection import StratifiedKFold, cross_val_score

sorted_accuracies = cross_val_score(detector, X_train, is_two, cv=3)
print("Accuracy on each fold:", sorted_accuracies.round(3))

folds = StratifiedKFold(n_splits=3)
held_out = [y_train[rows] for _, rows in folds.split(X_train, is_two)]
fold_counts = ce.class_counts(first=held_out[0], second=held_out[1], third=held_out[2])
print("\nImages of each digit in each fold:")
print(fold_counts)

# %%
# Stratifying did its job: every fold has a third of the 2s. But it knows only the
# labels that we gave it, "2" and "not 2". All the 0s and 1s fell into the first fold,
# so the model tested there had never seen either. Each fold sets a different exam, and
# the accuracies swing from 83% to 96%.
#
# The repair: shuffle first
# -------------------------
# A *permutation* is the row numbers in a random order. We draw one, and again apply the
# same order to the images and to the labels. (``RandomState`` is an older cousin of
# ``default_rng``. Python ignores the underscore in ``60_000``, which is there for your
# eyes.)
shuffle = np.random.RandomState(42).permutation(60_000)
X_train, y_train = X_train[shuffle], y_train[shuffle]
is_two = y_train == 2

print("First row numbers:", shuffle[:5])
print("First labels:     ", y_train[:10])
ce.plot_digits(X_train[:30], y_train[:30])
# Figure: Thirty handwritten digits in no particular order, each above its label. They
# vary in slant and in the thickness of the pen.
plt.show()

# %%
# Now give the model that takes rows as they come a second chance. Nothing has changed
# but their order.
in_order.fit(X_train, is_two)
found_shuffled = in_order.predict(X_train[is_two]).sum()
print("2s recognised after shuffled training:", found_shuffled)

# %%
# It recognises 87% of them. So shuffle rows that are independent of one another. Rows
# that form a sequence in time are another matter: there you should train on the past
# and test on the future.
#
# .. admonition:: Why this order, and this seed?
#
#    Sorting before a shuffle gains nothing. We keep both steps, and the seed 42, on
#    every page so that our numbers match those of
#    :doc:`our source </credits>`, the notebook on which this lesson is based. The next
#    page shows how much the model's seed matters.
#
# How good is the detector?
# -------------------------
# Fit it, and ask about our example. ``predict`` wants a table of rows, so the single
# image goes in a list.
detector.fit(X_train, is_two)
print("Is the example a 2?", detector.predict([image])[0])

# %%
# One right answer proves little, so we cross-validate again. Written out by hand, each
# round fits a ``clone``, an unfitted copy with the same settings, and scores it on the
# fold that it did not see. ``cross_val_score`` should agree.
from sklearn.base import clone

by_hand = []
for fit_rows, held_rows in folds.split(X_train, is_two):
    copy = clone(detector).fit(X_train[fit_rows], is_two[fit_rows])
    is_right = copy.predict(X_train[held_rows]) == is_two[held_rows]
    by_hand.append(is_right.mean())

accuracies = cross_val_score(detector, X_train, is_two, cv=3)
print("By hand:        ", np.round(by_hand, 5))
print("cross_val_score:", accuracies.round(5))

# %%
# The folds now tell much the same story, and their mean is 96.6%.
#
# What is that accuracy worth?
# ----------------------------
# Picture a rival that never looks at the pixels and always answers no. We can build it
# ourselves. A Python ``class`` bundles functions into a new kind of object, and
# ``self`` stands for that object. The two names in brackets tell scikit-learn that this
# one is a classifier. We need only supply ``fit``, which notes the classes and returns
# the model, and ``predict``. Guess its accuracy before you read on.
from sklearn.base import BaseEstimator, ClassifierMixin


class NeverTwo(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)  # The different labels
        return self

    def predict(self, X):
        return np.full(len(X), False)  # One False for each row


never_accuracies = cross_val_score(NeverTwo(), X_train, is_two, cv=3)
print(f"Share of 2s: {is_two.mean():.2%}")
print("Always no:  ", never_accuracies.round(4))

# %%
# It is right 90% of the time and has not found a single 2. Only about one image in ten
# is a 2, and under such :term:`class imbalance` the common class decides most of the
# accuracy. Our detector beats this :term:`baseline`, but by far less than its accuracy
# first suggested.
#
# In everyday work, the ``DummyClassifier`` of lesson 1 gives this baseline ready-made.
# Why were the three accuracies above identical? Because stratified folds hold equal
# numbers of 2s. Plain folds do not, so on those the baseline wobbles a little.
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import KFold

dummy = DummyClassifier(strategy="most_frequent")
plain_accuracies = cross_val_score(dummy, X_train, is_two, cv=KFold(n_splits=3))
print("Always no, plain folds:", plain_accuracies.round(4))

# %%
# Practice
# --------
# .. quiz::
#    :misconception: Stratified folds are representative in every way, so sorted rows
#       need no shuffling.
#
#    A file of patients is sorted by age. You cross-validate with folds that are
#    stratified on "ill or well", and not shuffled. What will the folds look like?
#
#    - [ ] Alike in the share of ill patients, and alike in age.
#
#      Stratifying sees only the labels. It has no idea that the rows have ages.
#
#    - [x] Alike in the share of ill patients, but unlike in age.
#
#      Each class is dealt out in file order, so the first fold gets the youngest of the
#      ill and the youngest of the well. Our first fold got all the 0s in the same way.
#
#    - [ ] Unlike in the share of ill patients, and unlike in age.
#
#      Plain folds might be. Stratifying does keep the share of each class, whatever the
#      order of the rows.
#
# .. quiz::
#    :misconception: Accuracies on tasks with different class shares can be compared
#       directly.
#
#    A fraud detector has an accuracy of 98% on payments of which 1% are frauds. A spam
#    filter has an accuracy of 85% on mail of which half is spam. Which of them makes
#    fewer mistakes than always answering no?
#
#    - [ ] Only the fraud detector, which has the higher accuracy.
#
#      The two tasks have different baselines, so their accuracies cannot be compared.
#
#    - [ ] Both, since each is right far more often than not.
#
#      One half is the baseline only when the two classes are equally common.
#
#    - [x] Only the spam filter, although its accuracy is the lower.
#
#      Always answering no is right on half of the mail, but on 99% of the payments. The
#      fraud detector may still be useful, but accuracy cannot show it.
#
# .. exercise:: metrics.errors_removed
#    :title: How much of the way to perfect?
#    :level: warm-up
#
#    When the baseline is high, it is more telling to count mistakes. Write
#    ``errors_removed(accuracy, baseline)``. It takes two accuracies between 0 and 1,
#    and returns how many fewer mistakes the model makes, as a share of the baseline's
#    mistakes. A model that only equals the baseline should get 0, and a perfect one 1.
#    A model that does worse than the baseline should get a negative number.


def errors_removed(accuracy, baseline):
    """Return the share by which a model cuts the baseline's mistakes."""
    errors_before = 1 - baseline
    errors_after = 1 - accuracy
    return (errors_before - errors_after) / errors_before


removed = errors_removed(accuracies.mean(), never_accuracies.mean())
print(f"Our detector cuts the mistakes by {removed:.0%}.")
print(ce.check("metrics.errors_removed", errors_removed))

# %%
# .. discussion::
#
#    The detector makes 66% fewer mistakes than always answering no. That is real
#    progress, with a long way still to go.
#
# .. exercise:: metrics.unseen_classes
#    :title: Audit a fold
#    :level: core
#
#    Write ``unseen_classes(labels, fit_rows, held_rows)``. All three are NumPy arrays:
#    the label of every row, the row numbers that a model is fitted to, and the row
#    numbers that it is scored on. (A row may be in neither part.) Return a list of the
#    labels that the model is scored on without ever having seen them. ``np.unique``
#    lists the different values in an array, and ``value not in array`` tests for one
#    that is absent.


def unseen_classes(labels, fit_rows, held_rows):
    """List the labels that occur in the held-out rows but not in the fitted rows."""
    seen = labels[fit_rows]
    return [label for label in np.unique(labels[held_rows]) if label not in seen]


sorted_labels = np.sort(y_train)
for fit_part, held_part in folds.split(sorted_labels, sorted_labels == 2):
    print("Never seen:", *unseen_classes(sorted_labels, fit_part, held_part))
print(ce.check("metrics.unseen_classes", unseen_classes))

# %%
# .. discussion::
#
#    On the sorted rows, every fold tests its model on digits that it never met. The
#    same audit works on any column that the folds were not stratified on, such as the
#    hospital or the year.
#
# What to remember
# ----------------
# - To a classifier, an image is a row with one feature for each pixel.
# - Sorted rows mislead a model that learns row by row, and make folds unlike each
#   other. Shuffle the features and the labels with one permutation.
# - When a class is rare, a model can be very accurate and never find it.
#
# We need measures that notice the misses. They come
# :doc:`next </course/5_metrics/2_precision_and_recall>`.

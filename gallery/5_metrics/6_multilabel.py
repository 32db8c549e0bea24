"""
Several labels at once
======================

A photograph can show a dog *and* a beach, and a news story can be about both sport and
money. How do you fit and score a model that answers several questions about each
sample? By the end of this page you can build such labels, measure each question
separately, and combine the results.
"""

# %%
# Labels as a table
# -----------------
# In :term:`multiclass classification` the classes compete, and exactly one wins. In
# :term:`multilabel classification` each label is its own yes/no question, and any
# number of the answers may be yes. So ``y`` becomes a table, with a row for each sample
# and a column for each question.
#
# Ask three questions about a digit: is it below 4, is it odd, and is it above 7? Work
# out the rows for 5, 4 and 3 before you look. ``% 2`` gives the remainder after
# dividing by two.
import numpy as np
import pandas as pd

some = np.array([5, 4, 3])
questions = {"below 4": some < 4, "odd": some % 2 == 1, "above 7": some > 7}
examples = pd.DataFrame(questions, index=some).astype(int)
print(examples)

# %%
# The 5 has one label, the 4 has none and the 3 has two. If a column could hold more
# than two classes, the task would be called *multi-output*.
#
# We shall ask "is it odd?" and "is it above 7?" about the MNIST images. They are
# made-up questions, but they have the merit that you can check any answer by eye. To
# match :doc:`our source </credits>`, this page takes the third shuffle that the seed
# gives.
#
# .. admonition:: This page is slow
#
#    With all 60,000 images, the cross-validation below takes one to two minutes on one
#    processor core. Set ``N_IMAGES`` to ``10_000`` and it takes a few seconds. The
#    scores will then be a little lower than those in the text.
import classify_edu as ce

# sphinx_gallery_thumbnail_number = 2
N_IMAGES = 60_000

X_train, y_train = ce.load_mnist(subset="train", return_X_y=True)
random = np.random.RandomState(42)
shuffles = [random.permutation(60_000) for _ in range(3)]
order = np.argsort(y_train, kind="stable")[shuffles[2]][:N_IMAGES]
X_train, y_train = X_train[order], y_train[order]

names = ["odd", "above 7"]
labels = np.column_stack([y_train % 2 == 1, y_train > 7])  # Side by side
print("Shape of the labels:", labels.shape)
for name, share in zip(names, labels.mean(axis=0), strict=True):
    print(f"Share that are {name}: {share:.1%}")

# %%
# About half of the digits are odd, and about a fifth are above 7.
#
# One search, two votes
# ---------------------
# The :term:`nearest neighbours` method of
# :doc:`lesson 3 </course/3_neighbors/2_neighbour_vote>` takes such a table as it is. It
# finds the five training images that are closest to a new one, and holds a separate
# vote among them for each column. Trees and forests accept a table of labels too. For a
# model that does not, such as ``SGDClassifier``, scikit-learn's
# ``MultiOutputClassifier`` fits one copy to each column.
#
# All the pixels are on the same scale, so we do not standardise them. Let us fit the
# model and ask about one of the training images.
from sklearn.neighbors import KNeighborsClassifier

knn = KNeighborsClassifier(n_neighbors=5).fit(X_train, labels)
answer = knn.predict([X_train[12]])[0]
print(f"Row 12 is a {y_train[12]}.")
for name, truth, guess in zip(names, labels[12], answer, strict=True):
    print(f"Is it {name}? Truth {truth}, prediction {guess}")

# %%
# A 9 is both odd and above 7, so both answers are right. Is that good evidence? Look at
# who voted.
import matplotlib.pyplot as plt

distances, voters = knn.kneighbors([X_train[12]])
print("Rows:     ", voters[0])
print("Distances:", distances[0].round().astype(int))

ce.plot_digits(X_train[voters[0]], [f"row {row}" for row in voters[0]])
# Figure: The five nearest training images to row 12, all of them 9s. The first is row
# 12 itself.
plt.show()

# %%
# The nearest neighbour, at a distance of zero, is the image itself. It voted on its own
# case with the right answers in hand. So this shows that the code runs, and no more.
#
# A fair score for each label
# ---------------------------
# For evidence we turn again to
# :term:`out-of-fold predictions <out-of-fold prediction>`. scikit-learn does not
# stratify a table of labels, so ``cv=3`` gives plain folds here, and it matters that
# our rows are shuffled.
#
# This is the slow cell. Fitting costs next to nothing, but each of the 60,000 images
# must be compared with the 40,000 in the other folds. While you wait, guess which
# question will get the lower :term:`F1 score`.
from sklearn.metrics import f1_score, multilabel_confusion_matrix
from sklearn.model_selection import cross_val_predict

predicted = cross_val_predict(knn, X_train, labels, cv=3)

matrices = multilabel_confusion_matrix(labels, predicted)
each_f1 = f1_score(labels, predicted, average=None)  # None: do not average
for name, matrix, f1 in zip(names, matrices, each_f1, strict=True):
    print(f"{name:8} F1 {f1:.4f}  matrix {matrix.tolist()}")

# %%
# Each column is a binary task, with a :term:`confusion matrix` of its own. "Odd" has an
# F1 of 0.98 and "above 7" has 0.96. Neighbours do well here in spite of the
# :term:`curse of dimensionality`, because the 784 pixels are far from independent: ink
# at one pixel usually means ink at the next.
#
# One number for all the labels
# -----------------------------
# The averages of :doc:`the previous page </course/5_metrics/5_ten_classes>` work on
# labels as they did on classes. The :term:`macro average` is the plain mean of the two
# scores. The weighted average counts each label by its :term:`support`, the number of
# images for which it is true. Which will be higher?
macro_f1 = f1_score(labels, predicted, average="macro")
weighted_f1 = f1_score(labels, predicted, average="weighted")
print(f"Macro F1:    {macro_f1:.4f}")
print(f"Weighted F1: {weighted_f1:.4f}")

# %%
# The macro F1 is 0.971. The weighted one, 0.976, is higher because the commoner label
# also has the better score. With dozens of labels, most of them rare, a weighted
# average can hide complete failure on many of them.
#
# Accuracy needs care too. Given a table of labels, ``accuracy_score`` counts a row as
# right only if *all* its answers are right.
from sklearn.metrics import accuracy_score

is_right = predicted == labels
each_accuracy = is_right.mean(axis=0)
row_accuracy = accuracy_score(labels, predicted)
for name, accuracy in zip(names, each_accuracy, strict=True):
    print(f"Right about {name + ':':8} {accuracy:.4f}")
print(f"Right about both:    {row_accuracy:.4f}")

# %%
# Getting both right is harder than getting one right, and the gap tends to widen as
# labels are added. Notice too that "above 7" has the higher accuracy, although it had
# the lower F1. It is the rarer label, so once again easy negatives prop its accuracy
# up.
#
# Here are some of the images with at least one wrong answer. Each caption gives the
# true digit and the question that the model got wrong.
wrong_rows = np.flatnonzero(~is_right.all(axis=1))[:15]
captions = []
for row in wrong_rows:
    odd_ok, above_ok = is_right[row]
    if odd_ok:
        captions.append(f"{y_train[row]}: >7 wrong")
    elif above_ok:
        captions.append(f"{y_train[row]}: odd wrong")
    else:
        captions.append(f"{y_train[row]}: both wrong")

ce.plot_digits(X_train[wrong_rows], captions, n_cols=5)
# Figure: Fifteen digits with a wrong answer, each captioned with the question that
# failed. For some it is one question, and for others it is both.
plt.show()

# %%
# The model never names a digit, but you can often guess what it saw. A 4 that looks
# like a 9 fails both questions, while a 7 that looks like a 9 is still rightly called
# odd.
#
# Which answer is the yes?
# ------------------------
# Suppose that we had asked "is it even?" in place of "is it odd?". Five voters cannot
# tie, so every prediction in that column would simply be reversed, and the model would
# be wrong on exactly the same images. Would its F1 be the same?
even_f1 = f1_score(~labels[:, 0], ~predicted[:, 0])
print(f"F1 for odd:  {each_f1[0]:.4f}")
print(f"F1 for even: {even_f1:.4f}")
print(f"Macro F1 for even and above 7: {(even_f1 + each_f1[1]) / 2:.4f}")

# %%
# Not quite. F1 ignores the true negatives, so it depends on which answer you call
# positive. The change is tiny here, as odd and even digits are about equally common.
# For a rare label it can be enormous, so word each question so that yes is the thing
# that you want to find.
#
# Practice
# --------
# .. quiz::
#    :misconception: Any task with more than two possible labels is multilabel.
#
#    Which of these is a multilabel task?
#
#    - [ ] Naming the one bird in a photograph, out of hundreds of species.
#
#      However many species there are, exactly one is right. That is multiclass.
#
#    - [x] Noting whether a song has drums, and whether it has a piano.
#
#      A song can have either, both or neither. Two such questions are enough.
#
#    - [ ] Grading a fruit as unripe, ripe or rotten from ten measurements.
#
#      The grades exclude each other, so it is multiclass. The number of features has
#      nothing to do with it.
#
# .. quiz::
#    :misconception: A model that is accurate on each label is as accurate on whole
#       rows.
#
#    A model answers ten questions about each photograph, and is right on 95% of the
#    photographs for each question. What will ``accuracy_score`` report?
#
#    - [ ] Exactly 95%, the mean of the ten accuracies.
#
#      That is the share of single answers that are right. ``accuracy_score`` wants the
#      whole row to be right.
#
#    - [ ] More than 95%, because the errors tend to cancel out.
#
#      Errors cannot cancel. One wrong answer spoils its row.
#
#    - [x] Anything from 50% to 95%.
#
#      It is 95% if the errors all fall on the same photographs, and 50% if no two do.
#
# What to remember
# ----------------
# - Multilabel targets are a table of yes/no columns, and each column is a binary task.
# - Look at each label's score before you average, and say which average you used.
# - A prediction for a training row is no test, least of all for nearest neighbours.
#
# That completes the lessons. You can now fit a classifier, choose it fairly and say
# exactly how it fails. To test your eye, try the gallery of
# :doc:`common mistakes </course/mistakes/index>`. Then put it all to work on
# :doc:`data of your own </course/project/your_own_data>`.

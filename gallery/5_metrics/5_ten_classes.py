"""
All ten digits
==============

A postcode reader has to name every digit, and not just spot the 2s. Which digits will
it mix up, and why? By the end of this page you can build a ten-class model out of
binary ones, average precision and recall over its classes, and follow its commonest
mistakes back to the images.
"""

# %%
# Many classes from two
# ---------------------
# Some models handle :term:`multiclass classification` by nature. Nearest neighbours can
# vote among any number of classes, and a leaf of a tree or a forest can hold any mix.
# ``LogisticRegression`` has a form that fits all the classes together, and so does
# naive Bayes, a method outside this course that has versions for categories and for
# continuous measurements.
#
# Our detector has one score and one threshold, so it can only tell two classes apart.
# There are two ways to make a team of such models cover :math:`n` classes.
#
# - :term:`One-versus-rest <one-versus-rest>` fits :math:`n` detectors: "0 or not?",
#   "1 or not?" and so on. The class with the highest score wins. You met this with the
#   :doc:`three species of iris </course/1_perceptron/4_three_species>`.
# - :term:`One-versus-one <one-versus-one>` fits a model to every pair of classes, and
#   the class that wins the most duels is the answer. That takes :math:`n(n - 1)/2`
#   models, or 45 for the digits. But each sees only the rows of its own two classes,
#   which suits methods that slow down sharply as rows are added.
#
# scikit-learn builds the team for you: ``SGDClassifier`` uses one-versus-rest, and
# ``SVC`` uses one-versus-one. So to turn our detector into a *reader* of all ten
# digits, we change only the labels. To match :doc:`our source </credits>`, this page
# takes the second shuffle that the seed gives.
import numpy as np
from sklearn.linear_model import SGDClassifier

import classify_edu as ce

# sphinx_gallery_thumbnail_number = 2
X_train, y_train = ce.load_mnist(subset="train", return_X_y=True)
X_test, y_test = ce.load_mnist(subset="test", return_X_y=True)
random = np.random.RandomState(42)
shuffles = [random.permutation(60_000) for _ in range(2)]
order = np.argsort(y_train, kind="stable")[shuffles[1]]
X_train, y_train = X_train[order], y_train[order]

reader = SGDClassifier(max_iter=5, tol=None, random_state=42)
reader.fit(X_train, y_train)
print("Shape of the weights:", reader.coef_.shape)

# %%
# There are ten rows of weights, one for each detector, and so ten scores for each
# image. Here they are for our example, the 2 from
# :doc:`the first page </course/5_metrics/1_digits>`. ``argmax`` gives the position of
# the largest, and ``classes_`` turns a position into a label.
example_scores = reader.decision_function([X_test[106]])[0]
for digit, score in zip(reader.classes_, example_scores, strict=True):
    print(f"Score for {digit}: {score:9,.0f}")
print("Highest score:", reader.classes_[example_scores.argmax()])
print("predict says: ", reader.predict([X_test[106]])[0])

# %%
# A bigger confusion matrix
# -------------------------
# As before, we study :term:`out-of-fold predictions <out-of-fold prediction>`. Three
# folds of ten detectors make thirty fits, so this cell takes several seconds. The
# classes are about equally common, so accuracy is a fair summary this time.
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_predict

predicted = cross_val_predict(reader, X_train, y_train, cv=3)
matrix = confusion_matrix(y_train, predicted)
accuracy = (predicted == y_train).mean()
baseline = np.bincount(y_train).max() / len(y_train)  # bincount counts each digit

print(matrix)
print(f"Accuracy {accuracy:.4f}; always the commonest digit {baseline:.4f}")

# %%
# The reader gets 85% right, where the :term:`baseline` gets 11%. A hundred numbers are
# hard to take in, so let us draw them.
import matplotlib.pyplot as plt
from sklearn.metrics import ConfusionMatrixDisplay

fig, ax = plt.subplots(figsize=(5.4, 4.4), layout="constrained")
ConfusionMatrixDisplay(matrix).plot(ax=ax, cmap="Greys", include_values=False)
ax.set(title="Number of images", xlabel="Predicted digit", ylabel="True digit")
# Figure: A ten by ten grid with a dark diagonal and almost nothing else. The diagonal
# is palest at the digit 5.
plt.show()

# %%
# The right answers on the diagonal drown out everything else. And is the cell for 5
# paler because 5s are hard, or because there are fewer of them? Two changes make a
# better picture. Divide each row by its total, with ``normalize="true"``, so that each
# cell is a share of its true digit. Then set the diagonal to zero, to leave only the
# mistakes. Guess which pair of digits will stand out.
error_shares = confusion_matrix(y_train, predicted, normalize="true")
np.fill_diagonal(error_shares, 0)

fig, ax = plt.subplots(figsize=(6, 4.9), layout="constrained")
ConfusionMatrixDisplay(100 * error_shares).plot(ax=ax, cmap="Reds", values_format=".0f")
ax.set(title="Mistakes (% of each row)", xlabel="Predicted digit", ylabel="True digit")
# Figure: With the diagonal removed, two cells stand out: true 7 predicted as 9, and
# true 5 predicted as 3. Their mirror images across the diagonal are nearly white.
plt.show()

# %%
# Read along a row to see what becomes of a digit, and down a column to see what gets
# mistaken for it. :func:`~classify_edu.top_confusions` lists the largest counts.
worst = ce.top_confusions(y_train, predicted)
print(worst.round(3).to_string(index=False))

# %%
# The model reads 17% of the 7s as 9s, and 15% of the 5s as 3s. Mistakes need not run
# both ways: it reads a 5 as a 3 about 790 times, but a 3 as a 5 only about 50 times.
#
# Look at the images
# ------------------
# Numbers say where a model fails, and the images may say why.
# :func:`~classify_edu.plot_confused_digits` opens up the four cells of the matrix where
# 3s and 5s meet.
ce.plot_confused_digits(X_train, y_train, predicted, classes=(3, 5))
# Figure: Four blocks of 25 digits: true 3s above and true 5s below, read as 3 on the
# left and as 5 on the right. Most of the digits in the two blocks of mistakes are easy
# for a person to read.
plt.show()

# %%
# A few of the mistakes are scrawls, but you would get most of them right. The model
# does not see strokes or loops. Each detector has one weight for each pixel, and just
# adds up the weighted ink. The average 3 and the average 5 show why that is fragile.
average_images = [X_train[y_train == digit].mean(axis=0) for digit in (3, 5)]
ce.plot_digits(average_images, ["average 3", "average 5"])
# Figure: A blurred 3 beside a blurred 5. Both have a bar at the top, a bar in the
# middle and a bowl below. They differ in the side on which the two bars are joined.
plt.show()

# %%
# They share most of their ink. The main difference is the short stroke that joins the
# top to the middle: on the right in a 3, and on the left in a 5. Shift or tilt a digit
# a little, and that stroke lands on the wrong pixels. This suggests what to try next:
# straighten the images, or use a model such as a forest, in which the meaning of one
# pixel can depend on the others.
#
# Precision and recall for ten classes
# ------------------------------------
# Let each digit in turn be the :term:`positive class`, with the other nine as the
# negatives. Its :term:`recall` is its diagonal cell divided by the total of its row,
# and its :term:`precision` is the same cell divided by the total of its column.
# ``classification_report`` prints them all. A class's :term:`support` is the number of
# images that truly belong to it.
from sklearn.metrics import classification_report

print(classification_report(y_train, predicted, digits=3))

# %%
# This explains the pale cell on the diagonal. The 5s are fewer, but they are also hard:
# their recall of 0.65 is the lowest. Yet their precision is high, because the reader
# seldom says "5" unless it is one. The 9s are the opposite. The reader says "9" too
# readily, so they have a good recall and the lowest precision.
#
# To get one number from ten, tell a function such as ``f1_score`` how to ``average``.
#
# .. list-table::
#    :header-rows: 1
#
#    * - ``average=``
#      - What it does
#      - What counts equally
#    * - ``"macro"``
#      - Takes the plain mean of the classes' values
#      - Every class, however rare
#    * - ``"weighted"``
#      - Weights each class's value by its support
#      - Every image, by its true class
#    * - ``"micro"``
#      - Adds up TP, FP and FN over the classes, and divides once
#      - Every prediction
from sklearn.metrics import f1_score

f1 = {}
for average in ["macro", "weighted", "micro"]:
    f1[average] = f1_score(y_train, predicted, average=average)
    print(f"{average:8} F1 {f1[average]:.4f}")

# %%
# Here the three nearly agree, because the classes are of much the same size. With a
# rare class they can be far apart, and the :term:`macro average` is the one that
# notices when the rare class does badly. With one class for each image, the
# :term:`micro average` is just the accuracy again, since each wrong answer is one false
# positive and one false negative.
#
# The test
# --------
# Finally we score the reader that was fitted to all the training rows. Will it make the
# same mistakes as its three copies did?
test_predicted = reader.predict(X_test)
test_accuracy = (test_predicted == y_test).mean()
test_worst = ce.top_confusions(y_test, test_predicted)
print(f"Test accuracy: {test_accuracy:.4f}")
print(test_worst.round(3).to_string(index=False))

# %%
# It gets 88% right, and its list is a different one. The 8s are now the main trouble,
# and it reads 9s as 7s where its copies read 7s as 9s. After only five passes, which
# digit of a similar pair gets the benefit of the doubt is largely luck. Before you
# build a story on one confusion matrix, check that it survives another fit.
#
# Practice
# --------
# .. quiz::
#    :misconception: One-versus-rest needs exactly one of its detectors to say yes.
#
#    For one image, all ten detectors of a one-versus-rest model give negative scores.
#    What does ``predict`` return?
#
#    - [ ] No digit, because every detector has said no.
#
#      ``predict`` always names a class. If you want "not sure" as an answer, you must
#      look at the scores and set that rule yourself.
#
#    - [x] The digit whose score is closest to zero.
#
#      That is the highest score. The detectors are compared with each other, and not
#      with a threshold.
#
#    - [ ] The digit whose score is furthest from zero.
#
#      That detector is the surest that the image is *not* its digit.
#
#    - [ ] The digit that is commonest in the training rows.
#
#      There is no such fallback. The scores still decide.
#
# .. quiz::
#    :misconception: The weighted average corrects for class imbalance.
#
#    A model sorts scans into one common illness and four rare ones. It always answers
#    with the common one. Which average of recall shows the failure most plainly?
#
#    - [x] Macro, which takes no notice of how large each class is.
#
#      Four of the five recalls are 0, so the macro average is 0.2, however rare those
#      illnesses are.
#
#    - [ ] Weighted, which takes the imbalance into account.
#
#      It does so by giving *more* weight to the common class, so the failures all but
#      vanish.
#
#    - [ ] Micro, which counts every single mistake.
#
#      It does, but few scans have a rare illness. It equals the accuracy, which is
#      high.
#
# .. exercise:: metrics.averages
#    :title: Two averages that disagree
#    :level: core
#
#    A model sorts parcels into three classes: ordinary, fragile and dangerous. Its
#    confusion matrix, with the truth in the rows, is
#    ``[[150, 6, 4], [12, 16, 2], [6, 2, 2]]``. Find the **precision** of each class,
#    and from those work out ``macro_precision`` and ``weighted_precision``. For an
#    array, ``np.diag`` gives the diagonal, ``.sum(axis=0)`` the totals of the columns
#    and ``.sum(axis=1)`` the totals of the rows.
parcels = np.array([[150, 6, 4], [12, 16, 2], [6, 2, 2]])
precisions = np.diag(parcels) / parcels.sum(axis=0)
support = parcels.sum(axis=1)

macro_precision = precisions.mean()
weighted_precision = (precisions * support).sum() / support.sum()

print("Each class:", precisions.round(3))
print(f"Macro {macro_precision:.3f}, weighted {weighted_precision:.3f}")
print(ce.check("metrics.averages", (macro_precision, weighted_precision)))

# %%
# .. discussion::
#
#    The weighted average, 0.83, mostly describes the ordinary parcels. The macro
#    average, 0.60, shows that something is wrong. Only the separate values show what:
#    three in four of the parcels flagged as dangerous are not.
#
# .. exercise:: metrics.eight_detector
#    :title: Build a detector to order
#    :level: project
#
#    A client wants a detector of 8s for scikit-learn's small digits. It must find at
#    least 95% of them, with the best precision that you can get.
#
#    1. Load the data with ``load_digits`` from ``sklearn.datasets``. Divide the
#       pixels by 16, their largest value, and make the labels ``True`` for an 8. Split
#       with ``test_size=0.3`` and ``random_state=0``, stratified on those labels.
#    2. There are two candidates, ``SVC(kernel="linear")`` and ``SVC(kernel="rbf")``.
#       Get out-of-fold scores for each on the training part, with ``cv=5``, and keep
#       the one with the higher average precision.
#    3. Choose ``eight_threshold`` to meet the client's aim. Leave no safety margin this
#       time.
#    4. Fit the winner to the whole training part. Report ``eight_precision`` and
#       ``eight_recall`` on the test part, at your threshold.
#
#    :doc:`The page on thresholds </course/5_metrics/3_thresholds>` has the tools, and
#    ``SVC`` comes from ``sklearn.svm``.
from sklearn.datasets import load_digits
from sklearn.metrics import average_precision_score, precision_score, recall_score
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC

pixels, digits = load_digits(return_X_y=True)
pixels_train, pixels_test, eight_train, eight_test = train_test_split(
    pixels / 16, digits == 8, test_size=0.3, stratify=digits == 8, random_state=0
)

fold_scores, quality = {}, {}
for kernel in ["linear", "rbf"]:
    fold_scores[kernel] = ce.out_of_fold_scores(
        SVC(kernel=kernel), pixels_train, eight_train, pos_label=True, cv=5
    )
    quality[kernel] = average_precision_score(eight_train, fold_scores[kernel])
    print(f"{kernel:6} average precision {quality[kernel]:.3f}")
best_kernel = max(quality, key=quality.get)

table = ce.threshold_table(eight_train, fold_scores[best_kernel], pos_label=True)
eight_threshold = ce.pick_threshold(table, min_recall=0.95)["threshold"]

winner = SVC(kernel=best_kernel).fit(pixels_train, eight_train)
flags = winner.decision_function(pixels_test) >= eight_threshold
eight_precision = precision_score(eight_test, flags)
eight_recall = recall_score(eight_test, flags)

print(f"Threshold {eight_threshold:.3f}; {eight_test.sum()} test images are 8s")
print(f"Test precision {eight_precision:.3f}, recall {eight_recall:.3f}")
print(
    ce.check("metrics.eight_detector", (eight_threshold, eight_precision, eight_recall))
)

# %%
# .. discussion::
#
#    The RBF kernel ranks the images better. Its threshold has to be below zero, and on
#    the test part it finds 96% of the 8s with a precision of 86%. But there are only 52
#    test 8s, so each one is worth about two points of recall. An honest report says
#    that the aim seems to be met, and that a larger test is needed to be sure.
#
# What to remember
# ----------------
# - Binary models cover many classes as a team: one for each class, or one for each
#   pair.
# - To see the mistakes, divide each row of the matrix by its total and blank the
#   diagonal. Then look at the images.
# - Every class has its own precision and recall. Say which average you report.
#
# Each image has had one right answer so far. On
# :doc:`the final page </course/5_metrics/6_multilabel>` it has several.

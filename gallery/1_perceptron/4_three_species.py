"""
Three species, and which get mixed up
=====================================

So far we have left out virginica, the species that crowds up against versicolor. What
happens when we let it in?

The classifier will start to make mistakes, which gives us something to study. You will
learn to see *which* classes it confuses, to tell a good model from a lucky one, and to
make it far more reliable with one extra step.
"""

# %%
# More than two classes
# ---------------------
# We now take all 150 flowers and all four :term:`features <feature>`.
from sklearn.datasets import load_iris
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import train_test_split

import classify_edu as ce

iris = load_iris()
X = iris.data
y = iris.target
print(iris.target_names)
print(ce.class_counts(flowers=y))

# %%
# More features are no trouble: the :term:`score` just gets a :term:`weight` for each.
# But its sign can only choose between two answers. So ``SGDClassifier`` fits three
# scores: setosa against the rest, versicolor against the rest, and virginica against
# the rest. It answers with the species whose score is highest. All this happens inside
# ``fit`` and ``predict``, so you already know enough to try it.
#
# .. exercise:: perceptron.three_species
#    :title: The whole routine
#    :level: core
#
#    Do this before you read on. Make a stratified split of ``X`` and ``y`` with 30% for
#    testing and ``random_state=1``. Fit an ``SGDClassifier`` with the perceptron loss,
#    ``alpha=0.01`` and ``random_state=169``. Set ``train_accuracy`` and
#    ``test_accuracy``. How do they compare with the full marks for two species?
X_fit, X_exam, y_fit, y_exam = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=1
)
first_try = SGDClassifier(loss="perceptron", alpha=0.01, random_state=169)
first_try.fit(X_fit, y_fit)

train_accuracy = first_try.score(X_fit, y_fit)
test_accuracy = first_try.score(X_exam, y_exam)
print("training:", round(train_accuracy, 4), " test:", round(test_accuracy, 4))
print(ce.check("perceptron.three_species", (train_accuracy, test_accuracy)))

# %%
# .. discussion::
#
#    About 91% and 96%: good, but no longer perfect. No straight boundary separates
#    versicolor from the rest, or virginica from the rest. The test accuracy is the
#    higher of the two, which can easily happen by chance with only 45 test flowers.
#
# The same recipe, another seed
# -----------------------------
# Why 169? We picked that :term:`seed` on purpose, because it matches the result that
# :doc:`this lesson's source </credits>` describes. Let us see what our usual seed, 0,
# gives. :func:`~classify_edu.stratified_split` is a shorter way to write the same
# split: it always stratifies, and hides 30% unless told otherwise.
X_train, X_test, y_train, y_test = ce.stratified_split(X, y, random_state=1)

model = SGDClassifier(loss="perceptron", alpha=0.01, random_state=0)
model.fit(X_train, y_train)
print("training accuracy:", round(model.score(X_train, y_train), 4))
print("test accuracy:    ", round(model.score(X_test, y_test), 4))

# %%
# The test :term:`accuracy` is only 76%. That beats the :term:`baseline` of one in
# three, but about a quarter of the answers are wrong. Which ones? Think back to the
# picture of the petals, and guess which species get mixed up.
#
# The confusion matrix
# --------------------
# A :term:`confusion matrix` sorts the answers into a grid. There is a **row for each
# true class** and a **column for each predicted class**, in the order of the labels.
# Each cell counts the flowers with that pairing. Give the function the true labels
# first.
from sklearn.metrics import confusion_matrix

predictions = model.predict(X_test)
matrix = confusion_matrix(y_test, predictions)
print(matrix)

# %%
# It is easier to read with names on it.
import matplotlib.pyplot as plt
from sklearn.metrics import ConfusionMatrixDisplay

fig, ax = plt.subplots(figsize=(5, 4), layout="constrained")
picture = ConfusionMatrixDisplay(matrix, display_labels=iris.target_names)
picture.plot(ax=ax, cmap="Greys", colorbar=False)
# Figure: A grid of true against predicted species. All 15 versicolor are right, but 3
# setosa and 8 virginica are also in the versicolor column.
plt.show()

# %%
# Read it one row at a time. The bottom row holds the 15 flowers that really are
# virginica: 8 were called versicolor, and only 7 were recognised. The diagonal, from
# top left to bottom right, holds the right answers. Everything off it is a mistake.
#
# Mistakes have a direction. Virginica is often called versicolor, yet no versicolor is
# called virginica. This model is simply too fond of answering "versicolor", which the
# accuracy alone could never have told you.
#
# .. quiz::
#    :misconception: A confusion matrix reads the same along its rows and down its
#       columns.
#
#    With cat as label 0 and dog as label 1, ``confusion_matrix`` gives
#    ``[[40, 10], [2, 48]]``. What does the 10 count?
#
#    - [ ] Dogs that were called cats.
#
#      Real dogs are in the second row. There were 2 such mistakes.
#
#    - [ ] All the animals that were called dogs.
#
#      That is the whole second column, which includes the real dogs.
#
#    - [x] Cats that were called dogs.
#
#      It is in the row of the true cats, and in the column of the answer "dog".
#
# Here is the matrix for seed 169, on the same flowers.
picked = SGDClassifier(loss="perceptron", alpha=0.01, random_state=169)
picked.fit(X_train, y_train)
picked_matrix = confusion_matrix(y_test, picked.predict(X_test))

fig, ax = plt.subplots(figsize=(5, 4), layout="constrained")
picture = ConfusionMatrixDisplay(picked_matrix, display_labels=iris.target_names)
picture.plot(ax=ax, cmap="Greys", colorbar=False)
print(picked_matrix)
# Figure: With the other seed nearly everything is on the diagonal. The only mistakes
# are 2 versicolor flowers that were called setosa.
plt.show()

# %%
# A different story! Now virginica is perfect, and two versicolor are taken for setosa.
# It would be tempting to explain either matrix with botany, but all that changed was
# the order in which the model visited the rows.
#
# How much is luck?
# -----------------
# When no line is right about everything, the weights keep being knocked about, and the
# result depends on where they happen to be when training stops. Let us try 200 seeds.
# The *median* is the middle result: half are at or below it.
import numpy as np

raw_accuracies = []
for seed in range(200):
    trial = SGDClassifier(loss="perceptron", alpha=0.01, random_state=seed)
    trial.fit(X_train, y_train)
    raw_accuracies.append(trial.score(X_test, y_test))

print("lowest: ", round(min(raw_accuracies), 4))
print("median: ", round(np.median(raw_accuracies), 4))
print("highest:", round(max(raw_accuracies), 4))

# %%
# The same recipe gives anything from below 50% to full marks. Do not respond by keeping
# the best seed. A model that was *chosen* for its test result has in effect seen the
# exam, so that result flatters it. We look at the spread only to learn how far one run
# can be trusted. :doc:`A later lesson </course/3_neighbors/3_cross_validation>` shows
# how to choose fairly.
#
# .. quiz::
#    :misconception: The best result over many seeds is a fair measure of a model.
#
#    A friend tries 50 seeds and gets test accuracies from 70% to 100%. What should her
#    report say?
#
#    - [ ] 100%, since that model really did get every test row right.
#
#      It won a contest on those very rows, partly by luck. It is likely to do worse on
#      new ones.
#
#    - [x] The typical accuracy and the range.
#
#      That tells a reader what to expect from the method, and how much it varies.
#
#    - [ ] 100%, as long as she gives the seed so that others can repeat it.
#
#      Others would repeat the same luck. A repeatable result can still mislead.
#
# Put the features on one scale
# -----------------------------
# We can make the learning steadier. Remember that an update adds a whole flower to the
# weights. All our measurements are positive and some are large, so each update shoves
# every flower's score a long way in the same direction.
#
# :term:`Standardising <standardisation>` fixes that. From each feature, subtract its
# mean. Then divide by its :term:`standard deviation`, a measure of how far the values
# typically lie from the mean. A value of 2 now says "two standard deviations above
# average", whatever the feature. In the code, ``axis=0`` asks for one result for each
# column.
means = X_train.mean(axis=0)
deviations = X_train.std(axis=0)
print("means:              ", means.round(2))
print("standard deviations:", deviations.round(2))
print("first flower, in cm:", X_train[0])
print("standardised:       ", ((X_train[0] - means) / deviations).round(2))

# %%
# The means and deviations are learned from data, so they too must come from the
# :term:`training set` alone. Every later flower is then converted with those same
# numbers.
#
# scikit-learn's ``StandardScaler`` does the arithmetic, and a :term:`pipeline` joins it
# to the classifier so that you cannot forget. The ``Pipeline`` behaves as one model.
# Its ``fit`` learns the scaling and then the weights. Its ``predict`` and ``score``
# take plain centimetres, and apply the stored scaling first.
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

pipeline = make_pipeline(
    StandardScaler(), SGDClassifier(loss="perceptron", alpha=0.01, random_state=0)
)
pipeline.fit(X_train, y_train)
print("test accuracy:", round(pipeline.score(X_test, y_test), 4))

# %%
# That is far better than seed 0 did before. But it is one run, so try all the seeds.
scaled_accuracies = []
for seed in range(200):
    classifier = SGDClassifier(loss="perceptron", alpha=0.01, random_state=seed)
    trial = make_pipeline(StandardScaler(), classifier)
    trial.fit(X_train, y_train)
    scaled_accuracies.append(trial.score(X_test, y_test))

print("lowest: ", round(min(scaled_accuracies), 4))
print("median: ", round(np.median(scaled_accuracies), 4))
print("highest:", round(max(scaled_accuracies), 4))

# %%
# A *histogram* shows all these results at once. The height of a bar is the number of
# seeds that gave that accuracy.
edges = (np.arange(20, 47) - 0.5) / len(y_test)  # A bar for each possible mark.

fig, (top, bottom) = plt.subplots(2, sharex=True, sharey=True, layout="constrained")
top.hist(raw_accuracies, bins=edges, color="grey", rwidth=0.85)
top.set(title="Raw features", ylabel="seeds")
bottom.hist(scaled_accuracies, bins=edges, color="grey", rwidth=0.85)
bottom.set(title="Standardised features", ylabel="seeds", xlabel="test accuracy")
# Figure: Two histograms of test accuracy. With raw features the results straggle from
# under one half up to full marks. With standardised features they bunch near the top.
plt.show()

# %%
# On this split the median rises from about 89% to about 98%, and the disasters are
# gone. We added no information: we only put the same numbers in a form that suits
# gradient steps. Make it a habit with models that learn this way.
#
# .. quiz::
#    :misconception: New samples must be standardised by hand before they go into a
#       pipeline.
#
#    You have fitted the pipeline above, and you measure a new flower in centimetres.
#    What do you pass to ``pipeline.predict``?
#
#    - [x] A row with the measurements as they are.
#
#      The pipeline remembers the training means and deviations, and applies them.
#
#    - [ ] A row that you have standardised with the training means and deviations.
#
#      The pipeline would standardise it a second time. You would see no error, and
#      might well get a wrong answer.
#
#    - [ ] Nothing yet: the pipeline must first be fitted to the new flower.
#
#      Fitting again would throw away what it has learned, and would need the label.
#
# Your turn
# ---------
# .. exercise:: perceptron.confusion
#    :title: Count a confusion matrix yourself
#    :level: core
#
#    Write ``count_pairs(true, predicted)`` without scikit-learn. Both arguments are
#    arrays of the labels 0, 1 and 2. Return the confusion matrix, laid out as above.
#    ``np.zeros((3, 3))`` makes a grid of zeros to count in.


def count_pairs(true, predicted):
    """Return the confusion matrix for the labels 0, 1 and 2."""
    counts = np.zeros((3, 3))
    for i in range(len(true)):
        counts[true[i], predicted[i]] += 1
    return counts


print(ce.check("perceptron.confusion", count_pairs))

# %%
# .. discussion::
#
#    Each sample adds one to exactly one cell. So a row adds up to the size of its
#    class, and the sum of the diagonal, divided by the sum of everything, is the
#    accuracy.
#
# What to remember
# ----------------
# - With several classes, each gets a score and the highest wins.
# - A confusion matrix has the truth in its rows and the predictions in its columns.
# - One run can be lucky or unlucky. Look at the spread, and do not keep only the best.
# - Standardise inside a pipeline, so that the scaling comes from the training set.
#
# You now have all the tools for the question that we began with. In :doc:`the lab
# </course/1_perceptron/5_tumour_lab>` you take them back to the tumours.

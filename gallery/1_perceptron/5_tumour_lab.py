"""
Lab: back to the tumours
========================

On :doc:`the first page </course/1_perceptron/1_first_look>` a line divided malignant
tumours from benign ones, but we never gave it a fair test. How well can a perceptron do
on patients that it has not seen? And when it is wrong, who pays?

This time you do the work. In three exercises you will prepare the data, fit a model and
evaluate it. Then we will improve it together, and ask whether "more accurate" always
means "better".
"""

# %%
# Your tools
# ----------
# You have met everything in this cell. If you get stuck, :doc:`A fair test
# </course/1_perceptron/3_train_and_test>` has the routine, and :doc:`Three species
# </course/1_perceptron/4_three_species>` has the :term:`confusion matrix`.

# sphinx_gallery_thumbnail_number = 3
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix
from sklearn.model_selection import train_test_split

import classify_edu as ce

cancer = load_breast_cancer()

# %%
# Prepare
# -------
# Get to know a table before you fit anything to it. What is in the columns? What do the
# :term:`labels <label>` stand for? Is one class much commoner than the other? A minute
# spent here can save you from a conclusion that is exactly backwards.
#
# .. exercise:: perceptron.lab_data
#    :title: Get to know the data
#    :level: warm-up
#
#    Set ``X`` to the table of all the features in ``cancer``, and ``y`` to the labels.
#    Print their shapes, the names of the features and the names of the classes. Then
#    set ``n_malignant`` to the number of malignant tumours.
X = cancer.data
y = cancer.target
print("shapes:", X.shape, y.shape)
print(cancer.feature_names)
print("classes:", cancer.target_names)

n_malignant = (y == 0).sum()
print("malignant:", n_malignant, " benign:", (y == 1).sum())
print(ce.check("perceptron.lab_data", (X, y, n_malignant)))

# %%
# .. discussion::
#
#    There are 212 malignant tumours and 357 benign ones. Malignant comes first in
#    ``target_names``, so it is label 0, and ``y.sum()`` would count the benign ones.
#    The features are ten properties of the nuclei, each summarised in three ways.
#
# Fit
# ---
# We no longer need to draw the tumours, so the model can use all the
# :term:`features <feature>`. Its :term:`score` is the same kind of sum as before, with
# a weight for each.
#
# .. exercise:: perceptron.lab_fit
#    :title: A fit that anyone can repeat
#    :level: core
#
#    Split the tumours so that 30% are kept for testing, both parts have the same mix of
#    classes, and the seed is 1. Set ``raw_model`` to a fitted ``SGDClassifier`` with
#    the perceptron loss, a penalty strength of 0.01 and the seed 0. Leave the features
#    unscaled for now. This time, work out the names of the settings yourself.
X_fit, X_exam, y_fit, y_exam = train_test_split(
    cancer.data, cancer.target, test_size=0.3, stratify=cancer.target, random_state=1
)
print(ce.class_counts(train=y_fit, test=y_exam))

raw_model = SGDClassifier(loss="perceptron", alpha=0.01, random_state=0)
raw_model.fit(X_fit, y_fit)
print(ce.check("perceptron.lab_fit", raw_model))

# %%
# .. discussion::
#
#    About 37% of each part is malignant. Because both seeds are fixed, the check can
#    repeat your experiment and arrive at the very same weights.
#
# Evaluate
# --------
# With flowers, one mistake was as bad as another. Here there are two kinds, and they
# are not alike.
#
# .. list-table::
#    :header-rows: 1
#
#    * - The tumour is
#      - The model says
#      - What may follow
#    * - benign
#      - malignant
#      - A *false alarm*: fear, and more tests or treatment that were not needed.
#    * - malignant
#      - benign
#      - A *miss*: a patient with cancer is sent home untreated.
#
# Both do harm, but most people would judge a miss to be far worse. :term:`Accuracy
# <accuracy>` counts them the same, so we need the confusion matrix as well.
#
# .. exercise:: perceptron.lab_errors
#    :title: Count the mistakes that matter
#    :level: core
#
#    For the model and split of the last exercise, set ``train_accuracy`` and
#    ``test_accuracy``. Draw the confusion matrix of the test set, with the names of the
#    classes on it. Set ``n_missed`` to the number of malignant test tumours that were
#    called benign. Which class does the model handle better?
X_fit, X_exam, y_fit, y_exam = train_test_split(
    cancer.data, cancer.target, test_size=0.3, stratify=cancer.target, random_state=1
)
raw_model = SGDClassifier(loss="perceptron", alpha=0.01, random_state=0)
raw_model.fit(X_fit, y_fit)

train_accuracy = raw_model.score(X_fit, y_fit)
test_accuracy = raw_model.score(X_exam, y_exam)
raw_matrix = confusion_matrix(y_exam, raw_model.predict(X_exam))
n_missed = raw_matrix[0, 1]
print("training:", round(train_accuracy, 4), " test:", round(test_accuracy, 4))
print(raw_matrix)

fig, ax = plt.subplots(figsize=(5, 4), layout="constrained")
picture = ConfusionMatrixDisplay(raw_matrix, display_labels=cancer.target_names)
picture.plot(ax=ax, cmap="Greys", colorbar=False)
# Figure: Of the malignant tumours, 62 are caught and 2 are missed. Of the benign ones,
# 88 are cleared and 19 raise a false alarm.
plt.show()
print(ce.check("perceptron.lab_errors", (train_accuracy, test_accuracy, n_missed)))

# %%
# .. discussion::
#
#    The model is right on 88% of the test tumours. It handles the malignant ones
#    better: it misses 2 of 64, but raises a false alarm for 19 of the 107 benign ones.
#    Anyone who assumed that label 1 meant malignant would reach the opposite verdict.
#
# Can we do better?
# -----------------
# Finish the three exercises before you go on. Then look at how much some of the
# features vary, as measured by their :term:`standard deviation`.
X_train, X_test, y_train, y_test = ce.stratified_split(
    cancer.data, cancer.target, random_state=1
)
deviations = X_train.std(axis=0)
for column in [0, 3, 4]:
    print(cancer.feature_names[column], "varies by", round(deviations[column], 3))

# %%
# Area varies over 20,000 times as much as smoothness. That reflects their units, and
# says nothing about which is the better sign of cancer. But a perceptron update adds
# the raw numbers to the weights, so area shouts while smoothness whispers.
#
# You know the remedy: :term:`standardise <standardisation>`, inside a :term:`pipeline`.
# The function below builds one for any :term:`seed`. We also fit the :term:`baseline`,
# to see what the accuracy is worth.
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def scaled_perceptron(seed):
    """Return an unfitted pipeline that standardises and then classifies."""
    return make_pipeline(
        StandardScaler(),
        SGDClassifier(loss="perceptron", alpha=0.01, random_state=seed),
    )


pipeline = scaled_perceptron(seed=0)
pipeline.fit(X_train, y_train)
baseline = DummyClassifier(strategy="most_frequent")
baseline.fit(X_train, y_train)

print("training accuracy:", round(pipeline.score(X_train, y_train), 4))
print("test accuracy:    ", round(pipeline.score(X_test, y_test), 4))
print("baseline accuracy:", round(baseline.score(X_test, y_test), 4))

# %%
# The pipeline is right on 96% of the test tumours, where calling every tumour benign
# gets 63%. That is well above your raw model, too. Will it also miss fewer cancers?
# Guess, then look.
matrix = confusion_matrix(y_test, pipeline.predict(X_test))
print(matrix)

fig, ax = plt.subplots(figsize=(5, 4), layout="constrained")
picture = ConfusionMatrixDisplay(matrix, display_labels=cancer.target_names)
picture.plot(ax=ax, cmap="Greys", colorbar=False)
# Figure: With standardised features, 60 malignant tumours are caught and 4 are missed,
# while 105 benign ones are cleared and 2 raise a false alarm.
plt.show()

# %%
# Compare the top right cell with yours. The false alarms have nearly vanished, but this
# model misses 4 cancers, which is *more* than the raw model missed. A higher accuracy
# does not promise fewer mistakes of the kind that you fear most.
#
# .. quiz::
#    :misconception: The more accurate model is the better one, whatever its mistakes
#       cost.
#
#    On the same patients, an old model has 1 miss and 9 false alarms. A new one has 5
#    misses and no false alarms. A clinic judges one miss to be as bad as ten false
#    alarms. Which model suits it better?
#
#    - [ ] The new one, because it makes half as many mistakes.
#
#      That makes it more accurate. But accuracy prices both kinds of mistake the same,
#      and this clinic does not.
#
#    - [x] The old one, because its mistakes do less harm.
#
#      Counted in false alarms, the old costs 10 + 9 = 19, and the new costs 5 × 10 =
#      50.
#
#    - [ ] Neither, because each is better at one thing.
#
#      The clinic has said how to weigh the two things, so they can be compared.
#
# Is the raw model safer, then?
# -----------------------------
# We have seen one run of each, and we know better than to trust one run. Here are 200
# seeds for both recipes. For each fit we note the accuracy and the number of misses.
raw_accuracies, raw_misses = [], []
scaled_accuracies, scaled_misses = [], []
for seed in range(200):
    raw = SGDClassifier(loss="perceptron", alpha=0.01, random_state=seed)
    raw.fit(X_train, y_train)
    raw_accuracies.append(raw.score(X_test, y_test))
    raw_misses.append(confusion_matrix(y_test, raw.predict(X_test))[0, 1])

    scaled = scaled_perceptron(seed)
    scaled.fit(X_train, y_train)
    scaled_accuracies.append(scaled.score(X_test, y_test))
    scaled_misses.append(confusion_matrix(y_test, scaled.predict(X_test))[0, 1])

summary = [0, 50, 100]  # Percentiles: how far up the sorted results to look, in %.
print("lowest, median and highest")
print("raw accuracy:         ", np.percentile(raw_accuracies, summary).round(4))
print("standardised accuracy:", np.percentile(scaled_accuracies, summary).round(4))
print("raw misses:           ", np.percentile(raw_misses, summary))
print("standardised misses:  ", np.percentile(scaled_misses, summary))

# %%
# The misses are what we care about most, so let us draw those.
edges = np.arange(0, 42) - 0.5  # A bar for each whole number.

fig, (top, bottom) = plt.subplots(2, sharex=True, sharey=True, layout="constrained")
top.hist(raw_misses, bins=edges, color="grey", rwidth=0.85)
top.set(title="Raw features", ylabel="seeds")
bottom.hist(scaled_misses, bins=edges, color="grey", rwidth=0.85)
bottom.set(title="Standardised features", ylabel="seeds")
bottom.set(xlabel="malignant test tumours missed")
# Figure: Two histograms of missed cancers. With raw features the count runs from none
# to more than thirty. With standardised features it always stays below ten.
plt.show()

# %%
# Seed 0 was a lucky draw for the raw model, as far as misses go. With other seeds it
# misses anything from none to over half of the cancers. The standardised model misses
# between 3 and 9. Its median is only a little lower, but it is by far the steadier
# recipe.
#
# Is it ready for the fourth stage, use in a clinic? No. It still sends some patients
# with cancer home. And all these runs share one small :term:`test set` from one
# hospital, so they cannot tell us what would happen with other patients, microscopes or
# staff. :doc:`The lesson on metrics </course/5_metrics/3_thresholds>` shows how to
# trade false alarms for fewer misses on purpose.
#
# .. quiz::
#    :misconception: A feature with larger numbers carries more information.
#
#    You convert one feature from centimetres to millimetres, in both parts of the
#    split, and fit the raw model and the pipeline again with the same seed. Whose
#    predictions may change?
#
#    - [ ] Both models', because that feature now says ten times as much.
#
#      The numbers are larger, but they say exactly what they said before.
#
#    - [ ] Neither model's, because the information is the same.
#
#      The information is the same, but raw updates depend on the size of the numbers.
#
#    - [x] Only the raw model's.
#
#      The feature's mean and standard deviation grow tenfold too, so its standardised
#      values stay as they were.
#
# A project of your own
# ---------------------
# Here is a table that you have not met: chemical measurements of Italian wines, made
# from three varieties of grape.
from sklearn.datasets import load_wine

wine = load_wine()
print("shape:", wine.data.shape)
print(ce.class_counts(wines=wine.target))

# %%
# .. exercise:: perceptron.wine
#    :title: From a new table to an honest report
#    :level: project
#
#    Can chemistry tell the grapes apart? Explore ``wine``, and make a stratified split
#    with 30% for testing and ``random_state=1``. The features have very different
#    scales, so build a model that evens them out before a linear classifier sees them.
#    The loss and the model's seed are up to you.
#
#    Hand in three things: ``wine_model``, fitted and able to take raw measurements;
#    ``wine_accuracy``, its accuracy on unseen wines, which should be at least 0.9; and
#    ``wine_baseline``, the accuracy to compare that with. Then write two sentences for
#    a wine merchant: how good is the model, and which mistakes does it make?
wine_train, wine_test, grape_train, grape_test = train_test_split(
    wine.data, wine.target, test_size=0.3, stratify=wine.target, random_state=1
)
wine_model = make_pipeline(
    StandardScaler(), SGDClassifier(loss="perceptron", alpha=0.01, random_state=0)
)
wine_model.fit(wine_train, grape_train)
wine_accuracy = wine_model.score(wine_test, grape_test)

guesser = DummyClassifier(strategy="most_frequent")
guesser.fit(wine_train, grape_train)
wine_baseline = guesser.score(wine_test, grape_test)

print("accuracy:", round(wine_accuracy, 3), " baseline:", round(wine_baseline, 3))
print(confusion_matrix(grape_test, wine_model.predict(wine_test)))
print(ce.check("perceptron.wine", (wine_model, wine_accuracy, wine_baseline)))

# %%
# .. discussion::
#
#    A report might run: "On 54 wines that it had never seen, the model named the right
#    grape every time, where always naming the commonest grape gets 39%. The test is
#    small, so expect the occasional mistake on other wines."
#
# What to remember
# ----------------
# - Find out what the labels mean before you read a confusion matrix.
# - Mistakes of different kinds can have very different costs. Accuracy ignores that.
# - Features on very different scales make gradient steps erratic, so standardise them.
# - A test result speaks only for cases like those in the test set.
#
# You have finished the first lesson, and can take a table from loading to a tested
# classifier. But a perceptron only ever says yes or no. :doc:`The next lesson
# </course/2_geometry/1_weights_and_lines>` builds a model that also says how sure it
# is.

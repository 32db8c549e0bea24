"""
Your own data
=============

Can one column of your spreadsheet be predicted from the others, and how well? This page
is a complete answer that you can reuse. It goes from a messy file, with text and gaps,
to one test score that you can defend. Download it, name your file, and run it from the
top.
"""

# %%
# Name your table
# ---------------
# You need a CSV, TSV or XLSX file with a row for each :term:`sample` and a column of
# :term:`classes <class>`. Every class should have at least ten rows, and far more is
# better. The text says what to look for in any table; remarks that begin "In the
# example" are about ours alone.
#
# You have to change only ``FILE`` and ``TARGET``.
FILE = None  # For example "birds.xlsx". None uses the example.
TARGET = "Outcome"  # The name of the column of classes.
POSITIVE = None  # Of two classes, the one to catch. None takes the rarer.

# %%
# The example (skip this if you have a file)
# ------------------------------------------
# This function writes the records of a plant nursery, which wants to know which
# seedlings will fail. All of it is made up, and so is the mess: a title, an ID column,
# gaps and untidy labels. You need not follow the code.
from pathlib import Path

import numpy as np
from pandas import DataFrame


def write_example(folder, n=1200):
    random = np.random.default_rng(0)
    pots = DataFrame({"Pot ID": [f"P{number:04}" for number in range(n)]})
    pots["Warmth"] = random.normal(19, 4, n).round(1)
    pots["Water"] = random.normal(60, 15, n).round()
    pots["Soil"] = random.choice(["clay", "loam", "sand"], n)
    pots["Bench"] = random.choice(["north", "south"], n)
    wetness = pots["Water"] + pots["Soil"].map({"clay": 15, "loam": 0, "sand": -15})
    stress = ((wetness - 60) / 20) ** 2 + (19 - pots["Warmth"]) / 4
    pots["Outcome"] = np.where(random.normal(stress, 0.3) > 1.5, "failed", "grew")
    pots.loc[::9, "Outcome"] = pots["Outcome"].str.title() + " "
    pots.loc[2::23, "Water"] = pots.loc[3::29, "Soil"] = np.nan
    text = "Seedling trial\nSpring sowing\n\n" + pots.to_csv(index=False)
    print(*text.splitlines()[:9], sep="\n", end="\n\n")
    path = Path(folder, "seedlings.csv")
    path.write_text(text, encoding="utf-8", newline="")
    return path


# %%
# Load it, and read the warnings
# ------------------------------
# :func:`~classify_edu.load_table` finds the table in the file, and warns of whatever it
# tidied or left out. The lines round it give the example a temporary folder, and
# collect the warnings so that we can print them. If it stops with an error, the message
# says what to mend; :doc:`the manual </manual/files>` has the details.
import tempfile
import textwrap
import warnings

import classify_edu as ce

with (
    tempfile.TemporaryDirectory() as folder,
    warnings.catch_warnings(record=True, action="always") as caught,
):
    X, y = ce.load_table(FILE or write_example(folder), target=TARGET, return_X_y=True)

for warning in caught:
    print(textwrap.fill(f"Warning: {warning.message}", 76), end="\n\n")
print(f"{len(X)} rows. Features:", textwrap.fill(", ".join(X.columns), 56))

# %%
# Ask of each :term:`feature`: will I know this at the moment when I need a prediction?
# If not, it may :doc:`give the answer away </course/mistakes/6_an_id_column>`. To
# choose the columns yourself, pass ``features=["this", "that"]`` to ``load_table``.
#
# Split before you look
# ---------------------
# We make :doc:`three parts </ideas/splits>`. The :term:`training set` chooses and fits
# the model. The :term:`validation set` sets a threshold and is used to look for faults.
# The :term:`test set` waits until the last step.
#
# A random split assumes that the rows are independent. If several come from one person
# or one site, pass ``groups=`` here, and to the comparison and the sweep below.
X_train, X_val, X_test, y_train, y_val, y_test = ce.stratified_three_way_split(X, y)
counts = ce.class_counts(training=y_train, validation=y_val, test=y_test)
print(counts)

# %%
# Find the smallest class. With only a handful of its rows in a part, whatever we
# measure about it there will be rough.
#
# Now look at the training rows. Check that each measurement was read as a number, and
# that its lowest and highest values are possible. A code such as -999 for "unknown"
# should be an empty cell in your file.
import pandas as pd

number_columns = list(X_train.select_dtypes("number").columns)
text_columns = [name for name in X_train.columns if name not in number_columns]
overview = pd.DataFrame(
    {
        "kind": ["number" if name in number_columns else "text" for name in X.columns],
        "gaps": X_train.isna().sum(),
        "different values": X_train.nunique(),
        "lowest": X_train[number_columns].min(),
        "highest": X_train[number_columns].max(),
    },
    index=X.columns,
)
print(overview.to_string(na_rep=""))

# %%
# The score to beat
# -----------------
# The :term:`baseline` always answers the commonest class. If one class dominates, its
# :term:`accuracy` is high, though it has learned nothing. So we shall choose between
# models by :term:`balanced accuracy`: the mean of the classes'
# :term:`recalls <recall>`. On that measure, the baseline gets only one divided by the
# number of classes.
from sklearn.dummy import DummyClassifier
from sklearn.metrics import balanced_accuracy_score

baseline = DummyClassifier().fit(X_train, y_train)
guesses = baseline.predict(X_train)
print(f"Always answering {guesses[0]}, on the training rows:")
print(f"accuracy          {baseline.score(X_train, y_train):.2f}")
print(f"balanced accuracy {balanced_accuracy_score(y_train, guesses):.2f}")

# %%
# Fill the gaps and encode the text
# ---------------------------------
# Most models need a number in every cell. Two new tools see to that, and we try them
# on a tiny table first.
#
# Dropping every row with a gap wastes data, and new rows will have gaps too.
# :term:`Imputing <imputation>` fills each gap with a stand-in. ``SimpleImputer`` learns
# one for each column, here the median: the middle one of the known values.
from sklearn.impute import SimpleImputer

tiny = pd.DataFrame(
    {"height": [10, 12, None, 50], "colour": ["red", "blue", "red", "green"]}
)
imputer = SimpleImputer(strategy="median")
print(tiny.assign(filled=imputer.fit_transform(tiny[["height"]])))

# %%
# Numbering the colours would invent an order for them. :term:`One-hot encoding
# <one-hot encoding>` gives each its own column, with 1 for yes and 0 for no.
from sklearn.preprocessing import OneHotEncoder

encoder = OneHotEncoder(sparse_output=False)
encoded = encoder.fit_transform(tiny[["colour"]])
print(pd.DataFrame(encoded, columns=encoder.get_feature_names_out(), dtype=int))

# %%
# Both tools *learn* from rows, as a scaler does, so they belong in the
# :term:`pipeline`. ``make_column_transformer`` sends each kind of column its own way,
# and joins the results side by side. Either list of columns may be empty.
#
# - Numbers are imputed and then :term:`standardised <standardisation>`.
# - Text is encoded, and a gap counts as one more category. A category that training
#   never saw becomes all zeros. ``max_categories`` pools the rarest ones, so that no
#   feature turns into more than 20 columns.
from sklearn.compose import make_column_transformer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler


def with_preparation(classifier):
    """Return a pipeline that takes rows just as they were loaded."""
    for_numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    for_text = OneHotEncoder(
        handle_unknown="ignore", max_categories=20, sparse_output=False
    )
    prepare = make_column_transformer(
        (for_numbers, number_columns),
        (for_text, text_columns),
        verbose_feature_names_out=False,
    )
    return Pipeline([("prepare", prepare), ("classifier", classifier)])


names = with_preparation(baseline)["prepare"].fit(X_train).get_feature_names_out()
print(textwrap.fill("The classifier will see: " + ", ".join(names), 76))

# %%
# Compare some models
# -------------------
# Four families meet the baseline in :doc:`a fair contest
# </course/4_trees/5_choosing_a_model>`, by :term:`cross-validation` on the training
# rows. ``class_weight="balanced"`` makes every class weigh the same in fitting, to
# match our measure, and ``**settings`` passes a dictionary's entries as arguments. With
# tens of thousands of rows the SVM is slow, and you may delete its line.
import matplotlib.pyplot as plt
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

settings = {"class_weight": "balanced", "random_state": 0}
classifiers = {
    "baseline": DummyClassifier(),
    "logistic": LogisticRegression(max_iter=5000, **settings),
    "tree": DecisionTreeClassifier(min_samples_leaf=3, **settings),
    "forest": RandomForestClassifier(n_estimators=50, min_samples_leaf=3, **settings),
    "RBF SVM": SVC(**settings),
}
models = {name: with_preparation(each) for name, each in classifiers.items()}
league = ce.compare_models(models, X_train, y_train, scoring="balanced_accuracy")
winner = league["validation"].drop("baseline").idxmax()
print(league.round(3))
print("We go on with:", winner)

ce.plot_sweep(league)
# Figure: Training and validation scores of each model. In the example, all four beat
# the baseline, and the RBF SVM validates best.
plt.show()

# %%
# Here "validation" means the held-out :term:`folds <fold>`. Is the winner clearly ahead
# of the baseline? If not, more rows or better features are likelier to help than
# tuning is. Treat a lead that is small beside the bars as a tie.
#
# In the example, the SVM is well ahead of logistic regression. Seedlings fail when they
# are too dry *or* too wet, which no straight boundary can express.
#
# Sweep one setting
# -----------------
# Each family has a :term:`hyperparameter` that sets how closely it follows the training
# rows. A large ``C`` fits more closely. So does a small ``min_samples_leaf``, the
# fewest rows that a tree's leaf may hold. We sweep the winner's setting, and fit it
# with the best value. The prefix ``classifier__`` names the step of the pipeline.
if winner in ["tree", "forest"]:
    setting, values = "classifier__min_samples_leaf", [1, 2, 3, 5, 10, 20]
elif hasattr(classifiers[winner], "alpha"):  # Logistic, from scikit-learn 1.10 on.
    setting, values = "classifier__alpha", [0.01, 0.1, 1, 10, 100]
else:
    setting, values = "classifier__C", [0.01, 0.1, 1, 10, 100]

curve = ce.sweep(
    models[winner],
    X_train,
    y_train,
    param_name=setting,
    param_range=values,
    scoring="balanced_accuracy",
)
best_value = values[curve["validation"].argmax()]
model = models[winner].set_params(**{setting: best_value}).fit(X_train, y_train)
print(curve.round(3))
print(f"We fit the {winner} model with {setting}={best_value}")

ce.plot_sweep(curve, log_x=True)
# Figure: Training and validation scores against the setting. In the example, the
# training score keeps rising with C, while the validation score peaks and then falls.
plt.show()

# %%
# Where the training curve rises and the validation curve falls, the model is
# :term:`overfitting`. If the best value is at an end of the range, try going further.
#
# Set a threshold, for two classes
# --------------------------------
# With two classes, you can trade misses against false alarms by :doc:`moving the
# threshold </course/5_metrics/3_thresholds>`. Unless you named a :term:`positive class`
# at the top, we take the one with fewer training rows. Check that it is the one that
# you want to catch.
#
# :func:`~classify_edu.pick_threshold` finds the cheapest :term:`threshold` on the
# validation rows. If negatives are three times as common as positives, we make a miss
# cost three false alarms, which gives the best balanced accuracy. If you know your real
# costs, put them in instead. Any cut between the chosen score and the next one down
# flags the same rows, so we go halfway, to leave room on both sides.
#
# A threshold belongs to the fitted model whose scores it came from, so that model must
# not change. ``FrozenEstimator`` locks it, so that ``fit`` teaches it nothing more, and
# ``FixedThresholdClassifier`` makes ``predict`` use our threshold. With more than two
# classes, we use the model as it is.
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier

if len(counts) == 2:
    positive = counts["training"].idxmin() if POSITIVE is None else POSITIVE
    scores = ce.positive_scores(model, X_val, pos_label=positive)
    table = ce.threshold_table(y_val, scores, pos_label=positive)
    miss_cost = (y_val != positive).sum() / (y_val == positive).sum()
    choice = ce.pick_threshold(table, fp_cost=1, fn_cost=miss_cost)
    cuts = table["threshold"]
    threshold = cuts[cuts <= choice["threshold"]].head(2).mean()
    final = FixedThresholdClassifier(
        FrozenEstimator(model), threshold=threshold, pos_label=positive
    ).fit(X_val, y_val)
    print(f"Positive class: {positive}. Threshold: {threshold:.3f}")
    print(f"A miss counts as {miss_cost:.1f} false alarms.")
    print(choice[["precision", "recall"]].round(2).to_string())
    ce.plot_thresholds(table, mark=threshold)
    # Figure: Precision and recall on the validation rows, against the threshold. Recall
    # falls as the threshold rises, and an upright line marks our choice.
    plt.show()
else:
    final = model
    print(f"There are {len(counts)} classes, so there is no threshold to set.")

# %%
# If you set a threshold, expect it to do somewhat worse on new rows, since it was
# picked to suit these. With few validation rows it is a rough guess, and may do no
# better than the model's own. To go without it, set ``final = model``.
#
# Look for mistakes
# -----------------
# :func:`~classify_edu.diagnose` looks over a model and its rows. We may act on what it
# says, so we give it the *validation* rows, which it calls test rows. It gets the model
# without our threshold, which was tuned to those very rows. This is the last moment to
# go back and change anything.
report = ce.diagnose(model, X_train, X_val, y_train, y_val)
print(report)

# %%
# A finding is a reason to look, and :doc:`the classic mistakes
# </course/mistakes/index>` explain the common ones. If a finding compares accuracy with
# the baseline's, look at the balanced accuracy too, since that is what we aimed for. Go
# through the last list yourself: only you know how the table was made.
#
# Test once
# ---------
# Every choice is made, so we predict the test rows, once. The :term:`confusion matrix`
# shows which classes those predictions mix up.
from sklearn.metrics import ConfusionMatrixDisplay

predictions = final.predict(X_test)

fig, ax = plt.subplots(figsize=(5.5, 4.5), layout="constrained")
ConfusionMatrixDisplay.from_predictions(
    y_test, predictions, cmap="Blues", colorbar=False, xticks_rotation=45, ax=ax
)
# Figure: The confusion matrix of the test rows. In the example, most seedlings of both
# classes lie on the diagonal.
plt.show()

# %%
# Other test rows would have given another score. SciPy's ``binomtest`` turns "so many
# right out of so many" into a 95% :term:`confidence interval`: the range of true
# accuracies that could plausibly have given this result. We print the recall of each
# class first, so that the final score cannot hide a class that is being missed.
from scipy.stats import binomtest


def with_interval(is_right):
    """Describe a share of right answers, with its 95% confidence interval."""
    right, total = int(is_right.sum()), len(is_right)
    low, high = binomtest(right, total).proportion_ci(confidence_level=0.95)
    return f"{right / total:.0%} ({right} of {total}; interval {low:.0%} to {high:.0%})"


is_right = predictions == y_test
for label, rows in is_right.groupby(y_test):
    print(f"Recall of {label}: {with_interval(rows)}")
print(f"The baseline's accuracy: {baseline.score(X_test, y_test):.0%}")
print(f"\nTest accuracy: {with_interval(is_right)}")

# %%
# That last line is your result. Report it with its interval, the baseline and the
# recalls. If the classes are unequal, the accuracy may be *below* the baseline's,
# because we accepted false alarms in order to catch the rarer ones.
#
# The interval covers the luck of the test rows, and nothing else. It cannot allow for
# a leak, for rows that come in groups, or for future rows that differ from these. To
# halve its width, you need about four times as many test rows.
#
# If the score disappoints you, do not :doc:`adjust and test again
# </course/mistakes/7_tuning_on_the_test_set>`. A modest score that you can trust is a
# good result.
#
# What to hand in, or to keep
# ---------------------------
# 1. The question, where the rows came from, and which columns you left out.
# 2. The models that you compared, and why you chose this one and its threshold.
# 3. The test score, with its interval and the baseline.
# 4. The mistake that matters most, and how often the model makes it.
# 5. A case in which you would not trust the model.
#
# To use the model, put new rows in a table with the same feature columns, and call
# ``final.predict(new_rows)``. The pipeline fills, encodes and scales them for you.

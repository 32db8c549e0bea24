"""
Is this banknote genuine?
=========================

A cashier is handed a large banknote, and has nothing to check it with but a fine ruler.
How sure can she be that it is forged, and how sure does she need to be? On this page
you will turn a probability into a decision, estimate that probability by counting, and
measure how alike two notes are.
"""

# %%
# A class or a quantity?
# ----------------------
# You could ask two kinds of question about an old banknote. "What would a collector pay
# for it?" is answered by a quantity, and a prediction can be a little or a long way
# off. That is :term:`regression`. "Is it forged?" is answered from a fixed list, and a
# prediction is right or wrong. That is :term:`classification`.
#
# Only the thing predicted decides which task you have. Statisticians call it the
# *response*, and they call the :term:`features <feature>` the *predictors*. With two
# classes, the one that you are looking for is the *target class* or :term:`positive
# class`, and is coded 1. The other is the *reference* class, and is coded 0.
#
# .. quiz::
#    :misconception: Any response that is written as a number makes the task regression.
#
#    A bank knows of three gangs of forgers, and records them as 1, 2 and 3. It wants to
#    predict the gang from a note's measurements. What kind of task is that?
#
#    - [ ] Regression, because the response is a number.
#
#      These numbers are only names. A note halfway between gangs 1 and 3 does not
#      belong to gang 2.
#
#    - [x] Classification, with three classes.
#
#      You could rename the gangs A, B and C and lose nothing.
#
#    - [ ] Regression, because the measurements are numbers.
#
#      The predictors do not decide the kind of task. The response does.
#
# From a probability to a decision
# --------------------------------
# A spam filter sends two messages to the junk folder. One promises a lottery prize, and
# the filter gives it a probability of 0.99 of being spam. The other is a shop's
# newsletter, and gets 0.55. The verdict is the same, but you know which one to look at
# again.
#
# Write :math:`Y` for the response and :math:`X` for the features. The filter is
# estimating a *conditional probability*:
#
# .. math::
#
#    p(x) = P(Y = 1 \mid X = x)
#
# Read the bar as "given". Of all the messages whose features are :math:`x`, the share
# :math:`p(x)` are spam. The rest are not:
#
# .. math::
#
#    P(Y = 0 \mid X = x) = 1 - p(x)
#
# Suppose that you knew :math:`p(x)` exactly. Among messages like the newsletter, the
# answer "spam" would be wrong 45% of the time, and "not spam" 55% of the time. Neither
# is good, but the first is better. So answer 1 when :math:`p(x) > 0.5`, and 0
# otherwise.
#
# This is the *Bayes rule*, or :term:`Bayes classifier`. It makes the less likely
# mistake at every :math:`x`, so no rule that uses the same features can expect fewer
# mistakes. That makes it the best rule **if both kinds of mistake cost the same**.
#
# .. quiz::
#    :misconception: To classify well, answer each class as often as it occurs.
#
#    Of the notes with certain measurements, 70% are forged. You are handed many such
#    notes. Which policy is right most often?
#
#    - [ ] Call a random 70% of them forged, and the others genuine.
#
#      You cannot tell which ones are forged, so your guesses often miss. You would be
#      right on :math:`0.7 \times 0.7 + 0.3 \times 0.3`, or 58%.
#
#    - [x] Call every one of them forged.
#
#      That is the Bayes rule, and it is right on 70%. To do better you would need
#      another feature.
#
#    - [ ] Both of those do equally well in the long run.
#
#      Each time you answer "genuine", you swap a 70% chance of being right for a 30%
#      chance.
#
# The banknotes
# -------------
# In real life nobody hands you :math:`p(x)`, so it must be estimated from examples.
# Ours are old Swiss 1000-franc notes, measured by Bernhard Flury and Hans Riedwyl.
# ``Left`` and ``Right`` are a note's height at each end. ``Bottom`` and ``Top`` are the
# margins below and above its inner frame. All are in millimetres.
#
# The table is read from a spreadsheet into a pandas *DataFrame*, whose columns have
# names. One name in square brackets picks a single column, called a *Series*. A list of
# names picks a smaller table, and ``head`` shows the first five rows. ``Status``
# arrives as plain text. Making it a *category* tells pandas that it holds one of a few
# fixed answers, and ``value_counts`` counts them.
import classify_edu as ce

notes = ce.load_banknotes().frame
notes["Status"] = notes["Status"].astype("category")
print(notes[["Status", "Left", "Right", "Bottom", "Top"]].head())
print()
print(notes["Status"].value_counts().to_string())

# %%
# There are 100 notes of each kind. We will use just the two margins, so that we can
# draw everything. ``pd.get_dummies`` makes one column of zeros and ones for each
# category, and we keep the column of the class that we want to catch.
import pandas as pd

X = notes[["Top", "Bottom"]]
y = pd.get_dummies(notes["Status"], dtype=int)["counterfeit"]
print(X.head())
print("first labels:", y.head().tolist())
print("last labels: ", y.tail().tolist())

# %%
# As in :doc:`lesson 1 </course/1_perceptron/3_train_and_test>`, we learn from a
# :term:`training set` and put a :term:`test set` aside. The two must be independent: a
# note that helped to build a rule is no fair test of it. Keeping back 20% to 30% of the
# rows is usual. ``assign`` adds the labels as a column, just for printing, and ``\n``
# in a text starts a new line.
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=52
)
names = ["genuine", "counterfeit"]
print(ce.class_counts(train=y_train, test=y_test))
print("\nFirst training notes")
print(X_train.assign(counterfeit=y_train).head())
print("\nFirst test notes")
print(X_test.assign(counterfeit=y_test).head())

# %%
# Each note keeps its row number from the full table, in what pandas calls the *index*.
# The :term:`seed` 52 was picked on purpose, to match the results of :doc:`this lesson's
# source </credits>`. The next page shows what other seeds give.
#
# Would you expect a forger's margins to be too wide, too narrow, or just more varied?
import matplotlib.pyplot as plt

fig, ax = plt.subplots(figsize=(6, 4.5), layout="constrained")
ce.plot_classes(X_train, y_train, class_names=names, ax=ax)
ax.set(xlabel="Top margin (mm)", ylabel="Bottom margin (mm)")
# Figure: The training notes by top and bottom margin. Genuine notes gather at the
# lower left and counterfeits at the upper right, and the two groups touch.
plt.show()

# %%
# The forgeries tend to have wider margins, both above and below.
#
# Estimating a probability by counting
# ------------------------------------
# There are two ways to estimate :math:`p(x)`. One is to assume a formula and fit its
# weights, as :doc:`logistic regression </course/2_geometry/3_fitting_logistic>` does.
# The other assumes no formula: gather the training notes that resemble :math:`x`, and
# count. Nearest neighbours work that way, and so do the trees and forests of the next
# lesson.
#
# Let us try it, with notes that resemble each other in their bottom margin. ``in_band``
# is true or false for each note, ``&`` means "and", and ``y_train[in_band]`` keeps the
# labels where it is true. The mean of zeros and ones is the share of ones.
#
# A text with an ``f`` before it is an *f-string*: Python fills in whatever stands in
# curly brackets. After a colon comes the layout, so ``{share:.2f}`` shows two decimals
# and ``{low:2}`` leaves room for two characters.
bottom = X_train["Bottom"]
for low, high in [(7, 8), (8, 9), (9, 10), (10, 11), (11, 13)]:
    in_band = (bottom > low) & (bottom <= high)
    labels = y_train[in_band]
    share = labels.mean()
    print(f"over {low:2}, up to {high:2} mm: {len(labels)} notes, p = {share:.2f}")

# %%
# Apply the Bayes rule to these estimates and you have a classifier: refuse a note if
# its bottom margin is over 9 mm. It is only as good as the estimates, and each of those
# rests on fewer than 40 notes.
#
# .. quiz::
#    :misconception: A probability estimated from a balanced sample holds wherever the
#       model is used.
#
#    In our table, 67% of the notes with a bottom margin between 9 and 10 mm are forged.
#    You get such a note from a bank, where forgeries are very rare. How likely is it to
#    be forged?
#
#    - [x] Far less likely than 67%.
#
#      Half of our notes are forged because they were collected that way. At the bank,
#      genuine notes with wide margins far outnumber the forgeries. An estimate carries
#      the mix of classes that it was counted from.
#
#    - [ ] About 67%, as the margin is the same.
#
#      The share depends on how many notes of each kind there are, as well as on how
#      each kind looks.
#
#    - [ ] More than 67%, as such a note stands out more there.
#
#      It is more suspect than the bank's other notes. But some genuine notes measure
#      like this too, and at the bank there are vastly more genuine ones.
#
# .. exercise:: knn.conditional
#    :title: Given a wide top margin
#    :level: warm-up
#
#    From the training notes, estimate the probability that a note is counterfeit, given
#    that its **top** margin is 11 mm **or more**. Store it in ``p_wide_top``.
wide_top = X_train["Top"] >= 11
p_wide_top = y_train[wide_top].mean()
print(f"{p_wide_top:.3f}")
print(ce.check("knn.conditional", p_wide_top))

# %%
# .. discussion::
#
#    Of the notes with a wide top margin, 84% are forged. Turn the question round and
#    the answer changes: of the forged notes, only 61% have a wide top margin. What
#    comes after "given" says which notes you divide by.
#
# .. exercise:: knn.cheaper_answer
#    :title: When mistakes have different prices
#    :level: core
#
#    A note is forged with probability ``p``. Accepting a forgery costs ``miss_cost``,
#    refusing a genuine note costs ``alarm_cost``, and a right answer costs nothing. The
#    *expected cost* of an answer is the chance that it is wrong, times the price of
#    that mistake. Write a function that returns 1 (refuse) if refusing has the lower
#    expected cost, and otherwise 0 (accept).


def cheaper_answer(p, miss_cost, alarm_cost):
    """Return 1 if refusing the note has the lower expected cost, else 0."""
    cost_of_accepting = p * miss_cost
    cost_of_refusing = (1 - p) * alarm_cost
    return 1 if cost_of_refusing < cost_of_accepting else 0


print(ce.check("knn.cheaper_answer", cheaper_answer))

# %%
# .. discussion::
#
#    With equal costs this is the Bayes rule again. If a miss costs 1000 francs and a
#    false alarm costs 50, the cashier should refuse a note as soon as ``p`` passes
#    about 0.05. The probability has not changed, only what she does about it. For the
#    rest of this lesson we keep the costs equal.
#
# How alike are two notes?
# ------------------------
# Our bands ignore the top margin, and their edges are arbitrary. It would be better to
# gather the notes that lie close to the new one in the picture. For that we need a
# distance, and Pythagoras gives one. Between notes :math:`a` and :math:`b`, each with
# two features, the *Euclidean distance* is
#
# .. math::
#
#    d = \sqrt{(a_1 - b_1)^2 + (a_2 - b_2)^2}
#
# Here it is for the first two training notes. ``to_numpy`` gives the table as a plain
# array, so that ``rows[0]`` is its first row.
import numpy as np

rows = X_train.to_numpy()
gaps = rows[0] - rows[1]
first_distance = np.sqrt(gaps[0] ** 2 + gaps[1] ** 2)
print("notes:", rows[0], "and", rows[1])
print("gaps: ", gaps.round(1))
print(f"distance: {first_distance:.2f} mm")

# %%
# Squaring stops a gap in one direction from cancelling a gap in the other. With more
# features, you add one more squared gap for each.
#
# .. exercise:: knn.distances
#    :title: The distance to every note
#    :level: core
#
#    Write ``distances(rows, point)``. ``rows`` is an array with a row for each note and
#    any number of columns, and ``point`` is an array with a value for each column.
#    Return the Euclidean distance from ``point`` to each row. A loop will do. Or use
#    the fact that ``rows - point`` subtracts the point from every row, and that
#    ``.sum(axis=1)`` adds along each row.


def distances(rows, point):
    """Return the Euclidean distance from the point to each row."""
    return np.sqrt(((rows - point) ** 2).sum(axis=1))


print(ce.check("knn.distances", distances))

# %%
# .. discussion::
#
#    Subtract, square, add, take the root. NumPy has this built in, as
#    ``np.linalg.norm(rows - point, axis=1)``.
#
# What to remember
# ----------------
# - Classification predicts a class and regression predicts a quantity.
# - The Bayes rule answers the more probable class. It is the best rule when both
#   mistakes cost the same, but it needs probabilities that we can only estimate.
# - One way to estimate them is to count the classes among similar training samples.
# - Distance turns "similar" into a number.
#
# Next, :doc:`the nearest notes get a vote </course/3_neighbors/2_neighbour_vote>`.

"""
Split rows fairly
=================

A test score means little if the test rows lack a class, or come from the same
people as the training rows. :func:`~classify_edu.stratified_split` guards against
both, and :func:`~classify_edu.class_counts` shows what each part received.
"""

# %%
# Keep the class shares
# ---------------------
# On ordinary labels you get the same rows as from scikit-learn's
# ``train_test_split(X, y, stratify=y)`` with the same size and seed.
import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

import classify_edu as ce

X, y = ce.load_banknotes(return_X_y=True)
X_train, X_test, y_train, y_test = ce.stratified_split(X, y, test_size=0.3)
print(ce.class_counts(train=y_train, test=y_test))

# %%
# Add a validation part
# ---------------------
# Choose between models on the validation part, and save the test part for the one
# you chose. In :func:`~classify_edu.stratified_three_way_split`, both sizes are
# shares of all the rows.
X_train, X_val, X_test, y_train, y_val, y_test = ce.stratified_three_way_split(
    X, y, validation_size=0.2, test_size=0.2
)
print(ce.class_counts(train=y_train, validation=y_val, test=y_test))

# %%
# Keep a rare class in both parts
# -------------------------------
# With very few forgeries, rounding can leave the test part with none. Compare the
# test parts of the two splits.
X_few, y_few = X.iloc[2:102], y.iloc[2:102]
*_, usual = train_test_split(
    X_few, y_few, test_size=0.2, stratify=y_few, random_state=0
)
*_, repaired = ce.stratified_split(X_few, y_few, test_size=0.2)
print(ce.class_counts(rows=y_few, usual=usual, repaired=repaired))

# %%
# One test row is still far too few to say how well forgeries are caught. The counts
# tell you when to collect more.
#
# Keep each group on one side
# ---------------------------
# Suppose that the notes came in bundles, and that notes in a bundle are alike. A
# model could then pass the test by recognising bundles. Pass ``groups``, and no
# bundle is divided. Do the same for several rows from one patient or one writer.
bundle = y.index // 5
X_train, X_test, y_train, y_test = ce.stratified_split(X, y, groups=bundle)
print(
    "Bundles on both sides:",
    np.intersect1d(bundle[X_train.index], bundle[X_test.index]).size,
)
print(ce.class_counts(train=y_train, test=y_test))

# %%
# Split on several labels at once
# -------------------------------
# Give ``y`` a column for each label, and each one keeps its share. Here the labels
# ask whether a digit is odd, and whether it is above seven.
X, digit = load_digits(return_X_y=True)
Y = np.column_stack([digit % 2 == 1, digit > 7])
X_train, X_test, Y_train, Y_test = ce.stratified_split(X, Y)
print("Training shares:", Y_train.mean(axis=0).round(3))
print("Test shares:    ", Y_test.mean(axis=0).round(3))

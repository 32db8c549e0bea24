"""
Trace a perceptron's updates
============================

:class:`~classify_edu.ScratchPerceptron` learns as scikit-learn's ``Perceptron`` does,
and remembers every step. Use it to check a calculation that you did by hand.
"""

# %%
# Read the history
# ----------------
# Teach it logical AND. Each line of ``history_`` is one mistake: the pass it was made
# in, the row that was wrong, and the weights after the correction.
import warnings

from sklearn.linear_model import Perceptron

import classify_edu as ce

X = [[0, 0], [0, 1], [1, 0], [1, 1]]
y_and = [0, 0, 0, 1]
model = ce.ScratchPerceptron().fit(X, y_and)
print(model.history_)
print("Converged:", model.converged_)

# %%
# Check it against scikit-learn
# -----------------------------
# Turn off shuffling and early stopping there, and the weights are the same.
reference = Perceptron(shuffle=False, tol=None).fit(X, y_and)
print(model.coef_, model.intercept_)
print(reference.coef_, reference.intercept_)

# %%
# See it fail
# -----------
# No straight line separates the classes of exclusive OR, so the updates never stop.
# The perceptron gives up after ``max_iter`` passes and warns you. Here we catch the
# warning in order to print it.
y_xor = [0, 1, 1, 0]
with warnings.catch_warnings(record=True, action="always") as caught:
    model = ce.ScratchPerceptron(max_iter=20).fit(X, y_xor)
print(caught[0].message)
print("Converged:", model.converged_)

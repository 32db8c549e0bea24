"""
Make an explorer, and share it
==============================

The four explorers of the lessons work on your own model and data too. Each shows in a
notebook when it is the last line of a cell, and can be saved as one web page that needs
no Python and no network.
"""

# %%
# Two features, two classes
# -------------------------
# Three of the explorers draw a plane, so they need exactly two numeric features, with
# no gaps. We take two kinds of wine; put your own columns in their place. What you see
# will guide your choices, so explore the training rows only.
from sklearn.datasets import load_wine

import classify_edu as ce

wines = load_wine(as_frame=True).frame.query("target > 0")
X = wines[["alcohol", "flavanoids"]]
y = wines["target"].map({1: "Grignolino", 2: "Barbera"})
X_train, X_test, y_train, y_test = ce.stratified_split(X, y)

# %%
# Slide a setting
# ---------------
# :func:`~classify_edu.explore_boundary` takes any classifier, and any number of
# classes. In a Pipeline, a setting's name starts with that of its step.
#
# **Try this.** Raise ``gamma`` until the regions shrink to spots round single wines,
# and watch the two curves part.
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

model = make_pipeline(StandardScaler(), SVC())
boundary = ce.explore_boundary(
    model,
    X_train,
    y_train,
    param_name="svc__gamma",
    param_range=[0.01, 0.1, 1, 10, 100],
)
boundary

# %%
# Drag a threshold
# ----------------
# :func:`~classify_edu.explore_threshold` needs only labels and scores, so the model may
# have any number of features. Give both calls the same ``pos_label``.
#
# **Try this.** Find the highest threshold that misses no Barbera, and see what that
# costs in false alarms.
scores = ce.out_of_fold_scores(model, X_train, y_train, pos_label="Barbera")
ce.explore_threshold(y_train, scores, pos_label="Barbera")

# %%
# Turn the weights
# ----------------
# :func:`~classify_edu.explore_weights` takes no model, because you set the weights.
#
# **Try this.** Turn the arrow to get the best accuracy, then stretch it to get the
# lowest log loss.
ce.explore_weights(X_train, y_train, pos_label="Barbera")

# %%
# Replay a perceptron
# -------------------
# :func:`~classify_edu.explore_perceptron` steps through the updates of a
# :class:`~classify_edu.ScratchPerceptron`. After a scaler, it draws the scaled rows.
# No line separates these wines, so the perceptron warns that it has not settled. We
# expect that, and silence it.
#
# **Try this.** Look for an update that mends one wine and spoils others.
import warnings

from sklearn.exceptions import ConvergenceWarning

perceptron = make_pipeline(StandardScaler(), ce.ScratchPerceptron(max_iter=5))
with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
    replay = ce.explore_perceptron(perceptron, X_train, y_train)
replay

# %%
# Save one as a web page
# ----------------------
# A plain script shows no explorers, so call ``save`` and open the file in a browser. We
# use a temporary folder here. In your own work, ``boundary.save("wines.html")`` is
# enough; it replaces any file of that name.
import tempfile
from pathlib import Path

with tempfile.TemporaryDirectory() as folder:
    path = boundary.save(Path(folder, "wines.html"))
    print(f"{path.name}: {path.stat().st_size / 1000:.0f} kB")

# %%
# That one file is all that you need to send. It shows your rows as points, with the
# names of your columns and classes, so share it only with people who may see the data.

"""
Read your own spreadsheet
=========================

Real files have titles, gaps, totals and slips of the finger.
:func:`~classify_edu.load_table` needs only the file and the name of the column
of classes. It tells you what it tidied, and stops where it would have to guess.
"""

# %%
# A file as people save it
# ------------------------
# This one has a title, semicolons and decimal commas. Look for four more
# troubles before you go on.
import tempfile
import warnings
from pathlib import Path

import matplotlib.pyplot as plt

import classify_edu as ce

text = """\
Orchard survey

Sample;Weight;Width;Skin;Fruit
1;152,5;7,4;smooth;apple
2;171,0;7,9;smooth;Apple
3;?;7,1;rough;apple
4;139,5;7,2;smooth;apple
5;178,5;6,3;rough;pear
6;160,0;6,0;rough;pear
7;191,5;6,6;smooth;pear
Total;993,0;;;
"""
folder = tempfile.TemporaryDirectory()
path = Path(folder.name, "orchard.csv")
path.write_text(text, encoding="utf-8")

# %%
# Load it, and read the warnings
# ------------------------------
# In your own work, the ``load_table`` line is all that you need, and Python shows
# the warnings. Here we catch them, to print them on the page.
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    orchard = ce.load_table(path, target="fruit")

for warning in caught:
    print(warning.message, end="\n\n")

# %%
# ``data`` holds the features and ``target`` the labels. ``frame`` holds every
# column. The sample number is only there, since it would give the answer away:
# the apples were listed first.
print(orchard.feature_names)
print(orchard.frame)

# %%
# A picture is a quick check that the numbers were read as numbers. We leave the
# row with a gap out of the picture only.
complete = orchard.frame.dropna()
ce.plot_classes(complete[["Weight", "Width"]], complete["Fruit"])
# Figure: Width against weight for three apples and three pears. The apples are all
# wider than the pears, while their weights overlap.
plt.show()

# %%
# Hand it to scikit-learn
# -----------------------
# Gaps are still gaps, and text is still text. Fill and encode them inside a
# Pipeline, so that each step learns from the training rows alone. This table is
# too small to split, so we only check that the model fits.
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

for_text = make_pipeline(
    SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
)
prepare = make_column_transformer(
    (SimpleImputer(strategy="median"), make_column_selector(dtype_include="number")),
    (for_text, make_column_selector(dtype_exclude="number")),
    verbose_feature_names_out=False,
)
model = make_pipeline(prepare, DecisionTreeClassifier(random_state=0))
model.fit(orchard.data, orchard.target)
print("The tree sees:", *prepare.get_feature_names_out())

# %%
# When it stops
# -------------
# Suppose that someone had typed a word among the widths. Only they know what it
# should be, so the error gives the row, as your spreadsheet program numbers it.
path.write_text(text.replace("6,3", "narrow"), encoding="utf-8")
try:
    ce.load_table(path, target="fruit")
except ValueError as error:
    print(error)

folder.cleanup()

# %%
# :doc:`/manual/files` lists everything that a file may have, and the limits.

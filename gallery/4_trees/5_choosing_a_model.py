"""
Choosing a model
================

Trees, lines, kernels, forests, neighbours: which should you use, and what accuracy can
you promise for it? On this page you will measure how a winner's score flatters it, run
a fair contest, and then do the whole job yourself on new data.
"""

# %%
# One more contender
# ------------------
# Here, once more, are the birds of :doc:`the page on overfitting
# </course/4_trees/2_overfitting>`.
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.model_selection import train_test_split

import classify_edu as ce

# sphinx_gallery_thumbnail_number = 2
points, y = ce.make_islands()
columns = ["east (km)", "north (km)"]
X = pd.DataFrame(points, columns=columns)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.8, random_state=1)
birds = ["sea bird", "island bird"]
BAYES_ACCURACY = 0.7728

# %%
# We have not yet tried :term:`nearest neighbours` on them. Like every model, it needs
# some choices from us. A :term:`parameter` is learned by ``fit``; a
# :term:`hyperparameter` is set beforehand, and most of ours control how closely the
# model may follow its training points.
#
# .. list-table::
#    :header-rows: 1
#
#    * - Model
#      - Learned by fitting
#      - To fit more closely
#    * - Decision tree
#      - Questions and leaves
#      - Raise ``max_depth``
#    * - Logistic regression, linear SVM
#      - Weights and intercept
#      - Raise ``C``
#    * - RBF SVM
#      - Support vectors and their humps
#      - Raise ``C`` or ``gamma``
#    * - Forest
#      - Many trees
#      - Raise ``max_depth``
#    * - Nearest neighbours
#      - Nothing: it stores the points
#      - Lower ``n_neighbors``
#
# The wrong way: let the test set choose
# --------------------------------------
# Here are training and test accuracy for several values of :math:`k`. The setting
# ``metric="minkowski", p=2`` is the default, and means ordinary straight-line
# (Euclidean) distance. On which side will the :term:`overfitting` be?
from sklearn.neighbors import KNeighborsClassifier

k_values = [1, 5, 10, 15, 20, 25, 30]
neighbours = {}
rows = []
for k in k_values:
    model = KNeighborsClassifier(n_neighbors=k, metric="minkowski", p=2)
    neighbours[k] = model.fit(X_train, y_train)
    rows.append([model.score(X_train, y_train), model.score(X_test, y_test)])
by_k = pd.DataFrame(rows, index=k_values, columns=["training", "test"])
print(by_k.rename_axis(columns="k").round(4))

fig, ax = plt.subplots(figsize=(7, 4), layout="constrained")
by_k.plot(ax=ax, style=["s--", "o-"], color=["grey", "teal"])
ax.axhline(BAYES_ACCURACY, color="black", linestyle=":", label="Bayes accuracy")
ax.set(xlabel="number of neighbours, k", ylabel="accuracy")
ax.legend()
# Figure: With one neighbour, training accuracy is perfect and test accuracy is at its
# lowest. As k grows the curves close in on each other, below the Bayes accuracy.
plt.show()

# %%
# It is on the left this time: a small :math:`k` is the flexible end. The best test
# score is 73.6%, at :math:`k = 20`.
#
# We keep saying that a score picked like this flatters the winner. With made-up data we
# can measure by how much. Draw 10,000 new birds, enough to show each model's real
# accuracy quite closely. Then hold many contests, each on a small :term:`test set` that
# ``sample`` draws from those birds, and compare the winner's score with its real
# accuracy. ``{k: ... for k in k_values}`` is a comprehension that makes a dictionary,
# so ``is_right`` gets a column for each model, true for the birds that it gets right.
pool, y_pool = ce.make_islands(10_000, random_state=1)
X_pool = pd.DataFrame(pool, columns=columns)
is_right = pd.DataFrame({k: neighbours[k].predict(X_pool) == y_pool for k in k_values})
real_accuracy = is_right.mean()

rows = []
for size in [50, 200, 1200]:
    for seed in range(200):
        contest = is_right.sample(size, replace=True, random_state=seed).mean()
        luck = contest - real_accuracy
        rows.append([size, luck[contest.idxmax()], luck[15]])
lucks = pd.DataFrame(rows, columns=["test size", "the winner", "always k = 15"])
flattery = 100 * lucks.groupby("test size").mean()
print("Test score minus real accuracy, in percentage points, on average:")
print(flattery.round(1))

# %%
# ``groupby`` took the mean of the contests of each size. A model that is named in
# advance is lucky as often as unlucky, so its average is near zero. The winner is
# different: on 50 test points it looks about 4 percentage points better than it is.
# With 1,200 the effect is under one point, but real test sets are often small, and real
# searches try far more than seven models.
#
# .. quiz::
#    :misconception: The more models a winner has beaten, the more its winning score
#       can be trusted.
#
#    One search tries 3 models and another tries 300, all about equally good, on the
#    same small test set. Each reports its best score. Which score is likely to fall
#    further on new data?
#
#    - [ ] The short search's, as it was less thorough.
#
#      A short search may miss a good model, but it gives luck few chances.
#
#    - [x] The long search's, as it had more tries.
#
#      The luckiest of 300 is usually luckier than the luckiest of 3, and luck does not
#      carry over to new data.
#
#    - [ ] Neither, as no model was fitted to the test set.
#
#      Choosing is a kind of fitting. The test labels decided which model was kept.
#
# The repair: a fair contest
# --------------------------
# 1. Tune each family by :term:`cross-validation` on the training points.
# 2. Compare the tuned models on the same folds, beside a :term:`baseline`.
# 3. Fit the winner to all the training points.
# 4. Test it once, and report that score.
#
# The earlier pages settled the other families, though we tuned the ensembles only
# lightly. That leaves :math:`k`.
k_sweep = ce.sweep(
    KNeighborsClassifier(),
    X_train,
    y_train,
    param_name="n_neighbors",
    param_range=k_values,
)
print(k_sweep.round(3))

# %%
# There is a tie between 5 and 20 neighbours, and we take 20 for its smoother boundary.
#
# Now for the contest. ``DummyClassifier`` is the baseline: it always answers the
# commonest class. Which model do you back?
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

models = {
    "baseline": DummyClassifier(),
    "logistic": LogisticRegression(),
    "linear SVM": SVC(kernel="linear"),
    "tree": DecisionTreeClassifier(max_depth=4, random_state=0),
    "forest": RandomForestClassifier(n_estimators=100, random_state=0),
    "boosted stumps": AdaBoostClassifier(n_estimators=100, random_state=0),
    "neighbours": KNeighborsClassifier(n_neighbors=20),
    "RBF SVM": SVC(kernel="rbf", C=1, gamma=0.01),
}
league = ce.compare_models(models, X_train, y_train)
print(league.round(3))

ce.plot_sweep(league)
# Figure: The two linear models validate no better than the baseline. The other five
# are well above it and close together, with the RBF SVM in front. The forest has by
# far the highest training accuracy.
plt.show()

# %%
# The large differences are clear: the linear models are no better than the baseline,
# and everything that can bend is far ahead of them. The forest's perfect training
# score earns it nothing. The RBF SVM leads, but its lead over the neighbours is 2
# percentage points, which is just 6 of the 300 birds.
#
# .. exercise:: trees.fold_by_fold
#    :title: Is the lead steady?
#    :level: core
#
#    Some folds are harder than others for every model, so it helps to compare two
#    models fold by fold. Set ``leads`` to five numbers: the accuracy of
#    ``models["RBF SVM"]`` minus that of ``models["neighbours"]`` on each fold of the
#    training points. Use ``cross_val_score`` with
#    ``cv=StratifiedKFold(5, shuffle=True, random_state=0)``. Both come from
#    ``sklearn.model_selection``.
from sklearn.model_selection import StratifiedKFold, cross_val_score

folds = StratifiedKFold(5, shuffle=True, random_state=0)
svm_scores = cross_val_score(models["RBF SVM"], X_train, y_train, cv=folds)
knn_scores = cross_val_score(models["neighbours"], X_train, y_train, cv=folds)
leads = svm_scores - knn_scores
print("Lead of the SVM in each fold:", leads.round(3))
print(ce.check("trees.fold_by_fold", leads))

# %%
# .. discussion::
#
#    The SVM wins 3 folds, loses 1 and draws 1, so its small mean lead hides large
#    swings. It is a reasonable pick, but we have not shown that it is the better model.
#    Compare that with its lead over the linear models, which holds in every fold.
#
# Test once
# ---------
# The winner's validation score was itself the best of many, so we still need a test.
# But we have looked at our test points on page after page, and what we saw may have
# steered us. With real data, the only cure is to collect more. Here that takes one
# line.
fresh, y_fresh = ce.make_islands(10_000, random_state=2)
X_fresh = pd.DataFrame(fresh, columns=columns)

winner_name = league["validation"].idxmax()
winner = models[winner_name].fit(X_train, y_train)
final_accuracy = winner.score(X_fresh, y_fresh)
print(f"{winner_name} on fresh birds: {final_accuracy:.3f}")
print(f"Bayes accuracy: {BAYES_ACCURACY:.3f}")

ce.plot_decision_boundary(winner, X_train, y_train, class_names=birds)
# Figure: The winning SVM gives one smooth, rounded region that covers the islands to
# the island birds, and the rest of the map to the sea birds.
plt.show()

# %%
# We can promise about 73%, which is 4 percentage points short of the best that any
# model could expect. From 300 training points, the SVM has learned that island birds
# keep to the middle of the map, but not that there are three islands.
#
# .. quiz::
#    :misconception: The model that wins on one data set is the best model in general.
#
#    Next month you have to classify loan applications. What does this contest tell
#    you to do?
#
#    - [ ] Use an RBF SVM, since it beat all of the others.
#
#      It won on round clusters, which suit its round humps. Other data have other
#      shapes.
#
#    - [ ] Leave out the linear models, which were no better than the baseline.
#
#      They failed because these islands are surrounded by sea. On the irises of the
#      first lesson a line was perfect.
#
#    - [x] Hold a new contest on the loans.
#
#      No family wins everywhere. It is the procedure that carries over.
#
# Would more birds help?
# ----------------------
# We have trained on a fifth of the points all along. Here is the usual split, with 80%
# for training. The depth, :math:`k` and ``C`` are those that do best on its 300 test
# points, so we score each model on the fresh birds too. This is only to look: our
# choice is already made.
from sklearn.ensemble import BaggingClassifier

X_more, X_few, y_more, y_few = train_test_split(X, y, test_size=0.2, random_state=1)
deep_tree = DecisionTreeClassifier(max_depth=10)
many = {"n_estimators": 500, "random_state": 0}  # **many passes these as settings.
retrained = {
    "logistic": LogisticRegression(),
    "linear SVM": SVC(kernel="linear"),
    "tree": DecisionTreeClassifier(max_depth=6, random_state=0),
    "forest": RandomForestClassifier(**many),
    "forest, depth 10": RandomForestClassifier(max_depth=10, **many),
    "bagging": BaggingClassifier(deep_tree, **many),
    "AdaBoost": AdaBoostClassifier(deep_tree, **many),
    "neighbours": KNeighborsClassifier(n_neighbors=15),
    "RBF SVM": SVC(kernel="rbf", C=0.8, gamma="auto"),
}
with_more = pd.DataFrame(columns=["300 test points", "fresh birds"], dtype=float)
for name, model in retrained.items():
    model.fit(X_more, y_more)
    with_more.loc[name] = [model.score(X_few, y_few), model.score(X_fresh, y_fresh)]
print(with_more.round(4))

# %%
# With enough birds to support narrower humps, an RBF SVM now reaches 76% on the fresh
# ones, close to the ceiling. More data have done next to nothing for the lines, which
# are still the wrong shape. The small test set is a poor guide: it happens to be a hard
# one, on which even the Bayes classifier gets only 73.3%, and two models beat that by
# luck.
#
# Before you use real data
# ------------------------
# Our two features were numbers in the same unit. Real tables need more care, above all
# for neighbours and SVMs, which rely on distances:
#
# - :term:`Standardise <standardisation>` the numbers, inside a :term:`pipeline`. Trees
#   and their ensembles do not need it.
# - Turn a column of categories into one 0/1 column for each category, with
#   scikit-learn's ``OneHotEncoder``. This is :term:`one-hot encoding`.
#
# Accuracy is not the only thing to weigh, either. When scores are close, prefer the
# model that is easier to explain or quicker to run.
#
# .. quiz::
#    :misconception: Numbering the categories turns them into a sound numeric feature.
#
#    You code a bird's colour as white = 1, grey = 2, brown = 3 and red = 4, and give
#    that column to nearest neighbours. What have you told the model?
#
#    - [x] That white is more like grey than like red.
#
#      The model subtracts the codes, so their order becomes a distance. With one-hot
#      columns, any two colours are equally far apart.
#
#    - [ ] Only that there are four different colours.
#
#      You know that the numbers are just names. The model takes them for measurements.
#
#    - [ ] Nothing misleading, provided that you standardise the column.
#
#      Standardising shifts and shrinks the codes, but their made-up order remains.
#
# Your turn: three wines
# ----------------------
# The project of :doc:`the first lesson </course/1_perceptron/5_tumour_lab>` used
# chemical measurements of Italian wines, made from three varieties of grape. You had
# one kind of model then, and now you have many. Look at the spread of the features
# before you begin.
from sklearn.datasets import load_wine

wines, grapes = load_wine(return_X_y=True, as_frame=True)
wines_train, wines_test, grapes_train, grapes_test = train_test_split(
    wines, grapes, test_size=0.3, stratify=grapes, random_state=0
)
print(wines_train.agg(["mean", "std"]).T.round(2))

# %%
# .. exercise:: trees.wine_contest
#    :title: Run your own contest
#    :level: project
#
#    Choose a model that tells the grape from the measurements, and say how good it is.
#    Produce four things:
#
#    - ``entries``, a dictionary of named models from at least three families, with an
#      SVM or nearest neighbours among them. Prepare the features for each model that
#      needs it, and give a ``random_state`` to each one that uses chance.
#    - ``standings``, their table from :func:`~classify_edu.compare_models`, with its
#      default folds.
#    - ``champion``, the entry that the table favours, fitted and ready for use.
#    - ``promise``, the accuracy that you would report for it.
#
#    Deciding which rows to use at each step is part of the task.
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

entries = {
    "baseline": DummyClassifier(),
    "tree": DecisionTreeClassifier(max_depth=3, random_state=0),
    "forest": RandomForestClassifier(n_estimators=50, random_state=0),
    "logistic": make_pipeline(StandardScaler(), LogisticRegression()),
    "neighbours": make_pipeline(StandardScaler(), KNeighborsClassifier()),
    "RBF SVM": make_pipeline(StandardScaler(), SVC()),
}
standings = ce.compare_models(entries, wines_train, grapes_train)
champion_name = standings["validation"].idxmax()
champion = entries[champion_name].fit(wines_train, grapes_train)
promise = champion.score(wines_test, grapes_test)

print(standings.round(3))
print(f"{champion_name}: test accuracy {promise:.3f} on {len(wines_test)} wines")
print(ce.check("trees.wine_contest", (entries, standings, champion, promise)))

# %%
# .. discussion::
#
#    Among these entries logistic regression wins, though it was no better than the
#    baseline on the birds. The scaled SVM and neighbours are within about two wines of
#    it. It then gets all 54 test wines right. Report the number of wines with the
#    score: so small a test is easily lucky, and the model will not be right for ever.
#
# What to remember
# ----------------
# - The best of several scores tends to flatter its model, the more so when the models
#   are many and the rows are few.
# - Tune and compare by cross-validation, with a baseline. Then test once.
# - Trust large differences, and treat small ones as ties.
# - No family of models is best everywhere.
#
# We have judged every model by its accuracy alone.
# :doc:`The next lesson </course/5_metrics/1_digits>` shows how badly that can mislead.

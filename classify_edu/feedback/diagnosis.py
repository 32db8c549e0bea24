"""Look over a whole workflow for the classic mistakes."""

import warnings

from .._inputs import Model
from .._labels import ArrayLike
from .._messages import counted
from . import data_rules, model_rules
from .report import Report
from .workflow import MAX_SCORED, CannotCheckError, Workflow

# Faults in the data come first, because they make the scores meaningless.
RULES = (
    data_rules.tested_on_training_rows,
    data_rules.target_in_features,
    data_rules.class_missing,
    data_rules.scaler_refit_on_test,
    data_rules.scaler_fit_before_split,
    model_rules.unscaled_features,
    model_rules.accuracy_hides_rare_class,
    model_rules.overfitting,
    model_rules.no_better_than_baseline,
)
UNSEEN = (
    "features selected, gaps filled or rows copied before the split",
    "a model fitted to other rows than X_train, if it keeps no count of them",
    "a model, setting or threshold chosen by its test score",
    "rows of one person in both parts, or a feature recorded after the label",
    "a wrong positive class, wrong labels, or new data unlike these rows",
)


def diagnose(
    model: Model,
    X_train: ArrayLike,
    X_test: ArrayLike,
    y_train: ArrayLike,
    y_test: ArrayLike,
) -> Report:
    """Look for nine classic mistakes, and give the evidence and a fix for each.

    Nothing is changed: experiments use clones and training rows. Large tables are
    sampled. :doc:`/manual/diagnosis` gives the rules, and how often they are right.

    If you will act on the report, pass validation rows in place of the test rows.
    A test set that has guided a choice is no longer a fair test.

    Parameters
    ----------
    model : classifier
        A fitted model, Pipeline or search.
    X_train, X_test : array-like of shape (n_samples, n_features)
        The features, in the form that the model takes.
    y_train, y_test : array-like of shape (n_samples,)
        The labels.

    Returns
    -------
    Report
        ``ok`` means that no rule spoke, not that all is well. The report lists what
        was checked, and what cannot be seen from a model and its split.

    Examples
    --------
    >>> import classify_edu as ce
    >>> from sklearn.datasets import load_wine
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> X, y = load_wine(return_X_y=True)
    >>> X_train, X_val, y_train, y_val = ce.stratified_split(X, y)
    >>> model = KNeighborsClassifier().fit(X_train, y_train)
    >>> report = ce.diagnose(model, X_train, X_val, y_train, y_val)
    >>> for finding in report.findings:
    ...     print(finding.code)
    ...     print(finding.fix)
    unscaled-features
    Use `model = make_pipeline(StandardScaler(), model)`, and fit again.
    """
    findings, passed, skipped = [], [], []
    # A clone's complaints, such as not converging, are not about the student's code.
    with warnings.catch_warnings(action="ignore"):
        work = Workflow(model, X_train, X_test, y_train, y_test)
        for rule in RULES:
            aim = str(rule.__doc__).removeprefix("Look for ").rstrip(".")
            try:
                if finding := rule(work):
                    findings.append(finding)
                else:
                    passed.append(aim)
            except CannotCheckError as reason:
                skipped.append(f"{aim}: {reason}")
    notes = {
        "Checked, with no sign of": passed,
        "Could not be checked": skipped,
        "Cannot be seen from here": list(UNSEEN),
    }
    title = "No classic mistake was found."
    if findings:
        title = f"Found {counted(len(findings), 'thing')} to look at."
    if max(len(work.y_train), len(work.y_test)) > MAX_SCORED:
        title += f" Scores come from samples of up to {MAX_SCORED:,} rows."
    return Report(title, tuple(findings), {k: v for k, v in notes.items() if v})

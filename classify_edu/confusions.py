"""Which classes a model takes for which."""

import numpy as np
import pandas as pd

from ._inputs import Rows, check_same_length
from ._labels import ArrayLike, Label, as_labels, class_order
from ._messages import check_count, listing, warn


def top_confusions(y_true: ArrayLike, y_pred: ArrayLike, *, n: int = 5) -> pd.DataFrame:
    """List the commonest mistakes: the largest cells off the matrix's diagonal.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_samples,)
        The true labels and the predicted ones.
    n : int, default=5
        The most mistakes to list. One that never happened is not listed.

    Returns
    -------
    pandas.DataFrame
        The columns ``true``, ``predicted``, ``count`` and ``share``, largest count
        first. ``share`` is the count divided by the size of the true class. Equal
        counts follow the order of the classes.

    See Also
    --------
    plot_confused_digits : Look at the images behind one of these rows.

    Examples
    --------
    >>> import classify_edu as ce
    >>> ce.top_confusions([5, 5, 5, 5, 3, 3], [3, 3, 3, 5, 3, 8])
       true  predicted  count  share
    0     5          3      3   0.75
    1     3          8      1   0.50
    """
    check_count("n", n)
    classes, true, predicted = number_classes(y_true=y_true, y_pred=y_pred)
    # Count only the cells that occur: a whole matrix of many classes is huge.
    cells = (true * len(classes) + predicted)[true != predicted]
    cells, counts = np.unique(cells, return_counts=True)
    top = np.argsort(-counts, kind="stable")[:n]
    rows, columns = np.divmod(cells[top], len(classes))
    labels = pd.Index(classes)
    return pd.DataFrame(
        {
            "true": labels[rows],
            "predicted": labels[columns],
            "count": counts[top],
            "share": counts[top] / np.bincount(true)[rows],
        }
    )


def number_classes(**named: ArrayLike) -> tuple[list[Label], Rows, Rows]:
    """Return the classes, and the place among them of each truth and prediction."""
    true_name, predicted_name = named
    true, predicted = (as_labels(labels, name) for name, labels in named.items())
    check_same_length(**{true_name: true, predicted_name: predicted})
    true_codes, true_classes = true.factorize()
    predicted_codes, predicted_classes = predicted.factorize()
    classes = class_order(pd.Series(true_classes), pd.Series(predicted_classes))
    if (true.dtype.kind == "b") != (predicted.dtype.kind == "b") and len(classes) > 2:
        warn(
            f"{true_name} has {listing(true_classes)}, but {predicted_name} has "
            f"{listing(predicted_classes)}. They seem to answer different questions, "
            "so most rows will count as wrong. Pass the labels of the kind that the "
            "model was fitted on, such as y == 2."
        )
    place = {label: position for position, label in enumerate(classes)}
    return (
        classes,
        np.array([place[label] for label in true_classes])[true_codes],
        np.array([place[label] for label in predicted_classes])[predicted_codes],
    )

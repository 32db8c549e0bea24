"""Small labelled tables that describe a data set."""

import pandas as pd

from ._labels import ArrayLike, as_column, as_labels, class_order


def class_counts(*unnamed: ArrayLike, **parts: ArrayLike) -> pd.DataFrame:
    """Count the rows of each class in each part of a split.

    Parameters
    ----------
    *unnamed : array-like
        Refused, with a reminder to name each part.
    **parts : array-like of shape (n_samples,)
        The labels of each part. The keyword becomes the column name.

    Returns
    -------
    pandas.DataFrame
        One row per class, in category order or else sorted. A zero means that the
        part never sees the class. Divide by ``.sum()`` for shares.

    Examples
    --------
    >>> import classify_edu as ce
    >>> ce.class_counts(train=["real", "real", "fake"], test=["real"])
          train  test
    fake      1     0
    real      2     1
    """
    if unnamed or not parts:
        raise TypeError(
            "class_counts needs labels with a name for each part, to head its column. "
            "Write class_counts(train=y_train, test=y_test), or class_counts(rows=y)."
        )
    counts, distinct = {}, []
    for name, y in parts.items():
        labels = as_column(y, name)
        tally = labels.value_counts(sort=False, dropna=False)
        # Checking each class once is enough, unless a missing label must be located.
        distinct.append(as_labels(labels if tally.index.hasnans else tally.index, name))
        counts[name] = tally.to_dict()
    classes = class_order(*distinct, unused=True)
    columns = {name: [n.get(c, 0) for c in classes] for name, n in counts.items()}
    return pd.DataFrame(columns, index=classes)

"""Labels: their coercion, their order, their names and the positive class."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ._messages import counted, listing, plain, suggestion

ArrayLike: TypeAlias = Any
Label: TypeAlias = Any
ClassNames: TypeAlias = Mapping[Any, str] | Sequence[str] | np.ndarray[Any, Any] | None


def is_list(values: Any) -> bool:
    """Tell several values in a row from a single value, a text or a dict."""
    return np.iterable(values) and not isinstance(values, str | Mapping)


def as_column(values: ArrayLike, name: str) -> "pd.Series[Any]":
    """Return one value per row as a Series, keeping any index and categories."""
    if isinstance(values, set) or not is_list(values):
        raise TypeError(
            f"{name} must hold one value per row, but it is {values!r:.60}. "
            "Pass a list, an array or a column of a table, such as table['label']."
        )
    if not hasattr(values, "shape"):
        values = list(values)
    # A list is not sent through NumPy, which would turn [1, "a"] into text.
    is_flat_list = isinstance(values, list) and not (values and np.ndim(values[0]))
    shape = (len(values),) if is_flat_list else np.shape(values)
    if len(shape) == 2 and shape[1] == 1:
        values = pd.DataFrame(values).iloc[:, 0]
    elif len(shape) != 1:
        raise ValueError(
            f"{name} must hold one value per row, but its shape is {shape}. "
            "Pass a single column, and check the order of the arguments."
        )
    if shape[0] == 0:
        raise ValueError(f"{name} is empty. Check the step that selected its rows.")
    return pd.Series(values, copy=False)


def as_labels(y: ArrayLike, name: str = "y") -> "pd.Series[Any]":
    """Return class labels as a Series, refusing what cannot be classes."""
    labels = as_column(y, name)
    if isinstance(labels.dtype, np.dtype) and labels.dtype.kind in "biu":
        return labels
    distinct = pd.Series(labels.unique())
    if distinct.hasnans:
        missing = np.flatnonzero(labels.isna())
        raise ValueError(
            f"{name} has {counted(len(missing), 'missing label')}, the first at "
            f"position {missing[0]}. A row with no label cannot be learned from or "
            "scored. Fill those in, or drop the rows from both the features and labels."
        )
    if isinstance(labels.dtype, pd.CategoricalDtype):
        return labels
    kind = pd.api.types.infer_dtype(distinct)
    if kind in ("mixed", "mixed-integer"):
        raise TypeError(
            f"{name} mixes kinds of label: {listing(distinct)}. They cannot be put "
            f"in order. Make them all text with pd.Series({name}).astype(str)."
        )
    if kind in ("floating", "mixed-integer-float") and not all(
        float(value).is_integer() for value in distinct
    ):
        raise ValueError(
            f"{name} holds measurements such as {listing(distinct[:3])}, not classes, "
            "so this looks like regression. Check the order of the arguments. If these "
            "are a model's scores, use its predict method. Otherwise, cut them into "
            f"classes with pd.cut({name}, bins=3, labels=False)."
        )
    return labels.infer_objects() if labels.dtype == object else labels


def class_order(*parts: "pd.Series[Any]", unused: bool = False) -> list[Label]:
    """List the classes of some labels: in category order, else sorted.

    With ``unused``, a category that no row has keeps its place in the list.
    """
    present = {plain(label) for part in parts for label in _distinct(part)}
    categories = dict.fromkeys(
        plain(category)
        for part in parts
        if isinstance(part.dtype, pd.CategoricalDtype)
        for category in part.cat.categories
    )
    if len({isinstance(label, str) for label in present}) > 1:
        raise TypeError(
            f"The labels are partly text and partly numbers: "
            f"{listing(sorted(present, key=str))}. They can never match. "
            "Use the same kind of label everywhere."
        )
    ordered = [label for label in categories if unused or label in present]
    return ordered + sorted(present - categories.keys())


def _distinct(labels: "pd.Series[Any]") -> ArrayLike:
    values = labels.values
    if isinstance(values, np.ndarray) and values.dtype.kind in "biu" and len(values):
        # Most labels are 0 and 1, and these two passes are far quicker than a search.
        low, high = values.min(), values.max()
        if int(high) - int(low) <= 1:
            return [low, high]
    return labels.unique()


def check_two_classes(classes: list[Label], name: str = "y") -> None:
    """Refuse labels that are all alike."""
    if len(classes) == 1:
        raise ValueError(
            f"{name} has only the class {classes[0]!r}, so there is nothing to tell "
            "apart. Check the step that selected the rows: a stratified split keeps "
            "every class."
        )


def has_default_positive(classes: list[Label]) -> bool:
    """Say whether scikit-learn would take 1, or True, as the positive class."""
    return set(classes) <= {0, 1} or set(classes) <= {-1, 1}


def positive_class(
    classes: Iterable[Label], pos_label: Label, name: str = "y"
) -> Label:
    """Return the class to catch: ``pos_label``, or scikit-learn's default."""
    classes = [plain(label) for label in classes]
    if pos_label is None:
        if not has_default_positive(classes):
            raise ValueError(
                f"{name} has the classes {listing(classes)}, and the answer depends "
                "on which one you are trying to catch. Name it, for example "
                f"pos_label={classes[0]!r}."
            )
        pos_label = True if isinstance(classes[0], bool) else 1
    if np.ndim(pos_label) or pos_label not in classes:
        raise ValueError(
            f"The positive class {plain(pos_label)!r} is not in {name}, which has "
            f"{listing(classes)}. Set pos_label to a class that occurs."
            f"{suggestion(pos_label, classes)}"
        )
    return classes[classes.index(pos_label)]


def name_classes(classes: Iterable[Label], class_names: ClassNames) -> dict[Label, str]:
    """Map each label to the text that a picture shows for it."""
    classes = [plain(label) for label in classes]
    if class_names is None:
        return {label: str(label) for label in classes}
    if isinstance(class_names, str) or not np.iterable(class_names):
        raise TypeError(
            f"class_names must name every class, but it is {class_names!r}. "
            f"Pass a dict, such as class_names={{{classes[0]!r}: 'a name', ...}}."
        )
    is_mapping = isinstance(class_names, Mapping | pd.Series)
    names = dict(class_names if is_mapping else enumerate(class_names))  # type: ignore[arg-type]
    unnamed = [label for label in classes if label not in names]
    if unnamed and not is_mapping and set(classes) <= set(names.values()):
        # The target_names of a data set whose labels are already names.
        return name_classes(classes, None)
    if unnamed:
        raise ValueError(
            f"class_names has no name for {listing(unnamed)}. A list names the labels "
            "0, 1, 2 and so on; for other labels pass a dict, such as "
            f"class_names={{{unnamed[0]!r}: 'a name', ...}}."
        )
    return {label: str(names[label]) for label in classes}

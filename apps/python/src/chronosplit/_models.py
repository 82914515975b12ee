"""Asks a fitted model for its predictions, and names their columns."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from . import _tables
from ._errors import InputError, warn
from ._rows import Rows
from ._types import Library


def class_name(value: Any) -> str:
    """A label as the commands spell it."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)


def probability_columns(probabilities: Any, classes: Sequence[str]) -> dict[str, Any]:
    values = np.asarray(probabilities, dtype=float)
    if values.ndim != 2 or values.shape[1] != len(classes) or len(set(classes)) != len(classes):
        problem = f"Probabilities of shape {values.shape} do not fit the classes {list(classes)}."
        raise InputError(f"{problem} Give one column for each class.", "class_mismatch")
    return {f"p_{name}": values[:, index] for index, name in enumerate(classes)}


def predict(model: Any, rows: Rows, library: Library) -> pa.Table:
    """`row_id`, `prediction` and, if the model has probabilities, `p_<class>` in the order of its `classes_`."""
    if not hasattr(model, "predict"):
        fix = "Fit it first. A search made with refit=False has no model: fit one with its best_params_."
        raise InputError(f"This {type(model).__name__} cannot predict. {fix}", "invalid_model")
    x = rows.x(library, _features_of(model, rows.features))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "X has feature names")
        predicted = np.asarray(model.predict(x))
        probabilities = model.predict_proba(x) if rows.classes and hasattr(model, "predict_proba") else None
    if predicted.shape not in ((len(rows.ids),), (len(rows.ids), 1)):
        problem = f"The model gave predictions of shape {predicted.shape} for {len(rows.ids)} rows."
        raise InputError(f"{problem} It must give one for each row.", "invalid_model_output")

    columns: dict[str, Any] = {_tables.ROW_ID: rows.ids, "prediction": predicted.ravel()}
    if rows.classes:
        distinct, codes = np.unique(predicted.ravel(), return_inverse=True)
        classes = class_names(model.classes_, rows) if hasattr(model, "classes_") else None
        _refuse_other_numbers(model.classes_ if classes else distinct, rows)
        if classes:
            _refuse_codes(model.classes_, rows)
        columns["prediction"] = pa.array(class_names(distinct, rows)).take(pa.array(codes))
        if probabilities is not None and classes is None:
            problem = "The model has predict_proba, and no classes_ to tell which class each column is for."
            raise InputError(f"{problem} Give it classes_, or give a table of predictions.", "class_mismatch")
        if probabilities is not None and classes:
            columns |= probability_columns(probabilities, classes)
    return pa.table(columns)


def class_names(labels: Any, rows: Rows) -> list[str]:
    return [rows.classes.get(label) or class_name(label) for label in np.asarray(labels).tolist()]


def _refuse_other_numbers(labels: Any, rows: Rows) -> None:
    """Codes 0, 1, 2 for the classes 1, 2, 3 would mostly match, each with the wrong class."""
    names, known = class_names(labels, rows), list(rows.classes.values())
    strangers = [name for name in names if name not in known]
    if np.asarray(labels).dtype.kind in "iufb" and strangers and not set(known) <= set(names):
        raise InputError(
            f"The model predicts {strangers[:5]}, and the snapshot's classes are {known[:10]}. Fit it on y as "
            'xy() gives it, or give a table of predictions. For a regressor, split with task="regression".',
            "class_mismatch",
        )


def _refuse_codes(labels: Any, rows: Rows) -> None:
    """Codes can all be names of other classes: "10" sorts before "2", and a class that y lacks shifts the rest."""
    codes = [str(code) for code in range(len(labels))]
    if np.asarray(labels).dtype.kind not in "iuf" or class_names(labels, rows) != codes:
        return
    in_order = [rows.classes[value] for value in sorted(rows.classes)]
    for fitted in rows.classes_to_fit() if len(codes) < len(in_order) else [set(in_order)]:
        decoded = [name for name in in_order if name in fitted]
        if decoded == codes:
            return
        if len(decoded) == len(codes):
            raise InputError(
                f"The model's classes are 0 to {codes[-1]}, which look like codes for {decoded[:10]}. Fit it on y "
                "as xy() gives it, or give a table of decoded predictions.",
                "class_mismatch",
            )


def _features_of(model: Any, features: list[str]) -> list[str]:
    fitted = getattr(model, "feature_names_in_", None)
    if fitted is None:
        if hasattr(model, "n_features_in_"):
            warn(
                "feature_order_unchecked",
                "The model was fitted without column names, so it is given the features in the order of "
                "snapshot.features. Its scores are wrong if it was fitted on another order.",
            )
        return features
    # LightGBM writes _ for each space in a name.
    by_name = {name.replace(" ", "_"): name for name in features} | {name: name for name in features}
    missing = [str(name) for name in fitted if name not in by_name]
    if missing:
        raise InputError(
            f"The model was fitted on {missing[:5]}, which snapshot.features lacks. Fit it on the columns of "
            "xy() and derive others in a Pipeline, or give a table of predictions.",
            "missing_column",
        )
    return [by_name[name] for name in fitted]

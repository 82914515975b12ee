from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from . import _tables
from ._errors import InputError
from ._rows import Rows

Positions = tuple[NDArray[np.intp], NDArray[np.intp]]
RANGES = ("train_from", "train_until", "evaluate_from", "evaluate_until")
FIX = 'Fit on snapshot.xy("tuning"). Only pandas rows that keep their row_id index may be reordered or left out.'


class Folds:
    """A snapshot's tuning folds, as a scikit-learn splitter."""

    def __init__(self, snapshot_id: str, count: int, tuning: Rows, ranges: pa.Table) -> None:
        self.snapshot_id = snapshot_id
        self._count = count
        self._ids = tuning.ids
        # folds.parquet has a row for every row_id, in order.
        self._ranges = np.stack([ranges[name].to_numpy()[self._ids] for name in RANGES]).astype(np.uint8)
        labels = tuning.labels
        self._has_classes = labels is not None and _tables.is_text(labels.type)
        if self._has_classes:
            labels = labels.combine_chunks().dictionary_encode().indices
        self._labels = None if labels is None else labels.to_numpy()

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self._count

    def split(self, X: Any = None, y: Any = None, groups: Any = None) -> Iterator[Positions]:
        """The positions in X of the rows that each fold trains on and evaluates."""
        train_from, train_until, evaluate_from, evaluate_until = self._ranges[:, self._locate(X, y)]
        for fold in range(self._count):
            train = np.flatnonzero((train_from <= fold) & (fold < train_until))
            evaluate = np.flatnonzero((evaluate_from <= fold) & (fold < evaluate_until))
            if not (len(train) and len(evaluate)):
                raise InputError(f"These rows leave fold {fold} empty. {FIX}", "empty_fold")
            yield train, evaluate

    def _locate(self, x: Any, y: Any) -> Any:
        """Where each row of x is among the tuning rows."""
        ids, ids_of_y = _tables.row_ids_of(x), _tables.row_ids_of(y)
        if ids is not None and ids_of_y is not None and not np.array_equal(ids, ids_of_y):
            raise InputError(f"X and y do not have the same rows in the same order. {FIX}", "row_mismatch")
        ids = ids_of_y if ids is None else ids
        if ids is not None:
            strangers = ids[~np.isin(ids, self._ids)]
            if len(strangers):
                problem = f"row_id {strangers[0]} is in neither train nor validation."
                raise InputError(f"{problem} {FIX}", "row_mismatch")
            return np.searchsorted(self._ids, ids)
        count = len(self._ids) if x is None else x.shape[0] if hasattr(x, "shape") else len(x)
        if count != len(self._ids):
            raise InputError(f"The folds are for {len(self._ids)} rows, and X has {count}. {FIX}", "row_mismatch")
        if y is not None and self._is_reordered(np.asarray(y)):
            raise InputError(f"These are the tuning rows in another order. {FIX}", "row_mismatch")
        return slice(None)

    def _is_reordered(self, y: NDArray[Any]) -> bool:
        """Whether y holds the tuning labels, however classes are encoded, but not in their places."""
        if self._labels is None or y.shape != self._labels.shape:
            return False
        if not self._has_classes:
            return np.array_equal(np.sort(y), np.sort(self._labels)) and not np.array_equal(y, self._labels)
        codes = np.asarray(pa.array(y).dictionary_encode(null_encoding="encode").indices)
        # Both are numbered in order of first appearance.
        has_same_counts = np.array_equal(np.sort(np.bincount(codes)), np.sort(np.bincount(self._labels)))
        return has_same_counts and not np.array_equal(codes, self._labels)

    def __iter__(self) -> Iterator[Positions]:
        return self.split()

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"Folds(count={self._count}, rows={len(self._ids)})"


def tuned_on(model: Any, snapshot_id: str) -> bool:
    """Whether a model, or a step of it, was given this snapshot's folds, and so was fitted on validation too."""
    parameters = model.get_params().values() if hasattr(model, "get_params") else ()
    return any(isinstance(each, Folds) and each.snapshot_id == snapshot_id for each in parameters)

"""Some of a snapshot's rows. Node.js chooses them and gives their labels; this only fetches their cells."""

import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from . import _tables
from ._bridge import run_in, scratch_folder
from ._types import Library

WHOLE_NUMBER = re.compile(r"0|-?[1-9]\d{0,17}")
# Which columns to fetch beside the ids and labels.
Cells = Literal["all", "features"] | None


class Rows:
    def __init__(
        self, snapshot: Path, manifest: Mapping[str, Any], part: str, cells: Cells, inputs: Sequence[str] = ()
    ) -> None:
        self._snapshot, self._manifest = snapshot, manifest
        self.features: list[str] = manifest["features"]
        with scratch_folder() as scratch:
            options = {"snapshot": snapshot, "part": part, "cells": cells is not None, "folder": scratch}
            exported = run_in(scratch, "rows", {**options, "inputs": inputs if cells and inputs else None}).result
            self._chosen = _tables.read(exported["rows"]) if "rows" in exported else None
            if cells is None:
                return
            source = exported["cells"]
            self._id_column: str = source["idColumn"]
            self._was_text: bool = source["wasText"]
            self._schema = pq.read_schema(source["files"][0])
            wanted = {*self.features, self._id_column}
            columns = [name for name in self._schema.names if cells == "all" or name in wanted]
            self._table = pa.concat_tables(_tables.read(file, columns) for file in source["files"])

    @functools.cached_property
    def ids(self) -> NDArray[np.int64]:
        assert self._chosen is not None
        return np.array(self._chosen[_tables.ROW_ID], dtype=np.int64)

    @property
    def labels(self) -> Any:
        """The classes as text, or numbers for regression, or None."""
        return self._chosen["label"] if self._chosen is not None and "label" in self._chosen.column_names else None

    def cells(self, columns: list[str] | None = None) -> pa.Table:
        chosen = self._table if columns is None else self._table.select(columns)
        if self._chosen is None:
            return chosen
        if self._id_column not in self._schema.names:
            # This is the input itself, where a row's position is its id.
            ids = self._chosen[_tables.ROW_ID]
            taken = _tables.without_index(chosen).take(ids)
            return taken.append_column(self._id_column, ids) if columns is None else taken
        stored = self._table[self._id_column].to_numpy()
        if np.array_equal(stored, self.ids):
            return chosen
        order = np.argsort(stored, kind="stable")
        return chosen.take(pa.array(order[np.searchsorted(stored, self.ids, sorter=order)]))

    def x(self, library: Library, features: list[str]) -> Any:
        return _tables.from_arrow(self.cells(features), library, self.ids)

    def y(self, library: Library) -> Any:
        if self.labels is None:
            return None
        labels = self.labels.cast(self._class_type) if self.classes else self.labels
        name = self._label_column or "label"
        return _tables.from_arrow(pa.table({name: labels}), library, self.ids)[name]

    @functools.cached_property
    def classes(self) -> dict[Any, str]:
        """The name of each class, by its value in `y`."""
        names = self._manifest["classes"] or []
        values = pa.array(names, pa.string()).cast(self._class_type).to_pylist() if names else []
        return dict(zip(values, names, strict=True))

    def classes_to_fit(self) -> Iterator[set[str]]:
        """The classes of each part that a model may have been fitted on."""
        for part in ("train",) if "target" in self._manifest else ("train", "refit", "tuning"):
            yield set(Rows(self._snapshot, self._manifest, part, cells=None).labels.unique().to_pylist())

    @property
    def _label_column(self) -> str | None:
        if "target" in self._manifest:
            return str(self._manifest["target"])
        mapping = self._manifest["mapping"]
        return mapping["label"] if mapping["labelFrom"] == "column" else None

    @functools.cached_property
    def _class_type(self) -> pa.DataType:
        """Classes are text to the commands. A model gets them as the numbers or booleans that they were."""
        are_whole = all(WHOLE_NUMBER.fullmatch(name) for name in self._manifest["classes"])
        if self._was_text:
            return pa.int64() if are_whole else pa.string()
        kind: pa.DataType = self._schema.field(self._label_column).type if self._label_column else pa.string()
        # scikit-learn takes no fractions for classes.
        is_kept = pa.types.is_integer(kind) or pa.types.is_boolean(kind) or (pa.types.is_floating(kind) and are_whole)
        return kind if is_kept else pa.string()

"""Tables on their way to and from Node.js, which is as Parquet. pandas and Polars are never required."""

import importlib.util
import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ._errors import InputError
from ._types import LazyTable, Library, PathLike, Table

ROW_ID = "row_id"
ROW_GROUP_ROWS = 122_880
LIBRARIES: tuple[Library, ...] = ("pandas", "polars", "arrow")


def is_a(value: object, module: str, *classes: str) -> bool:
    """Like `isinstance`, without importing a library that the caller does not use."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, name) for name in classes))


def library_of(value: object) -> Library | None:
    if is_a(value, "pandas", "DataFrame"):
        return "pandas"
    if is_a(value, "polars", "DataFrame", "LazyFrame"):
        return "polars"
    return "arrow" if isinstance(value, pa.Table | pa.RecordBatch | pa.RecordBatchReader) else None


def is_table(value: object) -> bool:
    is_column = is_a(value, "pandas", "Series") or is_a(value, "polars", "Series") or isinstance(value, pa.ChunkedArray)
    return library_of(value) is not None or (hasattr(value, "__arrow_c_stream__") and not is_column)


def is_model(value: object) -> bool:
    return not is_table(value) and (hasattr(value, "predict") or hasattr(value, "fit"))


def choose_library(library: Library | None) -> Library:
    if library is None:
        return next(name for name in LIBRARIES if name == "arrow" or importlib.util.find_spec(name))
    if library not in LIBRARIES:
        raise InputError(f'library is "pandas", "polars" or "arrow", not {library!r}.')
    return library


def save(table: Table | LazyTable, path: PathLike) -> None:
    """Writes a table as the Parquet file that a command reads in its place, and whose hash a snapshot records."""
    # Where pages end depends on how a table is chunked, and its hash must not.
    arrow = to_arrow(table).combine_chunks()
    _refuse_blank_rows(arrow)
    try:
        _write(arrow, os.fspath(path))
    except pa.ArrowNotImplementedError:
        for name in arrow.column_names:
            try:
                _write(arrow.select([name]), pa.MockOutputStream())
            except pa.ArrowNotImplementedError:
                raise _unstorable(f"column {name} is {arrow.field(name).type}") from None
        raise


def _write(table: pa.Table, sink: Any) -> None:
    # The file is read once, at once: compression, statistics and dictionaries of numbers cost more than they save.
    texts = [field.name for field in table.schema if is_text(field.type) or pa.types.is_dictionary(field.type)]
    # The null count of one full column spares the reader its search for empty rows.
    full = [
        field.name for field in table.schema if pa.types.is_primitive(field.type) and not table[field.name].null_count
    ]
    pq.write_table(
        table, sink, compression="none", use_dictionary=texts, write_statistics=full[:1], row_group_size=ROW_GROUP_ROWS
    )


def _unstorable(problem: str) -> InputError:
    fix = "Give the column one plain type, such as text, or drop it."
    return InputError(f"This table cannot be stored: {problem}. {fix}", "lossy_type")


def _refuse_blank_rows(table: pa.Table) -> None:
    """The commands do not count such a row, so every later row_id would differ from its row's position."""
    may_be_text = [
        is_text(getattr(kind, "value_type", kind)) and not pa.types.is_nested(kind) for kind in table.schema.types
    ]
    if not all(has_text or column.null_count for has_text, column in zip(may_be_text, table.columns, strict=True)):
        return
    is_blank = pa.repeat(True, table.num_rows)
    for column, has_text in zip(table.columns, may_be_text, strict=True):
        if has_text:
            is_empty = pc.equal(pc.utf8_trim_whitespace(column.cast(pa.large_string())), "").fill_null(True)
        else:
            is_empty = column.is_null()
        is_blank = pc.and_(is_blank, is_empty)
        if not pc.any(is_blank).as_py():
            return
    position = pc.index(is_blank, True).as_py()
    if position >= 0:
        fix = 'Drop such rows, as with dropna(how="all").'
        raise InputError(f"The row at position {position} has only empty cells. {fix}", "empty_row")


def is_text(kind: pa.DataType) -> bool:
    return kind in (pa.string(), pa.large_string(), pa.string_view())


def to_arrow(table: Any) -> pa.Table:
    if is_a(table, "pandas", "DataFrame"):
        return _from_pandas(table)
    if is_a(table, "polars", "LazyFrame"):
        table = table.collect()
    if is_a(table, "polars", "DataFrame"):
        try:
            table = table.to_arrow()
        except pa.ArrowInvalid as error:
            raise _unstorable(f"Arrow lacks a type of it, such as Int128 ({error})") from None
    elif not is_table(table):
        raise InputError(f"A {type(table).__name__} is not a table. Give a pandas, Polars or Arrow one.")
    arrow = table if isinstance(table, pa.Table) else pa.table(table)
    _refuse_twins(arrow.column_names)
    return arrow


def column_name(name: object) -> str:
    if isinstance(name, tuple):
        return "_".join(str(part) for part in name if part != "")
    return str(name)


def index_columns(table: Any) -> dict[str, int]:
    """The levels of a pandas index that become columns, by name: those whose name no column has."""
    if not is_a(table, "pandas", "DataFrame"):
        return {}
    taken = {column_name(name).lower() for name in table.columns}
    named = {column_name(name): level for level, name in enumerate(table.index.names) if name is not None}
    return {name: level for name, level in named.items() if name.lower() not in taken}


def _from_pandas(frame: Any) -> pa.Table:
    flat = frame.copy(deep=False)
    flat.columns = [column_name(name) for name in frame.columns]
    _refuse_twins(list(flat.columns))
    flat.index = range(len(frame))
    flat.attrs = {}
    for position, (name, level) in enumerate(index_columns(frame).items()):
        flat.insert(position, name, frame.index.get_level_values(level))
    try:
        table = pa.Table.from_pandas(flat, preserve_index=False)
    except (pa.ArrowException, TypeError, OverflowError) as error:
        raise _unstorable("; ".join(map(str, error.args)).rstrip(".")) from None
    return without_index(table)


def without_index(table: pa.Table) -> pa.Table:
    """Keeps only the columns' types of pandas' metadata. The rest names library versions, which would change a hash."""
    if not table.schema.pandas_metadata:
        return table
    columns = table.schema.pandas_metadata["columns"]
    return table.replace_schema_metadata(
        {"pandas": json.dumps({"index_columns": [], "column_indexes": [], "columns": columns})}
    )


def _refuse_twins(names: list[str]) -> None:
    twins = [name for name, count in Counter(names).items() if count > 1]
    if twins:
        raise InputError(f"Two columns are called {twins[0]!r}. Rename one.", "duplicate_column")


def read(path: PathLike, columns: list[str] | None = None) -> pa.Table:
    # Not `read_table`, which would take a folder such as lr=0.1 in the path for a column.
    with pq.ParquetFile(os.fspath(path)) as file:
        return file.read(columns)


def from_arrow(table: pa.Table, library: Library, row_ids: Any = None) -> Any:
    """Only pandas has an index for `row_ids`."""
    if library == "arrow":
        return table.replace_schema_metadata(None)
    if library == "polars":
        return importlib.import_module("polars").from_arrow(table)
    frame = table.to_pandas()
    if row_ids is not None:
        frame.index = importlib.import_module("pandas").Index(row_ids, name=ROW_ID)
    return frame


def row_ids_of(table: Any) -> Any:
    """Those of a pandas object that is indexed by them, else None."""
    is_indexed = is_a(table, "pandas", "DataFrame", "Series") and table.index.names == [ROW_ID]
    return table.index.to_numpy() if is_indexed else None


def with_sources(options: Mapping[str, Any], **sources: Any) -> dict[str, Any]:
    """An index can give the user or the time. As in scikit-learn, it is no feature unless it is asked for."""
    lists = {name: as_list(source) for name, source in sources.items() if source is not None}
    levels = dict.fromkeys(name for each in lists.values() for table in each for name in index_columns(table))
    if not levels or options.get("features") is not None:
        return {**options, **lists}
    return {**options, **lists, "ignore": [*as_list(options.get("ignore")), *levels]}


def is_list(value: Any) -> bool:
    """Also true of a generator, a set and an array of one dimension, but not of a forest, which lists its trees."""
    is_other = isinstance(value, str | bytes | Mapping) or is_table(value) or is_model(value)
    return isinstance(value, Iterable) and not is_other and getattr(value, "ndim", 1) == 1


def as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    return list(value) if is_list(value) else [value]

"""For writers.test.ts. `write FOLDER` has pandas, Polars and pyarrow write every common type in every codec.
`check FOLDER` compares each cell, as it was read and as it was copied, with the source, and prints what differs."""
import csv
import json
import math
import sys
import uuid
import warnings
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.feather as feather
import pyarrow.parquet as pq

warnings.simplefilter("ignore")
ROWS = 300
LONG = "more than twelve bytes"
NOON = datetime(2026, 3, 29, 12, 0, 1)
LEVELS = ["unused", "low", LONG, "high"]


def column(values, type=None):
    return pa.array(([*values, None] * ROWS)[:ROWS], type)


def category(values, levels, ordered):
    return pa.DictionaryArray.from_arrays(column([levels.index(v) for v in values], pa.int8()), levels, ordered=ordered)


def flat_table():
    whole = {f"{kind}{bits}": np.iinfo(f"{kind}{bits}") for kind in ("int", "uint") for bits in (8, 16, 32, 64)}
    times = [NOON, datetime(1969, 12, 31, 23, 59, 59)]
    return pa.table({
        "id": pa.array(range(ROWS)),
        "random": np.random.default_rng(0).random(ROWS),
        **{name: column([int(ends.min), int(ends.max), 1], name) for name, ends in whole.items()},
        "flag": column([True, False]),
        "single": column([0.1, -3e38], pa.float32()),
        "double": column([0.0, -0.0, 5e-324, 1.7976931348623157e308, 0.1, math.nan]),
        "text": column(["007", "é😀", LONG, 'a,"b"', "line\nbreak\r\nand\rmore", "#", "NaN;", "back\\slash\\"]),
        "money": column([Decimal("12345678901234567.25"), Decimal("-0.01")], pa.decimal128(38, 2)),
        "price": column([Decimal("1.10")], pa.decimal128(5, 2)),
        "day": column([date(1969, 12, 31), date(2026, 1, 31)]),
        "clock": column([time(23, 59, 59, 999999)], pa.time64("us")),
        **{f"wall_{unit}": column(times, pa.timestamp(unit)) for unit in ("s", "ms", "us", "ns")},
        **{f"berlin_{unit}": column(times, pa.timestamp(unit, "Europe/Berlin")) for unit in ("s", "ms", "us", "ns")},
        "fine": column([1767225600000000001], pa.timestamp("ns")),
        "utc": column([NOON.replace(microsecond=1)], pa.timestamp("us", "UTC")),
        **{f"took_{unit}": column([5, 0, -1500, 86400000], pa.duration(unit)) for unit in ("s", "ms", "us", "ns")},
        "room": category(["high", "low", LONG], LEVELS, False),
        "rank": category(["high", "low"], LEVELS, True),
        "nothing": pa.nulls(ROWS),
    })


def nested_table():
    return pa.table({
        "id": pa.array(range(ROWS)),
        "list": column([[1.5, None, -0.0, 0.0, math.nan], []]),
        "texts": column([[LONG, "a"], [None, LONG + "NaN"]]),
        "vector": pa.array([[0.5, 2.0]] * ROWS, pa.list_(pa.float32(), 2)),
        "struct": column([{"a": 1, "in": {"b": [LONG], "x": math.nan}}, {"a": None, "in": None}]),
    })


def binary_table():
    """What only Parquet and Arrow can hold."""
    zoned = pa.timestamp("us", "Asia/Tokyo")
    return pa.table({
        "id": pa.array(range(ROWS)),
        "infinite": column([math.inf, -math.inf]),
        "bytes": column([b"\xff\x00", b"", LONG.encode()]),
        "laps": column([[timedelta(seconds=5), None]]),
        "event": column([{"at": NOON, "took": timedelta(1)}], pa.struct({"at": zoned, "took": pa.duration("ms")})),
    })


def arrow_only_table():
    return pa.table({
        "id": pa.array(range(ROWS)),
        "large": column([LONG, ""], pa.large_string()),
        "view": column([LONG, "a"], pa.string_view()),
        "large_list": column([[1], []], pa.large_list(pa.int32())),
        "half": pa.array(np.float16([0.1, 2] * (ROWS // 2))),
        "date64": column([date(2026, 1, 31)], pa.date64()),
        "clock_s": column([time(1, 2, 3)], pa.time32("s")),
        "clock_ms": column([time(1, 2, 3, 4000)], pa.time32("ms")),
        "fixed": column([b"ab"], pa.binary(2)),
        "uuid": column([uuid.UUID(int=7).bytes], pa.uuid()),
        "map": column([[("k", timedelta(1)), ("K", None)]], pa.map_(pa.string(), pa.duration("us"))),
        "offset": column([NOON], pa.timestamp("us", "+02:00")),
        "class": category([7, 3], [9, 7, 3], True),
        "days": column([NOON], pa.timestamp("s")).dictionary_encode(),
    })


def write_stream(table, path, codec):
    with pa.ipc.new_stream(path, table.schema, options=pa.ipc.IpcWriteOptions(compression=codec)) as writer:
        writer.write_table(table, max_chunksize=128)


def write(folder):
    for name, table in {"flat": flat_table(), "nested": nested_table(), "binary": binary_table()}.items():
        frame = table.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype(), pa.uint64(): pd.UInt64Dtype()}.get)
        polars = pl.from_arrow(table)
        if name == "flat":
            frame["month"] = pd.Categorical(["b", "a"] * (ROWS // 2))
            polars = polars.with_columns(pl.col("rank").cast(pl.String).cast(pl.Enum(LEVELS)))
        if name == "nested":
            polars = polars.with_columns(rooms=pl.col("texts").cast(pl.List(pl.Categorical)))
        if name == "binary":
            frame["month"] = pd.period_range("2026-01", periods=ROWS, freq="M")
        at = lambda writer: str(folder / f"{name}-{writer}")
        for codec in ["none", "snappy", "gzip", "brotli", "lz4", "zstd"] if name == "flat" else ["snappy"]:
            pq.write_table(table, at(f"pyarrow-{codec}.parquet"), compression=codec, row_group_size=128)
            polars.write_parquet(at(f"polars-{codec}.parquet"), compression=codec.replace("none", "uncompressed"))
        pq.write_table(table, at("pyarrow-v2.parquet"), data_page_version="2.0", use_dictionary=["room", "rank"])
        frame.to_parquet(at("pandas.parquet"))
        frame.to_feather(at("pandas.feather"))
        for codec in ["uncompressed", "lz4", "zstd"]:
            feather.write_feather(table, at(f"pyarrow-{codec}.feather"), compression=codec, chunksize=128)
            write_stream(table, at(f"pyarrow-{codec}.arrows"), None if codec == "uncompressed" else codec)
            polars.write_ipc(at(f"polars-{codec}.arrow"), compression=codec)
            polars.write_ipc_stream(at(f"polars-{codec}.arrows"), compression=codec)
        polars.write_ipc(at("polars-oldest.arrow"), compat_level=pl.CompatLevel.oldest())
        pl.concat([polars[7:20], polars[100:]], rechunk=False).write_ipc(at("polars-sliced.arrow"))
        if name != "binary":
            frame.to_json(at("pandas.jsonl"), orient="records", lines=True, date_format="iso", double_precision=15)
            frame.to_json(at("pandas.json"), orient="records", date_format="iso", indent=2)
            polars.drop("rooms", strict=False).write_ndjson(at("polars.jsonl"))
    bins = pa.DictionaryArray.from_arrays(column([1, 0]), pa.array([{"left": 0.5, "right": 1}, {"left": 1.0, "right": 2}]))
    kinds = arrow_only_table().append_column("bins", bins).append_column("flags", column([True]).dictionary_encode())
    feather.write_feather(kinds, folder / "binary-rare.feather")
    pq.write_table(arrow_only_table(), folder / "binary-rare.parquet")
    # Several LZ4 blocks in one buffer, and several row groups in each copy.
    many = pl.DataFrame(np.random.default_rng(0).random((130_000, 1)).round(3), schema=["x"])
    many.with_columns(rank=pl.Series(LEVELS[1:] * 50_000)[:130_000].cast(pl.Enum(LEVELS))).write_ipc(
        folder / "binary-polars-long.arrow", compression="lz4"
    )


def refuse_constant(word):
    raise ValueError(f"{word} is not JSON")


def read_json(path):
    text = path.read_text()
    parse = lambda text: json.loads(text, parse_float=Decimal, parse_constant=refuse_constant)
    rows = parse(text) if text.startswith("[") else [parse(line) for line in text.split("\n") if line]
    return {name: [row.get(name) for row in rows] for name in rows[0]}


def read_table(path):
    if path.suffix == ".parquet":
        return pq.read_table(path)
    return (pa.ipc.open_stream if path.suffix == ".arrows" else pa.ipc.open_file)(path).read_all()


def read_columns(path):
    if path.suffix in (".json", ".jsonl"):
        return read_json(path)
    if path.suffix in (".csv", ".cells"):
        with open(path, newline="") as file:
            names, *rows = csv.reader(file) if path.suffix == ".csv" else json.load(file)
        return {name: [row[index] or None for row in rows] for index, name in enumerate(names)}
    return read_table(path).to_pydict()


def same(found, wanted, is_text):
    """Text has no NaN, and spells a value where a typed file holds it."""
    if isinstance(wanted, dict):
        return found is not None and list(found) == list(wanted) and same([*found.values()], [*wanted.values()], is_text)
    if isinstance(wanted, (list, tuple)):
        return found is not None and len(found) == len(wanted) and all(same(*pair, is_text) for pair in zip(found, wanted))
    if isinstance(wanted, float) and math.isnan(wanted):
        return found in (None, "nan") if is_text else found != found
    if found is None or wanted is None:
        return found is wanted
    if isinstance(wanted, uuid.UUID):
        return found in (wanted, wanted.bytes)
    if isinstance(wanted, Decimal):
        return Decimal(found) == wanted or float(found) == float(wanted) and len(wanted.as_tuple().digits) < 19
    if isinstance(wanted, float):
        return repr(float(found)) == repr(wanted) or is_text and np.float32(found) == wanted
    if isinstance(found, str) and not isinstance(wanted, str):
        if isinstance(wanted, timedelta):
            return pd.Timedelta(found) == wanted
        if isinstance(wanted, datetime):
            return pd.Timestamp(found) == wanted
        return found == str(wanted).lower()
    return found == wanted and type(found) in (type(wanted), float, Decimal, datetime, pd.Timestamp)


def cell_faults(source, copy):
    wanted, found = read_columns(source), read_columns(copy)
    if [*found] not in ([*wanted], [*wanted, "row_id"]):
        yield f"has the columns {[*found]}"
    for name, cells in wanted.items():
        # A duration is read as its count, and nested cells are only ever copied.
        if copy.suffix == ".cells" and (name.startswith("took") or not source.name.startswith("flat")):
            continue
        is_text = copy.suffix not in (".parquet", ".arrow")
        pairs = zip(found[name], cells, strict=True)
        if pair := next((pair for pair in pairs if not same(*pair, is_text)), None):
            yield f"{name}: {pair[0]!r}, not {pair[1]!r}"


def kind(type):
    """A type's units, zones and order, which are all to be kept."""
    if pa.types.is_dictionary(type):
        return ["category", type.ordered]
    if pa.types.is_duration(type):
        return type.unit
    if pa.types.is_timestamp(type):
        return ["zone", type.tz]
    within = [kind(type.field(index).type) for index in range(type.num_fields)]
    return [item for item in within if item and item[0] != "category"]


def type_faults(source, copy):
    wanted, found = read_table(source), read_table(copy)
    in_polars = (pl.read_parquet if copy.suffix == ".parquet" else pl.read_ipc)(copy)
    in_pandas = (pd.read_parquet if copy.suffix == ".parquet" else pd.read_feather)(copy)
    for field in wanted.schema:
        name, type = field.name, field.type
        is_category = pa.types.is_dictionary(type)
        # Categories of text are kept, and from Arrow to Arrow those of whole numbers too.
        if name in ("days", "bins", "flags") or name == "class" and ".parquet" in (source.suffix, copy.suffix):
            continue
        if kind(found[name].type) != kind(type):
            yield f"{name} is {found[name].type} in pyarrow, not {type}"
        if is_category:
            levels = wanted[name].combine_chunks().dictionary.to_pylist()
            if (list(in_pandas[name].cat.categories), in_pandas[name].cat.ordered) != (levels, type.ordered):
                yield f"{name} is {in_pandas[name].dtype!r} in pandas"
    if "pandas" in source.name:
        for name, dtype in wanted.to_pandas().dtypes.items():
            if dtype.kind != "M" and name != "nothing" and in_pandas[name].dtype != dtype:
                yield f"{name} is {in_pandas[name].dtype} in pandas, not {dtype}"
    # Polars cannot read these sources.
    if "rare" in source.name or "pandas.feather" in source.name:
        return
    read_polars = {".parquet": pl.read_parquet, ".arrows": pl.read_ipc_stream}.get(source.suffix, pl.read_ipc)
    for cells in read_polars(source):
        copied = in_polars[cells.name]
        is_kept = cells.dtype in (pl.Duration, pl.Categorical, pl.Enum)
        zones = [getattr(series.dtype, "time_zone", None) for series in (cells, copied)]
        if is_kept and copied.dtype != cells.dtype or zones[0] != zones[1]:
            yield f"{cells.name} is {copied.dtype} in Polars, not {cells.dtype}"
        if not same(copied.to_list(), cells.to_list(), False):
            yield f"{cells.name} has other cells in Polars"


def check(folder):
    copies = sorted((folder / "copies").iterdir())
    for copy in copies:
        source = folder / copy.stem
        faults = [*cell_faults(source, copy)]
        if copy.suffix in (".parquet", ".arrow") and "json" not in source.suffix:
            faults += type_faults(source, copy)
        for fault in faults:
            print(copy.name, fault)
    print(len(copies), "compared")


{"write": write, "check": check}[sys.argv[1]](Path(sys.argv[2]))

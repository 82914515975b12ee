"""chronosplit on Apache Spark. Spark parts the rows by user and carries messages; every decision is made in Node.

    spark-submit chronosplit_spark.py split|evaluate INPUT --out DIR [--blocks INPUT] [--config FILE] [--shards N]
"""
import argparse
import base64
import json
import os
import re
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import pyarrow as pa
from pyspark import Broadcast, SparkFiles
from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame, SparkSession, functions as F
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import DataType, StringType, StructField, StructType

EXECUTOR, SHARD, FILE = "chronosplit-executor.mjs", "_chronosplit_shard", "_chronosplit_file"
# In the metadata of a column from `read`, whose type is the files' own and no guess from a folder's name.
AS_STORED = "chronosplit.asStored"
ROWS_PER_SHARD = 1_000_000
SAMPLE_ROWS = 2048
HASH_RANGE = 2**40
# Rows with equal keys are drawn together, so a sample can be far larger than was asked for.
MAX_TRAINING_SAMPLE_ROWS = 65_536

Message = dict[str, Any]


class InputError(Exception):
    """Bad input or options. `code` is one of the CLI's, and `options` are those that would fix it."""

    def __init__(self, code: str, message: str, options: list[Message] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.options = options or []


def read(path: str | Path) -> DataFrame:
    """A Parquet file, folder or glob, with the text columns that the CLI takes from `key=value` folders."""
    spark = SparkSession.active()
    try:
        frame, files = _read_files(spark, str(path))
    except AnalysisException as error:
        raise InputError("unreadable_file", f"{path}: {str(error).splitlines()[0]}") from None
    place, disk = _locate(spark, path)

    def list_folder(step: Message) -> list[str] | None:
        folder = _locate(spark, step["folder"])[0]
        return [entry.getPath().getName() for entry in disk.listStatus(folder)] if disk.isDirectory(folder) else None

    job = {"command": "read", "input": disk.makeQualified(place).toUri().getPath(), "paths": _paths(files)}
    added = dict(_drive(job, list_folder)["result"])
    located = frame.withColumn(FILE, frame.metadataColumn("_metadata")["file_path"])
    columns = {name: _column(name) for name in frame.columns}
    if added:
        names = _numbered(list(added), FILE)
        cells = pa.table([pa.array(column, pa.string()) for column in (files, *added.values())], [FILE, *names])
        located = located.join(F.broadcast(spark.createDataFrame(cells)), FILE, "left")
        for name, cell in zip(added, map(F.col, names)):
            # Only some of the files may have this column themselves.
            own = columns.get(name)
            columns[name] = cell if own is None else F.coalesce(own, cell.try_cast(frame.schema[name].dataType))
    return located.select(*(column.alias(name, metadata={AS_STORED: True}) for name, column in columns.items()))


def split(
    windows: DataFrame, out: str | Path, blocks: DataFrame | None = None, shards: int | None = None, **options: Any
) -> Message:
    """Writes `rows/split=.../`, `report.html` and, last, `split.json`, which it returns."""
    return _run("split", [windows] if blocks is None else [windows, blocks], out, shards, options)


def evaluate(predictions: DataFrame, out: str | Path, shards: int | None = None, **options: Any) -> Message:
    """Writes `report.html`, `summary.json` and, last, `metrics.json`, which it returns without its users."""
    return _run("evaluate", [predictions], out, shards, options)


def _read_files(spark: SparkSession, path: str) -> tuple[DataFrame, list[str]]:
    """The files' own columns, and their URIs. `recursiveFileLookup` stops Spark from reading folder names."""
    listing = spark.read.format("binaryFile").load(path, recursiveFileLookup=True)
    files = listing.select("_metadata.file_path", "path").collect()
    if not files:
        raise InputError("empty_input", f"{path}: There are no data rows. Give a file that has rows.")
    # A file of no bytes has no row above and would stop the Parquet reader, so the others are then named singly.
    has_empty = len(files) < len(listing.inputFiles())
    globs = [re.sub(r"[][*?{}\\]", r"\\\g<0>", file.path) for file in files] if has_empty else [path]
    # Without mergeSchema, a column that only some files have may be left out without a word.
    return spark.read.parquet(*globs, mergeSchema=True, recursiveFileLookup=True), [file.file_path for file in files]


def _node(script: str | Path, *args: str) -> list[str]:
    return [os.environ.get("CHRONOSPLIT_NODE", "node"), str(script), *args]


def _drive(job: Message, perform: Callable[[Message], Any] | None = None) -> Message:
    """Gives the Node driver a job and performs each step that it asks for. Returns its last message."""
    script = Path(__file__).resolve().with_name("chronosplit-driver.mjs")
    with subprocess.Popen(_node(script), stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as driver:
        try:
            reply: Any = job
            while True:
                print(json.dumps(reply), file=driver.stdin, flush=True)
                line = driver.stdout.readline()
                if not line:
                    raise RuntimeError("chronosplit's driver stopped; its error is above.")
                step = json.loads(line)
                if step["do"] == "finish":
                    return step
                if step["do"] == "refuse":
                    raise InputError(step["code"], step["message"], step["options"])
                reply = perform(step)
        finally:
            driver.kill()


def _locate(spark: SparkSession, path: str | Path) -> tuple[Any, Any]:
    """Hadoop's Path, and its FileSystem."""
    place = spark._jvm.org.apache.hadoop.fs.Path(str(path))
    return place, place.getFileSystem(spark._jsc.hadoopConfiguration())


def _paths(uris: Sequence[str]) -> list[str]:
    return [unquote(urlsplit(uri).path) for uri in uris]


def _save(table: pa.Table, path: str) -> None:
    with pa.ipc.new_stream(path, table.schema) as file:
        file.write_table(table)


def _ask_shard(request: Broadcast, tables: list[pa.Table]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        paths = [f"{folder}/{index}" for index in range(len(tables))]
        for table, path in zip(tables, paths):
            _save(table, path)
        done = subprocess.run(_node(SparkFiles.get(EXECUTOR), *paths), input=request.value, capture_output=True)
    if done.returncode:
        raise RuntimeError(f"chronosplit's executor ended with {done.returncode}: {done.stderr.decode()[-2000:]}")
    return done.stdout


def _column(name: str) -> Column:
    return F.col("`" + name.replace("`", "``") + "`")


def _numbered(names: Sequence[str], prefix: str = "c") -> list[str]:
    return [f"{prefix}{index}" for index in range(len(names))]


class _Sharded(NamedTuple):
    """`applyInArrow` takes a dot or backtick in a column's name for syntax, so the frame's columns are numbered."""

    frame: DataFrame
    names: list[str]


def _shard(frame: DataFrame, names: list[str], user: list[str], count: int) -> _Sharded:
    parts = [_column(name).cast("string") for name in user]
    shard = F.pmod(F.xxhash64(*parts), F.lit(count)) if user else F.spark_partition_id()
    numbered = frame.select(*map(_column, names), shard).toDF(*_numbered(names), SHARD)
    return _Sharded(numbered.repartition(count, SHARD), names)


def _each_shard(inputs: list[_Sharded], work: Callable[[list[pa.Table]], pa.Table], schema: StructType | str) -> DataFrame:
    names = [each.names for each in inputs]

    def named(*tables: pa.Table) -> pa.Table:
        return work([table.drop_columns(SHARD).rename_columns(own) for table, own in zip(tables, names)])

    groups = [each.frame.groupBy(SHARD) for each in inputs]
    if len(groups) == 1:
        return groups[0].applyInArrow(lambda rows: named(rows), schema)
    return groups[0].cogroup(groups[1]).applyInArrow(lambda rows, blocks: named(rows, blocks), schema)


def _ask(keys: list[_Sharded], request: Broadcast) -> list[str]:
    answers = _each_shard(keys, lambda tables: pa.table({"answer": [_ask_shard(request, tables)]}), "answer binary")
    return [base64.b64encode(row.answer).decode() for row in answers.collect()]


def _write_rows(whole: _Sharded, keys: list[_Sharded], request: Broadcast, step: Message, out: str | Path) -> DataFrame:
    key_names, kept = keys[0].names, step["kept"]
    names = [*kept, *step["added"]]
    types = [whole.frame.schema[whole.names.index(name)].dataType for name in kept]
    types += map(DataType.fromDDL, step["added"].values())
    schema = StructType(list(map(StructField, _numbered(names), types)))

    def place(tables: list[pa.Table]) -> pa.Table:
        added = pa.ipc.open_stream(_ask_shard(request, [tables[0].select(key_names), *tables[1:]])).read_all()
        return pa.table([*tables[0].select(kept).columns, *added.columns], schema.names).cast(to_arrow_schema(schema))

    rows = _each_shard([whole, *keys[1:]], place, schema).toDF(*names)
    rows.write.partitionBy("split").parquet(f"{out}/rows")
    return rows.sparkSession.read.schema(rows.schema).parquet(f"{out}/rows")


def _sample_training(rows: DataFrame, step: Message) -> pa.Table:
    draw = F.pmod(F.xxhash64(*map(_column, step["keys"])), F.lit(HASH_RANGE))
    chosen = rows.where((F.col("split") == "train") & (draw < min(step["share"], 1) * HASH_RANGE))
    return chosen.select(*map(_column, step["columns"])).limit(MAX_TRAINING_SAMPLE_ROWS).toArrow()


def _check_types(frame: DataFrame, keys: list[str]) -> None:
    fields = [frame.schema[name] for name in keys]
    typed = [field.name for field in fields if field.dataType != StringType() and not field.metadata.get(AS_STORED)]
    _drive({"command": "check-types", "paths": _paths(frame.inputFiles()), "typedColumns": typed})


def _run(command: str, frames: list[DataFrame], out: str | Path, shards: int | None, options: Message) -> Message:
    spark, here = frames[0].sparkSession, Path(__file__).resolve()
    context = spark.sparkContext
    place, disk = _locate(spark, out)
    if disk.exists(place):
        raise InputError("output_exists", f"{out} exists. Name a folder that does not.")
    if shards is not None and shards < 1:
        raise InputError("invalid_options", "shards must be 1 or more.")
    context.addFile(str(here.with_name(EXECUTOR)))
    context.addPyFile(str(here))
    wholes: list[_Sharded] = []
    keys: list[_Sharded] = []
    written: list[DataFrame] = []

    def perform(step: Message) -> Any:
        if step["do"] == "distribute":
            count = shards or max(2 * context.defaultParallelism, frames[0].count() // ROWS_PER_SHARD)
            for frame, part in zip(frames, step["tables"]):
                _check_types(frame, part["keys"])
                wholes.append(_shard(frame, frame.columns, part["user"], count))
                keys.append(_shard(frame, part["keys"], part["user"], count))
                keys[-1].frame.persist()
            return None
        if step["do"] == "sample":
            return _save(_sample_training(written[0], step), f"{folder}/sample")
        request = context.broadcast(base64.b64decode(step["request"]))
        if step["do"] == "ask":
            return _ask(keys, request)
        written.append(_write_rows(wholes[0], keys, request, step, out))
        return written[0].count()

    with tempfile.TemporaryDirectory() as folder:
        try:
            _save(frames[0].limit(SAMPLE_ROWS).toArrow(), f"{folder}/sample")
            job = {"command": command, "options": options, "columns": [f.columns for f in frames], "folder": folder}
            finished = _drive(job, perform)
        finally:
            for each in keys:
                each.frame.unpersist()
        for name in finished["files"]:
            disk.copyFromLocalFile(_locate(spark, Path(folder, name).as_uri())[0], _locate(spark, f"{out}/{name}")[0])
    return finished["result"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0], allow_abbrev=False)
    parser.add_argument("command", choices=["split", "evaluate"])
    parser.add_argument("input", help="Parquet, anywhere that Spark can read")
    parser.add_argument("--out", required=True, help="a folder that does not exist yet")
    parser.add_argument("--blocks", help="Parquet of label blocks, with a user column")
    parser.add_argument("--config", type=Path, help="a JSON file of options in camelCase, as for the CLI")
    parser.add_argument("--shards", type=int, help="default: one for each million rows")
    args = parser.parse_args()
    if args.blocks and args.command != "split":
        parser.error("--blocks is for split")
    try:
        options = dict(json.loads(args.config.read_bytes())) if args.config else {}
    except (OSError, TypeError, ValueError) as error:
        parser.error(f"--config must name a file with a JSON object: {error}")
    SparkSession.builder.appName("chronosplit").getOrCreate()
    try:
        frames = [read(path) for path in (args.input, args.blocks) if path]
        result = _run(args.command, frames, args.out, args.shards, options)
    except InputError as error:
        print(f"error [{error.code}]: {error}", file=sys.stderr)
        return 2
    except Exception:  # Python's own exit code, 1, would read as a failed gate.
        traceback.print_exc()
        return 3
    for warning in result["warnings"]:
        print(f"warning [{warning['code']}]: {warning['message']}", file=sys.stderr)
    failed = [gate["gate"] for gate in result.get("gates", []) if not gate["passed"]]
    print(f"Wrote {args.out}.", *(f"Failed: {gate}" for gate in failed), sep="\n")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

"""chronosplit on Apache Spark. Spark parts the rows by user and carries messages; every decision is made in Node.

    spark-submit chronosplit_spark.py split|evaluate INPUT --out DIR [--blocks INPUT] [--config FILE] [--shards N]
"""
import argparse
import base64
import json
import os
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

import pyarrow as pa
from pyspark import SparkFiles
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession, functions as F
from pyspark.sql.pandas.types import to_arrow_schema

EXECUTOR, SHARD = "chronosplit-executor.mjs", "_chronosplit_shard"
ROWS_PER_SHARD = 1_000_000
SAMPLE_ROWS = 2048


class InputError(Exception):
    """Bad input or options. `code` is one of the CLI's."""

    def __init__(self, code, message):
        super().__init__(message)
        self.code = code


def split(windows, out, blocks=None, shards=None, **options):
    """Writes `rows/split=.../`, `report.html` and, last, `split.json`, which it returns."""
    return _run("split", [windows] if blocks is None else [windows, blocks], out, shards, options)


def evaluate(predictions, out, shards=None, **options):
    """Writes `report.html` and, last, `metrics.json`, which it returns without its users."""
    return _run("evaluate", [predictions], out, shards, options)


def _node(script, *args):
    return [os.environ.get("CHRONOSPLIT_NODE", "node"), str(script), *args]


def _save(table, path):
    with pa.ipc.new_stream(str(path), table.schema) as file:
        file.write_table(table)


def _ask_shard(request, tables):
    with tempfile.TemporaryDirectory() as folder:
        paths = [f"{folder}/{index}" for index in range(len(tables))]
        for table, path in zip(tables, paths):
            _save(table, path)
        done = subprocess.run(_node(SparkFiles.get(EXECUTOR), *paths), input=request.value, capture_output=True)
    if done.returncode:
        raise RuntimeError(f"chronosplit's executor ended with {done.returncode}: {done.stderr.decode()[-2000:]}")
    return done.stdout


def _column(name):
    return F.col("`" + name.replace("`", "``") + "`")


def _with_shard(frame, user, count):
    shard = F.pmod(F.xxhash64(_column(user).cast("string")), F.lit(count)) if user else F.spark_partition_id()
    return frame.withColumn(SHARD, shard).repartition(count, SHARD)


def _each_shard(frames, work, schema):
    groups = [frame.groupBy(SHARD) for frame in frames]
    if len(groups) == 1:
        return groups[0].applyInArrow(lambda rows: work([rows]), schema)
    return groups[0].cogroup(groups[1]).applyInArrow(lambda rows, blocks: work([rows, blocks]), schema)


def _ask(keys, request):
    answers = _each_shard(keys, lambda tables: pa.table({"answer": [_ask_shard(request, tables)]}), "answer binary")
    return [base64.b64encode(row.answer).decode() for row in answers.collect()]


def _write_rows(frames, keys, request, step, out):
    names, kept = keys[0].columns, step["kept"]

    def place(tables):
        added = pa.ipc.open_stream(_ask_shard(request, [tables[0].select(names), *tables[1:]])).read_all()
        rows = tables[0].select(kept)
        for name, column in zip(added.column_names, added.columns):
            rows = rows.append_column(name, column)
        return rows.cast(to_arrow_schema(schema))

    added = [F.lit(None).cast(kind).alias(name) for name, kind in step["added"].items()]
    schema = frames[0].select(*map(_column, kept), *added).schema
    _each_shard([frames[0], *keys[1:]], place, schema).write.partitionBy("split").parquet(f"{out}/rows")
    return frames[0].sparkSession.read.schema(schema).parquet(f"{out}/rows").count()


def _run(command, frames, out, shards, options):
    spark, here = frames[0].sparkSession, Path(__file__).resolve()
    context, Place = spark.sparkContext, spark._jvm.org.apache.hadoop.fs.Path
    disk = Place(str(out)).getFileSystem(spark._jsc.hadoopConfiguration())
    if disk.exists(Place(str(out))):
        raise InputError("output_exists", f"{out} exists. Name a folder that does not.")
    if shards is not None and shards < 1:
        raise InputError("invalid_options", "shards must be 1 or more.")
    context.addFile(str(here.with_name(EXECUTOR)))
    context.addPyFile(str(here))
    keys = []
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
        _node(here.with_name("chronosplit-driver.mjs")), stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as driver:
        try:
            _save(frames[0].limit(SAMPLE_ROWS).toArrow(), f"{folder}/sample")
            reply = {"command": command, "options": options, "columns": [f.columns for f in frames], "folder": folder}
            while True:
                print(json.dumps(reply), file=driver.stdin, flush=True)
                step, reply = json.loads(driver.stdout.readline() or '{"do": "crash"}'), None
                if step["do"] == "distribute":
                    count = shards or max(2 * context.defaultParallelism, frames[0].count() // ROWS_PER_SHARD)
                    parts = list(zip(frames, step["tables"]))
                    frames = [_with_shard(frame, part["user"], count) for frame, part in parts]
                    keys = [_with_shard(frame.select(*map(_column, part["keys"])), part["user"], count).persist() for frame, part in parts]
                elif step["do"] == "ask":
                    reply = _ask(keys, context.broadcast(base64.b64decode(step["request"])))
                elif step["do"] == "write":
                    reply = _write_rows(frames, keys, context.broadcast(base64.b64decode(step["request"])), step, out)
                elif step["do"] == "finish":
                    for name in step["files"]:
                        disk.copyFromLocalFile(Place(Path(folder, name).as_uri()), Place(f"{out}/{name}"))
                    return step["result"]
                elif step["do"] == "refuse":
                    raise InputError(step["code"], step["message"])
                else:
                    raise RuntimeError("chronosplit's driver stopped; its error is above.")
        finally:
            driver.kill()
            for frame in keys:
                frame.unpersist()


def _read(reader, path):
    try:
        return reader.parquet(path)
    except AnalysisException as error:
        raise InputError("unreadable_file", f"{path}: {str(error).splitlines()[0]}") from None


def main():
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
    # Otherwise a column that only some files have may be left out without a word.
    reader = SparkSession.builder.appName("chronosplit").getOrCreate().read.option("mergeSchema", True)
    try:
        frames = [_read(reader, path) for path in (args.input, args.blocks) if path]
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

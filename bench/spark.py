"""Times the Spark job's `split` beside a plain PySpark window query, for classification and for regression.

    python bench/spark.py [--rows N] [--runs N] [--master URL] [--memory SIZE]

Run it where Polars is installed, after `npm run build`, with CHRONOSPLIT_SPARK set as for `npm run test:spark`.
It times whole processes, and exits with 1 if the two put any row in different partitions.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polars as pl

PEERS = Path(__file__).resolve().parent / "peers"
JOB = PEERS.parents[1] / "apps/spark/dist/chronosplit_spark.py"
LABELS = {"classification": "label", "regression": "f1"}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rows", type=int, default=20_000_000)
parser.add_argument("--runs", type=int, default=1)
parser.add_argument("--master", default="local[*]")
parser.add_argument("--memory", default="4g", help="of Spark's driver")
args = parser.parse_args()
if "CHRONOSPLIT_SPARK" not in os.environ or not JOB.exists():
    parser.error("set CHRONOSPLIT_SPARK to a conda environment with Spark, and run `npm run build`")

tools = Path(os.environ["CHRONOSPLIT_SPARK"])
python = str(tools / "bin/python")
home = subprocess.check_output([python, "-c", "import pyspark; print(pyspark.__path__[0])"], text=True).strip()
environment = os.environ | {
    "SPARK_HOME": home,
    "JAVA_HOME": str(tools / "lib/jvm"),
    "SPARK_LOCAL_IP": "127.0.0.1",
    "PYSPARK_PYTHON": python,
}


def submit(words: list[str | Path], folder: Path) -> float:
    """The seconds that a job takes."""
    flags = ["--master", args.master, "--driver-memory", args.memory, "--conf", "spark.ui.enabled=false"]
    began = time.perf_counter()
    done = subprocess.run(
        [f"{home}/bin/spark-submit", *flags, *words], cwd=folder, env=environment, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{words[0]} ended with {done.returncode}:\n{(done.stdout + done.stderr)[-4000:]}")
    return time.perf_counter() - began


def take_assignments(out: Path) -> pl.DataFrame:
    """Each row's partition, in order of user and time. Deletes the output."""
    rows = pl.scan_parquet(out / "rows/**/*.parquet", hive_partitioning=True)
    keys = ["user_id", "bucket_start_ts"]
    assignments = rows.select(*keys, "split", "unseen").sort(keys).collect()
    shutil.rmtree(out)
    return assignments


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    shape = ["--rows", str(args.rows), "--users", str(max(10, args.rows // 1000))]
    subprocess.run([sys.executable, PEERS / "generate.py", folder / "w", *shape], check=True)
    print(f"| {args.rows:,} rows, {args.master} | chronosplit | window query | speed |\n|---|---|---|---|")
    for task, label in LABELS.items():
        (folder / "config.json").write_text(json.dumps({"task": task, "label": label, "critical": ["f0"]}))
        own, peer = [], []
        for _ in range(args.runs):
            own.append(submit([JOB, "split", "w.parquet", "--out", "own", "--config", "config.json"], folder))
            query = [PEERS / "split_pyspark.py", "w.parquet", "peer", "--label", label, "--critical", "f0"]
            peer.append(submit(query, folder))
            found, expected = take_assignments(folder / "own"), take_assignments(folder / "peer")
            if found.height != args.rows or not found.equals(expected):
                sys.exit(f"{task}: the job and the query assign the rows differently")
        own_time, peer_time = statistics.median(own), statistics.median(peer)
        print(f"| {task} | {own_time:.1f} s | {peer_time:.1f} s | {peer_time / own_time:.2f}x |", flush=True)

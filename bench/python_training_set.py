"""Times a DataFrame in memory to a loaded training set, against the same policy written in Polars.

    python bench/python_training_set.py [--shape ROWSxCOLUMNS]... [--runs N]

Run it where the wheel and Polars are installed. It exits with 1 if the training sets differ.
"""

import argparse
import hashlib
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import polars as pl

import chronosplit

TrainingSet = tuple[pl.DataFrame, pl.Series]
NOT_FEATURES = ["user_id", "bucket_start_ts", "session_id", "label", "rejected"]
WINDOW_US, MIN_SESSION_US = 60_000_000, 180_000_000


def with_polars(frame: pl.DataFrame) -> TrainingSet:
    """The training rows of peers/split_polars.py. It writes, hashes and checks nothing."""
    user, t = pl.col("user"), pl.col("t")
    span = (t.max() - t.min()).over(user, "session_id") + WINDOW_US
    is_complete = pl.col("label").is_not_null() & pl.col("f0").is_not_nan().fill_null(False)
    rows = frame.with_columns(
        user=pl.col("user_id").cast(pl.Categorical), t=pl.col("bucket_start_ts").dt.epoch("us")
    ).select(user, t, eligible=is_complete & ~pl.col("rejected") & (span >= MIN_SESSION_US))
    cuts = rows.filter("eligible").group_by(user).agg(cut=t.sort().get(pl.len() * 70 // 100))
    users = sorted(cuts["user"].cast(pl.String), key=lambda name: hashlib.sha256(f"42:{name}".encode()).digest())
    count = len(users)
    held_out = users[: 0 if count < 5 else min(max((count * 15 + 50) // 100, -(-count // 10)), count // 5)]
    rows = rows.join(cuts.filter(~user.cast(pl.String).is_in(held_out)), on="user", how="left", maintain_order="left")
    is_train = rows["eligible"] & (rows["t"] < rows["cut"])
    return frame.drop(NOT_FEATURES).filter(is_train), frame["label"].filter(is_train)


def with_chronosplit(frame: pl.DataFrame, assignments_only: bool) -> TrainingSet:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "snapshot")
        return chronosplit.split(frame, out=out, critical=["f0"], assignments_only=assignments_only).xy("train")


JOBS: dict[str, Callable[[pl.DataFrame], TrainingSet]] = {
    "Polars": with_polars,
    "`assignments_only=True`": lambda frame: with_chronosplit(frame, True),
    "with partitions": lambda frame: with_chronosplit(frame, False),
}


def generate(rows: int, columns: int) -> pl.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        shape = ["--rows", str(rows), "--columns", str(columns), "--users", str(max(10, rows // 1000))]
        subprocess.run([sys.executable, Path(__file__).parent / "peers/generate.py", f"{folder}/w", *shape], check=True)
        return pl.read_parquet(f"{folder}/w.parquet")


def race(frame: pl.DataFrame, runs: int) -> list[float]:
    """Each job's median. Turns alternate, so that a slow spell of the machine hits all alike."""
    expected_x, expected_y = with_polars(frame)
    times: dict[str, list[float]] = {name: [] for name in JOBS}
    for _ in range(runs):
        for name, job in JOBS.items():
            began = time.perf_counter()
            x, y = job(frame)
            times[name].append(time.perf_counter() - began)
            if not (x.equals(expected_x) and y.equals(expected_y)):
                sys.exit(f"{name}: the training set differs from that of Polars")
    return [statistics.median(each) for each in times.values()]


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--shape", action="append", help="default: 1000000x13 and 400000x230")
parser.add_argument("--runs", type=int, default=5)
args = parser.parse_args()
warnings.simplefilter("ignore", chronosplit.ChronosplitWarning)
print(f"| table | {' | '.join(JOBS)} |\n|---|---|---|---|")
for shape in args.shape or ["1000000x13", "400000x230"]:
    rows, columns = map(int, shape.split("x"))
    peer, *own = race(generate(rows, columns), args.runs)
    cells = " | ".join(f"{each:.2f} s, {peer / each:.2f}x" for each in own)
    print(f"| {rows:,} rows, {columns} columns | {peer:.2f} s | {cells} |", flush=True)

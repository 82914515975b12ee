"""Times a million rows from a table in memory against the CLI on a Parquet file of them.

    python bench/python_overhead.py [--rows N] [--runs N]

Run it where the wheel, pandas and Polars are installed. It exits with 1 if a call takes over 0.5 s more.
"""

import argparse
import functools
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
import polars as pl
import pyarrow.parquet as pq

import chronosplit
from chronosplit._node import node_command

MAX_EXTRA_SECONDS = 0.5
READERS: dict[str, Callable[[Path], Any]] = {
    "pandas": pd.read_parquet,
    "Polars": pl.read_parquet,
    "Arrow": pq.read_table,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rows", type=int, default=1_000_000)
parser.add_argument("--runs", type=int, default=5)
args = parser.parse_args()
warnings.simplefilter("ignore", chronosplit.ChronosplitWarning)


def race(command: str, file: Path, field: str, options: dict[str, str]) -> list[float]:
    """Prints a row of the table, and gives how much longer each library takes than the CLI."""
    out = file.with_name("out")
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    words = [*node_command("main.js"), command, str(file), *flags, "--out", str(out), "--json"]
    jobs: dict[str, Callable[[], Any]] = {
        "CLI": lambda: json.loads(subprocess.check_output(words, stderr=subprocess.DEVNULL))
    }
    for name, read in READERS.items():
        jobs[name] = functools.partial(getattr(chronosplit, command), read(file), out=out, **options)
    times: dict[str, list[float]] = {name: [] for name in jobs}
    # Turns alternate, so that a slow spell of the machine hits all alike. The first is a warm-up.
    for _ in range(args.runs + 1):
        answers = []
        for name, job in jobs.items():
            began = time.perf_counter()
            answers.append(job()[field])
            times[name].append(time.perf_counter() - began)
            shutil.rmtree(out)
        if any(answer != answers[0] for answer in answers):
            sys.exit(f"{command}: {field} differs from the CLI's")
    cli, *others = (statistics.median(each[1:]) for each in times.values())
    print(f"| `{command}` | {cli:.2f} s | {' | '.join(f'{each - cli:+.2f} s' for each in others)} |")
    return [each - cli for each in others]


with tempfile.TemporaryDirectory() as folder:
    prefix = Path(folder, "windows")
    generate = Path(__file__).parent / "peers/generate.py"
    subprocess.run([sys.executable, generate, prefix, "--rows", str(args.rows), "--users", "1000"], check=True)
    print(f"| {args.rows:,} rows | CLI on a file | {' | '.join(READERS)} |\n|---|---|---|---|---|")
    extra = race("split", prefix.with_suffix(".parquet"), "assignmentDigest", {"critical": "f0"})
    extra += race("evaluate", prefix.with_suffix(".pred.parquet"), "overall", {})
sys.exit(max(extra) > MAX_EXTRA_SECONDS)

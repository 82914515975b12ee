"""Checks our calibration against the peer's, which works in 32-bit floats and stops its fits sooner.

usage: agree_calibration.py OURS PEER      two folders of `calibrate`, or with the calibrated.parquet of `calibrate apply`
"""
import json
import sys
from pathlib import Path

import numpy as np
import polars as pl

paths = [Path(path) for path in sys.argv[1:3]]


def check(what, ours, theirs, tolerance):
    gap = np.abs(np.subtract(ours, theirs)).max(initial=0)
    if not gap <= tolerance:
        sys.exit(f"{what} differ by {gap}")
    return f"{what} within {gap:.0e}"


def read(name):
    return [json.loads((path / name).read_text()) for path in paths]


if (paths[0] / "calibrated.parquet").exists():
    ours, theirs = (pl.read_parquet(path / "calibrated.parquet") for path in paths)
    if not ours.drop("^p_.*$").equals(theirs.drop("^p_.*$")):
        sys.exit("the other columns differ")
    print(check("probabilities", *(table.select("^p_.*$").to_numpy() for table in (ours, theirs)), 1e-5))
else:
    ours, theirs = ({None: file["global"]} | {u["user"]: u for u in file["users"] if u["uses"] == "own"} for file in read("calibrators.json"))
    # A calibrator that only one side keeps must weigh next to nothing.
    weights = ([side.get(user, {"weight": 0})["weight"] for user in {**ours, **theirs}] for side in (ours, theirs))
    temperatures = ([side[user]["calibrator"]["temperature"] for user in ours if user in theirs] for side in (ours, theirs))
    losses = [(a["overall"]["calibration"]["logLoss"], b["overall"]["logLoss"]) for a, b in map(read, ("before/metrics.json", "after/metrics.json"))]
    print(check("temperatures", *temperatures, 1e-4), check("weights", *weights, 0.02), check("log losses", *zip(*losses), 1e-6), sep=", ")

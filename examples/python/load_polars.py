"""Loads a labelled Parquet snapshot in Polars: python load_polars.py SNAPSHOT"""

import json
import sys
from pathlib import Path

import polars as pl

snapshot = Path(sys.argv[1])
manifest = json.loads((snapshot / "manifest.json").read_text(encoding="utf-8"))
label = manifest["mapping"]["label"] if manifest["mapping"]["labelFrom"] == "column" else "label"

for name in ("train", "validation", "test"):
    rows = pl.read_parquet(snapshot / f"{name}.parquet")
    X, y = rows.select(manifest["features"]), rows[label]
    print(name, X.shape, y.n_unique(), "classes" if manifest["classes"] else "values")

"""Loads a labelled Parquet snapshot in pandas: python load_pandas.py SNAPSHOT"""

import json
import sys
from pathlib import Path

import pandas as pd

snapshot = Path(sys.argv[1])
manifest = json.loads((snapshot / "manifest.json").read_text(encoding="utf-8"))
label = manifest["mapping"]["label"] if manifest["mapping"]["labelFrom"] == "column" else "label"

for name in ("train", "validation", "test"):
    rows = pd.read_parquet(snapshot / f"{name}.parquet")
    X, y = rows[manifest["features"]], rows[label]
    print(name, X.shape, y.nunique(), "classes" if manifest["classes"] else "values")

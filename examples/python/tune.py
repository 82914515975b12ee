"""Chooses the boosting model's settings on a snapshot's tuning folds, and saves them for `model.py --params`.

    python tune.py SNAPSHOT FOLDS params.json

The snapshot's partitions are Parquet. Only its numeric features take part.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.model_selection import GridSearchCV

snapshot, folds, out = map(Path, sys.argv[1:])
manifest = json.loads((snapshot / "manifest.json").read_text(encoding="utf-8"))
row_id = manifest["output"]["rowIdColumn"]
partitions = pd.concat(pd.read_parquet(snapshot / f"{name}.parquet") for name in ("train", "validation")).set_index(row_id)
x = partitions[manifest["features"]].select_dtypes("number")
y = pd.read_parquet(snapshot / "assignments.parquet").set_index("row_id").loc[x.index, "label"]
ranges = pd.read_parquet(folds / "folds.parquet").set_index("row_id").loc[x.index]


def positions(use: str, fold: int) -> np.ndarray:
    return np.flatnonzero((ranges[f"{use}_from"] <= fold) & (fold < ranges[f"{use}_until"]))


cv = [(positions("train", fold), positions("evaluate", fold)) for fold in range(ranges["evaluate_until"].max())]
model, scoring = (
    (HistGradientBoostingRegressor(early_stopping=False), "neg_mean_absolute_error")
    if manifest.get("task") == "regression"
    else (HistGradientBoostingClassifier(early_stopping=False, class_weight="balanced"), "f1_macro")
)
# A refit here would train on validation windows that must never train.
search = GridSearchCV(model, {"max_depth": [2, 6]}, cv=cv, scoring=scoring, refit=False).fit(x, y)
out.write_text(json.dumps(search.best_params_), encoding="utf-8")

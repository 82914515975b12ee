"""A scikit-learn classifier or regressor for `chronosplit predict` and `chronosplit drift`.

    --model 'python model.py {train} {input} {output} {manifest} --save model.joblib'

Given a saved model in place of {train}, it fits nothing and scores with that model:

    --model 'python model.py model.joblib {input} {output} {manifest}'
"""

import argparse
import json
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

ESTIMATORS = {
    "classification": {
        # Early stopping would hold out random rows, whose neighbours in time stay in training.
        "boosting": HistGradientBoostingClassifier(early_stopping=False),
        "forest": RandomForestClassifier(n_jobs=-1),
        "logistic": LogisticRegression(max_iter=1000),
    },
    "regression": {
        "boosting": HistGradientBoostingRegressor(early_stopping=False),
        "forest": RandomForestRegressor(n_jobs=-1),
        "ridge": Ridge(),
    },
}

parser = argparse.ArgumentParser(description=__doc__)
for name in ("train", "input", "output", "manifest"):
    parser.add_argument(name, type=Path)
parser.add_argument("--estimator", default="boosting", help="boosting, forest, and logistic or ridge")
parser.add_argument("--params", type=Path, help="a JSON file of the estimator's settings, as from tune.py")
parser.add_argument("--save", type=Path, help="the .joblib file in which to keep the fitted model")
args = parser.parse_args()


def columns(manifest: dict) -> tuple[list[str], list[str]]:
    numeric = manifest["numericFeatures"]
    return numeric, [name for name in manifest["features"] if name not in numeric]


def features(rows: pd.DataFrame, manifest: dict) -> pd.DataFrame:
    numeric, text = columns(manifest)
    numbers = rows[numeric].astype(float).replace([np.inf, -np.inf], np.nan)
    return numbers.join(rows[text].astype("string").fillna(""))


def fit(train: pd.DataFrame, manifest: dict) -> Pipeline:
    estimators = ESTIMATORS[manifest["task"]]
    if args.estimator not in estimators:
        parser.error(f"for {manifest['task']}, --estimator is one of {', '.join(estimators)}")
    estimator = estimators[args.estimator].set_params(random_state=manifest["seed"] % 2**32)
    if args.params:
        estimator.set_params(**json.loads(args.params.read_text(encoding="utf-8")))
    numeric, text = columns(manifest)
    fill = SimpleImputer(strategy="median", keep_empty_features=True)
    one_hot = OneHotEncoder(handle_unknown="ignore", max_categories=50, sparse_output=False)
    prepare = make_column_transformer((make_pipeline(fill, StandardScaler()), numeric), (one_hot, text))
    model = Pipeline([("prepare", prepare), ("estimator", estimator)])

    # There are no weights for regression, or when the training rows are a balanced sample already.
    weights = manifest["imbalance"]["weights"]
    row_weights = train["label"].map(weights).to_numpy(float) if weights else None
    return model.fit(features(train, manifest), train["label"], estimator__sample_weight=row_weights)


if args.train.suffix == ".joblib":
    # A saved model keeps the features that it was fitted with.
    model, manifest = joblib.load(args.train)
else:
    manifest = json.loads(args.manifest.read_text(encoding="utf-8"))
    model = fit(pd.read_parquet(args.train), manifest)
if args.save:
    joblib.dump((model, manifest), args.save)

rows = pd.read_parquet(args.input)
x = features(rows, manifest)
if manifest["task"] == "regression":
    output = pd.DataFrame({"prediction": model.predict(x)})
else:
    output = pd.DataFrame(model.predict_proba(x), columns=[f"p_{name}" for name in model.classes_])
output.insert(0, "row_id", rows["row_id"])
output.to_parquet(args.output, index=False)

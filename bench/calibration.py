"""Measures `calibrate` on public data, for the table in docs/calibration.md.

    python bench/calibration.py DATA WORK [--cli PATH/TO/main.js]

DATA holds extrasensory/*.csv.gz and fitbit/minuteIntensitiesWide_merged.csv.
Snapshots and predictions are kept in WORK, so that a second build is measured on the same ones.
"""

import argparse
import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("work", type=Path)
parser.add_argument("--cli", default=Path(__file__).parent.parent / "apps/cli/dist/main.js")
args = parser.parse_args()

MODELS = {
    "boosting": HistGradientBoostingClassifier(early_stopping=False, random_state=0),
    "forest": RandomForestClassifier(random_state=0),
    "logistic": LogisticRegression(max_iter=1000),
}


def extrasensory(labels):
    flags = ["--user-from-filename", "--time", "timestamp", "--window", "60s", "--ignore", "label*"]
    return {label: [args.data / "extrasensory", *flags, "--label", f"label:{label}"] for label in labels.split()}


def fitbit(minutes):
    file = args.data / "fitbit/minuteIntensitiesWide_merged.csv"
    flags = ["--user", "Id", "--time", "ActivityHour", "--window", "1h"]
    return {f"fitbit{minute}": [file, *flags, "--label", f"Intensity{minute}"] for minute in minutes.split()}


GROUPS = {
    "tuned": extrasensory(
        "SLEEPING IN_A_MEETING LOC_main_workplace OR_indoors COMPUTER_WORK EATING AT_SCHOOL WITH_FRIENDS"
    ),
    # No rule was fitted to these. Keep it so.
    "other": {
        **fitbit("15 45"),
        **extrasensory("IN_CLASS LAB_WORK IN_A_CAR SURFING_THE_INTERNET COOKING PHONE_IN_HAND PHONE_IN_BAG"),
        **extrasensory("WITH_CO-WORKERS TOILET GROOMING DRESSING BICYCLING"),
    },
}


def chronosplit(*words):
    return json.loads(subprocess.check_output(["node", args.cli, *words, "--json"]))


def predict(snapshot, model, out):
    """The models of examples/python/model.py, without class weights."""
    if model == "baseline":
        return chronosplit("predict", "--snapshot", snapshot, "--model", model, "--out", out)
    parts = [pd.read_parquet(snapshot / f"{name}.parquet") for name in ("train", "validation", "test")]
    rows = pd.concat(parts, ignore_index=True)
    mapping = json.loads((snapshot / "manifest.json").read_text())["mapping"]
    features = rows[mapping["features"]].apply(pd.to_numeric, errors="coerce").replace([np.inf, -np.inf], np.nan)
    labels = rows[mapping["label"]].astype(str)
    fill = SimpleImputer(strategy="median", keep_empty_features=True)
    fitted = make_pipeline(fill, StandardScaler(), MODELS[model]).fit(features[: len(parts[0])], labels[: len(parts[0])])
    scores = pd.DataFrame(fitted.predict_proba(features), columns=[f"p_{name}" for name in fitted.classes_])
    scores.assign(row_id=rows["row_id"]).to_parquet(out)


def cases():
    for group, splits in GROUPS.items():
        for name, flags in splits.items():
            snapshot = args.work / name
            if not snapshot.exists():
                # Neighbouring minutes of Fitbit would otherwise be left out, as they give the label away.
                chronosplit("split", *flags, "--features", "*", "--format", "parquet", "--out", snapshot)
            for model in [*MODELS, "baseline"]:
                predictions = args.work / f"{name}.{model}.parquet"
                if not predictions.exists():
                    predict(snapshot, model, predictions)
                yield group, snapshot, predictions


def measure(group, snapshot, predictions, method):
    with TemporaryDirectory() as folder:
        out = Path(folder) / "calibration"
        result = chronosplit("calibrate", predictions, "--snapshot", snapshot, "--method", method, "--out", out)
    before, after = (result[side]["overall"] for side in ("before", "after"))
    row = {
        "group": group,
        "method": method,
        "case": predictions.stem,
        "raw": before["calibration"]["logLoss"],
        "ratio": after["calibration"]["logLoss"] / before["calibration"]["logLoss"],
        "f1": after["macroF1"] - before["macroF1"],
    }
    print(json.dumps(row), flush=True)
    return row


if __name__ == "__main__":
    args.work.mkdir(parents=True, exist_ok=True)
    results = pd.DataFrame(measure(*case, method) for case in cases() for method in ("temperature", "isotonic"))
    for (method, group), of in results.groupby(["method", "group"]):
        print(
            f"{method}, {group}: {len(of)} cases; log loss {np.exp(np.log(of.ratio).mean()) - 1:+.1%},",
            f"unchanged in {np.isclose(of.ratio, 1, rtol=0, atol=1e-9).sum()},",
            f"over 5% worse in {(of.ratio > 1.05).sum()}, worst {of.ratio.max() - 1:+.1%};",
            f"macro F1 {of.f1.mean():+.3f}, down by over 0.02 in {(of.f1 < -0.02).sum()}, worst {of.f1.min():+.3f}",
        )

"""Rolling evaluation of one frozen model with pandas, NumPy and scikit-learn.

usage: drift_sklearn.py SNAPSHOT PREDICTIONS OUT.json      (columns row_id, p_<class>)
       drift_sklearn.py --prepare GENERATED.pred.parquet PREDICTIONS      adds row_id to generate.py's file
       drift_sklearn.py --compare OUT.json drift.json

Per weekly fold: training counts, the metrics of three slices with bootstrap intervals, the paired change
from the reference, alerts, and PSI. Rows are sorted into folds once and reduced to per-user confusion
cells, so nothing loops over users or resamples. It skips hashes, most input checks and the report, and
expects numeric features and five users or more in every slice that it gives an interval.
"""
import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import t as student
from sklearn.metrics import precision_recall_fscore_support

DAY = 86_400_000_000
WEEK, RESAMPLES, THRESHOLD = 7 * DAY, 1000, 0.55
EDGES = np.arange(1, 10) * 0.1
rng = np.random.default_rng(42)


def scores(totals):
    """From hits, support and predicted per class, then the rejected rows, along the last axis."""
    hits, support, predicted = np.split(totals[..., :-1], 3, axis=-1)
    with np.errstate(invalid="ignore"):
        f1 = 2 * hits / (support + predicted)
    count = support.sum(-1)
    return {
        "accuracy": hits.sum(-1) / count, "macroF1": np.nanmean(f1, -1),
        "weightedF1": np.nansum(f1 * support, -1) / count, "rejectRate": totals[..., -1] / count,
    }


def user_totals(cells):
    """From counts by user, truth, prediction and rejection."""
    confusion = cells.sum(3)
    parts = [np.einsum("ukk->uk", confusion), confusion.sum(2), confusion.sum(1), cells[..., 1].sum((1, 2))[:, None]]
    return np.hstack(parts).astype(float)


def resample(totals):
    users = len(totals)
    weights = np.empty((RESAMPLES, users))
    for row in weights:
        row[:] = np.bincount(rng.integers(0, users, users), minlength=users)
    return weights @ totals


def intervals(values):
    return {name: np.percentile(value, [2.5, 97.5]) for name, value in values.items()}


def bins(values, edges):
    """For nine edges, several times faster than searchsorted."""
    found = np.zeros(values.shape, np.uint8)
    for edge in edges:
        found += values > edge
    return found


def curves(cohort, values, outcome):
    """Count, sum of probabilities and sum of outcomes, by cohort and bin."""
    key = (10 * cohort + bins(values, EDGES)).astype(np.intp)
    return np.stack([np.bincount(key, w, 20) for w in (None, values, outcome)]).reshape(3, 2, 10).swapaxes(0, 1)


def calibration_sums(y, guess, proba, top, cohort):
    of_truth = proba[y, np.arange(len(y))].astype(float)
    steps = cohort.astype(np.intp) * 101 + (top * 100).astype(np.intp)
    return {
        "curve": curves(cohort, top, y == guess),
        "classCurves": np.stack([curves(cohort, p, y == k) for k, p in enumerate(proba)], 1),
        "brier": np.bincount(cohort, np.einsum("kn,kn->n", proba, proba, dtype=float) - 2 * of_truth + 1, 2),
        "logLoss": np.bincount(cohort, -np.log(np.maximum(of_truth, 1e-15)), 2),
        "rejectCurve": np.stack([np.bincount(steps, w, 202).reshape(2, 101) for w in (None, y == guess)], 1),
    }


def describe(cells, sums):
    if not len(cells):
        return None
    confusion, totals = cells.sum((0, 3)), user_totals(cells)
    truth, guess = np.indices(confusion.shape).reshape(2, -1)
    precision, recall, f1, support = precision_recall_fscore_support(
        truth, guess, sample_weight=confusion.ravel(), zero_division=np.nan)
    count, (_, confidence, correct) = confusion.sum(), sums["curve"]
    return {
        "count": count, **scores(totals.sum(0)), "confusion": confusion,
        "precision": precision, "recall": recall, "f1": f1, "support": support,
        "accepted": scores(user_totals(cells.sum(0, keepdims=True) * [1, 0])[0]),
        "calibration": {**sums, "ece": np.abs(confidence - correct).sum() / count,
                        "brier": sums["brier"] / count, "logLoss": sums["logLoss"] / count,
                        "rejectCurve": sums["rejectCurve"][:, ::-1].cumsum(1)[:, ::-1]},
        "intervals": intervals(scores(resample(totals))) if len(totals) >= 5 else None,
    }


def compare(now, before):
    shared = now.any(1) & before.any(1)
    now, before, users = now[shared], before[shared], shared.sum()
    if users < 5:
        return None, []
    ours, theirs = scores(now.sum(0)), scores(before.sum(0))
    a, b = map(scores, np.split(resample(np.hstack([now, before])), 2, axis=1))
    change = {name: ours[name] - theirs[name] for name in ours}
    bounds = intervals({name: a[name] - b[name] for name in a})
    factor = student.ppf(0.9975, users - 1) / 1.96 * np.sqrt(users / (users - 1))
    wide = {name: change[name] + factor * (bounds[name] - change[name]) for name in change}
    enough = min(np.split(side[:, :-1], 3, axis=1)[1].sum() for side in (now, before)) >= 100
    alerts = {"macro_f1_drop": -change["macroF1"] >= 0.1 * theirs["macroF1"] and wide["macroF1"][1] < 0,
              "reject_rate_rise": change["rejectRate"] >= 0.1 and wide["rejectRate"][0] > 0}
    return {"sharedUsers": users, "difference": change, "intervals": bounds}, [c for c in alerts if enough and alerts[c]]


def psi(counts, reference):
    shares = np.maximum(counts / np.maximum(counts.sum(1, keepdims=True), 1), 1e-4)
    return ((shares - shares[reference]) * np.log(shares / shares[reference])).sum(1)


def read_by_row_id(paths, columns, row_count, rows):
    table = pd.read_parquet(paths, columns=["row_id", *columns])
    position = np.full(row_count, -1, np.int32)
    position[table["row_id"].to_numpy()] = np.arange(len(table), dtype=np.int32)
    position = position[rows]
    assert position.min() >= 0, "rows are missing"
    return [table[name].to_numpy()[position] for name in columns]


def run(snapshot, predictions, out):
    manifest = json.loads((snapshot / "manifest.json").read_text())
    classes, features = manifest["classes"], manifest["features"]
    text = ["user", "label", "split", "reason"]
    table = pd.read_parquet(snapshot / "assignments.parquet", columns=[*text, "start", "end", "unseen"], read_dictionary=text)
    start, end = (table[name].array.asi8 for name in ("start", "end"))
    user, truth = table["user"].array.codes, table["label"].cat.set_categories(classes).array.codes
    eligible = (table["reason"].isna() | table["reason"].isin(["purged", "before_test_period"])).to_numpy()
    first, last = start[eligible].min() // DAY * DAY + 14 * DAY, start[truth >= 0].max()
    count, k, users = (last - first) // WEEK + 1, len(classes), int(user.max()) + 1

    trains = eligible & ~table["user"].isin(manifest["heldOutUsers"]).to_numpy()
    train_counts = np.bincount(np.maximum(0, -((first - end[trains]) // WEEK)), minlength=count).cumsum()
    rows = np.flatnonzero((truth >= 0) & (start >= first) & (table["split"] != "train").to_numpy())
    fold = ((start[rows] - first) // WEEK).astype(np.int16)
    order = np.argsort(fold, kind="stable")
    rows, fold = rows[order], fold[order].astype(np.intp)
    offsets = np.searchsorted(fold, np.arange(count + 1))
    fair = (eligible | (table["split"] != "excluded").to_numpy())[rows]
    user, truth, unseen = user[rows].astype(np.intp), truth[rows], table["unseen"].to_numpy()[rows].view(np.uint8)
    partial = first + WEEK * np.arange(1, count + 1) > last // DAY * DAY + DAY
    reference = np.flatnonzero(~partial & (np.bincount(fold[fair], minlength=count) >= 100))[0]

    files = [snapshot / f"{name}.parquet" for name in ("validation", "test", "excluded")]
    fair_fold, drift = fold[fair], []
    for values in read_by_row_id(files, features, len(table), rows[fair]):
        finite = np.isfinite(values)
        base = np.sort(values[finite & (fair_fold == reference)])
        found = (bins(values, base[np.arange(1, 10) * len(base) // 10]) + 1) * finite
        drift.append(psi(np.bincount(fair_fold * 11 + found, minlength=count * 11).reshape(count, 11), reference))
    class_mix = psi(np.bincount(fair_fold * k + truth[fair], minlength=count * k).reshape(count, k), reference)

    columns = read_by_row_id(predictions, [f"p_{name}" for name in classes], len(table), rows)
    is_unseen = np.zeros(users, bool)
    is_unseen[user] = unseen
    folds = []
    for index in range(count):
        part = slice(offsets[index], offsets[index + 1])
        y, proba = truth[part], np.stack([column[part] for column in columns])
        found = {"trainCount": train_counts[index], "evaluationCount": len(y), "partial": partial[index],
                 "metrics": None, "change": None, "alerts": [], "psi": None}
        folds.append(found)
        if not len(y):
            continue
        guess, top = proba.argmax(0), proba.max(0).astype(float)
        key = ((user[part] * k + y) * k + guess) * 2 + (top < THRESHOLD)
        cells, fair_cells = (np.bincount(keys, minlength=users * k * k * 2).reshape(users, k, k, 2) for keys in (key, key[fair[part]]))
        active, sums = cells.any((1, 2, 3)), calibration_sums(y, guess, proba, top, unseen[part])
        found["metrics"] = {
            name: describe(cells[active & who], {key: value[cohorts].sum(0) for key, value in sums.items()})
            for name, who, cohorts in (("overall", True, [0, 1]), ("seen", ~is_unseen, [0]), ("unseen", is_unseen, [1]))
        }
        if index == reference:
            before = user_totals(fair_cells)
        elif index > reference:
            found["change"], found["alerts"] = compare(user_totals(fair_cells), before)
        if fair[part].any():
            found["psi"] = {"classMix": class_mix[index], "features": [values[index] for values in drift]}
    Path(out).write_text(json.dumps({"reference": reference, "folds": folds}, default=lambda value: value.tolist()))
    print(f"{count} folds, {sum(len(found['alerts']) for found in folds)} alerts")


def check_agreement(peer, ours):
    """Intervals come from different random draws, so they are compared as a share of their width."""
    assert peer["reference"] == ours["reference"]
    gaps, interval_gaps = [], []
    for a, b in zip(peer["folds"], ours["folds"], strict=True):
        assert all(a[key] == b[key] for key in ("trainCount", "evaluationCount", "partial"))
        assert (a["psi"] is None) == (b["psi"] is None)
        if a["psi"]:
            gaps += [a["psi"]["classMix"] - b["psi"]["classMix"], *np.subtract(a["psi"]["features"], b["psi"]["features"])]
        pairs = [(x, b["metrics"][name]) for name, x in (a["metrics"] or {}).items() if x]
        for x, y in pairs:
            assert x["confusion"] == y["confusion"]
            gaps += [x[key] - y[key] for key in ("accuracy", "macroF1", "weightedF1", "rejectRate")]
            gaps += [x["calibration"][key] - y["calibration"][key] for key in ("ece", "brier", "logLoss")]
        if a["change"]:
            assert a["alerts"] == [alert["code"] for alert in b["alerts"]]
            gaps += [value - b["change"]["difference"][key] for key, value in a["change"]["difference"].items()]
            pairs.append((a["change"], b["change"]))
        for x, y in pairs:
            if x["intervals"]:
                (low, high), other = x["intervals"]["macroF1"], y["intervals"]["macroF1"]
                interval_gaps.append(max(abs(low - other["low"]), abs(high - other["high"])) / (high - low))
    gap, interval_gap = np.abs(gaps).max(), np.median(interval_gaps)
    print(f"{len(gaps)} figures differ by at most {gap:.1e}; interval ends by a median {interval_gap:.1%} of the width")
    assert gap < 1e-9 and interval_gap < 0.1


if sys.argv[1] == "--prepare":
    pd.read_parquet(sys.argv[2]).filter(regex="^p_").reset_index(names="row_id").to_parquet(sys.argv[3])
elif sys.argv[1] == "--compare":
    check_agreement(*(json.loads(Path(path).read_text()) for path in sys.argv[2:4]))
else:
    run(Path(sys.argv[1]), *sys.argv[2:4])

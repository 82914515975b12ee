"""Weekly checks of one frozen model with pandas, NumPy and scikit-learn.

usage: drift_sklearn.py SNAPSHOT PREDICTIONS OUT.json      as `drift` (columns row_id, p_<class>)
       drift_sklearn.py LOG OUT.json                       as `monitor`
       drift_sklearn.py --prepare GENERATED.pred.parquet PREDICTIONS      adds row_id to generate.py's file
       drift_sklearn.py --log GENERATED LOG      stretches generate.py's data over a year, with four weeks unlabelled
       drift_sklearn.py --compare OUT.json drift.json

Per weekly fold: the metrics of three slices with jackknife intervals, the change from the reference, estimated scores,
the tests of macro F1, its estimate and the reject rate, and each feature's PSI and shares. Rows are sorted into folds
once and reduced to per-user cells, so nothing loops over users. It skips hashes, most input checks, the report, and
the shuffles of a high PSI, and expects numeric features and five users or more.
"""
import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import t as student
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import precision_recall_fscore_support

DAY = 86_400_000_000
WEEK, THRESHOLD, CALIBRATION_ROWS = 7 * DAY, 0.55, 50_000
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


def jackknife(without_each):
    """Takes the scores of all users first, and then those without each."""
    users = len(without_each["accuracy"]) - 1
    critical = student.ppf(0.975, users - 1)
    return {name: critical * np.sqrt((users - 1) / users * ((value[1:] - value[0]) ** 2).sum()) for name, value in without_each.items()}


def leave_out(totals):
    return scores(totals.sum(0) - np.vstack([0 * totals[:1], totals]))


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
        "intervals": jackknife(leave_out(totals)) if len(totals) >= 5 else None,
    }


def compare(now, before):
    shared = now.any(1) & before.any(1)
    if shared.sum() < 5:
        return None
    ours, theirs = leave_out(now[shared]), leave_out(before[shared])
    change = {name: ours[name] - theirs[name] for name in ours}
    return {"difference": {name: value[0] for name, value in change.items()}, "intervals": jackknife(change)}


def is_confirmed(y, size, is_large, alpha):
    """The rule of docs/monitoring.md, on means and counts by fold and user."""
    length = len(y)
    shapes = [((np.arange(min(8 + b, length))[::-1] < b) * 1.0, c) for b, c in ((1, 1), (2, 1.15), (4, 1.3)) if b < length]
    for x, caution in shapes + [(np.arange(length) / max(1, length - 1), 1.5)] * (length >= 6):
        values, n = y[-len(x):], size[-len(x):]
        weight = n / (n + 50)
        total = weight.sum(0).clip(1e-300)
        mean_x, mean_y = x @ weight / total, np.einsum("fu,fu->u", weight, values) / total
        sxx, sxy = x**2 @ weight - total * mean_x**2, np.einsum("f,fu,fu->u", x, weight, values) - total * mean_x * mean_y
        used = sxx > 1e-12
        if used.sum() < 5:
            continue
        slope = sxy.sum() / sxx.sum()
        if not is_large(slope, sxx @ (mean_y - slope * mean_x) / sxx.sum()):
            continue
        freedom = (n > 0).sum() - n.any(0).sum() - 1
        error = np.sqrt((weight * (values - mean_y - slope * (x[:, None] - mean_x)) ** 2).sum() / freedom / sxx.sum())
        moves = (sxy.sum() - sxy[used]) / (sxx.sum() - sxx[used]) - slope
        margin = student.isf(0.025, used.sum() - 1) * np.sqrt((1 - 1 / used.sum()) * (moves**2).sum())
        if abs(slope) > max(margin, caution * student.isf(alpha, freedom) * error):
            return True
    return False


def linear_f1(hits, totals, size):
    """From sums by fold, user and class."""
    all_totals = totals.sum((0, 1))
    f1, scale = 2 * hits.sum((0, 1)) / all_totals, size.sum() / all_totals / len(all_totals)
    return f1.mean() + (hits @ (2 * scale) - totals @ (f1 * scale)) / size.clip(1)


def psi(counts, reference):
    used = (counts + reference) > 0
    p, q = ((side[used] + 0.5) / (side[used] + 0.5).sum() for side in (reference, counts))
    return ((q - p) * np.log(q / p)).sum()


def check_feature(values, user, users, offsets, reference, feature_count):
    """Each fold's PSI, and whether the feature alerts in it."""
    base = np.sort(values[offsets[reference]:offsets[reference + 1]])
    base = base[np.isfinite(base)]
    edges, counts, alerts = base[np.arange(1, 10) * len(base) // 10], [], []
    means, sizes = (np.zeros((3, len(offsets) - 1, users)) for _ in range(2))
    pooled = np.zeros((3, len(offsets) - 1))
    for index in range(len(offsets) - 1):
        x, who = (column[offsets[index]:offsets[index + 1]] for column in (values, user))
        finite = np.isfinite(x)
        counts.append(np.bincount((bins(x, edges) + 1) * finite, minlength=11))
        found, times = np.unique(x[finite][:: 1 + len(x) // 64], return_counts=True)
        last = np.zeros(users)
        last[who[finite]] = x[finite]
        size, present, at_mode, at_last = (
            np.bincount(rows, minlength=users)
            for rows in (who, who[finite], who[x == (found[times.argmax()] if len(found) else np.nan)], who[x == last[who]]))
        sizes[:, index] = size, present, present * (present >= 10)
        means[:, index] = 1 - present / size.clip(1), at_mode / present.clip(1), at_last == present
        pooled[:, index] = (means[:, index] * sizes[:, index]).sum(1) / sizes[:, index].sum(1).clip(1)
        past = slice(max(0, index - 51), index + 1)
        alerts.append(any(
            pooled[k, index] - pooled[k, past].min() >= 0.1
            and is_confirmed(means[k, past], sizes[k, past], lambda change, _: change >= 0.3, 0.00025 / feature_count)
            for k in range(3)))
    return [psi(found, counts[reference]) if found.any() else None for found in counts], alerts


def monitor(fold, partial, user, truth, unseen, fair, columns, features, out):
    """The rows are in order of fold. `fair` marks those that take part in checks, and `features` has only them."""
    count, k, users = len(partial), len(columns), user.max() + 1
    offsets, fair_offsets = (np.searchsorted(folds, np.arange(count + 1)) for folds in (fold, fold[fair]))
    reference = np.flatnonzero(~partial & (np.diff(fair_offsets) >= 100))[0]
    fair_user = user[fair]
    drift = [check_feature(values, fair_user, users, fair_offsets, reference, len(features)) for values in features]
    is_unseen = np.zeros(users, bool)
    is_unseen[user] = unseen
    hits, totals, expected_hits, expected_totals = (np.zeros((count, users, k), np.float32) for _ in range(4))
    size, labelled, rejected = (np.zeros((count, users)) for _ in range(3))
    folds, calibrators, before = [], None, None
    for index in range(count):
        part, past = slice(offsets[index], offsets[index + 1]), slice(max(0, index - 51), index + 1)
        y, who, is_fair, proba = truth[part], user[part], fair[part], np.stack([column[part] for column in columns])
        found = {"metrics": None, "estimated": None, "change": None, "psi": [values[index] for values, _ in drift],
                 "alerts": ["feature" for _, alerts in drift if alerts[index]]}
        folds.append(found)
        if not len(y):
            continue
        guess, top, known = proba.argmax(0), proba.max(0).astype(float), y >= 0
        chance, errors = top.copy(), np.zeros((k, k))
        for code in range(k):
            rows = np.flatnonzero(guess == code)
            if calibrators:
                fit, errors[code] = calibrators[code]
                chance[rows] = np.interp(top[rows], fit.X_thresholds_, fit.y_thresholds_)
            else:
                errors[code] = proba[:, rows].sum(1)
        np.fill_diagonal(errors, 0)
        said, right = (np.bincount(who * k + guess, weights, users * k).reshape(users, k) for weights in (is_fair, chance * is_fair))
        expected_hits[index], expected_totals[index] = right, said + right + (said - right) @ (errors / errors.sum(1, keepdims=True).clip(1e-300))
        found["estimated"] = {"macroF1": (2 * expected_hits[index].sum(0) / expected_totals[index].sum(0)).mean()}
        size[index], rejected[index] = (np.bincount(who[rows], minlength=users) for rows in (is_fair, is_fair & (top < THRESHOLD)))
        if known.any():
            if not known.all():
                y, who, is_fair, proba, guess, top = y[known], who[known], is_fair[known], proba[:, known], guess[known], top[known]
            key = ((who * k + y) * k + guess) * 2 + (top < THRESHOLD)
            cells, fair_cells = (np.bincount(keys, minlength=users * k * k * 2).reshape(users, k, k, 2) for keys in (key, key[is_fair]))
            active, sums = cells.any((1, 2, 3)), calibration_sums(y, guess, proba, top, unseen[part][known])
            found["metrics"] = {
                name: describe(cells[active & whose], {key: value[cohorts].sum(0) for key, value in sums.items()})
                for name, whose, cohorts in (("overall", True, [0, 1]), ("seen", ~is_unseen, [0]), ("unseen", is_unseen, [1]))
            }
            own = user_totals(fair_cells)
            hits[index], totals[index], labelled[index] = own[:, :k], own[:, k:2 * k] + own[:, 2 * k:-1], own[:, k:2 * k].sum(1)
            found["change"] = None if before is None else compare(own, before)
            before = own if index == reference else before
            sample = rng.choice(len(y), min(len(y), CALIBRATION_ROWS), replace=False)
            by_class = [sample[guess[sample] == code] for code in range(k)]
            if min(map(len, by_class)) >= 20:
                calibrators = [(IsotonicRegression().fit(top[rows], y[rows] == code), np.bincount(y[rows], minlength=k)) for code, rows in enumerate(by_class)]
        falls = lambda change, level: -change >= 0.1 * level
        tests = {"reject_rate_rise": (rejected[past] / size[past].clip(1), size[past], lambda change, _: change >= 0.1, 0.00001)}
        if labelled[index].sum() >= 100:
            tests["macro_f1_drop"] = (linear_f1(hits[past], totals[past], labelled[past]), labelled[past], falls, 0.00025)
        if 2 * labelled[index].sum() < size[index].sum():
            tests["estimated_macro_f1_drop"] = (linear_f1(expected_hits[past], expected_totals[past], size[past]), size[past], falls, 0.00025)
        found["alerts"] += [code for code, test in tests.items() if is_confirmed(*test)]
    Path(out).write_text(json.dumps({"reference": reference, "folds": folds}, default=lambda value: value.tolist()))
    print(f"{count} folds, {sum(len(found['alerts']) for found in folds)} alerts")


def into_folds(start, first, last, rows):
    fold = ((start[rows] - first) // WEEK).astype(np.int16)
    order = np.argsort(fold, kind="stable")
    partial = first + WEEK * np.arange(1, (last - first) // WEEK + 2) > last // DAY * DAY + DAY
    return rows[order], fold[order], partial


def run_log(path, out):
    table = pd.read_parquet(path, read_dictionary=["user_id", "label"])
    classes = sorted(table["label"].cat.categories)
    start = table["bucket_start_ts"].array.asi8
    rows, fold, partial = into_folds(start, start.min() // DAY * DAY, start.max(), np.arange(len(table)))
    take = lambda name: table.pop(name).to_numpy()[rows]
    user, truth = table["user_id"].array.codes[rows].astype(np.intp), table["label"].cat.set_categories(classes).array.codes[rows]
    features = [take(name) for name in table.filter(regex=r"^f\d").columns]
    monitor(fold, partial, user, truth, take("unseen").view(np.uint8), np.ones(len(rows), bool), [take(f"p_{name}") for name in classes], features, out)


def read_by_row_id(paths, columns, row_count, rows):
    table = pd.read_parquet(paths, columns=["row_id", *columns])
    position = np.full(row_count, -1, np.int32)
    position[table["row_id"].to_numpy()] = np.arange(len(table), dtype=np.int32)
    position = position[rows]
    assert position.min() >= 0, "rows are missing"
    return [table[name].to_numpy()[position] for name in columns]


def run_snapshot(snapshot, predictions, out):
    manifest = json.loads((snapshot / "manifest.json").read_text())
    classes, text = manifest["classes"], ["user", "label", "split", "reason"]
    table = pd.read_parquet(snapshot / "assignments.parquet", columns=[*text, "start", "unseen"], read_dictionary=text)
    start, user, truth = table["start"].array.asi8, table["user"].array.codes, table["label"].cat.set_categories(classes).array.codes
    eligible = (table["reason"].isna() | table["reason"].isin(["purged", "before_test_period"])).to_numpy()
    valid, trains = ~table["reason"].isin(["out_of_range", "invalid"]).to_numpy(), (table["split"] == "train").to_numpy()
    first = start[eligible].min() // DAY * DAY + 14 * DAY
    rows, fold, partial = into_folds(start, first, start[valid].max(), np.flatnonzero(valid & (start >= first) & ~trains))
    trained_until = np.zeros(user.max() + 1, np.int64)
    np.maximum.at(trained_until, user[trains], start[trains])
    fair = eligible[rows] | (start[rows] > trained_until[user[rows]])
    files = [snapshot / f"{name}.parquet" for name in ("validation", "test", "excluded")]
    features = read_by_row_id(files, manifest["features"], len(table), rows[fair])
    columns = read_by_row_id(predictions, [f"p_{name}" for name in classes], len(table), rows)
    monitor(fold, partial, user[rows].astype(np.intp), truth[rows], table["unseen"].to_numpy()[rows].view(np.uint8), fair, columns, features, out)


def make_log(prefix, out):
    log = pd.read_parquet(f"{prefix}.parquet").drop(columns=["session_id", "rejected"])
    log = log.join(pd.read_parquet(f"{prefix}.pred.parquet").drop(columns=["user_id", "label"]))
    share = log["bucket_start_ts"].rank(method="first").to_numpy() / (len(log) + 1)
    log["bucket_start_ts"] = pd.to_datetime(1_767_571_200_000_000 + (share * 52 * WEEK).astype(np.int64), unit="us", utc=True).as_unit("us")
    log.assign(label=log["label"].where(share < 48 / 52)).to_parquet(out, row_group_size=250_000)


def check_agreement(peer, ours):
    """Estimates are calibrated on different samples, so they agree less closely."""
    assert peer["reference"] == ours["reference"]
    gaps, estimate_gaps = [], []
    for a, b in zip(peer["folds"], ours["folds"], strict=True):
        assert sorted(a["alerts"]) == sorted("feature" if "feature" in alert else alert["code"] for alert in b["alerts"])
        gaps += [*np.subtract(a["psi"], b["psi"]["features"])] if b["psi"] else []
        for x, y in ((x, b["metrics"][name]) for name, x in (a["metrics"] or {}).items() if x):
            assert x["confusion"] == y["confusion"]
            gaps += [x[key] - y[key] for key in ("accuracy", "macroF1", "weightedF1", "rejectRate")]
            gaps += [x["calibration"][key] - y["calibration"][key] for key in ("ece", "brier", "logLoss")]
        if a["change"]:
            gaps += [value - b["change"]["difference"][key] for key, value in a["change"]["difference"].items()]
        if a["estimated"]:
            estimate_gaps.append(abs(a["estimated"]["macroF1"] - b["estimated"]["macroF1"]))
    gap, estimate_gap = np.abs(gaps).max(), np.median(estimate_gaps)
    print(f"{len(gaps)} figures differ by at most {gap:.1e}, and estimates by a median {estimate_gap:.4f}")
    assert gap < 1e-9 and estimate_gap < 0.01


if sys.argv[1] == "--prepare":
    pd.read_parquet(sys.argv[2]).filter(regex="^p_").reset_index(names="row_id").to_parquet(sys.argv[3])
elif sys.argv[1] == "--log":
    make_log(*sys.argv[2:4])
elif sys.argv[1] == "--compare":
    check_agreement(*(json.loads(Path(path).read_text()) for path in sys.argv[2:4]))
elif len(sys.argv) == 3:
    run_log(*sys.argv[1:3])
else:
    run_snapshot(Path(sys.argv[1]), *sys.argv[2:4])

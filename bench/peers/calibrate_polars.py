"""Guarded temperature scaling, global and per user, in Polars and NumPy.

usage: calibrate_polars.py SNAPSHOT PREDICTIONS OUT [--auc]      as `calibrate` (columns row_id, p_<class>)
       calibrate_polars.py --apply PREDICTIONS CALIBRATORS.json OUT.parquet      as `calibrate apply` (and user_id)
       calibrate_polars.py --prepare GENERATED.pred.parquet PREDICTIONS      gives generate.py's file those columns

All users are fitted at once, in the predictions' own 32-bit floats, so nothing loops over users. The test set is scored
before and after, for each user and in all. It skips hashes, input checks, intervals and the report, and expects ten
users or more, three classes or more, no probability of zero, and no two windows of a user that start together.
"""
import json
import sys
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

Floats, Ints = NDArray[np.floating], NDArray[np.integer]
FOLDS, MIN_ERRORS, THRESHOLD, DAY, FLOOR = 5, 10, 0.55, 86_400_000_000, 1e-15


def classes_of(table: pl.DataFrame) -> list[str]:
    return sorted(name[2:] for name in table.columns if name.startswith("p_"))


def soften(logs: Floats, power: Floats | float) -> Floats:
    """Probabilities have a row for each class."""
    scaled = logs * np.asarray(power, logs.dtype)
    np.exp(scaled, out=scaled)
    scaled /= scaled.sum(0)
    return scaled


def sums(values: Floats, sizes: Ints) -> Floats:
    return np.add.reduceat(values, np.cumsum(sizes) - sizes, dtype=float)


def fit_powers(logs: Floats, truth: Ints, sizes: Ints, guess: float = 1) -> Floats:
    """Newton's method on 1 / T for each run of windows."""
    actual = logs[truth, np.arange(len(truth))]
    power = np.full(len(sizes), guess, float)
    for _ in range(50):
        weighted = soften(logs, np.repeat(power, sizes))
        weighted *= logs
        mean = weighted.sum(0)
        variance = np.einsum("kn,kn->n", weighted, logs) - mean**2
        step = sums(mean - actual, sizes) / sums(variance, sizes)
        last, power = power, np.clip(power - step, np.maximum(0.1, power / 2), 4)
        if np.abs(power - last).max() < 1e-3:
            break
    return power


def loss(proba: Floats, truth: Ints) -> Floats:
    return -np.log(np.maximum(proba[truth, np.arange(len(truth))], FLOOR))


def shrink(total: Floats, noise: Floats) -> Floats:
    return np.where(total > 0, total**2 / (total**2 + noise), 0)


def fit_global(proba: Floats, truth: Ints, sizes: Ints) -> tuple[float, float]:
    """The power, and its weight from the gains of users whom it was not fitted on."""
    logs = np.log(proba)
    power = fit_powers(logs, truth, np.array([len(truth)]))[0]
    fold = np.repeat(np.arange(len(sizes)) % FOLDS, sizes)
    held_out = np.empty(FOLDS)
    for index in range(FOLDS):
        others = fold != index
        held_out[index] = fit_powers(logs.compress(others, 1), truth[others], others.sum(keepdims=True), power)[0]
    gains = sums(loss(proba, truth) - loss(soften(logs, held_out[fold]), truth), sizes)
    weight = float(shrink(gains.sum(), (gains**2).sum()))
    return power, max(0.1, weight) if power <= 1 else weight


def calibrated(proba: Floats, power: float, weight: float, own_power: Floats, own_weight: Floats) -> Floats:
    logs = np.log(np.maximum(proba, FLOOR))
    result = soften(logs, power)
    result *= weight
    result += (1 - weight) * proba
    own = np.flatnonzero(own_weight)
    if len(own):
        fallback = result.take(own, 1)
        result[:, own] = fallback + own_weight[own].astype(proba.dtype) * (soften(logs.take(own, 1), own_power[own]) - fallback)
    return result


def score(proba: Floats, truth: Ints, user: Ints, users: list[str]) -> dict[str, object]:
    k, n = len(proba), len(users)
    top = proba.max(0)
    guess = np.zeros(len(truth), np.uint8)
    for code in range(k - 1, -1, -1):
        np.putmask(guess, proba[code] == top, code)
    confusion = np.bincount((user * k + truth) * k + guess, minlength=n * k * k).reshape(n, k, k)
    cell = user * 10 + np.clip(np.ceil(top * 10).astype(np.int8) - 1, 0, 9)
    gaps = np.bincount(cell, top - (guess == truth), n * 10).reshape(n, 10)
    losses, rejected = np.bincount(user, loss(proba, truth), n), np.bincount(user, top < THRESHOLD, n)
    confusion, gaps, losses, rejected = (np.concatenate([a.sum(0, keepdims=True), a]) for a in (confusion, gaps, losses, rejected))
    count = confusion.sum((1, 2))
    with np.errstate(invalid="ignore"):
        f1 = 2 * confusion.diagonal(0, 1, 2) / (confusion.sum(1) + confusion.sum(2))
        fields = {
            "macroF1": np.nansum(f1, 1) / np.isfinite(f1).sum(1), "logLoss": losses / count,
            "ece": np.abs(gaps).sum(1) / count, "rejectRate": rejected / count,
        }
    overall, *each = (dict(zip(fields, values)) for values in zip(*(v.tolist() for v in fields.values())))
    if "--auc" in sys.argv:
        table = pl.DataFrame({"truth": truth, **{str(code): p for code, p in enumerate(proba)}})

        def auc(code: int) -> pl.Expr:
            hit = pl.col("truth") == code
            positives = hit.sum().cast(pl.Float64)
            return (pl.col(str(code)).rank().filter(hit).sum() - positives * (positives + 1) / 2) / (positives * (pl.len() - positives))

        overall["rocAuc"] = float(np.mean(table.select(auc(code) for code in range(k)).row(0)))
    return {"overall": overall, "users": dict(zip(users, each))}


def calibrate(snapshot: str, predictions: str, out: str) -> None:
    scores = pl.read_parquet(predictions, columns=[n for n in pl.read_parquet_schema(predictions) if n.startswith(("p_", "row_id"))])
    classes = classes_of(scores)
    windows = pl.read_parquet(Path(snapshot, "assignments.parquet"), columns=["row_id", "user", "label", "split", "start"])
    position = np.empty(len(windows), np.int32)
    position[scores["row_id"].to_numpy()] = np.arange(len(scores), dtype=np.int32)
    columns = [scores[f"p_{name}"].to_numpy() for name in classes]
    users = windows["user"].unique().cast(pl.String).sort()
    windows = windows.select(
        "split", at=position[windows["row_id"].to_numpy()], start=pl.col("start").dt.epoch("us"),
        user=pl.col("user").cast(pl.Enum(users)).to_physical().cast(pl.Int32),
        truth=pl.col("label").cast(pl.Enum(classes)).to_physical(),
    )

    def take(rows: pl.DataFrame) -> tuple[Floats, Ints, Ints]:
        at = rows["at"].to_numpy()
        return np.stack([column.take(at) for column in columns]), rows["truth"].to_numpy(), rows["user"].to_numpy()

    def part(name: str) -> pl.DataFrame:
        return windows.filter(pl.col("split") == name).drop("split")

    train = part("train")
    enough = train.group_by("user").agg(
        enough=(pl.len() >= 200) & ((pl.col("start") // DAY).n_unique() >= 3) & (pl.col("truth").n_unique() >= 3),
    ).filter("enough")
    train = train.join(enough, "user", how="semi").sort("user", "start")
    proba, truth, user = take(train.filter(pl.int_range(pl.len()).over("user") < pl.len().over("user") // 2))
    later, later_truth, later_user = take(part("validation").sort("user", "start"))

    n = len(users)
    sizes = np.bincount(later_user, minlength=n)
    power, weight = fit_global(later, later_truth, sizes[sizes > 0])

    errors = np.bincount(user, proba[truth, np.arange(len(truth))] < proba.max(0), n)
    changes = (np.diff(later_truth) != 0) & (np.diff(later_user) == 0)
    tried = (errors >= MIN_ERRORS) & (np.bincount(later_user[1:], changes, n) > 0)
    own_power, own_weight = np.ones(n), np.zeros(n)
    if tried.any():
        rows = tried[user]
        own_power[tried] = fit_powers(np.log(proba.compress(rows, 1)), truth[rows], np.bincount(user, minlength=n)[tried], power)
        rows = tried[later_user]
        later, later_truth, later_user, sizes = later.compress(rows, 1), later_truth[rows], later_user[rows], sizes[tried]
        logs = np.log(later)
        gains = loss(weight * soften(logs, power) + (1 - weight) * later, later_truth) - loss(soften(logs, own_power[later_user]), later_truth)
        # Neighbouring windows are not independent, so gains are summed in runs of √n.
        rank = np.arange(len(gains)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        starts = np.flatnonzero(rank % np.repeat(np.ceil(np.sqrt(sizes)).astype(int), sizes) == 0)
        runs, owner = np.add.reduceat(gains, starts, dtype=float), later_user[starts]
        own_weight[tried] = shrink(np.bincount(owner, runs, n)[tried], np.bincount(owner, runs**2, n)[tried])

    def entry(power: float, weight: float) -> dict[str, object]:
        return {"weight": weight, "calibrator": {"type": "temperature", "temperature": 1 / power, "floor": FLOOR}}

    names = users.to_list()
    own = [{"user": names[code], "uses": "own", **entry(own_power[code], own_weight[code])} for code in np.flatnonzero(own_weight)]
    proba, truth, user = take(part("test"))
    after = calibrated(proba, power, weight, own_power[user], own_weight[user])
    files = {
        "calibrators.json": {"classes": classes, "global": entry(power, weight), "users": own},
        "before/metrics.json": score(proba, truth, user, names), "after/metrics.json": score(after, truth, user, names),
    }
    for name, content in files.items():
        Path(out, name).parent.mkdir(parents=True, exist_ok=True)
        Path(out, name).write_text(json.dumps(content))


def apply(predictions: str, calibrators: str, out: str) -> None:
    fitted = json.loads(Path(calibrators).read_text())
    own = [user for user in fitted["users"] if user["uses"] == "own"]
    names = [f"p_{name}" for name in fitted["classes"]]
    power, weight = 1 / fitted["global"]["calibrator"]["temperature"], fitted["global"]["weight"]
    own_power = np.array([1 / user["calibrator"]["temperature"] for user in own] + [1.0])
    own_weight = np.array([user["weight"] for user in own] + [0.0])
    users = pl.Enum([user["user"] for user in own])

    def calibrate_batch(batch: pl.DataFrame) -> pl.DataFrame:
        code = batch["user_id"].cast(users, strict=False).to_physical().cast(pl.Int64).fill_null(len(own)).to_numpy()
        result = calibrated(np.stack([batch[name].to_numpy() for name in names]), power, weight, own_power[code], own_weight[code])
        return batch.with_columns(pl.Series(name, values) for name, values in zip(names, result))

    batches = pl.scan_parquet(predictions).map_batches(calibrate_batch, streamable=True)
    batches.sink_parquet(out, compression="snappy", mkdir=True)


if sys.argv[1] == "--prepare":
    table = pl.read_parquet(sys.argv[2])
    table.select(pl.int_range(pl.len()).alias("row_id"), "user_id", "^p_.*$").write_parquet(sys.argv[3], compression="snappy")
elif sys.argv[1] == "--apply":
    apply(*sys.argv[2:5])
else:
    calibrate(*sys.argv[1:4])

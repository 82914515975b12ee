"""Writes registry.json beside this file: every metric from scikit-learn, and every interval by leaving out each unit."""
import json
import pathlib
import warnings

import numpy as np
import scipy
import sklearn
from scipy import special, stats
from sklearn import metrics

warnings.simplefilter("ignore")
rng = np.random.default_rng(11)
ABSTAIN, INF = -1, float("inf")
RANGES = {"mcc": (-1, 1), "mae": (0, INF), "rmse": (0, INF), "mse": (0, INF), "r2": (-INF, 1), "bias": (-INF, INF)}
# The scale on which a skewed metric's interval is also made: the function, its derivative and its inverse.
SCALES = {
    **dict.fromkeys(["macroF1", "balancedAccuracy", "rocAuc", "averagePrecision"], (special.logit, lambda x: 1 / (x * (1 - x)), special.expit)),
    **dict.fromkeys(["mae", "rmse", "mse"], (np.log, lambda x: 1 / x, np.exp)),
    "mcc": (lambda x: 2 * np.arctanh(x), lambda x: 2 / (1 - x * x), lambda z: np.tanh(z / 2)),
    "r2": (lambda x: -np.log(1 - x), lambda x: 1 / (1 - x), lambda z: 1 - np.exp(-z)),
}
RANKED = {"rocAuc": metrics.roc_auc_score, "averagePrecision": metrics.average_precision_score}


def ranked(y, p, code):
    return {name: score(y == code, p[:, code]) if 0 < (y == code).sum() < len(y) else None for name, score in RANKED.items()}


def classifier_scores(y, model, positive):
    p, pred = model
    labels = sorted((set(y) | set(pred)) - {ABSTAIN})
    per_class = [ranked(y, p, code) for code in (range(p.shape[1]) if positive is None else [positive])]
    mean = lambda values: np.mean(values) if values else None
    return {
        "accuracy": np.mean(y == pred),
        "macroF1": metrics.f1_score(y, pred, labels=labels, average="macro"),
        "weightedF1": metrics.f1_score(y, pred, labels=labels, average="weighted"),
        "balancedAccuracy": metrics.balanced_accuracy_score(y, pred),
        "mcc": metrics.matthews_corrcoef(y, pred),
        "rejectRate": np.mean((pred == ABSTAIN) | (p[np.arange(len(y)), pred] < 0.55)),
    } | {name: mean([own[name] for own in per_class if own[name] is not None]) for name in RANKED}


def regressor_scores(y, model, _):
    (pred,) = model
    return {
        "mae": metrics.mean_absolute_error(y, pred),
        "rmse": metrics.root_mean_squared_error(y, pred),
        "mse": metrics.mean_squared_error(y, pred),
        "r2": metrics.r2_score(y, pred) if len(y) > 1 else None,
        "bias": np.mean(pred - y),
    }


def thresholds(y, score):
    """The points of the ROC curve at which recall or the false positive rate passes a hundredth."""
    if len(set(y)) < 2:
        return None
    fpr, tpr, cuts = (column[1:] for column in metrics.roc_curve(y, score, drop_intermediate=False))
    precision = metrics.precision_recall_curve(y, score)[0][-2::-1]
    step = np.floor(100 * tpr + 1e-9) + np.floor(100 * fpr + 1e-9)
    return [
        {"threshold": cuts[i], "flagged": np.mean(score >= cuts[i]), "recall": tpr[i], "precision": precision[i], "falsePositiveRate": fpr[i]}
        for i in np.flatnonzero(np.diff(step, prepend=-1))
    ]


def interval(name, estimate, without_each, is_difference):
    if estimate is None or None in without_each:
        return None
    n, (lowest, highest) = len(without_each), RANGES.get(name, (0, 1))
    if is_difference:
        lowest, highest = lowest - highest, highest - lowest
    squares = (np.array(without_each) - estimate) ** 2
    is_skewed = name in SCALES and not is_difference and squares.any()
    freedom = np.clip(np.floor(squares.sum() ** 2 / (squares**2).sum() + 0.5), 1, n - 1) if is_skewed else n - 1
    margin = stats.t.ppf(0.975, freedom) * np.sqrt((n - 1) / n * squares.sum())
    bounds = [max(lowest, estimate - margin), min(highest, estimate + margin)]
    if is_skewed and lowest < estimate < highest:
        forward, slope, back = SCALES[name]
        step = min(np.log(100 if highest - lowest < INF else 10), margin * slope(estimate))
        bounds += [back(forward(estimate) - step), back(forward(estimate) + step)]
    return {"low": min(bounds), "high": max(bounds)}


def describe(y, models, positive, unit, units, mask, with_thresholds):
    """A slice of the first model, and the same of the first less the second."""
    scorer = classifier_scores if len(models[0]) == 2 else regressor_scores

    def both(rows):
        a, b = (scorer(y[rows], [part[rows] for part in model], positive) for model in models)
        return a, {name: None if a[name] is None else a[name] - b[name] for name in a}

    left_out = [both(mask & (units != each)) for each in np.unique(units[mask])] if len(set(units[mask])) > 1 else None
    own, difference = (
        whole | {"intervals": left_out and {"unit": unit, "units": len(left_out)} | {
            name: interval(name, whole[name], [rest[side][name] for rest in left_out], side == 1) for name in whole}}
        for side, whole in enumerate(both(mask))
    )
    if scorer is classifier_scores:
        p = models[0][0][mask]
        own["perClass"] = [ranked(y[mask], p, code) for code in range(p.shape[1])]
        if with_thresholds and positive is not None:
            own["thresholds"] = thresholds(y[mask] == positive, p[:, positive])
    return own, difference


def case(name, y, models, unit, positive=None, site=None):
    rows = len(y)
    units = np.arange(rows) if unit == "row" else rng.integers(9, size=rows)
    unseen = units % 3 == 0
    site = rng.choice(["east", "west"], rows) if site is None else site
    columns = {"label": y, "unseen": unseen, "site": site}
    if unit == "user":
        columns["user_id"] = units
        site[units == 1] = "alone"
    if unit == "day":
        columns["timestamp"] = np.array([f"2026-03-0{day + 1}T{rng.integers(10, 24)}:00:00Z" for day in units])

    def model_columns(model):
        *p, pred = model
        found = {f"p_{code}": column.tolist() for code, column in enumerate(p[0].T)} if p else {}
        return found | {"prediction": [None if p and value == ABSTAIN else value for value in pred.tolist()]}

    part = lambda mask, with_thresholds=False: describe(y, models, positive, unit, units, mask, with_thresholds)
    named = {"overall": part(units >= 0, True), "seen": part(~unseen), "unseen": part(unseen, True)}
    sliced = {value: part(site == value) for value in sorted(set(site))}
    own, difference = (
        {key: found[side] for key, found in named.items()}
        | {"slices": [{"column": "site", "value": value} | found[side] for value, found in sliced.items()]}
        for side in (0, 1)
    )
    return {
        "name": f"{name}, by {unit}",
        "options": {"by": ["site"]} | ({"positive": "0"} if positive == 0 else {}),
        "columns": {key: values.tolist() for key, values in columns.items()} | model_columns(models[0]),
        "against": model_columns(models[1]),
        "expected": own | {"difference": difference},
    }


def classifier(name, unit, rows, shares, grain=10**6, abstain=0, positive=1):
    """A coarse grain gives ties."""
    y = rng.choice(len(shares), rows, p=shares)

    def model():
        odds = np.exp(rng.normal(size=(rows, len(shares))) + 1.5 * np.eye(len(shares))[y]) * np.sqrt(shares)
        p = np.array([rng.multinomial(grain, row / row.sum()) for row in odds]) / grain
        return p, np.where(rng.random(rows) < abstain, ABSTAIN, p.argmax(axis=1))

    return case(name, y, [model(), model()], unit, positive if len(shares) == 2 else None)


def regressor(name, unit, rows, level=0, other_level=None):
    """With `other_level`, the targets of the two sites are far apart."""
    site = rng.choice(["east", "west"], rows)
    y = np.where(site == "east", level, level if other_level is None else other_level) + rng.normal(size=rows).round(4)
    models = [(y + rng.normal(0.2, 0.6, rows).round(4),) for _ in range(2)]
    return case(name, y, models, unit, site=site)


answers = {
    "versions": {"scikit-learn": sklearn.__version__, "scipy": scipy.__version__, "numpy": np.__version__},
    "cases": [
        classifier("two classes", "user", 240, [0.6, 0.4]),
        classifier("two classes", "row", 60, [0.6, 0.4]),
        classifier("the first class as the positive", "day", 90, [0.3, 0.7], positive=0),
        classifier("heavy ties", "user", 200, [0.5, 0.5], grain=4),
        classifier("heavy ties", "row", 60, [0.5, 0.5], grain=4),
        classifier("rare positives", "user", 500, [0.988, 0.012], grain=1000),
        classifier("rare positives", "row", 70, [0.95, 0.05], grain=1000),
        classifier("four classes and abstentions", "user", 200, [0.5, 0.3, 0.18, 0.02], abstain=0.1),
        classifier("four classes and ties", "row", 50, [0.5, 0.3, 0.15, 0.05], grain=10),
        regressor("regression", "user", 120),
        regressor("regression", "day", 120),
        regressor("regression", "row", 60),
        regressor("targets near 1e9", "user", 120, 1e9),
        regressor("targets near 1e9", "row", 60, 1e9),
        regressor("targets near 1e9 at one site and 0 at the other", "user", 120, 1e9, 0),
        regressor("targets near 1e9 at one site and 0 at the other", "row", 60, 1e9, 0),
    ],
    "normal": [[p, stats.norm.ppf(p)] for p in (0.6, 0.975, 0.9975, 1 - 0.05 / 90, 1 - 0.05 / 9900)],
    "student": [[p, n, stats.t.ppf(p, n)] for p in (0.975, 0.9975) for n in (1, 2, 3, 4, 7, 49, 63, 1000, 1001, 1023, 10**6)],
}
pathlib.Path(__file__).with_name("registry.json").write_text(json.dumps(answers, separators=(",", ":"), allow_nan=False) + "\n")

"""Writes sklearn.json beside this file: random predictions and what scikit-learn makes of them."""
import json
import pathlib

import numpy as np
import sklearn
from sklearn import metrics
from sklearn.calibration import calibration_curve

rng = np.random.default_rng(7)
ABSTAIN = -1


def headline(y, pred):
    labels = sorted((set(y) | set(pred)) - {ABSTAIN})
    return {
        "count": len(y),
        "accuracy": metrics.accuracy_score(y, pred),
        "macroF1": metrics.f1_score(y, pred, labels=labels, average="macro"),
        "weightedF1": metrics.f1_score(y, pred, labels=labels, average="weighted"),
    }


def curve(happened, p):
    accuracy, mean = calibration_curve(happened, p, n_bins=10, pos_label=True)
    counts = np.bincount(np.searchsorted(np.linspace(0, 1, 11)[1:-1], p), minlength=10)
    filled = iter(zip(mean, accuracy))
    return [
        dict(zip(["count", "meanConfidence", "accuracy"], [int(n), *(next(filled) if n else (None, None))]))
        for n in counts
    ]


def describe(y, pred, p, is_user):
    classes = list(range(p.shape[1]))
    answered = pred != ABSTAIN
    confidence = p[np.arange(len(y)), pred]
    accepted = answered & (confidence >= 0.55)
    labels = sorted((set(y) | set(pred)) - {ABSTAIN}) if is_user else classes
    scores = metrics.precision_recall_fscore_support(y, pred, labels=labels, zero_division=np.nan)
    bins = curve((y == pred)[answered], confidence[answered])
    matrix = metrics.confusion_matrix(y, pred, labels=classes)
    result = headline(y, pred) | {
        "rejectRate": 1 - accepted.mean(),
        "accepted": headline(y[accepted], pred[accepted]),
        "perClass": [
            {"label": str(label)}
            | {k: None if np.isnan(v) else float(v) for k, v in zip(["precision", "recall", "f1", "support"], row)}
            for label, *row in zip(labels, *scores)
        ],
        "confusion": [[int(t), int(q), int(matrix[t, q])] for t, q in np.argwhere(matrix)] if is_user else matrix.tolist(),
        "calibration": {
            "ece": sum(b["count"] * abs(b["accuracy"] - b["meanConfidence"]) for b in bins if b["count"]) / answered.sum(),
            "brier": metrics.brier_score_loss(y, p[:, 1] if len(classes) == 2 else p, labels=classes, scale_by_half=False),
            "logLoss": metrics.log_loss(y, p, labels=classes),
            "curve": bins,
        },
    }
    if not is_user:
        result["calibration"]["perClass"] = [{"curve": curve(y == c, p[:, c])} for c in classes]
    return result


def case(name, rows, classes, users, grain, abstain):
    user = rng.integers(users, size=rows)
    y = (rng.integers(max(2, classes - 2), size=rows) + user) % classes
    shares = rng.dirichlet(np.full(classes, 0.4), size=rows) + np.eye(classes)[y] * rng.random((rows, 1))
    shares /= shares.sum(axis=1, keepdims=True)
    # A coarse grain gives ties and probabilities on the edges of bins.
    parts = np.array([rng.multinomial(grain - 1, row) for row in shares]) + np.eye(classes, dtype=int)[y]
    p = parts / grain
    pred = np.where(rng.random(rows) < abstain, ABSTAIN, p.argmax(axis=1))
    unseen = user < 2
    part = lambda mask, is_user=False: describe(y[mask], pred[mask], p[mask], is_user)
    columns = {"label": y, "user_id": user, "unseen": unseen} | {f"p_{c}": p[:, c] for c in range(classes)}
    columns = {key: values.tolist() for key, values in columns.items()}
    if abstain:
        columns["prediction"] = [None if c == ABSTAIN else int(c) for c in pred]
    expected = {"overall": part(user >= 0), "seen": part(~unseen), "unseen": part(unseen)}
    expected["users"] = [{"user": str(u)} | part(user == u, True) for u in range(users)]
    return {"name": name, "columns": columns, "expected": expected}


def bootstrap(name, units, rows_each, users):
    """Percentile intervals from 5,000 plain resamples; the second model differs on a tenth of the rows."""
    unit = np.repeat(np.arange(units), rows_each)
    y = rng.integers(3, size=len(unit))
    guess = lambda: rng.integers(3, size=len(unit))
    first = np.where(rng.random(len(unit)) < rng.random(units)[unit], y, guess())
    second = np.where(rng.random(len(unit)) < 0.9, first, guess())
    draws = []
    for _ in range(5000):
        weight = np.bincount(rng.integers(units, size=units), minlength=units)[unit]
        draws.append([metrics.f1_score(y, m, average="macro", sample_weight=weight) for m in (first, second)])
    a, b = np.array(draws).T
    bounds = lambda values: dict(zip(["low", "high"], np.percentile(values, [2.5, 97.5])))
    columns = {"label": y.tolist(), "prediction": first.tolist()} | ({"user_id": unit.tolist()} if users else {})
    return {"name": name, "columns": columns, "second": second.tolist(), "macroF1": bounds(a), "difference": bounds(a - b)}


answers = {
    "versions": {"scikit-learn": sklearn.__version__, "numpy": np.__version__},
    "cases": [
        case("two classes", 150, 2, 3, 10**6, 0),
        case("ties and bin edges", 300, 5, 6, 20, 0),
        case("abstentions", 300, 4, 5, 10**6, 0.15),
    ],
    "bootstraps": [bootstrap("user", 30, 20, True), bootstrap("row", 600, 1, False)],
}
pathlib.Path(__file__).with_name("sklearn.json").write_text(json.dumps(answers, separators=(",", ":")) + "\n")

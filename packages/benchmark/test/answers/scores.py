"""Writes scores.json: scikit-learn's scores, and NumPy's row-by-row paired bootstrap. Run: python scores.py"""
import json
from pathlib import Path

import numpy as np
import sklearn
from sklearn import metrics

rng = np.random.default_rng(0)
normal = rng.normal(size=60)
regression = {
    "noise": (normal, normal + rng.normal(size=60) / 3),
    "worse than the mean": (normal, -normal),
    "a small spread far from zero": (1e9 + normal, 1e9 + normal / 2),
    "two rows": ([1.0, 2.0], [1.5, 1.0]),
    "a constant target, missed": ([2.5] * 7, [2.5] * 6 + [3.0]),
    "a constant target, hit": ([2.5] * 7, [2.5] * 7),
}
labels = rng.choice(["a", "b", "c", "Mixed/Unknown"], 80, p=[0.6, 0.2, 0.1, 0.1])
classification = {
    "skewed classes": (labels, np.where(rng.random(80) < 0.7, labels, "b")),
    "a class that is only predicted": (["a", "a", "b"], ["a", "z", "b"]),
}


def cases(given, scorers):
    return [
        {"name": name, "truth": np.array(y).tolist(), "predictions": np.array(p).tolist(),
         "scores": {key: float(score(y, p)) for key, score in scorers.items()}}
        for name, (y, p) in given.items()
    ]


def paired(count):
    """The models are formulas that the test repeats. Gives the second's scores less the first's."""
    i = np.arange(count)
    y = 3 * np.sin(i)
    first, second = y + np.sin(7 * i), y + np.sin(7 * i) + np.sin(11 * i) / 2
    scorers = {"r2": metrics.r2_score, "mae": metrics.mean_absolute_error}
    draws = [rng.integers(count, size=count) for _ in range(4000)]
    return {"count": count, "intervals": {
        key: np.percentile([score(y[d], second[d]) - score(y[d], first[d]) for d in draws], [2.5, 97.5]).tolist()
        for key, score in scorers.items()}}


Path(__file__).with_name("scores.json").write_text(json.dumps({
    "versions": {"scikit-learn": sklearn.__version__, "numpy": np.__version__},
    "regression": cases(regression, {"r2": metrics.r2_score, "mse": metrics.mean_squared_error,
                                     "rmse": metrics.root_mean_squared_error, "mae": metrics.mean_absolute_error}),
    "classification": cases(classification, {"accuracy": metrics.accuracy_score,
                                             "macroF1": lambda y, p: metrics.f1_score(y, p, average="macro"),
                                             "weightedF1": lambda y, p: metrics.f1_score(y, p, average="weighted"),
                                             "balancedAccuracy": metrics.balanced_accuracy_score,
                                             "mcc": metrics.matthews_corrcoef}),
    "paired": [paired(300), paired(10_000)],
}) + "\n")

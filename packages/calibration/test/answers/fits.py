"""Writes fits.json: python fits.py"""
import json
from pathlib import Path

import numpy as np
import scipy
import sklearn
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.isotonic import IsotonicRegression

rng = np.random.default_rng(7)


def case(name, classes, temperature, votes=None):
    logits = rng.normal(size=(170, classes)) * 1.5
    truth = np.array([rng.choice(classes, p=p) for p in softmax(logits, axis=1)])
    p = softmax(logits * temperature, axis=1)
    if votes:
        p = np.array([rng.multinomial(votes, row) for row in p]) / votes
    p, probes, truth = p[:150], p[150:], truth[:150]

    floor = 0.01 / (classes - 1) if votes else 1e-15

    def scaled(rows, t):
        return log_softmax(np.log(np.maximum(rows, floor)) / t, axis=1)

    best = minimize_scalar(
        lambda t: -scaled(p, t)[np.arange(150), truth].mean(),
        bounds=(0.25, 10), method="bounded", options={"xatol": 1e-10},
    ).x
    curves = np.column_stack([
        IsotonicRegression(out_of_bounds="clip").fit(p[:, k], truth == k).predict(probes[:, k])
        for k in range(classes)
    ])
    shares = curves / curves.sum(axis=1, keepdims=True)
    return {
        "name": name, "truth": truth.tolist(), "probabilities": p.tolist(), "probes": probes.tolist(),
        "bestTemperature": best, "temperature": np.exp(scaled(probes, best)).tolist(),
        "isotonic": ((150 * shares + 1) / (150 + classes)).tolist(),
    }


cases = [
    case("two overconfident classes", 2, 2.5),
    case("three underconfident classes", 3, 0.5),
    case("votes with ties, zeros and ones", 4, 2, votes=10),
    case("a best temperature under the lowest allowed", 3, 0.05),
]
versions = {module.__name__: module.__version__ for module in (np, scipy, sklearn)}
Path(__file__).with_name("fits.json").write_text(json.dumps({"versions": versions, "cases": cases}) + "\n")

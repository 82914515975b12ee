"""Writes splits.json: scikit-learn's rows for seeded targets. Run: python splits.py

A target is stored as a recipe (labels, their counts, a seed), which test/scikit-learn.test.ts follows too.
"""
import hashlib
import io
import json
import random
from pathlib import Path

import numpy as np
import pandas as pd
import sklearn
from sklearn.model_selection import train_test_split


def target(labels, counts, seed):
    cells = [label for label, count in zip(labels, counts) for _ in range(count)]
    for last in range(len(cells) - 1, 0, -1):
        seed = seed * 48271 % 2147483647
        other = seed % (last + 1)
        cells[last], cells[other] = cells[other], cells[last]
    return cells


def answer(y, stratify):
    rows = np.arange(len(y))
    try:
        train, test = train_test_split(rows, test_size=0.2, random_state=42, stratify=y if stratify else None)
    except ValueError:
        return answer(y, False)
    text = json.dumps([train.tolist(), test.tolist()], separators=(",", ":"))
    return {"stratified": stratify, "sha256": hashlib.sha256(text.encode()).hexdigest()}


def case(labels, counts, task="classification"):
    seed = draw.randrange(1, 2**31 - 1)
    y = np.array(target(labels, counts, seed))
    return dict(task=task, labels=labels, counts=counts, seed=seed, **answer(y, task == "classification"))


def csv_case(spellings):
    cells = target(spellings, [draw.randint(5, 20) for _ in spellings], 7)
    y = pd.read_csv(io.StringIO("\n".join(["y", *cells])))["y"]
    return dict(spellings=spellings, cells=cells, **answer(y, y.dtype != float or bool((y % 1 == 0).all())))


draw = random.Random(4)
WORDS = ["walk", "Run", "sit", "Zebra", "é", "__proto__", "10a", "9a", "\uff5e", "😀", "a b"]
NUMBERS = [1, 2, 10, -3, -20, 0, 100, 9, 21, 1000, 5]


def some_labels(count):
    if count == 2 and draw.random() < 0.5:
        return [True, False]
    return draw.sample(draw.choice([WORDS, NUMBERS]), count)


def some_counts(total, classes):
    cuts = sorted(draw.sample(range(1, total), classes - 1))
    return [end - start for start, end in zip([0, *cuts], [*cuts, total])]


cases = []
for total in [*range(2, 42), 99, 100, 101, 1023, 1024, 1025, 1026, 2049, 65536, 65537, 100_000]:
    classes = draw.randint(1, min(total, 4))
    cases.append(case(some_labels(classes), some_counts(total, classes)))
for total in [2, 3, 5, 15, 16, 17, 35, 1025, 1026, 4097, 100_000]:
    cases.append(case([0.5, -1.25], some_counts(total, 2), "regression"))
for _ in range(90):
    classes = draw.choice([2, 2, 3, 6, 7, 10])
    cases.append(case(some_labels(classes), some_counts(int(10 ** draw.uniform(1.5, 5)), classes)))
# Equal counts tie their remainders.
for classes in [2, 3, 6, 7, 10]:
    for count in [2, 3, 6, 7, 11, 49, 333]:
        cases.append(case(some_labels(classes), [count] * classes))
# Counts five apart have remainders that are equal, or all but equal as floats.
for counts in [[2, 6, 7], [7, 6, 2], [6, 2, 7], [2, 7, 12], [12, 22, 32], [20, 60, 70]]:
    cases += [case([1, 2, 10], counts), case(["a", "b", "c"], counts)]
for _ in range(40):
    classes = draw.randint(3, 11)
    cases.append(case(some_labels(classes), [draw.choice([2, 6, 7, 12, 17, 49]) for _ in range(classes)]))
cases.append(case(list(range(120)), [draw.randint(2, 30) for _ in range(120)]))

SPELLINGS = [
    ["1", "2", "10"],
    ["1.0", "2.0", "10.0"],
    ["1", "1.0", "+2", "2.00", "10", "-3"],
    ["01", "02", "10"],
    ["1e1", "2", "3"],
    ["True", "False"],
    ["TRUE", "false"],
    ["TRUE", "true", "False", "false"],
    ["1", "10", "2", "x"],
    ["0.5", "1", "2.25"],
]
lines = lambda items: ",\n".join(json.dumps(item, separators=(",", ":")) for item in items)
versions = {"scikit-learn": sklearn.__version__, "numpy": np.__version__, "pandas": pd.__version__}
Path(__file__).with_name("splits.json").write_text(
    f'{{"versions":{json.dumps(versions)},\n"cases":[\n{lines(cases)}\n],\n"csv":[\n{lines(map(csv_case, SPELLINGS))}\n]}}\n'
)

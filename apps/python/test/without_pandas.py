"""Run on its own, in an environment that has Polars and no pandas."""

import importlib.util

import numpy as np
import polars as pl
from polars.testing import assert_frame_equal
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

import chronosplit
from support import FEATURES, windows


def test_pandas_is_absent():
    assert importlib.util.find_spec("pandas") is None


def test_polars_types_come_back():
    n = pl.int_range(pl.len())
    typed = pl.DataFrame(windows()).with_columns(
        pl.col("timestamp").dt.replace_time_zone("UTC").dt.convert_time_zone("Europe/Paris"),
        size=pl.when(n % 2 == 0)
        .then(pl.lit("small"))
        .otherwise(pl.lit("large"))
        .cast(pl.Enum(["small", "x", "large"])),
        kind=(n % 3).cast(pl.String).cast(pl.Categorical),
        count=pl.when(n % 5 > 0).then(n).cast(pl.UInt16),
        pause=pl.duration(milliseconds=n % 4, time_unit="ms"),
        pair=pl.concat_list(n % 2, n % 3),
    )
    snapshot = chronosplit.split(typed, out="snapshot")
    test = snapshot.load("test")
    assert_frame_equal(test.drop("row_id"), typed[test["row_id"]])
    assert_frame_equal(snapshot.xy("tuning")[0], typed[snapshot.row_ids("tuning")].select(snapshot.features))
    assert chronosplit.verify(snapshot, pl.concat([typed[:301], typed[301:]], rechunk=False))["reproduced"]


def test_from_a_frame_to_calibrated_probabilities():
    chronosplit.split(pl.DataFrame(windows()), out="snapshot", features=FEATURES)
    snapshot = chronosplit.open("snapshot")
    x, y = snapshot.xy("tuning")
    assert isinstance(x, pl.DataFrame) and isinstance(y, pl.Series)
    search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": [1, 3]}, cv=snapshot.cv(3), refit=False).fit(x, y)
    x, y = snapshot.xy("train")
    model = DecisionTreeClassifier(**search.best_params_).fit(x[:, ::-1], y, sample_weight=snapshot.weights(y))
    assert snapshot.evaluate(model)["unseen"]["macroF1"] == 1

    predictions = snapshot.predictions(model)
    calibrated = snapshot.calibrate(predictions).apply(predictions, global_only=True)
    assert calibrated.schema == predictions.schema
    np.testing.assert_allclose(calibrated.select("^p_.*$").sum_horizontal(), 1)

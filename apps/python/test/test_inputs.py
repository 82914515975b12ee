"""A snapshot without partitions serves the same rows as one with them."""

import gc
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.tree import DecisionTreeClassifier

import chronosplit
from support import FEATURES


def typed(frame):
    n = np.arange(len(frame))
    return frame.assign(
        label=frame["label"].map({"run": 10, "sit": 2, "walk": 3}).astype("Int8").mask(n % 40 == 3),
        timestamp=frame["timestamp"].dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"),
        size=pd.Categorical.from_codes(n % 2, ["small", "large", "unused"], ordered=True),
        pause=pd.to_timedelta(n % 3, unit="ms"),
        **{"a.b": (n / 7).astype("float32")},
    )


def indexed_file(frame):
    frame.set_index("timestamp").to_parquet("windows.parquet")
    return "windows.parquet", {}


def text_file(frame):
    """Its repeated header must not make a column text."""
    header, *lines = typed(frame).drop(columns="pause").to_csv(index=False).splitlines()
    Path("windows.csv").write_text("\n".join([header, *lines[:50], header, *lines[50:]]))
    return "windows.csv", {"drop_invalid": True, "task": "classification"}


def with_blocks(frame):
    starts = frame.iloc[::10]
    blocks = starts[["user_id", "label"]].assign(
        start_ts=starts["timestamp"], end_ts=starts["timestamp"] + pd.Timedelta(54, "h")
    )
    return frame, {"blocks": blocks}


CASES = {
    "types": lambda frame: (typed(frame), {}),
    "two tables": lambda frame: ([frame.iloc[:500], frame.iloc[500:]], {"imbalance": "balanced-sampling"}),
    "marks": lambda frame: (frame.fillna(-999), {"na_values": ["-999"], "label": "noise"}),
    "no features": lambda frame: (frame.iloc[:, :3], {}),
    "blocks": with_blocks,
    "a file with an index": indexed_file,
    "CSV": text_file,
}


@pytest.mark.parametrize("case", CASES)
def test_the_rows_are_those_of_partitions(frame, case):
    inputs, options = CASES[case](frame)
    full = chronosplit.split(inputs, out="full", **options)
    bare = chronosplit.split(inputs, out="bare", assignments_only=True, **options)
    assert not list(bare.path.glob("t*"))
    (x, y), (expected_x, expected_y) = bare.xy("train"), full.xy("train")
    pd.testing.assert_frame_equal(x, expected_x)
    pd.testing.assert_series_equal(y, expected_y)
    pd.testing.assert_frame_equal(bare.load("test"), full.load("test"))
    assert list(bare.load("excluded")["row_id"]) == list(full.load("excluded")["row_id"])


def test_every_command_is_given_the_table(frame, snapshot):
    bare = chronosplit.split(frame, out="bare", assignments_only=True, critical=["heart_rate"], features=FEATURES)
    model = DecisionTreeClassifier(max_depth=2, random_state=0).fit(*bare.xy("train"))

    def results(each):
        return [
            each.evaluate(model, by="noise")["slices"],
            chronosplit.predict(each, model="baseline").load().to_dict(),
            chronosplit.drift(each, model="baseline")["folds"],
            chronosplit.audit(snapshot=each)["checks"],
            [list(train) for train, _ in each.cv(2)],
        ]

    expected = results(snapshot)
    assert results(bare) == expected
    assert chronosplit.open("bare").evaluate(model, by="noise", inputs=frame)["slices"] == expected[0]


@pytest.mark.parametrize("library", ["pandas", "polars", "arrow"])
def test_a_change_after_the_split_reaches_no_model(frame, library):
    noise = frame["noise"].to_numpy(copy=True)
    columns = {name: frame[name] for name in ("user_id", "timestamp", "label")} | {"noise": noise}
    make = {"pandas": lambda: pd.DataFrame(columns, copy=False), "arrow": lambda: pa.table(columns)}
    table = make.get(library, lambda: pl.from_arrow(pa.table(columns)))()
    bare = chronosplit.split(table, out="bare", assignments_only=True)
    noise[:] = 0
    assert not np.asarray(table["noise"]).any()
    x, _ = bare.xy("train")
    assert type(x) is type(table)
    assert list(np.asarray(x["noise"])) == list(frame["noise"].iloc[bare.row_ids("train")])


def test_open_takes_the_inputs_and_checks_them(frame):
    x, _ = chronosplit.split(frame, out="bare", assignments_only=True).xy("test")
    pd.testing.assert_frame_equal(chronosplit.open("bare", inputs=frame).xy("test")[0], x)
    assert list(chronosplit.open("bare").row_ids("test")) == list(x.index)
    with pytest.raises(chronosplit.InputError, match="`inputs`") as refused:
        chronosplit.open("bare").xy("test")
    assert refused.value.code == "assignments_only"
    with pytest.raises(chronosplit.InputError, match="hash of the Parquet") as refused:
        chronosplit.open("bare", inputs=frame.assign(noise=-frame["noise"]))
    assert refused.value.code == "input_mismatch"


def test_a_file_is_checked_at_each_use(frame, monkeypatch):
    file = Path("windows.parquet").absolute()
    frame.to_parquet(file)
    bare = chronosplit.split("windows.parquet", out="bare", assignments_only=True)
    monkeypatch.chdir("bare")
    assert len(bare.load("test")) == bare["counts"]["test"]
    frame.assign(noise=0.0).to_parquet(file)
    with pytest.raises(chronosplit.InputError, match="has changed since it was split"):
        bare.xy("train")


def test_a_column_called_row_id_is_kept(frame):
    test = chronosplit.split(frame.assign(row_id=7), out="bare", assignments_only=True).load("test")
    assert set(test["row_id"]) == {7}
    assert list(test["noise"]) == list(frame["noise"].iloc[test["split_row_id"]])


def test_the_kept_table_lasts_only_as_long_as_it_is_needed(frame, monkeypatch):
    folder = Path("temporary").absolute()
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    full = chronosplit.split(frame, out="full")
    with pytest.raises(chronosplit.InputError):
        chronosplit.split(frame, out=full, assignments_only=True)
    assert not list(folder.iterdir())
    bare = chronosplit.split(frame, out="bare", assignments_only=True)
    assert [file.name for file in folder.glob("*/*")] == ["inputs.parquet"]
    del bare
    gc.collect()
    assert not list(folder.iterdir())

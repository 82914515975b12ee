from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import chronosplit


def test_pandas_types_come_back(frame):
    n = np.arange(len(frame))
    typed = frame.assign(
        timestamp=frame["timestamp"].dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"),
        small=n.astype("int8"),
        single=(n / 7).astype("float32"),
        large=pd.array([None if i % 5 == 0 else 2**62 + i for i in n], "Int64"),
        flag=pd.array([None if i % 7 == 0 else i % 2 == 0 for i in n], "boolean"),
        zip=[f"{10000 + i % 9}" for i in n],
        size=pd.Categorical.from_codes(n % 2, ["small", "large", "unused"], ordered=True),
        nanos=pd.to_datetime(1_700_000_000_000_000_001 + n % 4),
        pause=pd.to_timedelta(n % 3, unit="ms"),
        day=[date(2026, 1, 1 + i % 3) for i in n],
        price=[Decimal(int(i % 4)) / Decimal("4.00") for i in n],
    )
    snapshot = chronosplit.split(typed, out="snapshot")
    test = snapshot.load("test")
    pd.testing.assert_frame_equal(test.drop(columns="row_id"), typed.iloc[test["row_id"]].reset_index(drop=True))
    x, _ = snapshot.xy("tuning")
    pd.testing.assert_frame_equal(x, typed.iloc[x.index, 3:].drop(columns="steps").set_axis(x.index))


def test_a_time_with_a_zone_and_nanoseconds_is_the_same_instant(frame, snapshot):
    times = frame["timestamp"].dt.as_unit("ns").dt.tz_localize("UTC").dt.tz_convert("America/New_York")
    zoned = chronosplit.split(frame.assign(timestamp=times), out="zoned", critical=["heart_rate"])
    assert zoned["assignmentDigest"] == snapshot["assignmentDigest"]
    test = zoned.load("test")
    assert str(test["timestamp"].dt.tz) == "America/New_York"
    assert list(test["timestamp"]) == list(times.iloc[test["row_id"]])
    with pytest.raises(chronosplit.InputError, match="timestamp") as refused:
        chronosplit.split(frame.assign(timestamp=times + pd.Timedelta(1, "ns")), out="finer")
    assert refused.value.code == "lossy_type"


def test_an_arrow_table_comes_back_as_one(frame):
    table = pa.table(frame).append_column("tags", pa.array([[i % 3] for i in range(len(frame))]))
    test = chronosplit.split(table, out="snapshot").load("test")
    assert test.drop_columns("row_id").to_pylist() == table.take(test["row_id"]).to_pylist()


@pytest.mark.parametrize(
    "indexed",
    [
        lambda frame: frame.set_axis(np.random.default_rng(0).permutation(len(frame))),
        lambda frame: frame.set_axis([7] * len(frame)),
        lambda frame: frame.rename_axis("line"),
        lambda frame: frame.set_index("timestamp"),
        lambda frame: frame.set_index("timestamp", drop=False),
        lambda frame: frame.set_index(["user_id", "timestamp"], append=True),
    ],
    ids=["shuffled", "duplicated", "named", "time", "also a column", "multi"],
)
def test_an_index_changes_neither_the_split_nor_the_features(frame, snapshot, indexed):
    table = indexed(frame)
    before = table.copy()
    made = chronosplit.split(table, out="snapshot", critical=["heart_rate"])
    assert made["assignmentDigest"] == snapshot["assignmentDigest"]
    x, y = made.xy("test")
    assert list(x.columns) == ["heart_rate", "noise"]
    assert list(x["noise"]) == list(table["noise"].iloc[x.index])
    assert list(y) == list(table["label"].iloc[y.index])
    pd.testing.assert_frame_equal(table, before)


def test_columns_may_be_numbered_or_have_levels(frame):
    numbered = frame.set_axis(range(6), axis=1)
    assert chronosplit.split(numbered, out="a", user=0, time=1, label=2, ignore=4).features == ["3", "5"]
    levels = [("user_id", ""), ("timestamp", ""), ("label", ""), ("hr", "mean"), ("hr", "max"), ("noise", 1)]
    grouped = frame.set_axis(pd.MultiIndex.from_tuples(levels), axis=1)
    assert chronosplit.split(grouped, out="b").features == ["hr_mean", "noise_1"]


def test_a_table_that_cannot_be_stored_is_refused_by_its_column(frame):
    with pytest.raises(chronosplit.InputError, match="Two columns are called '1'"):
        chronosplit.split(frame.rename(columns={"steps": 1, "noise": "1"}), out="snapshot")
    with pytest.raises(chronosplit.InputError, match="column mixed"):
        chronosplit.split(frame.assign(mixed=[1, "a"] * (len(frame) // 2)), out="snapshot")
    with pytest.raises(chronosplit.InputError, match="column band"):
        chronosplit.split(frame.assign(band=pd.cut(frame["noise"], 3)), out="snapshot")
    with pytest.raises(chronosplit.InputError, match="inputs cannot be a ndarray"):
        chronosplit.split(frame.to_numpy(), out="snapshot")


def test_an_empty_row_cannot_shift_the_row_ids(frame):
    holed = frame.drop(index=5).reindex(frame.index)
    for table in (holed, holed.fillna({"label": ""}).astype({"label": "category"})):
        with pytest.raises(chronosplit.InputError, match="position 5 has only empty cells"):
            chronosplit.split(table, out="snapshot", drop_invalid=True)
    partly = chronosplit.split(holed.fillna({"noise": 0}), out="snapshot", drop_invalid=True)
    assert list(partly.load("excluded")["row_id"]) == [5]


def test_options_take_pythons_own_values(frame):
    snapshot = chronosplit.split(
        frame.assign(user_id=frame["user_id"].str[1:].astype(int) + 2**60),
        out="snapshot",
        holdout=np.array([2**60 + 1]),
        since=datetime(2026, 1, 2, tzinfo=UTC),
        until=np.datetime64("2026-01-30"),
        gap=timedelta(hours=7),
        features=frame.columns[3:5],
        policy_version="mine",
        ratios={"train": 60, "validation": 20, "test": 20},
        seed=np.int64(3),
        critical=None,
    )
    assert snapshot["heldOutUsers"] == ["1152921504606846977"]
    assert snapshot["timeWindow"] == {"start": "2026-01-02T00:00:00Z", "end": "2026-01-29T18:00:00Z"}
    assert (snapshot["policy"]["gap"], snapshot["seed"], snapshot.features) == ("7h", 3, ["heart_rate", "steps"])


def test_a_share_to_hold_out_is_never_taken_for_a_user(frame):
    with pytest.raises(chronosplit.InputError, match="holdout"):
        chronosplit.split(frame.assign(user_id=frame["user_id"].str[1:]), out="s", holdout=5, policy_version="mine")


def test_a_csv_snapshot_is_read_by_the_commands_rules(frame):
    text = frame.assign(label=frame["label"].map({"run": 10, "sit": 2, "walk": 3}), code="7")
    text.loc[len(text) - 1, "code"] = "007"
    text.to_csv("windows.csv", sep=";", decimal=",", na_rep="NA", index=False)
    snapshot = chronosplit.split("windows.csv", out="snapshot")
    x, y = snapshot.xy("train")
    np.testing.assert_array_equal(x["heart_rate"], frame["heart_rate"].iloc[x.index])
    assert set(x["code"]) == {"7"}
    assert y.dtype == "int64" and list(y) == list(text["label"].iloc[y.index])
    assert snapshot.load("excluded").shape == (0, 8)


def test_a_changed_or_replaced_snapshot_is_refused(frame):
    snapshot = chronosplit.split(frame, out="snapshot")
    snapshot.load("test").assign(noise=0).to_parquet("snapshot/test.parquet")
    with pytest.raises(chronosplit.InputError) as refused:
        snapshot.xy("test")
    assert refused.value.code == "snapshot_changed"

    earlier = chronosplit.split(frame, out="again")
    chronosplit.split(frame[::-1], out="again", force=True)
    with pytest.raises(chronosplit.InputError, match="was replaced"):
        earlier.xy("train")


def test_a_regressions_label_is_a_number_in_csv_partitions(frame):
    table = frame.assign(user_id="00" + frame["user_id"].str[1:], label=frame["steps"].round(1))
    train = chronosplit.split(table, out="snapshot", format="csv", task="regression").load("train")
    for name in ("user_id", "label"):
        assert list(train[name]) == list(table[name].iloc[train["row_id"]])

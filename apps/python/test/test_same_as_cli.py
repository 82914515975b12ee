import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import f1_score, log_loss

import chronosplit
from support import cli


def test_the_assignment_digest_is_that_of_the_cli_on_a_file(frame):
    frame.to_csv("windows.csv", index=False)
    expected = cli("split", "windows.csv", "--out", "cli", "--critical", "heart_rate")
    tables = {
        "pandas": frame,
        "shuffled": frame.sample(frac=1, random_state=0),
        "polars": pl.from_pandas(frame),
        "lazy": pl.from_pandas(frame).lazy(),
        "arrow": pa.table(frame),
        "several": [frame[:300], frame[300:]],
        "paths": Path().glob("*.csv"),
    }
    for name, table in tables.items():
        snapshot = chronosplit.split(table, out=name, critical=["heart_rate"])
        for field in ("assignmentDigest", "counts", "features"):
            assert snapshot[field] == expected[field], name
    assert snapshot.manifest == expected


def test_a_models_metrics_are_those_of_the_cli_and_of_scikit_learn(snapshot):
    x, y = snapshot.xy("train")
    model = HistGradientBoostingClassifier(max_iter=10).fit(x[["noise", "heart_rate"]], y)
    test = pd.read_parquet(snapshot.path / "test.parquet")
    probabilities = model.predict_proba(test[["noise", "heart_rate"]])
    table = pd.DataFrame(probabilities, columns=[f"p_{name}" for name in model.classes_])
    table.assign(row_id=test["row_id"]).to_parquet("predictions.parquet")
    expected = cli("evaluate", "predictions.parquet", "--snapshot", snapshot.path, "--out", "cli", "--by", "noise")

    result = snapshot.evaluate(model, by="noise")
    for field in ("overall", "seen", "unseen", "slices"):
        assert result[field] == expected[field]
    assert result.summary == json.loads(Path("cli/summary.json").read_text())
    assert result.users == json.loads(Path("cli/metrics.json").read_text())["users"]
    assert result["overall"]["calibration"]["logLoss"] == pytest.approx(log_loss(test["label"], probabilities))

    bare = pd.DataFrame({"prediction": model.predict(test[["noise", "heart_rate"]])}, index=test["row_id"])
    score = snapshot.evaluate(bare.sample(frac=1, random_state=0))["overall"]["macroF1"]
    assert 0.5 < score < 1
    assert score == pytest.approx(f1_score(test["label"], bare["prediction"], average="macro"))


def test_every_command_is_a_function():
    def commands(*words):
        printed = subprocess.check_output([sys.executable, "-m", "chronosplit", *words, "--help"], text=True)
        names = re.findall(r"^  ([a-z]+) ", printed.partition("Commands:")[2].partition("\n\n")[0], re.M)
        return ["_".join([*words, name]) for name in names if name not in ("help", "benchmark")]

    names = [*commands(), *commands("benchmark"), *commands("calibrate")]
    assert {"split", "benchmark_compare", "calibrate_apply"} <= set(names)
    assert [name for name in names if not callable(getattr(chronosplit, name, None))] == []
    assert "time_format" in inspect.signature(chronosplit.split).parameters


def test_verify_makes_a_snapshot_again_from_the_table_that_was_in_memory(frame, snapshot):
    in_pieces = pd.concat([frame[:301], frame[301:]]).set_axis(frame.index[::-1])
    assert chronosplit.verify(snapshot, in_pieces)["reproduced"]
    chronosplit.save(frame, "kept.parquet")
    assert cli("verify", snapshot.path, "kept.parquet")["reproduced"]
    with pytest.warns(chronosplit.ChronosplitWarning, match="table_differs"):
        result = chronosplit.verify(snapshot, frame.assign(noise=frame["noise"] + 1))
    assert not result.passed and not result


def test_the_other_commands_take_tables_and_each_others_results(frame, snapshot):
    predictions = chronosplit.predict(snapshot, model="baseline")
    assert chronosplit.evaluate(predictions, snapshot)["lineage"] == "checked"
    assert len(predictions.load("polars")) == predictions["counts"]["scored"]
    assert chronosplit.drift(snapshot, predictions=predictions.load(), history="21d")["folds"]
    log = frame.assign(prediction=frame["label"]).set_index("timestamp")
    assert len(chronosplit.monitor(log)["folds"]) == 5

    assert chronosplit.audit(snapshot=snapshot).passed
    shuffled = frame.sample(frac=1, random_state=0)
    assert not chronosplit.audit(train=shuffled[:700], test=shuffled[700:]).passed

    later = chronosplit.split(frame, out="later", critical=["heart_rate"], extend=snapshot)
    assert chronosplit.diff(snapshot, later)["windows"]["moves"]["test"]["test"] == snapshot["counts"]["test"]


def test_a_failed_gate_is_a_result_and_no_error():
    scores = pd.DataFrame({"label": [0, 1, 1, 0], "prediction": [0, 1, 0, 0]})
    result = chronosplit.evaluate(scores, gates=["overall.accuracy>=0.8"], positive=0)
    assert (result["overall"]["accuracy"], result["positive"], result.passed) == (0.75, "0", False)
    assert chronosplit.evaluate(scores, gates="overall.accuracy>=0.7").passed

"""A function for each command. Those that make a snapshot are in `_snapshot`."""

from collections.abc import Mapping
from typing import Any, Unpack

from . import _tables
from ._bridge import run
from ._calibration import CALIBRATORS_FILE, Calibration
from ._errors import InputError, warn
from ._inputs import TABLE_HINT, with_inputs
from ._keywords import lists_options
from ._results import Evaluation, Predictions, Result
from ._types import PathLike, Source, Sources
from .options import (
    AuditOptions,
    BenchmarkCompareOptions,
    CalibrateApplyOptions,
    CalibrateOptions,
    DemoOptions,
    DiffOptions,
    DriftOptions,
    EvaluateOptions,
    FoldsOptions,
    MonitorOptions,
    PredictOptions,
    RecordOptions,
    VerifyOptions,
)


@lists_options
def folds(snapshot: PathLike, **options: Unpack[FoldsOptions]) -> Result:
    """Writes tuning folds that touch no test row. `Snapshot.cv` gives them to scikit-learn."""
    return Result._run("folds", with_inputs(options, snapshot), "folds")


@lists_options
def predict(snapshot: PathLike, **options: Unpack[PredictOptions]) -> Predictions:
    """Fits `model`, which is "baseline" or a command, on the training set, and writes its predictions."""
    return Predictions._run("predict", with_inputs(options, snapshot), "predictions.parquet")


@lists_options
def evaluate(
    predictions: Source,
    snapshot: PathLike | None = None,
    *,
    against: Source | None = None,
    **options: Unpack[EvaluateOptions],
) -> Evaluation:
    """Scores predictions against a snapshot or their own labels. A failed gate makes `passed` false."""
    # Only slices need the snapshot's rows.
    own = with_inputs(options, snapshot) if options.get("by") is not None else options
    given = {**own, "predictions": predictions, "snapshot": snapshot, "against": against}
    return Evaluation._run("evaluate", given, "evaluation")


@lists_options
def calibrate(predictions: Source, snapshot: PathLike, **options: Unpack[CalibrateOptions]) -> Calibration:
    """Fits calibrators on the validation set, and scores the test set without and with them."""
    return Calibration._run("calibrate", {**options, "predictions": predictions, "snapshot": snapshot}, "calibration")


@lists_options
def calibrate_apply(
    predictions: Source, calibrators: PathLike, **options: Unpack[CalibrateApplyOptions]
) -> Predictions:
    """Writes predictions again, calibrated by a calibrators.json or a `Calibration`."""
    file = calibrators.path / CALIBRATORS_FILE if isinstance(calibrators, Calibration) else calibrators
    given = {**options, "predictions": predictions, "calibrators": file}
    return Predictions._run("calibrate-apply", given, "calibrated.parquet")


@lists_options
def drift(snapshot: PathLike, **options: Unpack[DriftOptions]) -> Result:
    """Evaluates a `model` or its `predictions` week after week. `passed` is false unless the verdict is clear."""
    return Result._run("drift", with_inputs(options, snapshot), "drift")


@lists_options
def monitor(inputs: Sources, **options: Unpack[MonitorOptions]) -> Result:
    """Checks a deployed model's log, with or without labels. `passed` is false unless the verdict is clear."""
    return Result._run("monitor", _tables.with_sources(options, inputs=inputs), "monitor")


@lists_options
def audit(**options: Unpack[AuditOptions]) -> Result:
    """Checks a `snapshot`, or any tool's `train` and `test`, for leaks. `passed` is false if it finds one."""
    tables = {name: options.get(name) for name in ("train", "validation", "test")}
    given = with_inputs(options, options.get("snapshot"))
    return Result._run("audit", _tables.with_sources(given, **tables), "audit")


@lists_options
def record(model: PathLike, snapshot: PathLike, **options: Unpack[RecordOptions]) -> Result:
    """Ties a saved model to its snapshot, and writes its model card to `out`."""
    if _tables.is_model(model):
        problem = "A record holds the hash of a model's file."
        raise InputError(f"{problem} Save the model, as with joblib.dump, and give its path.", "invalid_model")
    trained_on = options.get("trained_on") or getattr(options.get("evaluation"), "_trained_on", None)
    return Result._run("record", {**options, "model": model, "snapshot": snapshot, "trained_on": trained_on})


@lists_options
def verify(snapshot: PathLike | None = None, inputs: Sources | None = None, **options: Unpack[VerifyOptions]) -> Result:
    """Checks a snapshot and makes it again from any `inputs`; or checks a record and its model."""
    outcome = run("verify", {**options, "snapshot": snapshot, "inputs": inputs})
    lacks_input = any(each["code"].startswith("input_") for each in outcome.result["differences"])
    if lacks_input and any(map(_tables.is_table, _tables.as_list(inputs))):
        warn("table_differs", TABLE_HINT)
    return Result(outcome, options.get("out") if outcome.passed else None)


@lists_options
def diff(earlier: PathLike, later: PathLike, **options: Unpack[DiffOptions]) -> Result:
    """Says what changed from one snapshot to another."""
    return Result._run("diff", {**options, "earlier": earlier, "later": later})


@lists_options
def benchmark_compare(
    predictions: Mapping[str, Source] | Sources, snapshot: PathLike, **options: Unpack[BenchmarkCompareOptions]
) -> Result:
    """Ranks models by their predictions for a benchmark's test rows. The keys of a dict name them."""
    given: dict[str, Any] = {**options, "predictions": predictions, "snapshot": snapshot}
    if isinstance(predictions, Mapping) and not isinstance(predictions, Result):
        given |= {"names": options.get("names") or list(predictions), "predictions": list(predictions.values())}
    return Result._run("benchmark-compare", given, "comparison")


@lists_options
def demo(**options: Unpack[DemoOptions]) -> Result:
    """Runs every step on synthetic data. `result["paths"]` says where each file is."""
    return Result._run("demo", options, "demo")

from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal, Unpack, get_args

import numpy as np
from numpy.typing import NDArray

from . import _commands, _models, _tables
from ._bridge import Outcome, run
from ._calibration import Calibration
from ._errors import InputError, warn
from ._folds import Folds, tuned_on
from ._inputs import Inputs
from ._keywords import lists_options
from ._results import Evaluation, Result
from ._rows import Cells, Rows
from ._types import Library, Model, PathLike, Source, Sources
from .options import (
    BenchmarkCompareOptions,
    BenchmarkSplitOptions,
    CalibrateOptions,
    EvaluateOptions,
    RecordOptions,
    SplitOptions,
)

Partition = Literal["train", "validation", "test", "excluded"]
Part = Literal["train", "validation", "test", "tuning", "refit"]


class Snapshot(Result):
    """The folder that `split` or `benchmark_split` wrote. As a mapping it is its manifest."""

    _witness = "manifest.json"

    def __init__(self, outcome: Outcome, path: PathLike | None = None, inputs: Inputs | None = None) -> None:
        super().__init__(outcome, path)
        self._inputs = inputs or Inputs()
        self.library: Library | None = None
        """What its tables come out as: by default the library of the table that was split."""
        self._gave_validation = False

    @property
    def manifest(self) -> dict[str, Any]:
        return self._data

    @property
    def features(self) -> list[str]:
        return list(self["features"])

    def load(self, partition: Partition, library: Library | None = None) -> Any:
        """A partition with all its columns, `row_id` among them."""
        _check_choice(partition, get_args(Partition))
        return _tables.from_arrow(self._rows(partition, "all").cells(), self._library(library))

    def xy(self, part: Part, library: Library | None = None) -> tuple[Any, Any]:
        """The features and the true labels. In pandas both are indexed by `row_id`.

        `tuning` is train and validation, and `refit` is those of them that may train.
        With balanced sampling, `train` is the sample, so rows repeat. Without labels, y is None.
        """
        library, rows = self._library(library), self._rows_to_fit(part)
        self._gave_validation |= part in ("tuning", "refit")
        return rows.x(library, self.features), rows.y(library)

    def row_ids(self, part: Part) -> NDArray[np.int64]:
        """The `row_id` of each row of `xy(part)`, which is its position in the table that was split."""
        return self._rows_to_fit(part, cells=None).ids

    def weights(self, y: Any) -> NDArray[np.float64]:
        """A `sample_weight` that balances the classes of y. For `xy("train")` these are the manifest's weights."""
        if not self["classes"]:
            return np.ones(len(y))
        labels = np.asarray(y).ravel().tolist()
        counts = Counter(labels)
        weights = run("weights", {"counts": dict(enumerate(counts.values()))}).result
        of_label = {label: weights[str(index)] for index, label in enumerate(counts)}
        return np.fromiter(map(of_label.__getitem__, labels), float, len(labels))

    def cv(self, count: int | None = None) -> Folds:
        """Folds in order of time for the rows of `xy("tuning")`, to give scikit-learn as `cv`."""
        cut = _commands.folds(self, count=count)
        ranges = _tables.read(cut.path / "folds.parquet")
        return Folds(self["id"], len(cut["folds"]), self._rows("tuning", cells=None), ranges)

    def predictions(self, model: Model, library: Library | None = None) -> Any:
        """A fitted model's predictions for all the rows that `evaluate`, `calibrate` and `drift` need.

        A search that was refitted on the validation set predicts only the test set.
        """
        library, is_refitted = self._library(library), tuned_on(model, self["id"])
        if not is_refitted:
            self._check_validation_is_fresh(model, None)
        rows = self._rows("test" if is_refitted else "scored")
        return _tables.from_arrow(_models.predict(model, rows, library), library)

    @lists_options
    def evaluate(
        self,
        predictions: Model | Source,
        *,
        against: Model | Source | None = None,
        **options: Unpack[EvaluateOptions],
    ) -> Evaluation:
        """Scores a fitted model, or a table of predictions by `row_id`, on the test set."""
        part = "validation" if options.get("split") == "validation" else "test"
        if part == "validation":
            self._check_validation_is_fresh(predictions, options.get("record"))
            self._check_validation_is_fresh(against, options.get("against_record"))
        inputs = options.pop("inputs", None)
        source = self if inputs is None else open(self, self.library, inputs=inputs)
        own, other = source._predict(part, predictions, against)
        result = _commands.evaluate(own, source, against=other, **options)
        if tuned_on(predictions, self["id"]):
            result._trained_on = "train+validation"
            self._warn_of_refit()
        return result

    @lists_options
    def calibrate(self, predictions: Model | Source, **options: Unpack[CalibrateOptions]) -> Calibration:
        """Calibrates a model that was fitted on train alone, or a table of its probabilities."""
        self._check_validation_is_fresh(predictions, options.get("record"))
        (table,) = self._predict("scored", predictions)
        result = _commands.calibrate(table, self, **options)
        if _tables.is_model(predictions):
            result._model_classes = [name.removeprefix("p_") for name in table.column_names[2:]]
        return result

    @lists_options
    def record(self, model: PathLike, **options: Unpack[RecordOptions]) -> Result:
        """Ties a saved model to this snapshot, and writes its model card to `out`."""
        result = _commands.record(model, self, **options)
        if self._gave_validation and not options.get("trained_on") and result["training"]["partitions"] == "train":
            warn(
                "training_assumed",
                'The record says that the model trained on train alone. If it was fitted on xy("tuning") or '
                'xy("refit"), give trained_on="train+validation"; if not, trained_on="train".',
                [{"name": "trained_on"}],
            )
        return result

    @lists_options
    def compare(self, models: Mapping[str, Model | Source], **options: Unpack[BenchmarkCompareOptions]) -> Result:
        """Ranks fitted models, or their predictions, on a benchmark's test rows."""
        tables = self._predict("test", *models.values())
        return _commands.benchmark_compare(dict(zip(models, tables, strict=True)), self, **options)

    def _library(self, library: Library | None = None) -> Library:
        return _tables.choose_library(library or self.library)

    def _rows(self, part: str, cells: Cells = "features") -> Rows:
        return Rows(self.path, self.manifest, part, cells, self._inputs.paths)

    def _rows_to_fit(self, part: Part, cells: Cells = "features") -> Rows:
        _check_choice(part, get_args(Part))
        return self._rows("sample" if part == "train" else part, cells)

    def _predict(self, part: str, *sources: Any) -> list[Any]:
        """Puts each model's predictions in its place."""
        if any(isinstance(each, np.ndarray) or _tables.is_list(each) for each in sources):
            fix = 'Give the model, or a table with row_id, as pd.DataFrame({"prediction": values}, index=x.index).'
            raise InputError(f"Bare values do not tell which rows they are for. {fix}", "missing_column")
        if not any(map(_tables.is_model, sources)):
            return list(sources)
        rows = self._rows(part)
        return [_models.predict(each, rows, self._library()) if _tables.is_model(each) else each for each in sources]

    def _check_validation_is_fresh(self, model: Any, record: PathLike | None) -> None:
        if tuned_on(model, self["id"]):
            fix = 'Fit a model with its best_params_ on xy("train"), and give that.'
            raise InputError(f"This search was refitted on the validation set too. {fix}", "trained_rows")
        if self._gave_validation and record is None and _tables.is_model(model):
            warn(
                "training_assumed",
                'This uses the validation set, so it is wrong for a model that was fitted on xy("tuning") or '
                'xy("refit"). Give the model\'s record to evaluate, calibrate or drift to have that checked.',
                [{"name": "record"}],
            )

    def _warn_of_refit(self) -> None:
        count = sum(each["validation"] for each in self["exclusions"].values() if each)
        if count:
            warn(
                "refit_on_excluded",
                f'A search refits on all its rows, and xy("tuning") has {count:,} that must never train. '
                'Use search.best_estimator_.fit(*snapshot.xy("refit")).',
                details={"count": count},
            )


def _check_choice(name: str, choices: tuple[str, ...]) -> None:
    if name not in choices:
        raise InputError(f"A snapshot has no {name!r} here. Choose among {', '.join(choices)}.")


def _make(command: str, inputs: Sources, options: Mapping[str, Any]) -> Snapshot:
    sources, kept = _tables.as_list(inputs), Inputs()
    snapshot = Snapshot(kept.run(command, _tables.with_sources(options, inputs=sources)), options.get("out"), kept)
    snapshot.library = _library_of(sources)
    return snapshot


def _library_of(sources: list[Any]) -> Library | None:
    return next(filter(None, map(_tables.library_of, sources)), None)


@lists_options
def split(inputs: Sources, **options: Unpack[SplitOptions]) -> Snapshot:
    """Splits each user's windows in order of time, holds out some users, and writes the snapshot `out`."""
    return _make("split", inputs, options)


@lists_options
def benchmark_split(inputs: Sources, **options: Unpack[BenchmarkSplitOptions]) -> Snapshot:
    """Makes the fixed 80/20 split of independent rows for a `target`, and writes the snapshot `out`."""
    return _make("benchmark-split", inputs, options)


def open(path: PathLike, library: Library | None = None, *, inputs: Sources | None = None) -> Snapshot:
    """Opens a snapshot. One that has only assignments takes its rows from `inputs`: the tables or files that were split.

    Its tables come out in `library`: by default that of `inputs`, then pandas if it is installed, then Polars.
    """
    sources, kept = _tables.as_list(inputs), Inputs()
    snapshot = Snapshot(
        kept.run("manifest", {"snapshot": path, "inputs": None if inputs is None else sources}), path, kept
    )
    snapshot.library = library or _library_of(sources)
    return snapshot

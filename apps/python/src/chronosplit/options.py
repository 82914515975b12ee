"""The keyword arguments of each command. None leaves one out.

Generated from the workflows' schemas by `npx vitest run apps/python -u`. Do not edit.
"""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal, TypedDict

from ._types import Name, PathLike, Source, Sources


class Ratios(TypedDict):
    train: int
    validation: int
    test: int


class Exclusion(TypedDict):
    scope: Literal["train", "all"]


class SplitOptions(TypedDict, total=False):
    blocks: Source | None
    policy: PathLike | None
    extend: PathLike | None
    user_from_filename: bool | None
    assignments_only: bool | None
    format: Literal["parquet", "csv", "jsonl", "arrow"] | None
    row_id_column: str | None
    feature_schema: str | None
    label_schema: str | None
    out: PathLike | None
    force: bool | None
    input_format: Literal["parquet", "csv", "jsonl", "arrow", "xlsx"] | None
    encoding: str | None
    header: bool | None
    sheet: str | None
    separator: str | None
    escape: str | None
    na_values: Sequence[Name] | None
    memory: str | None
    user: str | Sequence[Name] | None
    single_user: bool | None
    time: str | Sequence[Name] | None
    end: str | Sequence[Name] | None
    label: str | None
    session: str | None
    rejected: str | None
    critical: Sequence[Name] | None
    features: Sequence[Name] | None
    ignore: Sequence[Name] | None
    window: str | timedelta | None
    session_gap: str | timedelta | None
    timezone: str | None
    time_format: str | None
    since: str | date | None
    until: str | date | None
    drop_invalid: bool | None
    task: Literal["classification", "regression", "none"] | None
    block_user: str | Sequence[Name] | None
    block_start: str | Sequence[Name] | None
    block_end: str | Sequence[Name] | None
    block_label: str | None
    block_time_format: str | None
    policy_version: str | None
    strategy: Literal["per-user", "global-time"] | None
    boundary: Literal["window", "session"] | None
    ratios: Ratios | None
    cuts: Sequence[Name | date] | None
    holdout: int | Sequence[Name] | None
    seed: int | None
    gap: str | timedelta | None
    exclusion: Exclusion | None
    min_block_duration: str | timedelta | None
    reject_label: str | None
    reject_threshold: float | None
    imbalance: Literal["class-weights", "balanced-sampling"] | None


class FoldsOptions(TypedDict, total=False):
    inputs: Sources | None
    count: int | None
    out: PathLike | None
    force: bool | None


class PredictOptions(TypedDict, total=False):
    inputs: Sources | None
    model: str | None
    model_timeout: str | timedelta | None
    out: PathLike | None
    force: bool | None


class EvaluateOptions(TypedDict, total=False):
    inputs: Sources | None
    split: Literal["test", "validation"] | None
    record: PathLike | None
    drop_trained: bool | None
    against_record: PathLike | None
    row_id_column: str | None
    policy_version: str | None
    out: PathLike | None
    force: bool | None
    input_format: Literal["parquet", "csv", "jsonl", "arrow", "xlsx"] | None
    encoding: str | None
    header: bool | None
    sheet: str | None
    separator: str | None
    escape: str | None
    na_values: Sequence[Name] | None
    memory: str | None
    task: Literal["classification", "regression"] | None
    label: str | None
    user: str | Sequence[Name] | None
    unseen: str | None
    time: str | Sequence[Name] | None
    timezone: str | None
    time_format: str | None
    prediction: str | None
    confidence: str | None
    probabilities: Sequence[Name] | None
    positive: str | float | bool | None
    by: Sequence[Name] | None
    reject_threshold: float | None
    reject_label: str | None
    gates: Sequence[Name] | None


class CalibrateOptions(TypedDict, total=False):
    prediction: str | None
    confidence: str | None
    probabilities: Sequence[Name] | None
    input_format: Literal["parquet", "csv", "jsonl", "arrow", "xlsx"] | None
    encoding: str | None
    header: bool | None
    sheet: str | None
    separator: str | None
    escape: str | None
    na_values: Sequence[Name] | None
    row_id_column: str | None
    record: PathLike | None
    drop_trained: bool | None
    method: Literal["temperature", "isotonic"] | None
    out: PathLike | None
    force: bool | None


class CalibrateApplyOptions(TypedDict, total=False):
    prediction: str | None
    confidence: str | None
    probabilities: Sequence[Name] | None
    input_format: Literal["parquet", "csv", "jsonl", "arrow", "xlsx"] | None
    encoding: str | None
    header: bool | None
    sheet: str | None
    separator: str | None
    escape: str | None
    na_values: Sequence[Name] | None
    user: str | Sequence[Name] | None
    snapshot: PathLike | None
    global_only: bool | None
    out: PathLike | None
    force: bool | None


class DriftOptions(TypedDict, total=False):
    inputs: Sources | None
    predictions: Source | None
    folds_only: bool | None
    frozen: bool | None
    restart: bool | None
    per_user: bool | None
    alerts_from: str | date | None
    record: PathLike | None
    drop_trained: bool | None
    model: str | None
    model_timeout: str | timedelta | None
    history: str | timedelta | None
    step: str | timedelta | None
    horizon: str | timedelta | None
    lookback: str | timedelta | None
    gap: str | timedelta | None
    prediction: str | None
    confidence: str | None
    probabilities: Sequence[Name] | None
    positive: str | float | bool | None
    input_format: Literal["parquet", "csv", "jsonl", "arrow", "xlsx"] | None
    encoding: str | None
    header: bool | None
    sheet: str | None
    separator: str | None
    escape: str | None
    na_values: Sequence[Name] | None
    row_id_column: str | None
    out: PathLike | None
    force: bool | None


class MonitorOptions(TypedDict, total=False):
    user_from_filename: bool | None
    input_format: Literal["parquet", "csv", "jsonl", "arrow", "xlsx"] | None
    encoding: str | None
    header: bool | None
    sheet: str | None
    separator: str | None
    escape: str | None
    na_values: Sequence[Name] | None
    task: Literal["classification", "regression"] | None
    label: str | None
    user: str | Sequence[Name] | None
    unseen: str | None
    time: str | Sequence[Name] | None
    timezone: str | None
    time_format: str | None
    prediction: str | None
    confidence: str | None
    probabilities: Sequence[Name] | None
    positive: str | float | bool | None
    reject_threshold: float | None
    reject_label: str | None
    single_user: bool | None
    end: str | Sequence[Name] | None
    session: str | None
    features: Sequence[Name] | None
    ignore: Sequence[Name] | None
    window: str | timedelta | None
    session_gap: str | timedelta | None
    since: str | date | None
    until: str | date | None
    drop_invalid: bool | None
    step: str | timedelta | None
    horizon: str | timedelta | None
    per_user: bool | None
    alerts_from: str | date | None
    out: PathLike | None
    force: bool | None


class AuditOptions(TypedDict, total=False):
    train: Sources | None
    validation: Sources | None
    test: Sources | None
    snapshot: PathLike | None
    inputs: Sources | None
    holdout_from: PathLike | None
    user_from_filename: bool | None
    out: PathLike | None
    force: bool | None
    input_format: Literal["parquet", "csv", "jsonl", "arrow", "xlsx"] | None
    encoding: str | None
    header: bool | None
    sheet: str | None
    separator: str | None
    escape: str | None
    na_values: Sequence[Name] | None
    user: str | Sequence[Name] | None
    single_user: bool | None
    time: str | Sequence[Name] | None
    end: str | Sequence[Name] | None
    label: str | None
    session: str | None
    rejected: str | None
    features: Sequence[Name] | None
    ignore: Sequence[Name] | None
    window: str | timedelta | None
    session_gap: str | timedelta | None
    timezone: str | None
    time_format: str | None
    drop_invalid: bool | None
    holdout_users: Sequence[Name | float] | None
    disjoint_users: bool | None


class RecordOptions(TypedDict, total=False):
    trained_on: Literal["train", "train+validation"] | None
    evaluation: PathLike | None
    calibrators: PathLike | None
    name: str | None
    out: PathLike | None
    force: bool | None


class VerifyOptions(TypedDict, total=False):
    out: PathLike | None
    force: bool | None
    record: PathLike | None
    model: PathLike | None


class DiffOptions(TypedDict, total=False):
    pass


class BenchmarkSplitOptions(TypedDict, total=False):
    target: str | None
    features: Sequence[Name] | None
    ignore: Sequence[Name] | None
    format: Literal["parquet", "csv", "jsonl", "arrow"] | None
    row_id_column: str | None
    task: Literal["classification", "regression"] | None
    drop_invalid: bool | None
    independent_rows: bool | None
    out: PathLike | None
    force: bool | None
    input_format: Literal["parquet", "csv", "jsonl", "arrow", "xlsx"] | None
    encoding: str | None
    header: bool | None
    sheet: str | None
    separator: str | None
    escape: str | None
    na_values: Sequence[Name] | None


class BenchmarkCompareOptions(TypedDict, total=False):
    names: Sequence[Name] | None
    rank_by: str | None
    positive: str | float | bool | None
    prediction: str | None
    probabilities: Sequence[Name] | None
    row_id_column: str | None
    out: PathLike | None
    force: bool | None
    input_format: Literal["parquet", "csv", "jsonl", "arrow", "xlsx"] | None
    encoding: str | None
    header: bool | None
    sheet: str | None
    separator: str | None
    escape: str | None
    na_values: Sequence[Name] | None


class DemoOptions(TypedDict, total=False):
    out: PathLike | None
    force: bool | None

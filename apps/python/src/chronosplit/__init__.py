"""Split ML data without leaks, score models honestly, and prove later what was done.

Each command of the CLI is a function here, with its flags as keyword arguments in snake_case.
"""

from ._calibration import Calibration
from ._commands import (
    audit,
    benchmark_compare,
    calibrate,
    calibrate_apply,
    demo,
    diff,
    drift,
    evaluate,
    folds,
    monitor,
    predict,
    record,
    verify,
)
from ._errors import ChronosplitError, ChronosplitWarning, InputError
from ._folds import Folds
from ._results import Evaluation, Predictions, Result
from ._serve import serve
from ._snapshot import Snapshot, benchmark_split, split
from ._snapshot import open as open
from ._tables import save

# Without `open`, which `import *` would put in place of the built-in.
__all__ = [
    "Calibration",
    "ChronosplitError",
    "ChronosplitWarning",
    "Evaluation",
    "Folds",
    "InputError",
    "Predictions",
    "Result",
    "Snapshot",
    "audit",
    "benchmark_compare",
    "benchmark_split",
    "calibrate",
    "calibrate_apply",
    "demo",
    "diff",
    "drift",
    "evaluate",
    "folds",
    "monitor",
    "predict",
    "record",
    "save",
    "serve",
    "split",
    "verify",
]

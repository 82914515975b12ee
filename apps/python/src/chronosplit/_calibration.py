from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
import pyarrow as pa

from . import _tables
from ._bridge import Outcome, run_in, scratch_folder
from ._errors import InputError
from ._models import class_name, probability_columns
from ._results import Result
from ._types import PathLike
from .options import CalibrateApplyOptions

CALIBRATORS_FILE = "calibrators.json"
USER_COLUMN = "chronosplit_user"


class Calibration(Result):
    """Fitted calibrators, with the scores `before` and `after` them. It can be pickled beside its model."""

    def __init__(self, outcome: Outcome, path: PathLike | None = None) -> None:
        super().__init__(outcome, path)
        self._calibrators = (self.path / CALIBRATORS_FILE).read_bytes()
        self._model_classes: list[str] | None = None

    def apply(
        self,
        probabilities: Any,
        /,
        users: Any = None,
        *,
        classes: Sequence[Any] | None = None,
        **options: Unpack[CalibrateApplyOptions],
    ) -> Any:
        """Calibrates a table with p_<class> columns or an array from `predict_proba`, and gives the same kind.

        `users` has each row's user in order, or is the one user of all. A table may have them in `user_id` instead.
        `classes` are an array's columns, by default the `classes_` of the model that was calibrated.
        """
        is_table = _tables.is_table(probabilities)
        table = _tables.to_arrow(probabilities) if is_table else self._from_array(probabilities, classes)
        own = range(len(_tables.index_columns(probabilities)), table.num_columns)
        if "out" in options:
            raise InputError("apply writes no file. Leave out out, or use chronosplit.calibrate_apply().")
        if users is not None:
            _refuse_other_order(probabilities, users)
            table = table.append_column(USER_COLUMN, _user_column(users, table.num_rows))
            options = {**options, "user": USER_COLUMN}
        elif not (is_table or options.get("global_only")):
            fix = "Give users, one for each row or one for all, or global_only=True."
            needs: list[dict[str, Any]] = [{"name": "users"}, {"name": "global_only", "value": True}]
            raise InputError(f"Each user has their own calibrator. {fix}", "missing_column", needs)
        with scratch_folder() as scratch:
            calibrators, out = scratch / CALIBRATORS_FILE, scratch / "calibrated.parquet"
            calibrators.write_bytes(self._calibrators)
            given = {**options, "predictions": table, "calibrators": calibrators, "out": out}
            run_in(scratch, "calibrate-apply", given)
            calibrated = _tables.read(out).select(list(own))
        if not is_table:
            return np.column_stack([column.to_numpy() for column in calibrated.columns])
        library = _tables.library_of(probabilities) or "arrow"
        result = _tables.from_arrow(calibrated, library)
        if library == "pandas":
            result.index, result.columns = probabilities.index, probabilities.columns
        return result

    def _from_array(self, probabilities: Any, classes: Sequence[Any] | None) -> pa.Table:
        names = self._model_classes if classes is None else [class_name(each) for each in classes]
        if names is None:
            problem = "Nothing tells which class each column of this array is for."
            raise InputError(f"{problem} Give classes=model.classes_.", "class_mismatch", [{"name": "classes"}])
        return pa.table(probability_columns(probabilities, names))


def _refuse_other_order(probabilities: Any, users: Any) -> None:
    """pandas would match these by index, and by position they would get each other's calibrators."""
    if not (_tables.is_a(probabilities, "pandas", "DataFrame") and _tables.is_a(users, "pandas", "Series")):
        return
    rows, own = probabilities.index, users.index
    if len(rows) == len(own) and not rows.equals(own) and set(rows) == set(own):
        problem = "The probabilities and users have the same index in another order."
        fix = "Give users.loc[probabilities.index] to match them by index, or users.to_numpy() by position."
        raise InputError(f"{problem} {fix}", "row_mismatch", [{"name": "users"}])


def _user_column(users: Any, count: int) -> pa.Array:
    column = pa.array(_tables.as_list(users) if _tables.is_list(users) else [users] * count, from_pandas=True)
    if len(column) != count:
        raise InputError(f"There are {len(column)} users for {count} rows. Give one for each.", "row_mismatch")
    return column

"""Where a snapshot without partitions finds its rows."""

import os
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _tables
from ._bridge import Outcome, run_in
from ._errors import InputError
from ._results import remove_own

TABLE_HINT = (
    "A table is matched by the hash of the Parquet that it is written as. That changes with its cells, "
    "order and types, and with the version of pyarrow. If it was split from a file, give that file."
)


class Inputs:
    """The files that were split. Node checks their hashes at each use.

    A table is kept as the Parquet file that Node read, so nothing that is done to it later reaches a model.
    """

    def __init__(self) -> None:
        self.paths: list[str] = []

    def run(self, name: str, options: Mapping[str, Any]) -> Outcome:
        """Runs a command that gives a manifest, and keeps its `inputs` if that snapshot needs them."""
        folder = os.path.realpath(tempfile.mkdtemp(prefix="chronosplit-inputs-"))
        remove = weakref.finalize(self, remove_own, folder, os.getpid())
        try:
            outcome = run_in(Path(folder), name, options)
            if outcome.result["output"]["format"] is None:
                self.paths = [os.path.abspath(path) for path in outcome.options.get("inputs", [])]
            return outcome
        except InputError as error:
            if error.code == "input_mismatch" and any(map(_tables.is_table, _tables.as_list(options["inputs"]))):
                error.add_note(TABLE_HINT)
            raise
        finally:
            if not any(path.startswith(folder) for path in self.paths):
                remove()


def with_inputs(options: Mapping[str, Any], snapshot: Any) -> dict[str, Any]:
    """The options with `snapshot` and, unless they have their own, the inputs that it keeps."""
    kept = getattr(snapshot, "_inputs", None)
    inputs = options.get("inputs")
    return {**options, "snapshot": snapshot, "inputs": kept.paths if inputs is None and kept and kept.paths else inputs}

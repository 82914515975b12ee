import html
import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, Self

from . import _tables
from ._bridge import Outcome, run
from ._errors import InputError
from ._types import Library, PathLike

REPORT_FILE = "report.html"


class Result(Mapping[str, Any]):
    """What a command prints with --json, as a mapping. It is false if a check failed.

    It stands for its `path` wherever a command takes one, and shows its report in a notebook.
    """

    # A file of the folder that another run would write differently.
    _witness: ClassVar[str] = REPORT_FILE

    def __init__(self, outcome: Outcome, path: PathLike | None = None) -> None:
        self._data = outcome.result
        self.passed = outcome.passed
        """False if a gate, an audit or a verification failed, or drift's verdict is not `clear`."""
        self._path = None if path is None else Path(path).absolute()
        report = self._read(REPORT_FILE)
        self.report = None if report is None else report.decode()
        """The HTML of its report, if the command writes one."""
        self._witnessed = self._read(self._witness)

    @classmethod
    def _run(cls, name: str, options: Mapping[str, Any], temporary: str | None = None) -> Self:
        """Without `out`, writes to a file or folder called `temporary`, which lasts as long as the result."""
        out = options.get("out")
        if out is not None or temporary is None:
            return cls(run(name, options), out)
        folder = tempfile.mkdtemp(prefix="chronosplit-result-")
        try:
            out = Path(folder, temporary)
            result = cls(run(name, {**options, "out": out}), out)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        weakref.finalize(result, remove_own, folder, os.getpid())
        return result

    @property
    def path(self) -> Path:
        """The folder or file that the command wrote."""
        if self._path is None:
            raise InputError("This result has no files. Give out.", options=[{"name": "out"}])
        if self._read(self._witness) != self._witnessed:
            problem = f"{self._path} was replaced or deleted after this {type(self).__name__} was made."
            raise InputError(f"{problem} Use the newer result, or run again.", "result_replaced")
        return self._path

    def _read(self, name: str) -> bytes | None:
        return (self._path / name).read_bytes() if self._path and (self._path / name).is_file() else None

    def __fspath__(self) -> str:
        return str(self.path)

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __bool__(self) -> bool:
        # Otherwise `assert verify(...)` could never fail.
        return self.passed

    def __repr__(self) -> str:
        if self._path is None:
            return f"{type(self).__name__}({self._data!r})"
        return f"<{type(self).__name__} at {self._path}{'' if self.passed else ', not passed'}>"

    def _repr_html_(self) -> str | None:
        if self.report is None:
            return None
        # An empty sandbox allows no script, and keeps the report's styles and the notebook's apart.
        return (
            f'<iframe sandbox="" title="chronosplit report" srcdoc="{html.escape(self.report)}" '
            'style="width: 100%; height: 720px; border: 1px solid #8884; resize: vertical"></iframe>'
        )


def remove_own(folder: str, owner: int) -> None:
    # A forked worker has a copy of the result, and must leave its parent's files.
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


class Evaluation(Result):
    """The content of metrics.json but for its `users`, as in `result["unseen"]["macroF1"]`."""

    def __init__(self, outcome: Outcome, path: PathLike | None = None) -> None:
        super().__init__(outcome, path)
        self.summary: dict[str, Any] = json.loads((self.path / "summary.json").read_bytes())
        """The headline numbers in one flat dict, as MLflow and DVC take them."""
        self._trained_on: str | None = None

    @property
    def users(self) -> list[dict[str, Any]]:
        """Each user's scores. They are read only when asked for, since there may be millions."""
        return list(json.loads((self.path / "metrics.json").read_bytes())["users"])


class Predictions(Result):
    """A file of predictions."""

    def load(self, library: Library | None = None) -> Any:
        if self.path.suffix != ".parquet":
            raise InputError("Only Parquet is loaded. End out with .parquet.", options=[{"name": "out"}])
        return _tables.from_arrow(_tables.read(self.path), _tables.choose_library(library))

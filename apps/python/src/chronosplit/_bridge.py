"""Runs one workflow in Node.js. The other end is `apps/cli/src/bridge/main.ts`."""

import contextlib
import json
import math
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import IO, Any, cast

import numpy as np

from . import _tables
from ._errors import ChronosplitError, InputError, warn
from ._node import node_command
from ._progress import ProgressBar

# JavaScript would round a larger number, such as a user's id.
MAX_EXACT_INTEGER = 2**53 - 1


@dataclass(frozen=True)
class Outcome:
    result: dict[str, Any]
    passed: bool = True
    options: dict[str, Any] = field(default_factory=dict)
    """As Node was given them, with a path for each table."""


def run(name: str, options: Mapping[str, Any]) -> Outcome:
    with scratch_folder() as scratch:
        return run_in(scratch, name, options)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="chronosplit-python-", ignore_cleanup_errors=True) as folder:
        yield Path(os.path.realpath(folder))


def run_in(scratch: Path, name: str, options: Mapping[str, Any]) -> Outcome:
    """Tables among the options cross as files in `scratch`."""
    # Node starts while the tables are written.
    with tempfile.TemporaryFile() as log, _started(scratch, log) as process:
        encoded = {key: _encode(value, key, scratch) for key, value in options.items() if value is not None}
        ending = _exchange(process, {"name": name, "options": encoded})
        if ending is None:
            process.wait()
            log.seek(0)
            printed = log.read()[-4000:].decode(errors="replace")
            problem = f"Node.js ended early (exit {process.returncode}), perhaps for lack of memory."
            raise ChronosplitError(f"{problem}\n{printed}".strip(), "machine_fault")
        process.wait()

    def shown(text: str) -> str:
        return text.replace(f"{scratch}{os.sep}", "")

    if error := ending.get("error"):
        if not error.get("isInput"):
            raise ChronosplitError(error["message"], error["code"])
        place = {key: shown(value) if key == "file" else value for key, value in error["place"].items()}
        raise InputError(shown(error["message"]), error["code"], error["options"], place)
    for each in ending["warnings"]:
        warn(each["code"], shown(each["message"]), each["options"], each.get("details"))
    return Outcome(ending["result"], ending["passed"], encoded)


@contextlib.contextmanager
def _started(scratch: Path, log: IO[bytes]) -> Iterator["subprocess.Popen[bytes]"]:
    # In a session of its own, so that Ctrl-C reaches only Python, which then waits for it to tidy up.
    process = subprocess.Popen(
        [*node_command("bridge.js"), str(scratch)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=log,
        # Whatever it leaves there is then removed, even if it is killed.
        env=os.environ | {"TMPDIR": str(scratch)},
        start_new_session=True,
    )
    try:
        yield process
    finally:
        try:
            # Closes its input, at which an unfinished run deletes its files and ends.
            process.communicate()
        finally:
            # Only a second interrupt finds it alive.
            process.kill()
            process.wait()


def _exchange(process: "subprocess.Popen[bytes]", request: Mapping[str, Any]) -> dict[str, Any] | None:
    """Sends the request and shows progress. Gives the last event, or None if the process died."""
    stdin, stdout = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
    with contextlib.suppress(BrokenPipeError):
        stdin.write(f"{json.dumps(request)}\n".encode())
        stdin.flush()
    bar = ProgressBar()
    try:
        for line in stdout:
            # A script that NODE_OPTIONS loads may print too, and a killed process leaves half a line.
            if not (line.startswith(b'{"') and line.endswith(b"}\n")):
                continue
            event: dict[str, Any] = json.loads(line)
            if "result" in event or "error" in event:
                return event
            if progress := event.get("progress"):
                bar.update(progress["stage"], progress["fraction"] or 0)
    finally:
        bar.clear()
    return None


def _encode(value: Any, name: str, scratch: Path) -> Any:
    """An option's value as JSON."""
    if isinstance(value, np.datetime64):
        return str(value)
    if isinstance(value, np.timedelta64):
        value = value.astype("timedelta64[us]")
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, int) and abs(value) > MAX_EXACT_INTEGER:
        return str(value)
    if isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, timedelta):
        return f"{value // timedelta(microseconds=1)}us"
    if _tables.is_table(value):
        path = scratch / f"{name}.parquet"
        _tables.save(value, path)
        return str(path)
    if isinstance(value, Mapping):
        return {str(key): _encode(item, name, scratch) for key, item in value.items()}
    if _tables.is_list(value):
        items = _tables.as_list(value)
        names = [name] if len(items) == 1 else [f"{name}-{n + 1}" for n in range(len(items))]
        return [_encode(item, each, scratch) for item, each in zip(items, names, strict=True)]
    what = repr(value) if value is None or isinstance(value, float) else f"a {type(value).__name__}"
    hint = " Give snapshot.predictions(model) as predictions." if _tables.is_model(value) else ""
    raise InputError(f"{name} cannot be {what}.{hint}", options=[{"name": name}])

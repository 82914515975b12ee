"""Finds Node.js, and the scripts that the wheel carries."""

import functools
import re
import shutil
import subprocess
from pathlib import Path

from ._errors import ChronosplitError

MIN_VERSION = 26
SCRIPTS = Path(__file__).parent / "_cli" / "dist"


def node_command(script: str) -> list[str]:
    node = shutil.which("node")
    if node is None:
        raise _unusable("there is no `node` on PATH")
    _check_version(node)
    return [node, str(SCRIPTS / script)]


@functools.cache
def _check_version(node: str) -> None:
    try:
        printed = subprocess.run([node, "--version"], capture_output=True, text=True, check=False).stdout
    except OSError as error:
        raise _unusable(f"{node} cannot be run ({error.strerror})") from None
    version = re.match(r"v(\d+)\S*", printed)
    if version is None:
        raise _unusable(f"{node} does not tell its version")
    if int(version[1]) < MIN_VERSION:
        raise _unusable(f"{node} is {version[0]}")


def _unusable(problem: str) -> ChronosplitError:
    return ChronosplitError(
        f"chronosplit needs Node.js {MIN_VERSION} or later, and {problem}. Install it from "
        f'https://nodejs.org/en/download or with `conda install -c conda-forge "nodejs>={MIN_VERSION}"`, '
        "and put it on the PATH of this Python process.",
        "node_unavailable",
    )

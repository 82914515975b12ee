import os
import subprocess
from collections.abc import Sequence

from ._errors import ChronosplitError, InputError
from ._node import node_command
from ._types import PathLike

BAD_INPUT = 2


def serve(**settings: PathLike | int | Sequence[str]) -> None:
    """Runs the server until it is interrupted. The settings are the flags of `chronosplit serve`."""
    # As variables, so that `ps` does not show the token.
    known = subprocess.run([*node_command("main.js"), "serve", "--help"], capture_output=True, check=True).stdout
    variables = {}
    for name, value in settings.items():
        variable = f"CHRONOSPLIT_{name.upper()}"
        if f"{variable})".encode() not in known:
            raise InputError(f"serve has no setting {name}. See `chronosplit serve --help`.")
        if isinstance(value, list | tuple):
            value = ",".join(value)
        variables[variable] = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
    command = [*node_command("main.js"), "serve"]
    with subprocess.Popen(command, env=os.environ | variables) as server:
        try:
            server.wait()
        finally:
            server.terminate()
            server.wait()
    if server.returncode:
        problem = "The server stopped, and has printed why."
        raise InputError(problem) if server.returncode == BAD_INPUT else ChronosplitError(problem, "machine_fault")

"""The `chronosplit` command, for those who installed the wheel."""

import os
import subprocess
import sys

from ._errors import ChronosplitError
from ._node import node_command

MACHINE_FAULT = 3


def main() -> int:
    try:
        command = [*node_command("main.js"), *sys.argv[1:]]
    except ChronosplitError as error:
        print(f"error [{error.code}]: {error}", file=sys.stderr)
        return MACHINE_FAULT
    if os.name == "posix":
        # In this process's place, so that signals reach it.
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())

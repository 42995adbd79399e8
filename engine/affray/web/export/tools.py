"""Running npm, pip and Node. They know the user's own registries and proxies, so we need not."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from affray.core.diagnostics import Diagnostics
from affray.core.errors import InputError

_MOST_SECONDS = 600
_LINES_QUOTED = 6


class ToolError(InputError):
    """A tool is missing, or did not do what it was asked."""


def node_tool(name: str) -> list[str]:
    if path := shutil.which(name):
        return [path]
    raise ToolError(
        f"exporting needs {name}, which is not on the PATH; install Node.js, which includes it. "
        "Nothing else in Affray needs it"
    )


def pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    raise ToolError("exporting needs pip, which this Python lacks; `python -m ensurepip` adds it")


def run(command: list[str], folder: Path, *, failure: str) -> None:
    """`failure` says what could not be done. The tool's own last words follow it."""
    Diagnostics().debug("running", command=command)
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_MOST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise ToolError(f"{failure} It had not finished after {_MOST_SECONDS} seconds") from None
    except OSError as error:
        raise ToolError(f"{failure} It would not start: {error.strerror}") from None
    if done.returncode:
        said = done.stdout.decode(errors="replace").strip().splitlines()[-_LINES_QUOTED:]
        raise ToolError("\n  ".join([f"{failure} It said:", *(line[:300] for line in said)]))

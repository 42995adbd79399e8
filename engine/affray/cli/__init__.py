"""The `affray` command. Each subcommand is a thin layer over one library call."""

import gc
import sys
from collections.abc import Sequence

__all__ = ["main"]

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""At Python's usual 700, the collector would go through a rule set again and again as it loads."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, by default the one that this process was started with, and give its status."""
    # Imports make many objects and no garbage, so the collector is off for them, and afterwards
    # ignores them. A program that passes its own arguments keeps its collector as it was.
    owns_the_process = arguments is None
    if owns_the_process:
        gc.disable()
    from affray.cli.app import run_command

    if owns_the_process:
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
    return run_command(sys.argv[1:] if arguments is None else arguments)

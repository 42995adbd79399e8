"""Parsing the command line, and turning every failure into a short message and a status."""

import io
import os
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from cyclopts import App, CycloptsError, Parameter

from affray.cli import fights, studies
from affray.cli import play as playing
from affray.cli import rules as authoring
from affray.core.diagnostics import disable_diagnostics, enable_diagnostics
from affray.core.errors import AffrayError, AffrayWarning
from affray.log.header import engine_version
from affray.report.terminal.screen import Screen, text

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
_VERBOSE = ("-v", "--verbose")

app = App(
    name="affray",
    help="Run, replay and compare tabletop melee. Try `affray compare bridge`.",
    help_epilogue="With any command, -v adds diagnostics and tracebacks on standard error.",
    version=engine_version,
    default_parameter=Parameter(negative=(), json_list=False),
    suppress_keyboard_interrupt=False,
    result_action="return_value",
)


def completion(shell: Literal["bash", "zsh", "fish"], /) -> None:
    """Print a script that makes your shell complete these commands.

    Example: `source <(affray completion bash)`
    """
    print(app.generate_completion(shell=shell))


COMMANDS: tuple[Callable[..., int | None], ...] = (
    fights.run, fights.replay, fights.verify, studies.compare, studies.sweep, fights.whatif,
    studies.odds, playing.play, authoring.sheet, authoring.bestiary, authoring.rules, authoring.new,
    authoring.check, completion,
)  # fmt: skip
for _rank, _command in enumerate(COMMANDS):
    app.command(_command, sort_key=_rank)


def main(arguments: Sequence[str] | None = None) -> int:
    tokens = list(sys.argv[1:] if arguments is None else arguments)
    verbose = any(token in _VERBOSE for token in tokens)
    tokens = [token for token in tokens if token not in _VERBOSE]
    try:
        with _console_manners(verbose):
            status: int | None = app(tokens, exit_on_error=False, print_error=False)
            sys.stdout.flush()
    except CycloptsError as error:
        command = "".join(f" {token}" for token in tokens[:1] if token in app)
        _complain("error", f"{error} See `affray{command} --help`.")
        return BAD_INPUT
    except AffrayError as error:
        if verbose:
            traceback.print_exc()
        _complain("error", str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout again as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return status or 0


@contextmanager
def _console_manners(verbose: bool) -> Iterator[None]:
    """Survive a console that is not UTF-8, and show each of our warnings once, plainly."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    shown: set[str] = set()
    show_as_usual = warnings.showwarning

    def show(message: Warning | str, *details: Any, **more: Any) -> None:
        if not isinstance(message, AffrayWarning):
            show_as_usual(message, *details, **more)
        elif str(message) not in shown:
            shown.add(str(message))
            _complain("warning", str(message))

    if verbose:
        enable_diagnostics()
    try:
        with warnings.catch_warnings(action="always", category=AffrayWarning):
            warnings.showwarning = show
            yield
    finally:
        disable_diagnostics()


def _complain(kind: str, message: str) -> None:
    screen = Screen(stderr=True)
    first, *rest = message.split("\n")
    screen.verbatim(text(kind, "bold red" if kind == "error" else "yellow") + text(f": {first}"))
    for line in rest:
        screen.verbatim(text(line))

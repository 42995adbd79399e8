"""What commands share in putting out a result: JSON, files, complaints and progress."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from pathlib import Path
from typing import Any, Protocol, TypeVar

from affray.core.diagnostics import diagnostics_are_on
from affray.core.errors import InputError
from affray.log.reader import is_log
from affray.log.storage import require_writable, write_whole
from affray.reading.guards import refuse_same_file, will_write
from affray.report.signatures import is_report
from affray.report.terminal.screen import Screen, text

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class HasJson(Protocol):
    def to_json(self) -> dict[str, Any]: ...


R = TypeVar("R", bound=HasJson)


def present(work: Callable[[], R], show: Callable[[Screen, R], None], as_json: bool) -> R:
    """Do a command's work and print its result."""
    result = do_work(work, as_json)
    print_result(result, show, as_json)
    return result


def do_work(work: Callable[[], R], as_json: bool) -> R:
    """Under `--json`, whatever plugins print goes to standard error."""
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        return work()


def print_result(result: R, show: Callable[[Screen, R], None], as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_json(), indent=2))
    else:
        show(Screen(), result)


@contextmanager
def writing_reports(*outputs: Path | None, source: str | Path, force: bool) -> Iterator[None]:
    """A report replaces an older report, or with `force` any file but a log or an input."""
    taken = []
    for path in filter(None, outputs):
        require_writable(path, force=True)
        refuse_same_file(path, Path(source))
        if path.resolve() in taken:
            raise InputError(f"{path}: this command already uses that file; name another")
        if is_log(path):
            raise InputError(f"{path}: is the log of a fight; name another file for the report")
        if not force and path.is_file() and path.stat().st_size and not is_report(path):
            raise InputError(
                f"{path}: already exists, and is not one of Affray's reports; "
                "name another file, or add --force"
            )
        taken.append(path.resolve())
    with will_write(*outputs):
        yield


def write_report(path: Path, content: str) -> None:
    write_whole(path, content.encode())
    with suppress(OSError):  # The next report must be written though nobody is listening.
        Screen(stderr=True).say(f"Wrote {path}")


def complain(kind: str, message: str) -> None:
    """An error or a warning, on standard error. If that is broken too, only the status can tell."""
    screen = Screen(stderr=True)
    label = text(kind, "bold red" if kind == "error" else "yellow")
    first, *rest = message.split("\n")
    with suppress(OSError):
        screen.verbatim(label + text(f": {first}"))
        for line in rest:
            screen.verbatim(text(line))


@contextmanager
def showing_progress() -> Iterator[dict[str, Any]]:
    """A study's `progress` and `preview`, if standard error is a terminal free of diagnostics."""
    screen = Screen(stderr=True)
    if not screen.console.is_terminal or diagnostics_are_on():
        yield {}
        return
    from affray.cli.progress import progress_display  # Slow to import, and seldom needed.

    with progress_display(screen) as callbacks:
        yield callbacks

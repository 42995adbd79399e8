"""What commands share in putting out a result: JSON, files and a progress bar."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Any, Protocol, TypeVar

from rich import progress

from affray.core.errors import InputError
from affray.log.reader import is_log
from affray.log.storage import require_writable, write_whole
from affray.reading.text import refuse_same_file, will_write
from affray.report.terminal.screen import Screen
from affray.study.trials import Progress


class HasJson(Protocol):
    def to_json(self) -> dict[str, Any]: ...


R = TypeVar("R", bound=HasJson)


def present(work: Callable[[], R], show: Callable[[Screen, R], None], as_json: bool) -> R:
    """Do a command's work and print its result. Under `--json`, plugins' prints go to stderr."""
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        result = work()
    if as_json:
        print(json.dumps(result.to_json(), indent=2))
    else:
        show(Screen(), result)
    return result


@contextmanager
def writing_reports(*outputs: Path | None, source: str | Path) -> Iterator[None]:
    """Reports replace older ones without ado, but never a log, or a file that the command reads."""
    taken = []
    for path in filter(None, outputs):
        require_writable(path, force=True)
        refuse_same_file(path, Path(source))
        if path.resolve() in taken:
            raise InputError(f"{path}: this command already uses that file; name another")
        if is_log(path):
            raise InputError(f"{path}: is the log of a fight; name another file for the report")
        taken.append(path.resolve())
    with will_write(*outputs):
        yield


def write_report(path: Path, content: str, encoding: str = "utf-8") -> None:
    write_whole(path, content.encode(encoding))
    Screen(stderr=True).say(f"Wrote {path}")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On stderr, and only at a terminal. It has no thread, which a forked worker would inherit."""
    console = Screen(stderr=True).console
    bar = progress.Progress(
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,}/{task.total:,} fights,"),
        progress.TimeRemainingColumn(compact=True),
        progress.TextColumn("left"),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_terminal,
    )
    task = bar.add_task("", total=1, visible=False)
    last_drawn = 0.0

    def advance(done: int, total: int) -> None:
        nonlocal last_drawn
        if time.monotonic() - last_drawn > 0.1:
            last_drawn = time.monotonic()
            bar.update(task, completed=done, total=total, visible=True, refresh=True)

    with bar:
        yield advance

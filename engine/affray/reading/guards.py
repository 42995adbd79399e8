"""Files that must not be read: a command's own outputs, and those outside a job's folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from affray.core.errors import InputError

_outputs: ContextVar[tuple[Path, ...]] = ContextVar("outputs", default=())
_folders: ContextVar[tuple[Path, ...]] = ContextVar("folders", default=())


def require_allowed(path: Path) -> None:
    """Refuse a file that `will_write` or `reading_only_within` has ruled out."""
    for output in _outputs.get():
        refuse_same_file(output, path)
    if _folders.get() and not any(map(path.resolve().is_relative_to, _folders.get())):
        raise InputError(f"{path}: is outside the folder, so it is not read")


@contextmanager
def will_write(*outputs: Path | None) -> Iterator[None]:
    """Meanwhile, refuse to read these files, since writing them would destroy an input.

    Inputs cannot be listed beforehand: one names the next, and a pipe can be read only once.
    """
    token = _outputs.set(tuple(filter(None, outputs)))
    try:
        yield
    finally:
        _outputs.reset(token)


@contextmanager
def reading_only_within(*folders: Path) -> Iterator[None]:
    """Meanwhile, refuse to read elsewhere, whatever path a stranger's file or link names.

    With no folders there is no such limit.
    """
    token = _folders.set(tuple(folder.resolve() for folder in folders))
    try:
        yield
    finally:
        _folders.reset(token)


def refuse_same_file(output: Path, source: Path) -> None:
    """Refuse an output that is an input, by any name or link. A terminal can safely be both."""
    try:
        same = output.is_file() and output.samefile(source)
    except (OSError, ValueError):
        return  # Reading the source will say what is wrong with it.
    if same:
        alias = "" if output == source else f", as {source}"
        raise InputError(f"{output}: this command already uses that file{alias}; name another")

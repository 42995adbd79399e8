"""Reading users' files: their bytes, and their text, whatever saved it."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from charset_normalizer import from_bytes

from affray.core import limits
from affray.core.errors import InputError
from affray.core.names import nearest

OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_ARCHIVE = b"PK\x03\x04"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]
_outputs: ContextVar[tuple[Path, ...]] = ContextVar("outputs", default=())
_folders: ContextVar[tuple[Path, ...]] = ContextVar("folders", default=())


def read_text(path: Path) -> str:
    """The file's text, with plain line ends."""
    return decode(read_bytes(path), str(path))


def read_bytes(path: Path) -> bytes:
    for output in _outputs.get():
        refuse_same_file(output, path)
    try:
        if _folders.get() and not any(map(path.resolve().is_relative_to, _folders.get())):
            raise InputError(f"{path}: is outside the folder, so it is not read")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path}: too large; the limit is {limits.FILE_BYTES // 10**6} MB")
    return data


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


def unreadable(path: Path, error: OSError | ValueError) -> InputError:
    """The error for a file that would not open, with its likeliest neighbour if it is missing."""
    if not isinstance(error, FileNotFoundError):
        return InputError(f"{path}: cannot read it: {getattr(error, 'strerror', error)}")
    close = nearest(path.name, sorted(each.name for each in path.parent.glob(f"*{path.suffix}")))
    hint = f"; did you mean {path.with_name(close)}?" if close else ""
    return InputError(f"{path}: no such file{hint}")


def decode(data: bytes, name: str) -> str:
    if data.startswith((_ARCHIVE, OLD_WORKBOOK)):
        raise InputError(
            f"{name}: this is a workbook or an archive; name it .xlsx, or save the sheet as CSV"
        )
    # With any threshold, a map or a row of empty cells is too much punctuation to pass for text.
    best = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if best is None or "\0" in str(best):
        raise InputError(f"{name}: this is not a text file; save it as UTF-8 text")
    return re.sub(r"\r*\n|\r", "\n", str(best)).lstrip("\ufeff").rstrip("\x1a")

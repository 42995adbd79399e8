"""Reading the bytes of a user's file, with a clear error if it is missing or too large."""

from pathlib import Path

from affray.core import limits
from affray.core.errors import InputError
from affray.core.names import nearest
from affray.reading.guards import require_allowed


def read_bytes(path: Path) -> bytes:
    try:
        require_allowed(path)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path}: too large; the limit is {limits.FILE_BYTES // 10**6} MB")
    return data


def unreadable(path: Path, error: OSError | ValueError) -> InputError:
    """The error for a file that would not open, with its likeliest neighbour if it is missing."""
    if not isinstance(error, FileNotFoundError):
        return InputError(f"{path}: cannot read it: {getattr(error, 'strerror', error)}")
    close = nearest(path.name, sorted(each.name for each in path.parent.glob(f"*{path.suffix}")))
    hint = f"; did you mean {path.with_name(close)}?" if close else ""
    return InputError(f"{path}: no such file{hint}")

"""Reading users' files: their bytes, and their text, whatever saved it."""

import logging
import re
from pathlib import Path

from affray.core import limits
from affray.core.errors import InputError
from affray.core.names import nearest
from affray.reading.guards import require_allowed

OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_ARCHIVE = b"PK\x03\x04"
_ENCODINGS = ["utf-8", "windows-1252"]

# With no handler, its warning about a damaged file would be printed above our own error.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_text(path: Path, *, shipped: bool = False) -> str:
    """The file's text. One that is `shipped` with Affray is UTF-8, so a fight can start sooner."""
    data = read_bytes(path)
    return data.decode() if shipped else decode(data, str(path))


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


def decode(data: bytes, name: str) -> str:
    if data.startswith((_ARCHIVE, OLD_WORKBOOK)):
        raise InputError(
            f"{name}: this is a workbook or an archive; name it .xlsx, or save the sheet as CSV"
        )
    from bs4 import UnicodeDammit  # Slow to import, and only users' own files need it.

    found = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text, marked = found.unicode_markup or "", found.detector.sniffed_encoding
    # Past these encodings the library guesses, and then replaces what it cannot read.
    is_guess = found.original_encoding not in ([marked] if marked else _ENCODINGS)
    if text and (is_guess or found.contains_replacement_characters):
        raise InputError(f"{name}: this is not a text file, or is damaged; save it as UTF-8 text")
    if "\0" in text:
        raise InputError(
            f"{name}: this is not a text file, or is UTF-16 with no byte-order mark; "
            "save it as UTF-8 text"
        )
    return re.sub(r"\r*\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")

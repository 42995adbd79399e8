"""From a file's bytes to text, whatever saved it."""

import codecs
import re
from pathlib import Path

from affray.core import limits
from affray.core.errors import InputError
from affray.core.names import nearest

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_text(path: Path) -> str:
    """The file's text, with plain line ends."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path}: too large; the limit is {limits.FILE_BYTES // 10**6} MB")
    return decode(data, str(path))


def unreadable(path: Path, error: OSError | ValueError) -> InputError:
    """The error for a file that would not open, with its likeliest neighbour if it is missing."""
    if not isinstance(error, FileNotFoundError):
        return InputError(f"{path}: cannot read it: {getattr(error, 'strerror', error)}")
    close = nearest(path.name, sorted(each.name for each in path.parent.glob(f"*{path.suffix}")))
    hint = f"; did you mean {path.with_name(close)}?" if close else ""
    return InputError(f"{path}: no such file{hint}")


def decode(data: bytes, name: str) -> str:
    if data.startswith(_WORKBOOKS):
        raise InputError(f"{name}: this is a workbook or an archive; save the sheet as CSV")
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}, line {line}: not readable as {encoding}; save it as UTF-8"
        ) from None
    if "\0" in text:
        raise InputError(f"{name}: this is not a text file; save it as UTF-8 text")
    return re.sub(r"\r*\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) * 4 > len(data):
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    # Windows-1252 text almost never forms a UTF-8 sequence. A file with some is UTF-8, and if it
    # also holds stray bytes it is damaged, and should be refused and not garbled.
    return "utf-8" if data.isascii() or not data.decode(errors="ignore").isascii() else "cp1252"

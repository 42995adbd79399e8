"""Which files the workbench deals in: those of known kinds, directly inside one folder."""

import re
from pathlib import PureWindowsPath

from affray.core.errors import InputError
from affray.core.names import listing, quoted

SUFFIXES = (".toml", ".json", ".csv", ".tsv", ".xlsx", ".txt", ".md", ".py", ".jsonl")
_PLAIN = re.compile(r'[^.\x00-\x1f/\\:*?"<>|][^\x00-\x1f/\\:*?"<>|]{0,119}')
_MOST_BYTES = 255  # What file systems allow.
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def is_plain(name: str) -> bool:
    """By Windows's rules on every system, so that a link or a folder can go anywhere."""
    return bool(
        _PLAIN.fullmatch(name)
        and len(name.encode(errors="replace")) <= _MOST_BYTES
        and PureWindowsPath(name).suffix.lower() in SUFFIXES
        and not _DEVICE.fullmatch(name.partition(".")[0].strip())
    )


def require_plain(name: str) -> str:
    if not is_plain(name):
        raise InputError(
            f"{quoted(name)} will not do as a file's name. It takes up to 120 characters and "
            f"{_MOST_BYTES} bytes (about 80 characters of Chinese), with no "
            f'folder and none of \\ / : * ? " < > |, and ends in one of {listing(SUFFIXES)}'
        )
    return name

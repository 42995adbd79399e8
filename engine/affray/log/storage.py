"""Writing files so that a crash or a full disk loses nothing that was already there."""

import os
from contextlib import suppress
from pathlib import Path

from affray.core.errors import InputError


def require_writable(path: Path, *, force: bool) -> None:
    """Fail before the work is done, and not after."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder; name a file")
    if path.exists() and not force:
        raise InputError(f"{path}: already exists; name another file, or add --force")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one move, so that the old one stays until the new one is complete."""
    require_writable(path, force=True)
    try:
        if path.exists() and not path.is_file():  # A pipe or a device, which must stay one.
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".affray-{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def append(path: Path, size: int, content: bytes) -> int:
    """Add to a file that should have `size` bytes, all or nothing. Returns its new size."""
    try:
        with path.open("r+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) != size:
                raise InputError(f"{path}: something else has changed this log; resume it afresh")
            try:
                unwritten = memoryview(content)
                while unwritten:
                    unwritten = unwritten[file.write(unwritten) :]
                os.fsync(file.fileno())
            except BaseException:
                with suppress(OSError):
                    file.truncate(size)
                raise
    except OSError as error:
        raise InputError(
            f"{path}: cannot write it: {error.strerror}. Every earlier answer is safe in the log"
        ) from None
    return size + len(content)


def cut_back(path: Path, torn: int) -> None:
    """Make a log ready to be added to: drop its `torn` last bytes, and end its last line."""
    try:
        with path.open("r+b") as file:
            size = file.seek(-torn, os.SEEK_END)
            file.seek(size - 1)
            ended = file.read(1) == b"\n"
            if torn:
                file.truncate(size)
            if not ended:
                file.write(b"\n")
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None

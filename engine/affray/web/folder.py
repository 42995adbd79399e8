"""The user's folder, as the local server lets the page read and write it."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from affray.core.errors import InputError
from affray.log.storage import append, write_whole
from affray.web import limits
from affray.web.names import is_plain, require_plain

DRAFT = ".affray-workbench"
"""The work in progress. A browser keeps it too, but not from one port to another."""
WHOLE_DRAFT = ".affray-workbench.json"
"""The work in progress of releases that kept it as one file. It is read, and never written."""


class ChangedError(InputError):
    """The file is not as the writer last saw it."""


class Folder:
    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise InputError(f"{path}: no such folder")
        self.path = path.resolve()

    def names(self) -> list[str]:
        files = (each for each in self.path.iterdir() if is_plain(each.name))
        return sorted(each.name for each in files if each.is_file() and self._holds(each))

    def read(self, name: str) -> bytes | None:
        return read_limited(self._locate(name))

    def write(self, name: str, content: bytes, replacing: str | None) -> None:
        """`replacing` is the version that the writer last saw, or None if it expects no file."""
        require_small(name, len(content))
        path, old = self._locate(name), self.read(name)
        if replacing != (None if old is None else version_of(old)):
            raise ChangedError(f"{name} has been changed by another tab or program")
        if old and content.startswith(old):
            append(path, len(old), content[len(old) :])  # Under the lock that `affray play` takes.
        else:
            write_whole(path, content)

    def _locate(self, name: str) -> Path:
        path = self.path / (name if name == WHOLE_DRAFT else require_plain(name))
        if not self._holds(path):
            raise InputError(f"{name} is a link that leads out of the folder")
        return path

    def _holds(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self.path)


def read_limited(path: Path) -> bytes | None:
    with telling(path.name, "read"):
        try:
            require_small(path.name, path.stat().st_size)
            return path.read_bytes() if path.is_file() else None
        except FileNotFoundError:
            return None


def require_small(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"{name}: too large; the limit is {limits.FILE_BYTES // 10**6} MB")


@contextmanager
def telling(name: str, verb: str) -> Iterator[None]:
    """Turn the system's refusal into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{name}: cannot {verb} it: {error.strerror}") from None


def version_of(content: bytes) -> str:
    return f'"{sha256(content).hexdigest()[:32]}"'

"""The user's folder, as the local server lets the page read and write it."""

from hashlib import sha256
from pathlib import Path

from affray.core.errors import InputError
from affray.log.storage import append, write_whole
from affray.web import limits
from affray.web.names import is_plain, require_plain

DRAFT = ".affray-workbench.json"
"""The work in progress. A browser keeps it too, but not from one port to another."""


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
        path = self._locate(name)
        if not path.is_file():
            return None
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"{name}: too large; the limit is {limits.FILE_BYTES // 10**6} MB")
        try:
            return path.read_bytes()
        except OSError as error:
            raise InputError(f"{name}: cannot read it: {error.strerror}") from None

    def write(self, name: str, content: bytes, replacing: str | None) -> None:
        """`replacing` is the version that the writer last saw, or None if it expects no file."""
        if len(content) > limits.FILE_BYTES:
            raise InputError(f"{name}: too large; the limit is {limits.FILE_BYTES // 10**6} MB")
        path, old = self._locate(name), self.read(name)
        if replacing != (None if old is None else version_of(old)):
            raise ChangedError(f"{name} has been changed by another tab or program")
        if old and content.startswith(old):
            append(path, len(old), content[len(old) :])  # Under the lock that `affray play` takes.
        else:
            write_whole(path, content)

    def keep_draft(self, content: bytes) -> None:
        write_whole(self._locate(DRAFT), content)

    def _locate(self, name: str) -> Path:
        path = self.path / (name if name == DRAFT else require_plain(name))
        if not self._holds(path):
            raise InputError(f"{name} is a link that leads out of the folder")
        return path

    def _holds(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self.path)


def version_of(content: bytes) -> str:
    return f'"{sha256(content).hexdigest()[:32]}"'

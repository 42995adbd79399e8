"""Where the local server keeps a page's revisions. What they mean is in `site/scripts/keeping`.

A revision is written once, under a name that no other writer has, so servers need no lock.
"""

import re
from pathlib import Path

from affray.core.errors import InputError
from affray.core.names import quoted
from affray.log.storage import write_whole
from affray.web.folder import read_limited, require_small, telling

_ID = re.compile(r"[a-z0-9]{1,40}-[0-9]{1,15}")


class Revisions:
    """A folder of them, which is made when the first is written."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def ids(self) -> list[str]:
        with telling(self._path.name, "read"):
            found = list(self._own().iterdir()) if self._own().exists() else []
        ids = (each.stem for each in found if each.suffix == ".json" and not each.is_symlink())
        return sorted(filter(_ID.fullmatch, ids))

    def read(self, id: str) -> bytes | None:
        return read_limited(self._locate(id))

    def write(self, id: str, content: bytes) -> None:
        path = self._locate(id)
        require_small("the work in progress", len(content))
        with telling(self._path.name, "write"):
            if not self._path.exists():
                self._path.mkdir(parents=True, exist_ok=True)
                (self._path / ".gitignore").write_bytes(b"*\n")
        write_whole(path, content)

    def remove(self, id: str) -> None:
        with telling(self._path.name, "write"):
            self._locate(id).unlink(missing_ok=True)

    def _locate(self, id: str) -> Path:
        if not _ID.fullmatch(id):
            raise InputError(f"{quoted(id)} is not a revision's name")
        return _unlinked(self._own() / f"{id}.json")

    def _own(self) -> Path:
        return _unlinked(self._path)


def _unlinked(path: Path) -> Path:
    if path.is_symlink():
        raise InputError(f"{path.name} is a link, which might lead out of the folder")
    return path

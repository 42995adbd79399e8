"""The folder that a site is exported to. Only what an export wrote there is ever touched."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from affray.core.errors import InputError

RECORD = "site.json"
# All that a branch made ready for GitHub Pages holds.
_FOR_HOSTING = {".git", "CNAME"}


class _Record(msgspec.Struct):
    backend: str
    files: list[str]


def earlier_files(folder: Path) -> set[str]:
    """What an earlier export wrote there. Refuses a folder that is in use for something else."""
    try:
        if not folder.exists() or {each.name for each in folder.iterdir()} <= _FOR_HOSTING:
            return set()
    except OSError as error:
        raise InputError(f"{folder}: cannot export to it: {error.strerror}") from None
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        record = msgspec.json.decode((folder / RECORD).read_bytes(), type=_Record)
        if record.backend == "browser":
            return {RECORD, *record.files}
    raise InputError(f"{folder}: is not empty, and is no earlier export; name a new folder")


def write_site(folder: Path, files: dict[str, bytes]) -> None:
    earlier = earlier_files(folder)
    for name in earlier | set(files):
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise InputError(f"{folder / name}: leads out of the folder; export to a new one")
    for name in files:
        if obstacle := _in_the_way(folder, name, earlier):
            raise InputError(f"{obstacle}: is in the way, and no export wrote it; move it")
    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _put(folder, files)
        for name in earlier - set(files):
            _remove(folder, name)
    except OSError as error:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise InputError(f"{folder}: cannot export to it: {error.strerror}") from None


def _in_the_way(folder: Path, name: str, earlier: set[str]) -> Path | None:
    path = folder / name
    if path.is_dir() or (path.exists() and name not in earlier):
        return path
    return next((each for each in path.parents if each.is_file()), None)


def _put(folder: Path, files: dict[str, bytes]) -> None:
    """All are written before any is moved into place, so that a full disk spoils nothing."""
    with TemporaryDirectory(prefix=".affray-", dir=folder) as drafts:
        for number, content in enumerate(files.values()):
            Path(drafts, str(number)).write_bytes(content)
        for number, name in enumerate(files):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            Path(drafts, str(number)).replace(folder / name)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    for parent in Path(name).parents[:-1]:
        with suppress(OSError):  # It still holds something.
            (folder / parent).rmdir()

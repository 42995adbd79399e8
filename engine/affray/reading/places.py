"""Where in a file a value came from, and the list of what is wrong with the file."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from affray.core.errors import InputError
from affray.core.model.records import Record

KeyPath = tuple[str | int, ...]
_MOST_SHOWN = 50


def spell_path(path: KeyPath) -> str:
    """`combatants[2].weapon`, counting from 1 as a reader of the file would."""
    keys = (f"[{key + 1}]" if isinstance(key, int) else f".{key[:60]}" for key in path)
    return "".join(keys).removeprefix(".")


class Place(Record):
    """A value in a file. `place / key` is the place of something inside it."""

    file: str
    locate: Callable[[KeyPath], str] = spell_path
    path: KeyPath = ()
    locate_key: Callable[[KeyPath], str] | None = None

    def __truediv__(self, key: str | int) -> Place:
        return Place(self.file, self.locate, (*self.path, key), self.locate_key)

    @property
    def key(self) -> Place:
        """Where the value's key is written. In a spreadsheet that is the header, for every row."""
        return Place(self.file, self.locate_key or self.locate, self.path)

    @property
    def whole(self) -> Place:
        """This place, standing also for anything inside it, as a text that holds several keys."""
        return Place(self.file, lambda _: self.locate(self.path), self.path)

    @property
    def holds_keys(self) -> bool:
        """Whether this is in a dictionary or a TOML file, as against a text or a spreadsheet."""
        return self.locate is spell_path or self.file.lower().endswith(".toml")

    def fault(self, cause: str) -> Fault:
        return Fault(self.file, self.path, str(self), cause)

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.file, self.locate(self.path))))


class Fault(NamedTuple):
    """Something wrong, as data, so that a form can show it by its field. `where` is for reading."""

    file: str
    path: KeyPath
    where: str
    cause: str

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


class FaultsError(InputError):
    """`faults` are those that the message lists."""

    def __init__(self, message: str, faults: tuple[Fault, ...] = ()) -> None:
        super().__init__(message)
        self.faults = faults


Row = tuple[Any, Place]
"""A table that has not been checked yet, and where it stands."""


class Problems:
    """Collects faults, so that one error can report them all."""

    def __init__(self) -> None:
        self.count = 0
        self._shown: dict[str, Fault] = {}

    @property
    def full(self) -> bool:
        """Whether further faults are only counted, so that wording them is wasted work."""
        return len(self._shown) >= _MOST_SHOWN

    @property
    def lines(self) -> list[str]:
        return list(self._shown)

    def add(self, place: Place, cause: str) -> None:
        self.count += 1
        if not self.full:
            fault = place.fault(cause)
            self._shown[str(fault)] = fault

    def raise_any(self) -> None:
        lines, faults = self.lines, tuple(self._shown.values())
        if len(lines) == 1:
            raise FaultsError(lines[0], faults)
        if lines:
            total = self.count if self.full else len(lines)
            more = [f"and {total - len(lines):,} more"] if total > len(lines) else []
            raise FaultsError("\n  ".join([f"{total:,} problems:", *lines, *more]), faults)

"""An encounter once it has been read and checked."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from affray.core.errors import InputError
from affray.core.field import Cell, Field
from affray.core.names import fold, listing, quoted, suggest
from affray.core.parties import Profile
from affray.reading.places import Place

Overrides = Mapping[str, tuple[Any, Place]]
"""The tables named after rule sets, each with its place."""


@dataclass(frozen=True, slots=True)
class Gear:
    """A weapon or armour of the user's own: like one in the catalogue, with cells changed."""

    like: str
    overrides: Overrides


@dataclass(frozen=True, slots=True)
class Entry:
    """One table or row of combatants. `places` has the place of each key that it gave."""

    name: str
    side: str
    count: int
    at: Cell | None
    profile: Profile
    overrides: Overrides
    place: Place
    places: Mapping[str, Place]


@dataclass(frozen=True, slots=True)
class Recruit:
    """One combatant, named and placed, before any rule set has made statistics for it."""

    id: str
    name: str
    at: Cell
    entry: Entry


@dataclass(frozen=True, slots=True)
class Encounter:
    """A checked encounter. `data` is all of it as one clean table, in the shape of the file."""

    name: str
    about: str
    max_rounds: int
    sides: tuple[str, ...]
    data: Mapping[str, Any]
    _field: Field
    _recruits: tuple[Recruit, ...]
    _gear: Mapping[tuple[str, str], Gear]


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def find_combatant(typed: str, everyone: Iterable[N]) -> N:
    """The one combatant with this id or name. Raises InputError, listing any candidates."""
    by_id = {each.id: each for each in everyone}
    if typed in by_id:
        return by_id[typed]
    wanted = fold(typed)
    found = [
        each
        for each in by_id.values()
        if typed == each.name or (wanted and wanted in map(fold, _names_of(each)))
    ]
    if len(found) > 1:
        ids = listing(each.id for each in found)
        raise InputError(f"{quoted(typed)} could be any of {ids}; use one of those ids")
    if not found:
        raise InputError(f"nobody is called {quoted(typed)}; {suggest(typed, by_id)}")
    return found[0]


def _names_of(combatant: Named) -> tuple[str, ...]:
    """`Orc 2 (red)` also answers to `Orc 2`, and the copy `Orc 2` to `Orc`."""
    plain = combatant.name.partition(" (")[0]
    stem, _, number = plain.rpartition(" ")
    is_copy = number.isdigit() and plain == combatant.name
    return combatant.id, combatant.name, plain, stem if is_copy else plain

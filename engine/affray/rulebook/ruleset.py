"""What makes a plugin a rule set, and the sheet on which it works out each combatant."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from msgspec import Struct

from affray.core.codec import to_plain
from affray.core.field import Field
from affray.core.names import fold, quoted, suggest
from affray.core.parties import Combatant, Profile
from affray.core.parts import Option, Part, Table
from affray.encounter.catalogue import WEAPON_NAMES, spellings_of
from affray.encounter.model import Encounter, Entry
from affray.reading.coerce import amend, coerce
from affray.reading.places import Problems

T = TypeVar("T")
Row = TypeVar("Row", bound=Struct)


class NoOverrides(Struct, frozen=True):
    """For a rule set whose table in an encounter has no keys."""


class SheetLine(Struct, frozen=True):
    """One statistic and where it came from, or one thing that a rule set assumed or ignored."""

    name: str
    value: Any
    origin: Literal["given", "derived", "assumed", "ignored"]
    why: str = ""


class Sheet:
    """One combatant as the encounter describes it, and a record of what is made of that.

    `profile` is the system-neutral description and `given` the rule set's own overrides.
    `weapon` and `armor` are always names from `WEAPONS` and `ARMORS`.
    """

    def __init__(
        self,
        entry: Entry,
        encounter: Encounter,
        system: tuple[str, type],
        settings: Mapping[Part, Any],
        problems: Problems,
    ) -> None:
        self._system, overrides = system
        self._settings, self._problems = settings, problems
        self._gear = {
            kind: encounter._gear.get((kind, getattr(entry.profile, kind)))
            for kind in ("weapon", "armor")
        }
        self._lines: list[SheetLine] = []
        table, self._place = entry.overrides.get(self._system, ({}, entry.place))
        self.name: str = entry.name
        self.profile: Profile = entry.profile
        self.field: Field = encounter._field
        self.given: Any = coerce(table, overrides, self._place, problems) or overrides()
        weapon, armor = self._gear.values()
        self.weapon: str = weapon.like if weapon else entry.profile.weapon
        self.armor: str = armor.like if armor else entry.profile.armor

    def stat(self, name: str, derived: T, why: str = "") -> T:
        """The override of this name if one is given, or else `derived`, from what `why` says."""
        given: T | None = getattr(self.given, name, None)
        if given is None:
            self._lines.append(SheetLine(name, to_plain(derived), "derived", why))
            return derived
        self._lines.append(SheetLine(name, to_plain(given), "given"))
        return given

    def assume(self, name: str, value: object, why: str) -> None:
        """Record a reading that the rule text does not give, such as a stand-in weapon."""
        self._lines.append(SheetLine(name, to_plain(value), "assumed", why))

    def ignore(self, name: str, why: str) -> None:
        """Record that a field of the profile, or `restricted`, does nothing in this system."""
        holder = self.field if name == "restricted" else self.profile
        value = getattr(holder, name)
        if value != getattr(type(holder)(), name):
            self._lines.append(SheetLine(name, value, "ignored", why))

    def reject(self, key: str, why: str) -> None:
        """Report a fault in one of the overrides. The fight will not start."""
        self._problems.add(self._place / key, why)

    def customised(self, kind: Literal["weapon", "armor"], row: Row) -> Row:
        """A table's row, with any cells that the encounter changes for a user's own item."""
        gear = self._gear[kind]
        if gear is None or self._system not in gear.overrides:
            return row
        return amend(row, *gear.overrides[self._system], self._problems)

    def weapon_named(self, key: str, typed: str) -> str | None:
        """The name in `WEAPONS` that the override `key` means. If none, it is rejected."""
        name = spellings_of(WEAPON_NAMES).get(fold(typed))
        if name is None:
            self.reject(key, f"unknown weapon {quoted(typed)}; {suggest(typed, WEAPON_NAMES)}")
        return name

    def option(self, option: Option[T]) -> T:
        """The option's value under this rule spec."""
        value: T = self._settings[option]
        return value

    def table(self, table: Table[T]) -> Mapping[str, T]:
        """The table's rows by name."""
        rows: Mapping[str, T] = self._settings[table]
        return rows

    def _finish(self) -> tuple[SheetLine, ...]:
        """Every line, including overrides that were read straight from `given`."""
        listed, blank = {line.name for line in self._lines}, type(self.given)()
        for name in self.given.__struct_fields__:
            if name not in listed and getattr(self.given, name) != getattr(blank, name):
                self.stat(name, None)
        return tuple(self._lines)


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Returned by `affray_describe_ruleset`.

    `muster` makes a `combatant` from a Sheet. `overrides` is the Struct that the rule set's table
    in an encounter is read into; all of its fields need defaults. `unit` is its word for a round.
    """

    combatant: type[Combatant]
    muster: Callable[[Sheet], Combatant]
    overrides: type[Struct] = NoOverrides
    unit: str = "round"

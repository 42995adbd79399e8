"""The sheet on which a rule set works out each combatant, and shows its working."""

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, overload

from msgspec import Struct

from affray.core.model.codec import to_plain
from affray.core.model.combatants import Profile
from affray.core.model.field import Field
from affray.core.model.stat_block import StatBlock
from affray.core.names import quoted
from affray.core.rules.parts import Option, Part, Table
from affray.encounter.catalogue import Item, Kind
from affray.encounter.model import Encounter, Entry, lineup_of
from affray.reading.coerce import coerce, with_cells
from affray.reading.places import Problems

T = TypeVar("T")
Row = TypeVar("Row", bound=Struct)


class SheetLine(Struct, frozen=True):
    """One statistic and where it came from, or one thing that a rule set assumed or ignored.

    `table` is the id of the table by which it was converted from a stat block, if it was.
    """

    name: str
    value: Any
    origin: Literal["given", "derived", "assumed", "ignored"]
    why: str = ""
    table: str = ""


class Sheet:
    """One combatant as the encounter describes it, and a record of what is made of that.

    `profile` is the system-neutral description and `given` the rule set's own overrides.
    `weapon` and `armor` are always names from `WEAPONS` and `ARMORS`.
    """

    def __init__(
        self,
        entry: Entry,
        profile: Profile,
        encounter: Encounter,
        system: tuple[str, type],
        settings: Mapping[Part, Any],
        problems: Problems,
    ) -> None:
        self._system, overrides = system
        self._entry, self._encounter = entry, encounter
        self._settings, self._problems = settings, problems
        self._lines: list[SheetLine] = []
        self._warnings: list[str] = []
        self._block_was_read = False
        table, self._place = entry.overrides.get(self._system, ({}, entry.place))
        self.name: str = entry.name
        self.profile: Profile = profile
        self.field: Field = lineup_of(encounter).field
        self.given: Any = coerce(table, overrides, self._place, problems) or overrides()
        self.weapon: str = self._in_use("weapon").basic
        self.armor: str = self._in_use("armor").basic

    @property
    def block(self) -> StatBlock:
        """Its stat block. Comparisons warn of a rule set that never asks for it."""
        self._block_was_read = True
        return self.profile.block

    def was_ascending(self, figure: Literal["ac", "thac0"]) -> bool:
        """Whether the block's figure is 20 less an ascending armour class or an attack bonus."""
        return figure in self._entry.ascending

    @overload
    def item(self, kind: Kind) -> Item: ...
    @overload
    def item(self, kind: Kind, name: str) -> Item | None: ...
    def item(self, kind: Kind, name: str | None = None) -> Item | None:
        """The `weapon` or `armor` in use, or any other by `name`, the user's own included."""
        return (
            self._in_use(kind)
            if name is None
            else lineup_of(self._encounter).catalogues[kind].find(name)
        )

    def stat(self, name: str, derived: T, why: str = "", *, by: Table[Any] | None = None) -> T:
        """The override of this name if one is given, or else `derived`, from what `why` says.

        A figure that was converted from the stat block `by` a table is marked as assumed.
        """
        given: T | None = getattr(self.given, name, None)
        if given is not None:
            self._lines.append(SheetLine(name, to_plain(given), "given"))
            return given
        if by is None:
            self._lines.append(SheetLine(name, to_plain(derived), "derived", why))
        else:
            self._lines.append(SheetLine(name, to_plain(derived), "assumed", why, by.id))
        return derived

    def assume(self, name: str, value: object, why: str) -> None:
        """Record a reading that the rule text does not give, such as a stand-in weapon."""
        self._lines.append(SheetLine(name, to_plain(value), "assumed", why))

    def ignore(self, name: str, why: str) -> None:
        """Record that a field of the profile or its block, or `restricted`, does nothing here."""
        holders = (self.profile, self.profile.block, self.field)
        holder = next((each for each in holders if hasattr(each, name)), self.profile)
        value = getattr(holder, name)
        if value != getattr(type(holder)(), name):
            self._lines.append(SheetLine(name, to_plain(value), "ignored", why))

    def warn(self, why: str) -> None:
        """Give a reason to doubt this combatant's results, to be printed under the win rates."""
        self._warnings.append(why)

    def reject(self, key: str, why: str) -> None:
        """Report a fault in one of the overrides. The fight will not start."""
        self._problems.add(self._place / key, why)

    def customised(self, kind: Kind, row: Row, item: Item | None = None) -> Row:
        """A table's row, with any cells that the encounter changes for `item` or the one in use."""
        gear = lineup_of(self._encounter).gear.get((kind, (item or self._in_use(kind)).name))
        if gear is None or self._system not in gear.overrides:
            return row
        return with_cells(row, *gear.overrides[self._system], self._problems)

    def weapon_named(self, key: str, typed: str) -> str | None:
        """The name in `WEAPONS` that the override `key` means. If none, it is rejected."""
        weapons = lineup_of(self._encounter).catalogues["weapon"]
        if item := weapons.find(typed):
            return item.basic
        self.reject(
            key, f"unknown weapon {quoted(typed)}; did you mean {weapons.nearest(typed)!r}?"
        )
        return None

    def option(self, option: Option[T]) -> T:
        """The option's value under this rule spec."""
        value: T = self._settings[option]
        return value

    def table(self, table: Table[T]) -> Mapping[str, T]:
        """The table's rows by name."""
        rows: Mapping[str, T] = self._settings[table]
        return rows

    def _in_use(self, kind: Kind) -> Item:
        name: str = getattr(self.profile, kind)
        # An item whose definition was refused has been reported, and the fight will not start.
        fallback = "unarmed" if kind == "weapon" else "none"
        return lineup_of(self._encounter).catalogues[kind].find(name) or Item(
            name, fallback, fallback
        )

    def _note_unread_block(self) -> None:
        """Warn if the rule set never asked for a stat block that the combatant has."""
        if not self._block_was_read and self.profile.block != StatBlock():
            for name in StatBlock.__struct_fields__:
                if name not in (*Profile.__struct_fields__, "traits", "morale"):
                    self.ignore(name, "this rule set does not read stat blocks")
            self.warn(f"its stat block is not read, so it fights as any {self.profile.skill} would")

    def _finish(self) -> tuple[SheetLine, ...]:
        """Every line, including overrides that were read straight from `given`."""
        listed, blank = {line.name for line in self._lines}, type(self.given)()
        for name in self.given.__struct_fields__:
            if name not in listed and getattr(self.given, name) != getattr(blank, name):
                self.stat(name, None)
        self._note_unread_block()
        for guess in self._entry.guesses:
            self.assume("reading", guess, "as the stat block is unclear")
        return tuple(self._lines)


def finished(sheet: Sheet) -> tuple[tuple[SheetLine, ...], tuple[str, ...]]:
    """The lines and the warnings of a sheet that the rule set has done with."""
    return sheet._finish(), tuple(sheet._warnings)  # noqa: SLF001

"""Reading an encounter from TOML, JSON or CSV, and reporting all of its faults at once."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from affray.core import limits
from affray.core.codec import to_plain
from affray.core.errors import InputError
from affray.core.names import fold, listing, match, nearest, quoted, slug, suggest
from affray.core.parties import Profile
from affray.encounter.catalogue import ARMOR_NAMES, WEAPON_NAMES, spellings_of
from affray.encounter.maps import read_field
from affray.encounter.model import Encounter, Entry, Gear, Overrides, Recruit
from affray.encounter.naming import name_everyone
from affray.encounter.placement import place_everyone
from affray.encounter.schema import CombatantKeys, EncounterKeys, GearKeys
from affray.reading.coerce import coerce_fields, field_spellings, report_missing
from affray.reading.documents import parse_document
from affray.reading.places import Place, Problems
from affray.reading.spreadsheets import parse_rows
from affray.reading.text import read_text

Systems = Mapping[str, Callable[[], type | None]]
"""Each installed rule set, with a function that loads the type of its overrides if it can."""

Row = tuple[Any, Place]
SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".txt")
_CATALOGUES = {"weapon": WEAPON_NAMES, "armor": ARMOR_NAMES}


def read_encounter_file(path: Path, systems: Systems) -> Encounter:
    reader = EncounterReader(systems, path.parent)
    if path.suffix.lower() in SPREADSHEET_SUFFIXES:
        return reader.read({}, Place(str(path)), path.stem, reader.read_roster(path))
    return reader.read(*parse_document(read_text(path), str(path)), path.stem)


class EncounterReader:
    """Reads one encounter. With no `folder`, it opens no roster file."""

    def __init__(self, systems: Systems, folder: Path | None = None) -> None:
        self.problems = Problems()
        self._systems = systems
        self._folder = folder
        self._roster_lost = False
        self._sides: dict[str, str] = {}
        self._gear: dict[tuple[str, str], Gear] = {}
        self._spellings = {kind: spellings_of(names) for kind, names in _CATALOGUES.items()}

    def read(
        self, table: object, place: Place, name: str = "Encounter", rows: list[Row] | None = None
    ) -> Encounter:
        problems = self.problems
        found, places = coerce_fields(table, EncounterKeys, place, problems)
        found.setdefault("name", name.strip()[: limits.NAME_LENGTH] or "Encounter")
        keys = EncounterKeys(**found)
        field = read_field(keys.field or {}, places.get("field", place), problems)
        for kind, key in (("weapon", "weapons"), ("armor", "armor")):
            for gear_name, gear in getattr(keys, key).items():
                self._read_gear(kind, gear_name.strip(), gear, places[key] / gear_name)
        rows = (rows or []) + self._rows_of(keys, places)
        if len(rows) > limits.COMBATANTS:
            raise InputError(f"{place}: too many combatants; the limit is {limits.COMBATANTS:,}")
        entries = [entry for row in rows if (entry := self._read_entry(*row))]
        self._check_muster(entries, len(rows), place)
        cells = place_everyone(
            entries, field, keys.distance, places.get("distance", place), problems
        )
        problems.raise_any()
        copies = [entry for entry in entries for _ in range(entry.count)]
        recruits = zip(name_everyone(entries), cells, copies, strict=True)
        data = {
            "name": keys.name,
            "about": keys.about,
            "distance": keys.distance,
            "max_rounds": keys.max_rounds,
            "field": {"restricted": field.restricted, "map": "\n".join(field.rows)},
            "weapons": self._gear_data("weapon"),
            "armor": self._gear_data("armor"),
            "combatants": [_entry_data(entry) for entry in entries],
        }
        return Encounter(
            keys.name,
            keys.about,
            keys.max_rounds,
            tuple(self._sides.values()),
            to_plain(data),
            field,
            tuple(Recruit(key, name, cell, entry) for (key, name), cell, entry in recruits),
            self._gear,
        )

    def read_roster(self, path: Path) -> list[Row]:
        text, name = read_text(path), str(path)
        if path.suffix.lower() not in (".toml", ".json"):
            return parse_rows(text, name, CombatantKeys, self.problems, most=limits.COMBATANTS)
        table, place = parse_document(text, name)
        found, places = coerce_fields(table, EncounterKeys, place, self.problems)
        for key in [key for key in places if key != "combatants"]:
            self.problems.add(places[key], "a roster holds only combatants")
        listed = enumerate(found.get("combatants", []))
        return [(row, places["combatants"] / index) for index, row in listed]

    def _rows_of(self, keys: EncounterKeys, places: Mapping[str, Place]) -> list[Row]:
        rows = [(row, places["combatants"] / index) for index, row in enumerate(keys.combatants)]
        if keys.roster and self._folder is None:
            self.problems.add(places["roster"], "only an encounter file can name a roster")
        elif keys.roster and self._folder:
            try:
                rows += self.read_roster(self._folder / keys.roster.replace("\\", "/"))
            except InputError as error:
                self.problems.add(places["roster"], str(error))
                self._roster_lost = True
        return rows

    def _read_table(
        self, table: object, kind: type, place: Place
    ) -> tuple[dict[str, Any], dict[str, Place], dict[str, Row]]:
        """A table's own keys and their places, and its subtables for rule sets."""
        overrides: dict[str, Row] = {}

        def take_subtable(key: str, value: Any, where: Place) -> bool:
            system = match(key, self._systems)
            if system is None and not isinstance(value, dict):
                return kind is CombatantKeys and self._report_bare_override(key, where)
            name = system or slug(key)
            if name in overrides:
                self.problems.add(where, f"the table for {name} is given twice")
            if system and kind is CombatantKeys and (keys := self._systems[system]()):
                value = coerce_fields(value, keys, where, self.problems)[0]
            overrides[name] = (value, where)
            return True

        found, places = coerce_fields(table, kind, place, self.problems, take_subtable)
        return found, places, overrides

    def _report_bare_override(self, key: str, place: Place) -> bool:
        """`hp` is the likeliest column in a roster, and has to be `d3.hp`."""
        meant = [
            f"'{system}.{name}'"
            for system, load_keys in self._systems.items()
            if (keys := load_keys()) and (name := field_spellings(keys).get(fold(key)))
        ]
        if meant:
            hint = f"did you mean {' or '.join(meant)}?"
            self.problems.add(place.key, f"{quoted(key)} belongs to a rule set; {hint}")
        return bool(meant)

    def _read_gear(self, kind: str, name: str, table: object, place: Place) -> None:
        found, places, overrides = self._read_table(table, GearKeys, place)
        spellings, catalogue = self._spellings[kind], _CATALOGUES[kind]
        like = spellings.get(fold(found.get("like", name)))
        if like not in catalogue:
            typed = found.get("like", name)
            self.problems.add(
                places.get("like", place),
                f"`like` must name a standard {kind}; {suggest(typed, catalogue)}",
            )
        # Redefining a standard item under any of its names changes it under all of them.
        name = spellings.setdefault(fold(name), name)
        self._gear[kind, name] = Gear(like or "", overrides)

    def _read_entry(self, table: object, place: Place) -> Entry | None:
        found, places, overrides = self._read_table(table, CombatantKeys, place)
        if isinstance(table, Mapping):
            report_missing(CombatantKeys, places, place, self.problems)
        for kind, spellings in self._spellings.items():
            if typed := found.pop(kind, None):
                if fold(typed) in spellings:
                    found[kind] = spellings[fold(typed)]
                else:
                    self._report_unknown_gear(kind, typed, places[kind])
        if "name" not in found or "side" not in found:
            return None
        keys = CombatantKeys(**found)
        side = self._sides.setdefault(fold(keys.side) or keys.side, keys.side)
        traits = {name: getattr(keys, name) for name in Profile.__struct_fields__}
        traits["tactic"] = slug(keys.tactic) or keys.tactic
        profile = Profile(**traits)
        return Entry(keys.name, side, keys.count, keys.at, profile, overrides, place, places)

    def _report_unknown_gear(self, kind: str, typed: str, place: Place) -> None:
        spellings = self._spellings[kind]
        # A rapier is no misspelt pike, so only a close likeness counts.
        close = None if self.problems.full else nearest(typed, spellings, 0.78)
        table = "weapons" if kind == "weapon" else "armor"
        hint = (
            f"did you mean {spellings[close]!r}?"
            if close
            else f"define it under [{table}.NAME] as `like` one of {', '.join(_CATALOGUES[kind])}"
        )
        self.problems.add(place, f"unknown {kind} {quoted(typed)}; {hint}")

    def _check_muster(self, entries: list[Entry], rows: int, place: Place) -> None:
        total = sum(entry.count for entry in entries)
        if total > limits.COMBATANTS:
            self.problems.add(
                place, f"{total:,} combatants are too many; the limit is {limits.COMBATANTS:,}"
            )
        elif not rows and not self.problems.count:
            self.problems.add(place, "there are no combatants; add [[combatants]] tables")
        elif len(self._sides) == 1 and len(entries) == rows and not self._roster_lost:
            self.problems.add(
                entries[-1].places["side"],
                f"everyone is on one side, {listing(self._sides.values())}; a fight needs two",
            )

    def _gear_data(self, kind: str) -> dict[str, Any]:
        return {
            name: {"like": gear.like} | _tables(gear.overrides)
            for (each_kind, name), gear in self._gear.items()
            if each_kind == kind
        }


def _entry_data(entry: Entry) -> dict[str, Any]:
    own = {"name": entry.name, "side": entry.side, "count": entry.count, "at": entry.at}
    return own | asdict(entry.profile) | _tables(entry.overrides)


def _tables(overrides: Overrides) -> dict[str, Any]:
    return {system: table for system, (table, _) in overrides.items()}

"""From the form to TOML: a new file, or the one that was opened with the form's changes in it."""

import tomllib
from contextlib import suppress
from pathlib import PurePath
from typing import Any

import msgspec
import tomli_w
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array

from affray.core.errors import InputError
from affray.core.names import slug
from affray.encounter.bestiary import Bestiary
from affray.encounter.entries import EntryReader
from affray.encounter.schema import CombatantKeys, EncounterKeys
from affray.encounter.sources import DICT_PLACE
from affray.reading.coerce import field_named
from affray.reading.places import Problems
from affray.rulebook.plugins.loader import installed_systems
from affray.rulebook.stage import load_encounter
from affray.web.api.encounter_tables import row_of, table_of
from affray.web.api.toml_edits import Keys, put, rewrite_rows, with_every_comment
from affray.web.jobs import Job

_Table = dict[str, Any]


class TextFile(msgspec.Struct):
    name: str
    text: str


def file_text(job: Job, *, encounter: _Table, original: TextFile | None = None) -> TextFile:
    """A file that stands alone. It has the name, comments and layout of any `original`."""
    table = _without_nulls(table_of(load_encounter(encounter)))
    text = _new_file(table)
    if not original:
        return TextFile(f"{slug(table['name'])[:60] or 'encounter'}.toml", text)
    stem = PurePath(original.name).stem
    # The original may have been spoilt since it was opened. Then only its comments are kept.
    with suppress(TOMLKitError, tomllib.TOMLDecodeError, InputError):
        edited = _edited(original.text, table, stem)
        document = tomllib.loads(edited)
        named = {_spelling(document, EncounterKeys, "name"): stem} | document
        if _without_nulls(table_of(load_encounter(named))) == table:
            text = edited
    return TextFile(original.name, with_every_comment(text, original.text))


def keys_text(job: Job, *, keys: _Table) -> str:
    """Keys that the form has no field for, as TOML to edit."""
    return _toml(keys)


def _new_file(table: _Table) -> str:
    settings = {key: value for key, value in table.items() if key != "combatants"}
    if drawn := settings.get("field", {}).get("map"):
        # So that the closing quotes have a line of their own.
        settings["field"] = settings["field"] | {"map": drawn + "\n"}
    # Left to itself, tomli-w puts short rows inline.
    rows = (
        _toml({"combatants": row}).replace("[combatants]", "[[combatants]]", 1)
        for row in table["combatants"]
    )
    return "\n".join([_toml(settings), *rows])


def _edited(original: str, table: _Table, stem: str) -> str:
    document = tomlkit.parse(original)
    for key, default in msgspec.structs.asdict(EncounterKeys(name=stem)).items():
        spelling, value = _spelling(document, EncounterKeys, key), table.get(key)
        old = document.get(spelling)
        if key == "field" and value and "map" in value and isinstance(old, dict):
            value = value | {"map": _map_like(old.get("map"), value["map"])}
        is_still_default = old in (None, default) and value in (None, default)
        if key != "combatants" and not is_still_default:
            put(document, spelling, value)
    rows = document.setdefault(_spelling(document, EncounterKeys, "combatants"), tomlkit.aot())
    if isinstance(rows, AoT | Array) and all(isinstance(row, dict) for row in rows):
        wanted = table["combatants"]
        sources = _sources([_as_read(row, table) for row in rows], wanted)
        rewrite_rows(rows, sources, lambda row, index: _edit_row(row, wanted[index], table))
    return document.as_string()


def _map_like(old: object, drawn: str) -> object:
    if isinstance(old, list):
        return drawn.split("\n")
    return old if isinstance(old, str) and old.split() == drawn.split() else f"{drawn}\n"


def _sources(old: list[_Table], new: list[_Table]) -> list[int | None]:
    """For each new row, the old row that it was: the same one, a namesake, or one renamed."""
    sources: list[int | None] = [None] * len(new)
    unclaimed = dict(enumerate(old))
    likenesses = (
        lambda row: row,
        lambda row: (row.get("name"), row.get("side")),
        lambda row: row.get("name"),
        lambda row: row | {"name": ""},
    )
    for likeness in likenesses:
        for index, row in enumerate(new):
            if sources[index] is None:
                alike = (at for at, each in unclaimed.items() if likeness(each) == likeness(row))
                if (source := next(alike, None)) is not None:
                    sources[index] = source
                    del unclaimed[source]
    return sources


def _edit_row(row: Keys, wanted: _Table, encounter: _Table) -> None:
    read = _as_read(row, encounter)
    for key in dict.fromkeys([*wanted, *read]):
        if read.get(key) != wanted.get(key):
            is_table = isinstance(wanted.get(key, read.get(key)), dict)
            put(row, key if is_table else _spelling(row, CombatantKeys, key), wanted.get(key))
    # A figure that comes from a `creature` or a `block` can be taken away only by spelling all out.
    if _as_read(row, encounter) != wanted:
        for key in dict.fromkeys([*row, *wanted]):
            put(row, key, wanted.get(key))


def _as_read(row: Any, encounter: _Table) -> _Table:
    """As the form would have it. Empty if it cannot be read without another file."""
    problems = Problems()
    reader = EntryReader(installed_systems(), problems, Bestiary())
    for name, gear in encounter.get("weapons", {}).items():
        reader.read_gear("weapon", name, gear, DICT_PLACE)
    for name, gear in encounter.get("armor", {}).items():
        reader.read_gear("armor", name, gear, DICT_PLACE)
    with suppress(InputError):
        entry = reader.read(row.unwrap(), DICT_PLACE)
        problems.raise_any()
        if entry:
            return dict(_without_nulls(row_of(entry)))
    return {}


def _spelling(table: Keys, kind: type, key: str) -> str:
    """The file's own word for a key, such as `armour` for `armor`."""
    field = field_named(kind, key)
    return next((each for each in table if field and field_named(kind, each) == field), key)


def _toml(table: _Table) -> str:
    try:
        return tomli_w.dumps(_without_nulls(table), multiline_strings=True)
    except TypeError:
        raise InputError("a list in the encounter has a null, which TOML cannot hold") from None


def _without_nulls(value: Any) -> Any:
    """A null in JSON means what a missing key does."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value] if isinstance(value, list) else value

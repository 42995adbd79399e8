"""What a sweep varies: reading `orc.count=2..8`, and setting that value in an encounter or spec."""

import re
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from affray.core import limits
from affray.core.errors import InputError
from affray.core.field import FEET_PER_CELL
from affray.core.names import fold, match, quoted, suggest
from affray.core.records import Record
from affray.encounter.schema import ALTERNATIVE_KEYS, CombatantKeys
from affray.reading.coerce import field_named
from affray.rulebook.plugins.sources import loose_name
from affray.rulebook.plugins.spec import SpecItem, parse_spec, spell_spec

_RANGE = re.compile(r"([+-]?\d{1,9})\s*\.\.\s*([+-]?\d{1,9})(?:\s*:\s*(\d{1,9}))?", re.ASCII)
_OF_THE_ENCOUNTER = {"distance": ("distance",), "max_rounds": ("max_rounds",),
                     "field.restricted": ("field", "restricted")}  # fmt: skip
_WHO_AND_WHERE = ("name", "side", "count", "at", "tactic", "surprised", "arrives")


class Axis(Record):
    """A field or option, as it was typed, and the values that it takes."""

    name: str
    values: tuple[int | str, ...]


def read_axis(text: str) -> Axis:
    name, _, typed = (part.strip() for part in text.partition("="))
    values: Sequence[int | str]
    if bounds := _RANGE.fullmatch(typed):
        step = int(bounds[3] or (FEET_PER_CELL if fold(name) == "distance" else 1))
        values = range(int(bounds[1]), int(bounds[2]) + 1, step) if step else ()
    else:
        words = dict.fromkeys(filter(None, map(str.strip, typed.split(","))))
        numbers = all(re.fullmatch(r"-?\d{1,9}", word, re.ASCII) for word in words)
        values = sorted(map(int, words)) if numbers else list(words)
    if not name or len(values) < 2:
        raise InputError(
            f"cannot vary {quoted(text)}: give a name and two values or more, as in "
            "orc.count=2..8, distance=10..60:10 or aldra.weapon=mace,spear"
        )
    if len(values) > limits.SWEEP_POINTS:
        raise InputError(f"cannot vary {quoted(text)}: the limit is {limits.SWEEP_POINTS} values")
    return Axis(name, tuple(values))


def with_value(
    data: dict[str, Any], specs: Sequence[str], name: str, value: int | str
) -> tuple[dict[str, Any], list[str]]:
    """The encounter's data and the rule specs, with one field or option set."""
    data = deepcopy(data)
    owner, *path = name.split(".")
    if found := match(name, _OF_THE_ENCOUNTER):
        _set(data, _OF_THE_ENCOUNTER[found], value)
        return data, list(specs)
    entries = [each for each in data["combatants"] if fold(each["name"]) == fold(owner)]
    entries = entries or [each for each in data["combatants"] if fold(each["side"]) == fold(owner)]
    if entries and path:
        if len(sides := {entry["side"] for entry in entries}) > 1:
            raise InputError(f"cannot vary {quoted(name)}: {len(sides)} sides have one so named")
        key = field_named(CombatantKeys, path[0]) or path[0]
        for entry in entries:
            for replaced in _replaced_by(key, entry):
                entry.pop(replaced, None)
            _set(entry, [key, *path[1:]], value)
        return data, list(specs)
    parsed = [parse_spec(spec) for spec in specs]
    plugins = [loose_name(item.name) for items in parsed for item in items]
    if len(path) == 1 and match(owner, plugins):
        return data, [spell_spec(_with_option(items, owner, path[0], value)) for items in parsed]
    owners = [each[key].lower() for each in data["combatants"] for key in ("name", "side")]
    known = dict.fromkeys([*_OF_THE_ENCOUNTER, *owners, *plugins])
    hint = (
        f"name one of its fields, as in {owner}.count"
        if match(owner, known)
        else suggest(owner, known)
    )
    raise InputError(f"cannot vary {quoted(name)}; {hint}")


def _replaced_by(key: str, entry: dict[str, Any]) -> Sequence[str]:
    """The keys that would otherwise overrule a varied one, and leave the curve flat."""
    if key in ("creature", "block"):
        return [each for each in entry if each not in _WHO_AND_WHERE]
    return next((keys for keys in ALTERNATIVE_KEYS if key in keys), ())


def _with_option(items: list[SpecItem], plugin: str, option: str, value: object) -> list[SpecItem]:
    return [
        item.with_option(option, value) if fold(loose_name(item.name)) == fold(plugin) else item
        for item in items
    ]


def _set(table: dict[str, Any], path: Sequence[str], value: object) -> None:
    for key in path[:-1]:
        key = match(key, table) or key
        if not isinstance(table.get(key), dict):
            table[key] = {}
        table = table[key]
    table[match(path[-1], table) or path[-1]] = value

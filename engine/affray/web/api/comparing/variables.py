"""What the form for a sweep suggests varying."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct

from affray.core.errors import AffrayError
from affray.rulebook.compiler import compile_spec
from affray.rulebook.plugins.sources import installed_rulesets, loose_name
from affray.rulebook.plugins.spec import SpecItem, spell_spec
from affray.rulebook.stage import load_encounter
from affray.study.sweep.axes import items_under, row_names
from affray.web.api.comparing.form import Field, option_fields
from affray.web.api.comparing.specs import name_of, unlabelled
from affray.web.jobs import Job

_STEPS = 6


class Variable(Struct):
    """`name=values` is what `--vary` takes."""

    group: str
    label: str
    name: str
    values: str


def variables(job: Job, *, encounter: dict[str, Any], specs: list[str]) -> list[Variable]:
    """The first is the likeliest question: how many of the last combatant listed?"""
    loaded = load_encounter(encounter)
    rows = loaded.data["combatants"]
    named = list(zip(row_names(rows), rows, strict=True))
    found = [each for name, row in reversed(named) for each in _of_row(name, row)]
    found.append(Variable("The encounter", "Starting distance", "distance", "10..60:10"))
    found.append(Variable("The encounter", "Restricted space", "field.restricted", "no, yes"))
    for spec in specs or installed_rulesets():
        with suppress(AffrayError):  # The form of the rules says what is wrong with it.
            items = items_under(loaded, unlabelled(spec))
            rulebook = compile_spec(spell_spec(items))
            for item in items:
                found += [_of_option(item, field) for _, field in option_fields(rulebook, item)]
    return list({each.name: each for each in found if each.values}.values())


def _of_row(name: str, row: dict[str, Any]) -> Iterator[Variable]:
    count = row.get("count", 1)
    step = max(1, 2 * count // _STEPS)
    power = ("hd", "hit dice") if "hd" in row else ("level", "level")
    for key, words, values in (
        ("count", "how many", f"{step}..{max(4, 2 * count)}" + (f":{step}" if step > 1 else "")),
        (*power, "1..8"),
        ("hp", "hit points", "10..50:10"),
        ("ac", "armour class", "2..8:2"),
        ("weapon", "weapon", "dagger, mace, spear, long sword"),
        ("armor", "armour", "none, leather, chain, plate"),
        ("shield", "shield", "no, yes"),
        ("surprised", "surprised", "no, yes"),
    ):
        yield Variable(name, f"{name}: {words}", f"{name}.{key}", values)


def _of_option(item: SpecItem, field: Field) -> Variable:
    plugin = loose_name(name_of(item))
    values = [field.default, *(field.choices or field.readings)]
    if len(values) == 1 and field.default.isdecimal():
        values = [str(n) for n in range(max(0, int(field.default) - 3), int(field.default) + 1)]
    label = f"{plugin}: {field.name.replace('_', ' ')}"
    typed = "" if field.kind == "file" else ", ".join(values)
    return Variable(plugin, label, f"{plugin}.{field.name}", typed)

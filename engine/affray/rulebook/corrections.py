"""The corrections that a GM can make under any rule set, and reading one as it was typed."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from msgspec import UNSET, Meta

from affray.core import limits
from affray.core.corrections import CorrectionMode, CorrectionRequest
from affray.core.errors import InputError, ScriptError
from affray.core.fight import Fight, referee_of
from affray.core.model.combatants import Combatant
from affray.core.model.conditions import Afflicted, Relieved
from affray.core.model.counters import Counted
from affray.core.model.events import Corrected, Fell, Moved, Rose
from affray.core.model.field import Cell
from affray.core.names import match, quoted, suggest
from affray.core.rules.parts import Condition, Correction, Counter
from affray.encounter.schema import Coordinate
from affray.reading.coerce import coerce
from affray.reading.places import Place, Problems
from affray.rulebook.registry import Registry
from affray.rulebook.rules import Rules

_engine = Rules("affray")
_Count = Annotated[int, Meta(ge=0, le=limits.ROUNDS)]
_Amount = Annotated[int, Meta(ge=-(10**9), le=10**9)]
_Duration = _Count | bool


@_engine.correction("at", tuple[Coordinate, Coordinate])
def correct_position(fight: Fight, who: Combatant, cell: Cell) -> None:
    """Put a combatant in another cell, given as column,row."""
    if not fight.field.is_open(cell):
        raise ScriptError(f"{cell[0]},{cell[1]} is a wall, or off the map")
    _require_room(fight, who, cell)
    fight.emit(Moved(who.id, cell))


@_engine.correction("standing", bool)
def correct_standing(fight: Fight, who: Combatant, standing: bool) -> None:
    """Take a combatant out of the fight, or bring one back."""
    if standing and not who.standing:
        _require_room(fight, who, who.at)
        fight.emit(Rose(who.id))
    elif who.standing and not standing:
        fight.emit(Fell(who.id))


def _require_room(fight: Fight, who: Combatant, cell: Cell) -> None:
    for other in fight.occupants(cell):
        if other is not who:
            raise ScriptError(f"{other.name} is standing at {cell[0]},{cell[1]}")


@_engine.correction("condition", Annotated[str, Meta(min_length=1, max_length=60)])
def correct_condition(fight: Fight, who: Combatant, typed: str) -> None:
    """Give a condition by any name, with a number of rounds if it ends; `not NAME` ends one."""
    found = re.fullmatch(r"(?P<ends>not? )?(?P<name>.+?)(?: (?P<rounds>\d{1,4}))?", typed, re.S)
    assert found
    # One that a rule knows has its effects, however it is set.
    corrections = referee_of(fight).wiring.corrections
    known = corrections.get(match(found["name"], corrections) or "")
    rounds = int(found["rounds"]) if found["rounds"] else not found["ends"]
    if known and known.type == _Duration:
        known.function(fight, who, rounds)
    elif rounds:
        fight.emit(Afflicted(who.id, found["name"].lower(), None if rounds is True else rounds))
    elif fight.has(who, name := found["name"].lower()):
        fight.emit(Relieved(who.id, name))


def corrections_under(registry: Registry) -> dict[str, Correction]:
    """The engine's own, one for each condition and counter, and those that plugins declare.

    Of those with one name, the last has it, and the others go by their full ids.
    """
    made = [correct_position, correct_standing, correct_condition]
    kept = [
        *map(_of_a_condition, registry.of(Condition)),
        *map(_of_a_counter, registry.of(Counter)),
    ]
    named = {each.name: each for each in (*made, *kept, *registry.of(Correction))}
    hidden = [each for each in kept if named[each.name] is not each]
    return named | {each.id: replace(each, name=each.id) for each in hidden}


def _of_a_condition(condition: Condition) -> Correction:
    def correct(fight: Fight, who: Combatant, rounds: int | bool) -> None:
        if rounds:
            lasting = None if rounds is True else rounds
            fight.emit(
                Afflicted(who.id, condition.name, lasting, condition.effects, condition.plugin)
            )
        else:
            fight.relieve(who, condition)

    doc = f"Make it {condition.name}: yes, no, or a number of rounds after this one."
    return Correction(
        condition.id, condition.plugin, condition.name, "assumed", doc, _Duration, correct
    )


def _of_a_counter(counter: Counter) -> Correction:
    def correct(fight: Fight, who: Combatant, left: int) -> None:
        fight.emit(
            Counted(who.id, counter.name, left, counter.per_round, counter.plugin, minor=True)
        )

    def uses_left(fight: Fight, who: Combatant) -> int:
        return fight.left(who, counter)

    doc = f"Set how many uses of {counter.name} it has left."
    return Correction(
        counter.id, counter.plugin, counter.name, "assumed", doc, _Count, correct, figure=uses_left
    )


def find_correction(corrections: Mapping[str, Correction], what: str) -> Correction:
    name = match(what, corrections) or match(what.lower().replace("armour", "armor"), corrections)
    if name is None:
        raise InputError(f"the GM cannot correct {quoted(what)}; {suggest(what, corrections)}")
    return corrections[name]


def read_correction(
    corrections: Mapping[str, Correction],
    who: str,
    what: str,
    value: Any,
    mode: CorrectionMode = "set",
) -> CorrectionRequest:
    correction = find_correction(corrections, what)
    typed = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    problems = Problems()
    kind = _Amount if mode == "add" else correction.type
    read = coerce(typed, kind, Place(correction.name).whole, problems)
    problems.raise_any()
    return CorrectionRequest(who, correction, read, typed, mode)


def as_asked(event: Corrected) -> tuple[str, str, int | str, CorrectionMode]:
    """What the GM asked for, as `read_correction` takes it."""
    if event.by is not UNSET:
        return event.who, event.what, event.by, "add"
    if event.asked is not UNSET:
        return event.who, event.what, event.asked, "set"
    return event.who, event.what, event.value, "repeat"

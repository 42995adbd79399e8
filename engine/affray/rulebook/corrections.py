"""The corrections that a GM can make under any rule set, and reading one as it was typed."""

from collections.abc import Mapping
from typing import Any

from affray.core.errors import InputError, ScriptError
from affray.core.events import Fell, Moved, Rose
from affray.core.field import Cell
from affray.core.fight import Fight
from affray.core.inputs import Amendment
from affray.core.names import match, quoted, suggest
from affray.core.parties import Combatant
from affray.core.parts import Correction
from affray.encounter.schema import Coordinate
from affray.reading.coerce import coerce
from affray.reading.places import Place, Problems
from affray.rulebook.rules import Rules

_engine = Rules("affray")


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


ENGINE_CORRECTIONS = (correct_position, correct_standing)


def read_amendment(
    corrections: Mapping[str, Correction], who: str, what: str, value: Any
) -> Amendment:
    name = match(what, corrections)
    if name is None:
        raise InputError(f"the GM cannot correct {quoted(what)}; {suggest(what, corrections)}")
    typed = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    problems = Problems()
    read = coerce(typed, corrections[name].type, Place(name), problems)
    problems.raise_any()
    return Amendment(who, corrections[name], read, typed)

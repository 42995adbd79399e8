"""The keys of an encounter file, with their types, limits and other spellings."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from affray.core import limits
from affray.core.field import FEET_PER_CELL
from affray.core.parties import Size, Skill

_FARTHEST = limits.FIELD_CELLS_ACROSS

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Score = Annotated[int, Meta(ge=3, le=18)]
Coordinate = Annotated[int, Meta(ge=-_FARTHEST, le=_FARTHEST)]
Feet = Annotated[
    int,
    Meta(
        ge=FEET_PER_CELL,
        le=_FARTHEST * FEET_PER_CELL,
        multiple_of=FEET_PER_CELL,
        extra={"units": ("feet", "ft.", "ft", "'")},
    ),
]


def also(*aliases: str) -> Meta:
    """Other names for a field of a Struct that is read from a file."""
    return Meta(extra={"aliases": aliases})


_SIZE_LETTERS = Meta(extra={"spellings": {"s": "small", "m": "medium", "l": "large"}})


class CombatantKeys(Struct, frozen=True):
    name: Annotated[Name, also("combatant", "character")]
    side: Annotated[Name, also("team", "faction")]
    count: Annotated[int, Meta(ge=1, le=limits.COMBATANTS), also("number", "qty", "quantity")] = 1
    skill: Skill = "trained"
    strength: Annotated[Score, also("str")] = 10
    dexterity: Annotated[Score, also("dex")] = 10
    # Below the usual 3, because beasts and the mindless are part of the rules on facing.
    intelligence: Annotated[int, Meta(ge=0, le=18), also("int")] = 10
    size: Annotated[Size, _SIZE_LETTERS] = "medium"
    weapon: Name = "unarmed"
    armor: Annotated[Name, also("armour")] = "none"
    shield: bool = False
    surprised: bool = False
    at: Annotated[tuple[Coordinate, Coordinate], also("position")] | None = None
    tactic: Annotated[Name, also("tactics")] = "standard"
    notes: Annotated[str, also("note", "comment", "comments", "remarks")] = ""


class FieldKeys(Struct, frozen=True):
    restricted: bool = False
    map: Any = ""


class GearKeys(Struct, frozen=True):
    like: Name = ""


class EncounterKeys(Struct, frozen=True):
    name: Annotated[Name, also("title")] = "Encounter"
    about: Annotated[str, also("description", "notes")] = ""
    distance: Feet = FEET_PER_CELL
    max_rounds: Annotated[int, Meta(ge=1, le=limits.ROUNDS)] = 100
    roster: str = ""
    field: Any = None
    combatants: Annotated[list[Any], also("combatant")] = []
    weapons: Annotated[dict[str, Any], also("weapon")] = {}
    armor: Annotated[dict[str, Any], also("armour", "armors", "armours")] = {}

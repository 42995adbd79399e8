"""The tables, and the shape of their rows."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from affray import Dice, Record
from affray_d3.registry import rules

NATURAL_WEAPON = "natural weapon"
"""The name of an attack that has none of its own."""

Facing = Literal["front", "flank", "unshielded flank", "rear flank", "rear"]
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Penalty = Annotated[int, Meta(ge=0, le=20)]
Feet = Annotated[int, Meta(ge=0, le=2500, extra={"units": ("feet", "ft.", "ft", "'")})]
Speed = Annotated[int, Meta(ge=0, le=100)]
ArmorClass = Annotated[int, Meta(ge=-20, le=10)]
_Length = Annotated[float, Meta(ge=0, le=100)]
_Count = Annotated[int, Meta(ge=1, le=100)]


class Weapon(Record):
    """Anything that deals damage. One that has `ranges` and is no bow can be thrown."""

    type: Literal["slash", "pierce", "blunt"]
    length: _Length
    space: _Length
    speed: Speed
    damage: Dice
    large: Dice
    kind: Literal["manufactured", "improvised", "fist", "natural", "bow", "spell"] = "manufactured"
    ranges: tuple[Feet, Feet, Feet] | None = None
    shots: _Count = 1
    other_mode: str = ""
    name: str = ""
    bonus: Bonus = 0
    proficient: bool = True
    reloads: bool = False
    """Whether it is so slow to load that it shoots only on odd rounds."""
    by_hand: bool = False
    """Whether it is a stock of missiles that are thrown, as darts are."""
    whole_damage: bool = False
    """Whether its damage is a stat block's figure, which already counts Strength."""

    def dice_against(self, size: str) -> Dice:
        """The damage that it deals to a creature of this size."""
        return self.large if size == "large" else self.damage


class Armor(Record):
    """A suit of armour or a shield, with its Armor Defense against each type of damage."""

    ac: ArmorClass
    move: Feet
    slash: Bonus = 0
    pierce: Bonus = 0
    blunt: Bonus = 0
    name: str = ""


class Skill(Record):
    level: Annotated[int, Meta(ge=0)]
    thac0: int
    hp: Annotated[int, Meta(ge=1)]


class Level(Record):
    thac0: Annotated[int, Meta(ge=-20, le=40)]


class Ability(Record):
    to_hit: Bonus = 0
    damage: Bonus = 0
    reaction: Bonus = 0
    ac: Bonus = 0


class Size(Record):
    small: _Count
    medium: _Count
    large: _Count
    weight: _Count
    zone: Annotated[int, Meta(ge=0, le=2)]


class Place(Record):
    facing: Facing


_TABLES = Path(__file__).parent

weapons = rules.table("weapons", Weapon, _TABLES, "Reach, speed and damage.")
armor = rules.table("armor", Armor, _TABLES, "Armour class, speed and Armor Defense.")
skills = rules.table("skills", Skill, _TABLES, "THAC0 and hit points by skill.")
levels = rules.table("levels", Level, _TABLES, "THAC0 by level or hit dice.")
abilities = rules.table("abilities", Ability, _TABLES, "What Strength and Dexterity are worth.")
sizes = rules.table(
    "sizes", Size, _TABLES, "How many surround a creature, and how big a mark it is."
)
places = rules.table("places", Place, _TABLES, "Where each further attacker stands.")

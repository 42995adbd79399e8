"""The rows of each table. The figures are in the TOML file of the same name."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, TypeVar

from msgspec import Meta

from affray import Record
from affray_melee_phase.registry import rules

Rating = Annotated[int, Meta(ge=0, le=100)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Reach = Annotated[int, Meta(ge=0, le=10)]


class Weapon(Record):
    """A row of the weapon table. One who is not `armed` defends with Evasion.

    The row of a `missile` weapon says how it does in melee, for want of anything better.
    """

    reach: Reach
    damage: Bonus
    alt_reach: Reach | None = None
    attack: Bonus = 0
    defense: Bonus = 0
    ap: Rating = 0
    armed: bool = True
    missile: bool = False


class Armor(Record):
    """A row of the armour table."""

    protection: Rating
    helmet: Rating


class Band(Record):
    """A row that holds from `at_least` up to the next row."""

    at_least: float


_Band = TypeVar("_Band", bound=Band)


def row_reached(table: Mapping[str, _Band], figure: float) -> _Band:
    """The last row that the figure reaches, or else the first."""
    rows = sorted(table.values(), key=lambda row: row.at_least)
    return next((row for row in reversed(rows) if row.at_least <= figure), rows[0])


class _Level(Band):
    skill: Rating
    attack: Bonus = 0


class _Thac0(Band):
    bonus: Bonus


class _ArmorClass(Band):
    protection: Rating
    helmet: Rating
    defense: Bonus = 0


class _HitPoints(Band):
    frailty: Rating = 0
    hp_per_stamina: Annotated[int, Meta(ge=1)] | None = None


class _DamageDice(Band):
    damage: Bonus


class _Speed(Band):
    finesse: Annotated[int, Meta(ge=0, le=20)]


_TABLES = Path(__file__).parent

weapons = rules.table("weapons", Weapon, _TABLES, "Each weapon's Reach and bonuses.")
armor = rules.table("armor", Armor, _TABLES, "Each armour's Protection and helmet.")
levels = rules.table("levels", _Level, _TABLES, "Weapon Skill by a stat block's level or hit dice.")
thac0 = rules.table("thac0", _Thac0, _TABLES, "The whole attack bonus by a stat block's THAC0.")
armor_class = rules.table(
    "armor_class", _ArmorClass, _TABLES, "Armour or hide by a stat block's armour class."
)
hit_points = rules.table(
    "hit_points", _HitPoints, _TABLES, "Frailty and Stamina by a stat block's hit points."
)
damage_dice = rules.table(
    "damage_dice", _DamageDice, _TABLES, "Weapon damage by the average of damage dice."
)
speeds = rules.table("speeds", _Speed, _TABLES, "Finesse by a stat block's move.")

"""The game's tables, and the shape of their rows."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from affray import Record, Situation
from affray_versus.registry import rules

Level = Literal["basic", "standard", "enhanced", "maximum"]
Amount = Annotated[int, Meta(ge=0, le=10_000)]
Few = Annotated[int, Meta(ge=0, le=10)]
UNARMED = "unarmed"
_FOLDER = Path(__file__).parent


class Damage(Record):
    """One cell of the weapon table: `4B-25T` is 4 Blood and 25 Tears."""

    blood: Amount = 0
    tears: Amount = 0


class Weapon(Record):
    """A row of the weapon table."""

    basic: Damage
    standard: Damage
    enhanced: Damage
    maximum: Damage
    reach: Few

    def damage(self, level: Level) -> Damage:
        """The cell for one level of damage."""
        cell: Damage = getattr(self, level)
        return cell


class SkillLevel(Record):
    in_hand: Few
    face_up: Few


class Result(Record):
    least_win: Amount
    damage: Level


class Injury(Record):
    levels: Few


class Rung(Record):
    hitter: Literal["attacker", "defender", "nobody"]
    damage: Level = "basic"


weapons = rules.table("weapons", Weapon, _FOLDER, "Each weapon's damage and Reach.", "printed")
skills = rules.table("skills", SkillLevel, _FOLDER, "The cards of each skill level.", "printed")
results = rules.table("results", Result, _FOLDER, "The damage for each size of Win.", "printed")
injuries = rules.table(
    "injuries", Injury, _FOLDER, "The Injury levels that a hit adds.", "companion"
)
sneak_ladder = rules.table(
    "sneak_ladder",
    Rung,
    _FOLDER,
    "Who hits in a Sucker Punch or Sneak Attack, and how hard, by the margin of the checks.",
    "printed",
)


def level_of(situation: Situation, win: int) -> Level:
    """The damage of the highest result that a Win of this size reaches, and at least Basic."""
    best = Result(0, "basic")
    for row in situation.table(results).values():
        if best.least_win <= row.least_win <= win:
            best = row
    return best.damage

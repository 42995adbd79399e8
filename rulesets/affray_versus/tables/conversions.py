"""The assumed tables that turn a stat block's figures into this game's, and how each is read."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from affray import Record
from affray_versus.registry import rules
from affray_versus.tables import Amount, Damage, Few

_Mean = Annotated[float, Meta(ge=0.5, le=10_000)]
_FOLDER = Path(__file__).parent


class Experience(Record):
    least_level: int
    worst_thac0: int


class LifeForce(Record):
    hp: Annotated[int, Meta(ge=1, le=100_000)]
    blood_and_tears: Amount
    sweat: Amount


class Hide(Record):
    worst_ac: int
    percent: Amount


class UsualDamage(Record):
    damage: _Mean


class NaturalWeapon(Record):
    damage: _Mean
    basic: Damage
    standard: Damage
    enhanced: Damage
    maximum: Damage


class Reach(Record):
    least_damage: float
    reach: Few


experience = rules.table("experience", Experience, _FOLDER, "The skill for a THAC0 or a level.")
life_force = rules.table("life_force", LifeForce, _FOLDER, "The life force for so many hit points.")
hides = rules.table("hides", Hide, _FOLDER, "What a beast's armour class adds to its life force.")
usual_damage = rules.table(
    "usual_damage",
    UsualDamage,
    _FOLDER,
    "The mean damage in a stat block that each weapon's printed cells stand for.",
)
natural_weapons = rules.table(
    "natural_weapons",
    NaturalWeapon,
    _FOLDER,
    "The cells of a creature that strikes with no weapon.",
)
reaches = rules.table("reaches", Reach, _FOLDER, "The Reach for a mean damage per round.")


def read_between(rows: Iterable[tuple[int, int]], hp: int) -> float:
    """The percentage for `hp`, between the two nearest rows or in proportion beyond the last."""
    points = [(0, 0), *sorted(rows)]
    for (low_hp, low), (high_hp, high) in pairwise(points):
        if hp <= high_hp:
            return low + (high - low) * (hp - low_hp) / (high_hp - low_hp)
    last_hp, last = points[-1]
    return last * hp / last_hp


def scaled(amount: int, factor: float) -> int:
    """Rounded, and kept within what a pool or a cell can hold. Only 0 ever scales to 0."""
    return min(max(round(amount * factor), 1), 10_000) if amount else 0

"""Encounters made up from a seed, varied enough to bring most rules into play."""

from collections.abc import Sequence
from random import Random
from typing import Any, get_args

from affray.core.model.combatants import Size, Skill
from affray.encounter.catalogue import ARMORS, WEAPONS

_FIELDS: tuple[dict[str, Any], ...] = (
    {},
    {},
    {"map": ["." * 12] * 7},
    {"map": ["." * 16] * 2, "restricted": True},
    {"map": ["..#......#..", "............", "..#......#..", "............"], "restricted": True},
)


def generate_encounter(
    seed: int, tactics: Sequence[str] = ("standard", "aggressive", "random"), sides: int = 2
) -> dict[str, Any]:
    """An encounter in the shape of the file. The same arguments always give the same one."""
    chance = Random(str(seed))

    def combatant(side: str, number: int) -> dict[str, Any]:
        return {
            "name": f"{side.capitalize()} {'ABC'[number]}",
            "side": side,
            "count": chance.choice((1, 1, 1, 2)),
            "skill": chance.choice(get_args(Skill)),
            "strength": chance.randint(6, 18),
            "dexterity": chance.randint(3, 18),
            "intelligence": chance.choice((0, 3, 10, 10, 10, 16)),
            "size": chance.choice((*get_args(Size), "medium", "medium")),
            "weapon": chance.choice(WEAPONS),
            "armor": chance.choice((*ARMORS, "none", "leather")),
            "shield": chance.random() < 0.35,
            "surprised": chance.random() < 0.1,
            "tactic": chance.choice(tactics),
        }

    return {
        "name": f"Generated {seed}",
        "distance": chance.choice((5, 5, 10, 15, 30)),
        "field": chance.choice(_FIELDS),
        "combatants": [
            combatant(side, number)
            for side in ("red", "blue", "green", "gold")[:sides]
            for number in range(chance.randint(1, 3))
        ],
    }

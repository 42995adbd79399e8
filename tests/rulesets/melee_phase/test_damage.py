"""What damage does, at each boundary."""

import pytest

from affray_melee_phase import Hit
from support import duel

RULES = "melee-phase"
MACE = {"weapon": "mace"}


@pytest.mark.parametrize(
    ("damage", "before", "after"),
    [
        (-2, {}, (False, 0, True)),
        (0, {"dazed": True}, (True, 0, True)),
        (1, {}, (True, 0, True)),
        (3, {}, (True, 0, True)),
        (4, {}, (True, 1, True)),
        (6, {}, (True, 1, True)),
        (7, {}, (False, 2, False)),
        (1, {"dazed": True}, (True, 1, True)),
        (6, {"dazed": True}, (True, 1, True)),
        (3, {"wounds": 1}, (True, 1, True)),
        (4, {"wounds": 1}, (True, 2, False)),
    ],
)
def test_what_damage_does(scripted, damage, before, after):
    # The attack DR leaves a Result of 1 and the damage DR is 0, so the weapon's damage is all.
    rolls = {"attack": [4, 4 - len(before)], "damage": [3, 4]}
    encounter = duel(
        MACE | {"tactic": "aggressive", RULES: {"damage": damage}},
        {"tactic": "defensive", RULES: {"actions": 0, "morale": -20}},
    )
    story = scripted(RULES, {"correct": {"Brand": before}, "Ansa": rolls}, encounter=encounter)
    assert story.of(Hit)[0].damage.total == damage
    assert (story["Brand"].dazed, story["Brand"].wounds, story["Brand"].standing) == after

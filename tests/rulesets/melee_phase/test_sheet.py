"""The statistics that follow from a profile, gear and overrides."""

import pytest

import affray
from support import duel

RULES = "melee-phase"


def character(**keys):
    return affray.run(duel(keys, max_rounds=1), RULES, seed=0)["Ansa"]


@pytest.mark.parametrize(
    ("score", "rating"), [(3, 1), (7, 1), (8, 2), (13, 2), (14, 3), (17, 3), (18, 4)]
)
def test_vigor_and_finesse(score, rating):
    assert character(strength=score).vigor == character(dexterity=score).finesse == rating


@pytest.mark.parametrize(
    ("skill", "expected"),
    [
        ("novice", (0, 0, 0, 2, 1)),
        ("trained", (1, 1, 1, 2, 1)),
        ("veteran", (2, 2, 3, 3, 1)),
        ("master", (3, 3, 6, 3, 2)),
    ],
)
def test_training(skill, expected):
    who = character(skill=skill)
    assert (who.skill, who.evasion, who.level, who.morale, who.actions) == expected


@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        ("unarmed", (0, None, 0, 0, 0)),
        ("dagger", (1, 0, 1, 0, 0)),
        ("long sword", (1, None, 3, 1, 0)),
        ("mace", (1, None, 2, 0, 1)),
        ("spear", (2, 1, 2, 0, 0)),
        ("halberd", (2, None, 4, 0, 0)),
        ("pike", (3, None, 2, 0, 0)),
    ],
)
def test_the_weapons_that_anchor_the_table(weapon, expected):
    who = character(weapon=weapon)
    assert (who.reach, who.alt_reach, who.damage, who.defense, who.ap) == expected


def test_an_override_changes_only_itself_but_reach_drops_the_alternative():
    given = {"skill": 5, "protection": 0, "reach": 3}
    who = character(weapon="spear", armor="plate", **{RULES: given})
    assert (who.skill, who.evasion, who.protection, who.helmet) == (5, 1, 0, 2)
    assert (who.reach, who.alt_reach) == (3, None)


def test_an_alternative_reach_must_be_the_shorter():
    with pytest.raises(affray.InputError, match=r"alt_reach.*less than the Reach, which is 1"):
        character(weapon="mace", **{RULES: {"alt_reach": 1}})

"""How many can surround a defender."""

import pytest

from affray_d3 import Attacked
from rulesets.d3.fighters import (
    dummy,
    fighter,
    play,
    play_red_first,
)


@pytest.mark.parametrize(
    ("defender", "limits"), [("small", (6, 4, 2)), ("medium", (8, 6, 4)), ("large", (12, 8, 6))]
)
def test_how_many_can_attack_one(defender, limits):
    for size, limit in zip(("small", "medium", "large"), limits, strict=True):
        mob = fighter("Orc", "red", count=13, size=size)
        story = play(mob, fighter("Brand", "blue", "defensive", size=defender))
        assert sum(isinstance(event, Attacked) for event in story.events) == limit


def test_two_large_still_surround_a_small_when_a_third_attacker_falls():
    story = play_red_first(
        fighter("Imp", "red", size="small"),
        fighter("Ogre", "red", size="large", count=3),
        dummy(size="small"),
        rounds=[{}, {"correct": {"Imp": {"hp": 0}}}],
    )
    assert story["Brand"].surrounded
    assert sum(isinstance(each, Attacked) and each.round == 2 for each in story.events) == 2

"""Fast weapons against slow."""

import pytest

from affray_d3 import Attacked, Outpaced
from rulesets.d3.fighters import (
    TIED,
    events,
    fighter,
    play,
)


@pytest.mark.parametrize(
    ("fast", "slow", "printed", "difference"),
    [
        (5, 9, 1, 1),
        (4, 7, 1, 1),
        (4, 8, 2, 2),
        (7, 10, 1, 1),
        (7, 12, 3, 2),
        (2, 9, 2, 2),
        (1, 5, 3, 3),
        (3, 12, 3, 2),
        (3, 13, 3, 3),
    ],
)
def test_strikes_of_a_fast_weapon(fast, slow, printed, difference):
    for reading, strikes in (("printed", printed), ("difference", difference)):
        story = play(
            fighter("Ansa", "red", weapon="club", d3={"weapon_speed": fast}),
            fighter("Brand", "blue", weapon="club", d3={"weapon_speed": slow}),
            rounds=[TIED],
            rules=f"d3(fast_weapon={reading})",
        )
        assert len(events(story, Attacked, "ansa")) == strikes


@pytest.mark.parametrize("keys", [{}, {"weapon": "dagger", "d3": {"proficient": False}}])
def test_fists_and_unfamiliar_weapons_are_never_fast(keys):
    brand = fighter("Brand", "blue", weapon="pike")
    assert not events(play(fighter("Ansa", "red", **keys), brand, rounds=[TIED]), Outpaced, "ansa")

"""Charge, and Overbear."""

import pytest

from affray_d3 import Charged
from rulesets.d3.fighters import (
    attacks,
    events,
    fighter,
    play,
    play_red_first,
)


@pytest.mark.parametrize(("feet", "charges"), [(10, 0), (15, 1), (245, 1), (250, 0)])
def test_a_charge_covers_three_squares_to_a_double_move(feet, charges):
    story = play(fighter("Ansa", "red"), fighter("Brand", "blue", "defensive"), distance=feet)
    assert len(events(story, Charged, "ansa")) == charges


def test_the_next_charge_is_ten_rounds_later():
    def pushed_off(number):
        return {"correct": {"Brand": {"at": [10 * number, 0]}}}

    rounds = [pushed_off(number) for number in range(1, 12)]
    story = play(fighter("Ansa", "red"), fighter("Brand", "blue", "defensive"), rounds=rounds)
    assert [event.round for event in events(story, Charged, "ansa")] == [1, 11]


def test_nobody_barges_through_a_foe_who_is_not_beside_it():
    # Brand gets in first, and stops beside Bryn, two squares from Ansa.
    story = play_red_first(
        fighter("Ansa", "red", at=[0, 0]),
        fighter("Bryn", "red", "defensive", at=[1, 1]),
        fighter("Brand", "blue", at=[8, 1]),
        rounds=[
            {
                "red": {"initiative": 1},
                "blue": {"initiative": 6},
                "Ansa": {"declare": "overbear"},
                "Brand": {"charge_target": "Bryn"},
            }
        ],
    )
    assert [each.manner for each in attacks(story)] == ["melee"]

"""Striking from the second rank."""

from rulesets.d3.fighters import (
    LONG_PASSAGE,
    ROOM,
    attacks,
    dummy,
    fighter,
    play_red_first,
)


def test_a_halberd_steps_into_a_gap_to_chop():
    story = play_red_first(
        fighter("Ansa", "red", weapon="halberd", at=[1, 1]), dummy(at=[3, 1]), field=ROOM
    )
    assert [each.weapon for each in attacks(story)] == ["halberd"]
    assert story["Ansa"].at[0] == 2


def test_a_short_second_weapon_does_not_reach_past_the_front_rank():
    story = play_red_first(
        fighter("Ansa", "red", weapon="spear", d3={"second_weapon": "dagger"}, at=[0, 1]),
        fighter("Bryn", "red", "defensive", at=[1, 1]),
        dummy(at=[2, 1]),
        field=LONG_PASSAGE,
    )
    assert [each.weapon for each in attacks(story)] == ["spear"]

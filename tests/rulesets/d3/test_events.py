"""What the narration says."""

from rulesets.d3.fighters import (
    attacks,
    dummy,
    fighter,
    play_red_first,
)


def test_the_narration_says_why_a_swordsman_punches():
    story = play_red_first(
        fighter("Ansa", "red", weapon="two-handed sword"), fighter("Orc", "blue", count=6)
    )
    assert attacks(story)[0].text.endswith("(no room for the two-handed sword).")


def test_the_narration_says_that_a_missile_strayed():
    # The die counts 1-2 for Bryn and 3-4 for Brand.
    story = play_red_first(
        fighter("Ansa", "red", "defensive", weapon="bow", at=[0, 0]),
        fighter("Bryn", "red", "defensive", at=[9, 0]),
        dummy(at=[10, 0]),
        rounds=[{"Ansa": {"turn": "shoot", "stray": [2, 3]}}],
    )
    told = [event.text for event in story.events]
    assert told.count("Ansa aims at Brand, but the missile strays.") == 1


def test_the_narration_tells_a_charge_from_one_that_meets_it():
    story = play_red_first(fighter("Ansa", "red"), fighter("Brand", "blue"), distance=30)
    told = [event.text for event in story.events]
    assert told.index("Ansa charges Brand.") < told.index("Brand charges to meet Ansa.")

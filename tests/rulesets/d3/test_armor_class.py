"""Armour class."""

from affray_d3 import Attacked
from rulesets.d3.fighters import (
    events,
    fighter,
    play,
)


def test_armour_class_is_never_worse_than_ten():
    story = play(fighter("Ansa", "red"), fighter("Brand", "blue", dexterity=3))
    assert [event.armor_class.total for event in events(story, Attacked, "ansa")] == [10]

"""Weapons, second weapons and sidearms."""

import pytest

import affray
from rulesets.d3.fighters import (
    attacks,
    dummy,
    fighter,
    play_red_first,
)


def test_other_weapons_take_the_spellings_that_the_main_one_does():
    carried = {"second_weapon": "Dirk", "sidearms": ["sabre", "pocket knife", "bow"]}
    ansa = play_red_first(fighter("Ansa", "red", weapon="sword", d3=carried), dummy())["Ansa"]
    assert [each.name for each in ansa.other_weapons] == ["dagger"]
    assert [each.name for each in ansa.reserve] == ["scimitar", "small knife", "fist"]
    assert ansa.bow.name == "longbow"


def test_an_unknown_second_mode_is_refused():
    bill = {"bill": {"like": "halberd", "d3": {"other_mode": "hook"}}}
    with pytest.raises(affray.InputError, match="no row 'hook'"):
        play_red_first(fighter("Ansa", "red", weapon="bill"), dummy(), weapons=bill)


def test_a_magic_bow_lends_nothing_to_a_sidearm():
    archer = fighter("Ansa", "red", weapon="bow", d3={"weapon_bonus": 3, "sidearms": ["halberd"]})
    story = play_red_first(archer, dummy(), rounds=[{"Ansa": {"weapon": "halberd point"}}])
    assert [each.bonus.total for each in attacks(story)] == [0]


def test_natural_weapons_can_be_unproficient():
    story = play_red_first(
        fighter("Ansa", "red", d3={"natural": ["1d4"], "proficient": False}), dummy()
    )
    assert [each.bonus.total for each in attacks(story)] == [-2]


def test_a_sidearm_is_drawn_with_the_good_hand():
    carried = {"second_weapon": "dagger", "sidearms": ["club"]}
    throw = {"Ansa": {"turn": "throw"}}
    ansa = fighter("Ansa", "red", weapon="dagger", d3=carried)
    story = play_red_first(ansa, dummy(), rounds=[throw, throw, {}])
    assert [(each.weapon, each.bonus.total) for each in attacks(story)] == [
        ("thrown dagger", 0),
        ("thrown dagger", -2),
        ("club", 0),
    ]

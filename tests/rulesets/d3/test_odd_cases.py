"""Unusual but legal encounters, and what the narration says of them."""

import pytest

import affray
from affray.testing import scripted
from affray_d3 import Attacked, Balked

RED_FIRST = {"red": {"initiative": 6}, "blue": {"initiative": 1}}
ROOM = {"restricted": True, "map": ["....."] * 3}
PASSAGE = {"restricted": True, "map": ["#########", ".........", "#########"]}


def fighter(name, side, tactic="aggressive", d3=(), **keys):
    return {"name": name, "side": side, "tactic": tactic, "d3": {"hp": 500, **dict(d3)}, **keys}


def play(*combatants, rounds=(RED_FIRST,), **keys):
    return scripted("d3", *rounds, encounter={"combatants": list(combatants), **keys})


def attacks(story, who="ansa"):
    return [event for event in story.events if isinstance(event, Attacked) and event.who == who]


def dummy(**keys):
    return fighter("Brand", "blue", "defensive", **keys)


def test_other_weapons_take_the_spellings_that_the_main_one_does():
    carried = {"second_weapon": "Dirk", "sidearms": ["sabre", "pocket knife", "bow"]}
    ansa = play(fighter("Ansa", "red", weapon="sword", d3=carried), dummy())["Ansa"]
    assert [each.name for each in ansa.other_weapons] == ["dagger"]
    assert [each.name for each in ansa.reserve] == ["scimitar", "small knife", "fist"]
    assert ansa.bow.name == "longbow"


def test_an_unknown_second_mode_is_refused():
    bill = {"bill": {"like": "halberd", "d3": {"other_mode": "hook"}}}
    with pytest.raises(affray.InputError, match="no row 'hook'"):
        play(fighter("Ansa", "red", weapon="bill"), dummy(), weapons=bill)


def test_a_magic_bow_lends_nothing_to_a_sidearm():
    archer = fighter("Ansa", "red", weapon="bow", d3={"weapon_bonus": 3, "sidearms": ["halberd"]})
    story = play(archer, dummy(), rounds=[{"Ansa": {"weapon": "halberd point"}}])
    assert [each.bonus.total for each in attacks(story)] == [0]


def test_natural_weapons_can_be_unproficient():
    story = play(fighter("Ansa", "red", d3={"natural": ["1d4"], "proficient": False}), dummy())
    assert [each.bonus.total for each in attacks(story)] == [-2]


def test_a_halberd_steps_into_a_gap_to_chop():
    story = play(fighter("Ansa", "red", weapon="halberd", at=[1, 1]), dummy(at=[3, 1]), field=ROOM)
    assert [each.weapon for each in attacks(story)] == ["halberd"]
    assert story["Ansa"].at[0] == 2


def test_a_short_second_weapon_does_not_reach_past_the_front_rank():
    story = play(
        fighter("Ansa", "red", weapon="spear", d3={"second_weapon": "dagger"}, at=[0, 1]),
        fighter("Bryn", "red", "defensive", at=[1, 1]),
        dummy(at=[2, 1]),
        field=PASSAGE,
    )
    assert [each.weapon for each in attacks(story)] == ["spear"]


def test_a_sidearm_is_drawn_with_the_good_hand():
    carried = {"second_weapon": "dagger", "sidearms": ["club"]}
    throw = {"Ansa": {"turn": "throw"}}
    ansa = fighter("Ansa", "red", weapon="dagger", d3=carried)
    story = play(ansa, dummy(), rounds=[throw, throw, {}])
    assert [(each.weapon, each.bonus.total) for each in attacks(story)] == [
        ("thrown dagger", 0),
        ("thrown dagger", -2),
        ("club", 0),
    ]


def test_a_fall_back_that_is_balked_gives_up_its_parry():
    # Bryn backs into the only square that is out of Brand's range.
    story = play(
        fighter("Bryn", "red", dexterity=17, at=[1, 1]),
        fighter("Ansa", "red", at=[2, 1]),
        fighter("Brand", "blue", at=[3, 1]),
        rounds=[
            {
                **RED_FIRST,
                "Bryn": {"declare": "fall_back"},
                "Ansa": {"declare": "fall_back", "parry_against": "Brand"},
            }
        ],
        field=PASSAGE,
    )
    assert [each.who for each in story.events if isinstance(each, Balked)] == ["ansa"]
    assert len(attacks(story)) == 1
    assert [(each.target, each.armor_class.total) for each in attacks(story, "brand")] == [
        ("ansa", 10)
    ]


def test_nobody_barges_through_a_foe_who_is_not_beside_it():
    # Brand gets in first, and stops beside Bryn, two squares from Ansa.
    story = play(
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


def test_an_aggressive_archer_with_multi_attack_shoots_and_does_not_punch():
    story = play(fighter("Ansa", "red", weapon="bow", d3={"multi_attack": "+1"}), dummy())
    assert [each.weapon for each in attacks(story)] == ["longbow", "longbow"]


def test_the_narration_says_why_a_swordsman_punches():
    story = play(fighter("Ansa", "red", weapon="two-handed sword"), fighter("Orc", "blue", count=6))
    assert attacks(story)[0].text.endswith("(no room for the two-handed sword).")


def test_the_narration_says_that_a_missile_strayed():
    # The die counts 1-2 for Bryn and 3-4 for Brand.
    story = play(
        fighter("Ansa", "red", "defensive", weapon="bow", at=[0, 0]),
        fighter("Bryn", "red", "defensive", at=[9, 0]),
        dummy(at=[10, 0]),
        rounds=[{"Ansa": {"turn": "shoot", "stray": [2, 3]}}],
    )
    told = [event.text for event in story.events]
    assert told.count("Ansa aims at Brand, but the missile strays.") == 1


def test_the_narration_tells_a_charge_from_one_that_meets_it():
    story = play(fighter("Ansa", "red"), fighter("Brand", "blue"), distance=30)
    told = [event.text for event in story.events]
    assert told.index("Ansa charges Brand.") < told.index("Brand charges to meet Ansa.")


def test_two_large_still_surround_a_small_when_a_third_attacker_falls():
    story = play(
        fighter("Imp", "red", size="small"),
        fighter("Ogre", "red", size="large", count=3),
        dummy(size="small"),
        rounds=[{}, {"correct": {"Imp": {"hp": 0}}}],
    )
    assert story["Brand"].surrounded
    assert sum(isinstance(each, Attacked) and each.round == 2 for each in story.events) == 2

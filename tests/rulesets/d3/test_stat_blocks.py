"""What d3 makes of a stat block, and of gear beyond the basic lists."""

import pytest

import affray
from affray.testing import scripted
from affray_d3 import Attacked, Damaged, SpellCast

RED_FIRST = {"red": {"initiative": 6}, "blue": {"initiative": 1}}
TIED = {"red": {"initiative": 3}, "blue": {"initiative": 3}}
GEAR = {"weapon": "long sword", "armor": "chain mail"}
DUMMY = {"name": "Brand", "side": "blue", "tactic": "defensive", "hp": 500}


def play(keys, *rounds, foe=(), **encounter):
    """Ansa, described by `keys`, against one who only parries."""
    ansa = {"name": "Ansa", "side": "red", "tactic": "aggressive", **keys}
    combatants = [ansa, {**DUMMY, **dict(foe)}]
    rounds = rounds or [RED_FIRST]
    return scripted("d3", *rounds, encounter={"combatants": combatants, **encounter})


def events(story, kind, who="ansa"):
    return [each for each in story.events if isinstance(each, kind) and each.who == who]


def weapons_used(story):
    return [each.weapon for each in events(story, Attacked)]


def chance(red, blue, fights=200):
    sides = [{"name": "Red", "side": "red", **red}, {"name": "Blue", "side": "blue", **blue}]
    stories = [affray.run({"combatants": sides}, "d3", seed=seed) for seed in range(fights)]
    return sum(story.winner == "red" for story in stories) / fights


@pytest.mark.parametrize(
    ("level", "thac0"), [(0, 21), (1, 20), (3, 18), (5, 17), (6, 16), (10, 12), (100, 4)]
)
def test_thac0_goes_by_level(level, thac0):
    assert play({"level": level})["Ansa"].thac0 == thac0


def test_the_rule_sets_own_table_has_the_last_word():
    block = {"hp": "7/18", "thac0": 15, "move": 30, "attacks": "3/2", "ac": 2}
    own = {"hp": 9, "thac0": 12, "move": 60, "multi_attack": "+2", "ac": 7}
    ansa = play({**block, "d3": own})["Ansa"]
    assert (ansa.hp, ansa.max_hp, ansa.thac0, ansa.move, ansa.multi_attack) == (9, 9, 12, 60, 2)
    assert ansa.defenses.armor.ac == 7


@pytest.mark.parametrize(
    ("strength", "to_hit", "damage"),
    [(18, 1, 2), ("18/01", 1, 3), ("18/50", 1, 3), ("18/76", 2, 4), ("18/00", 3, 6), (25, 7, 14)],
)
def test_great_strength(strength, to_hit, damage):
    ansa = play({"strength": strength})["Ansa"]
    assert (ansa.strength_to_hit, ansa.strength_damage) == (to_hit, damage)


def test_neither_strength_nor_an_awkward_weapon_changes_whole_figures():
    ogre = {"strength": "18/00", "weapon": "bench", "thac0": 15, "damage": "1d10"}
    story = play(ogre, {**RED_FIRST, "Ansa": {"attack": 19, "damage": 10}}, foe={"size": "large"})
    assert [each.bonus.total for each in events(story, Attacked)] == [0]
    assert [each.damage.total for each in events(story, Damaged, "brand")] == [10]


def test_whole_damage_holds_for_both_ends_of_a_halberd():
    ansa = play({"weapon": "halberd", "damage": "3d4"})["Ansa"]
    assert {str(each.large) for each in (ansa.weapon, ansa.other_mode)} == {"3d4"}


@pytest.mark.parametrize("ac", [10, 5, -20])
@pytest.mark.parametrize(
    "gear",
    [
        {},
        {"armor": "chain mail"},
        {"dexterity": 3},
        {"dexterity": 18, "shield": True, "armor": "leather"},
    ],
)
def test_gear_adds_nothing_to_a_whole_armour_class(ac, gear):
    story = play(GEAR, foe={"ac": ac, "tactic": "aggressive", **gear})
    assert [each.armor_class.total for each in events(story, Attacked)] == [ac]


def test_a_beast_has_a_hide_and_its_attacks_keep_their_names():
    troll = {"ac": 4, "attacks": "2 claws (1d4), bite (2d6)"}
    story = play(troll, {**RED_FIRST, "Ansa": {"attack": [1, 1, 20]}})
    assert story["Ansa"].defenses.armor.name == "hide"
    assert [each.text for each in events(story, Attacked)] == [
        "Ansa's claw misses Brand.",
        "Ansa's claw misses Brand.",
        "Ansa's bite hits Brand.",
    ]


@pytest.mark.parametrize("attacks", ["club, 2 hooves (1d6)", "2 hooves (1d6), club"])
def test_a_mixed_routine_has_no_penalty_and_strength_adds_only_to_the_weapon(attacks):
    hits = {"Ansa": {"attack": [19] * 3, "damage": [2] * 3}}
    story = play({"attacks": attacks, "strength": 16}, {**RED_FIRST, **hits})
    assert [each.bonus.total for each in events(story, Attacked)] == [0, 0, 0]
    dealt = [each.damage.total for each in events(story, Damaged, "brand")]
    assert sorted(zip(weapons_used(story), dealt, strict=True)) == [
        ("club", 3),
        ("hoof", 2),
        ("hoof", 2),
    ]


def test_a_fast_weapon_in_a_mixed_routine_has_no_penalty_either():
    story = play({"attacks": "dagger, bite (1d4)"}, TIED, foe={"weapon": "mace"})
    assert weapons_used(story) == ["dagger", "dagger", "bite"]
    assert {each.bonus.total for each in events(story, Attacked)} == {0}


def test_throwing_the_weapon_of_a_mixed_routine_leaves_the_rest():
    lizard = {"attacks": "spear, bite (1d4)", "sidearms": ["club"]}
    story = play(lizard, {"Ansa": {"turn": "throw"}}, RED_FIRST)
    assert weapons_used(story) == ["thrown spear", "club", "bite"]


def test_three_attacks_in_two_rounds():
    story = play({**GEAR, "attacks": "3/2"}, RED_FIRST, RED_FIRST)
    assert [each.round for each in events(story, Attacked)] == [1, 1, 2]


def test_an_archers_routines_do_not_make_it_punch():
    story = play({"weapon": "short bow", "attacks": "3/2", "tactic": "standard"})
    assert weapons_used(story) == ["short bow"] * 2


def test_a_second_weapon_cannot_be_added_to_a_listed_routine():
    with pytest.raises(affray.InputError, match="already lists its attacks"):
        play({"attacks": "bite (1d6)", "d3": {"second_weapon": "dagger"}})


def test_the_encounters_own_weapons_serve_as_sidearms_and_second_weapons():
    own = {"kris": {"like": "dagger", "d3": {"damage": "1d4+2"}}}
    keys = {**GEAR, "sidearms": ["kris"], "d3": {"second_weapon": "kris"}}
    ansa = play(keys, weapons=own)["Ansa"]
    for kris in (ansa.other_weapons[0], ansa.reserve[0]):
        assert (kris.name, str(kris.damage), kris.speed) == ("kris", "1d4+2", 2)


@pytest.mark.parametrize(
    ("weapon", "feet", "bonuses"),
    [
        ("darts", 15, [0, 0, 0]),
        ("darts", 45, [-5, -5, -5]),
        ("sling", 55, [-2]),
        ("short bow", 105, [-5, -5]),
        ("crossbow", 60, [0]),
    ],
)
def test_missile_weapons_have_their_own_rates_and_ranges(weapon, feet, bonuses):
    story = play({"weapon": weapon, "tactic": "standard"}, distance=feet)
    assert [each.bonus.total for each in events(story, Attacked)] == bonuses


def test_one_with_darts_alone_throws_them_and_does_not_charge_with_fists():
    keys = {"weapon": "darts", "hp": 500, "tactic": "standard"}
    story = play(keys, foe={"tactic": "aggressive"}, distance=60)
    assert weapons_used(story) == ["dart"] * 3


def test_a_swordsman_with_a_bow_shoots_until_the_foe_arrives():
    keys = {**GEAR, "hp": 500, "sidearms": ["short bow"], "tactic": "standard"}
    foe = {"tactic": "aggressive", "move": 30}
    story = play(keys, *[RED_FIRST] * 4, foe=foe, distance=90)
    assert weapons_used(story)[:2] == ["short bow"] * 2
    assert weapons_used(story)[-1] == "long sword"


@pytest.mark.parametrize(
    ("reach", "feet", "is_cast"),
    [
        ({"range": 70}, 70, True),
        ({"range": 70}, 75, False),
        ({"radius": 0, "range": 70}, 70, True),
        ({}, 30, False),
        ({"radius": 0, "range": 120}, 30, True),
    ],
)
def test_a_spell_with_a_range_strikes_one_foe_within_it(reach, feet, is_cast):
    mage = {"tactic": "standard", "d3": {"spell": {"damage": "1d4+1", **reach}}}
    story = play(mage, distance=feet)
    assert bool(events(story, SpellCast)) == is_cast


@pytest.mark.parametrize("reach", [{}, {"range": 120}, {"radius": 10}])
def test_a_log_keeps_the_kind_of_spell(reach, tmp_path):
    mage = {"name": "Ansa", "side": "red", "d3": {"spell": {"damage": "3d8", **reach}}}
    affray.run({"combatants": [mage, DUMMY], "max_rounds": 3}, "d3", seed=1, log=tmp_path / "log")
    assert affray.verify(tmp_path / "log")


@pytest.mark.parametrize("restated", [{}, {"thac0": 20, "damage": "1d8"}])
def test_one_hit_die_fights_exactly_as_a_trained_soldier_does(restated):
    def told(keys, seed):
        sides = [{"name": "A", "side": "red", **keys}, {"name": "B", "side": "blue"}]
        story = affray.run({"combatants": [each | GEAR for each in sides]}, "d3", seed=seed)
        return [each.text for each in story.events if isinstance(each, Attacked | Damaged)]

    for seed in range(10):
        assert told({"hd": 1, "hp": 8, **restated}, seed) == told({"skill": "trained"}, seed)


@pytest.mark.slow
def test_veterans_fare_worse_up_the_bestiary():
    veterans = {"skill": "veteran", "count": 3, **GEAR}
    ladder = ["goblin", "gnoll", "ogre", "hill giant", "dragon"]
    chances = [chance(veterans, {"creature": each, "count": 2}, 60) for each in ladder]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] >= 0.9
    assert chances[-1] < 0.1


@pytest.mark.slow
def test_a_troll_beats_one_veteran_and_loses_to_six():
    veteran, troll = {"skill": "veteran", **GEAR}, {"creature": "troll"}
    assert chance(troll, veteran, 40) > 0.8
    assert chance(troll, {**veteran, "count": 6}, 40) < 0.2

"""Printed figures and attacks, with what each should come to by the manual's tables."""

import pytest
from hypothesis import given, settings, strategies as st

from affray import Dice, InputError, bestiary, load_encounter, sheet
from affray.encounter.model import lineup_of
from support import duel


def entry(**keys):
    return lineup_of(load_encounter(duel(keys))).entries[0]


def strikes(**keys):
    return [(each.name, str(each.damage)) for each in entry(**keys).profile.block.strikes]


@pytest.mark.parametrize(
    ("hd", "level", "dice"),
    [
        (2, 2, "2d8"), ("4+1", 4, "4d8+1"), ("6+3", 7, "6d8+3"), ("1-1", 0, "1d8-1"),
        ("1/2", 0, "1d4"), ("\u00bd", 0, "1d4"), (0.5, 0, "1d4"), ("6**", 6, "6d8"),
        ("2d8+2", 2, "2d8+2"), ("1d4 hp", 0, "1d4"), ("3.0", 3, "3d8"), ("9 to 11", 9, "9d8"),
    ],
)  # fmt: skip
def test_hit_dice(hd, level, dice):
    read = entry(hd=hd, weapon="club")
    assert (read.profile.block.level, read.hit_points.dice) == (level, Dice(dice))


@pytest.mark.parametrize(
    ("keys", "figure", "value"),
    [
        ({"ac": 5}, "ac", 5), ({"ac": "5 [14]"}, "ac", 5), ({"ac": 17}, "ac", 3),
        ({"aac": 10}, "ac", 10), ({"ac": "20 (m)"}, "ac", 0), ({"ac": "\u22121"}, "ac", -1),
        ({"ac": 0}, "ac", 0), ({"thac0": "13 [+6]"}, "thac0", 13), ({"thac0": "+2"}, "thac0", 18),
        ({"hd": "12* (+10)"}, "thac0", 10), ({"move": 90}, "move", 90),
        ({"move": '9"'}, "move", 90),
        ({"move": "120\u2019 (40\u2019)"}, "move", 120), ({"move": "40' Fly 60'"}, "move", 40),
        ({"morale": "8, see below"}, "morale", 8), ({"morale": "N/A"}, "morale", None),
        ({"strength": "18/76"}, "strength", (18, 76)),
        ({"strength": "18/00"}, "strength", (18, 100)),
        ({"strength": 21}, "strength", (21, 0)), ({"size": "huge"}, "size", "huge"),
        ({"attacks": "3/2"}, "routines", 1.5), ({"attacks": 2, "weapon": "mace"}, "routines", 2),
    ],
)  # fmt: skip
def test_a_figure(keys, figure, value):
    assert getattr(entry(**keys).profile.block, figure) == value


def test_hit_dice_come_before_level_and_both_before_skill():
    assert entry(hd=1, level=6, skill="novice").profile.skill == "trained"
    assert entry(level=6, skill="novice").profile.skill == "master"


CLAWS_AND_BITE = [("claw", "1d4"), ("claw", "1d4"), ("bite", "2d6")]


@pytest.mark.parametrize(
    ("attacks", "damage", "expected"),
    [
        ("2 claws (1d4), bite (2d6)", "", CLAWS_AND_BITE),
        ("2 \u00d7 claw (1d4), 1 \u00d7 bite (2d6)", "", CLAWS_AND_BITE),
        ("[2 x claw (1d4), 1 x bite (2d6)] or breath", "", CLAWS_AND_BITE),
        ("breath or 2 claws (1d4) and bite (2d6)", "", CLAWS_AND_BITE),
        ("2 claws, 1 bite", "2d6 bite, 1d4 claw", CLAWS_AND_BITE),
        ("2 claws/1 bite", "1d4/2d6", CLAWS_AND_BITE),
        ("3 (2 claws, 1 bite)", "1-4/1-4/2-12", CLAWS_AND_BITE),
        (3, "1-3/1-3/1-6", [("attack", "1d3"), ("attack", "1d3"), ("attack", "1d6")]),
        (2, "1d6", [("attack", "1d6"), ("attack", "1d6")]),
        ("1 bite or 1 spit", "1d6 or blindness", [("bite", "1d6")]),
        ("1 weapon", "1d6 or by weapon", [("weapon", "1d6")]),
        ("", "2d6 bite", [("bite", "2d6")]),
        ("", "2-10", [("attack", "2d5")]),
        ("", "1d8\u00a0+\u00a02", [("attack", "1d8+2")]),
        ("", "1/1/1-2", [("attack", "1"), ("attack", "1"), ("attack", "1d2")]),
        ("1 x club (1d10)", "", [("club", "1d10")]),
    ],
)
def test_a_routine(attacks, damage, expected):
    assert strikes(attacks=attacks, damage=damage) == expected


def test_by_weapon_means_the_weapon_when_there_is_one():
    assert strikes(damage="1d6 or by weapon", weapon="halberd") == [("halberd", "None")]


@pytest.mark.parametrize(
    ("keys", "word"),
    [
        ({"attacks": "1 bite or 1 spit", "damage": "1d6"}, "spit"),
        ({"damage": "1d3/1d3 + paralysis"}, "paralysis"),
        ({"attacks": "bite (1d6 + poison)"}, "poison"),
        ({"attacks": 1, "damage": "1-8/1-12"}, "1-12"),
        ({"move": "40' Fly 60'"}, "fly"),
        ({"morale": "8, see below"}, "see below"),
        ({"morale": 15}, "15"),
        ({"ac": "20 (m)"}, "(m)"),
        ({"hd": "6**", "weapon": "club"}, "special abilities"),
        ({"weapon": "long sword +1"}, "magic"),
        ({"traits": ["regenerates 3"]}, "regenerates 3"),
        ({"hd": "3-7", "weapon": "club"}, "taken as 3"),
        ({"move": 12}, "inches"),
        ({"hd": 2}, "bare-handed"),
        ({"dexterity": 19}, "played as 18"),
    ],
)
def test_whatever_is_not_played_is_listed(keys, word):
    read = entry(**keys)
    assert word in " ".join([*read.left_out, *read.guesses])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"hd": "lots"}, r"combatants\[1\].hd: expected a figure"),
        ({"hd": 101}, "the limit is 100"),
        ({"hp": "18/7"}, "more than full health"),
        ({"hp": "1,200"}, "could be thousands"),
        ({"hp": 0}, "the least is 1"),
        ({"damage": "08-Feb"}, "a spreadsheet made into a date"),
        ({"attacks": "2026-03-02"}, "a spreadsheet made into a date"),
        ({"attacks": "1 gaze", "damage": "petrification"}, "no melee attack with damage"),
        ({"attacks": "30 bites (1d4)"}, "the limit is 20"),
        ({"attacks": "bite " * 100}, "the limit is 300"),
        ({"count": "1d6"}, "affray sweep"),
        ({"creature": "trol"}, "did you mean 'troll'"),
        ({"block": "a big one"}, "expected one creature's figures"),
        ({"block": "AC five; HD: 2"}, r"combatants\[1\].block: expected a figure"),
        ({"d3": {"damage": "2d6 bite"}}, "cannot read '2d6 bite' as dice"),
    ],
)
def test_bad_figures_are_refused_with_place_and_cause(keys, message):
    with pytest.raises(InputError, match=message):
        entry(**keys)


def test_a_block_gives_the_same_as_its_keys_and_keys_change_it():
    block = 'AC 5; HD 2; hp 9; #AT 1; D 2-8; MV 9"; ML 8'
    keys = {"ac": 5, "hd": 2, "hp": 9, "damage": "2d4", "move": 90, "morale": 8}
    assert entry(block=block).profile == entry(**keys).profile
    assert entry(block=block, aac=18).profile.block.ac == 2


def test_keys_change_a_creature():
    troll = entry(creature="trolls", hp=20, attacks="bite (3d6)")
    assert (troll.name, troll.profile.block.ac, troll.hit_points.each) == ("Ansa", 4, (20,))
    assert strikes(creature="troll", attacks="bite (3d6)") == [("bite", "3d6")]


def test_a_table_called_morale_is_the_house_rules_and_a_number_is_the_creatures():
    assert "morale" in entry(morale={"nerve": 3}).overrides
    assert entry(morale=3).profile.block.morale == 3


WORDS = [
    *["AC", "HD", "hp", "#AT", "D", "Damage:", "Attacks", "THAC0", "MV", "ML", "STR", "Special:"],
    *["1", "2", "0", "99999999999", "1d6", "2d", "1-8", "3/2", "4+1", "18/00", "-", "+", "x", "*"],
    *["claws", "bite", "or", "and", "by weapon", "sword", "shield", "troll", "Fighter", "each"],
    *["(", ")", "[", "]", ";", ",", ":", "/", "|", "**", "'", '"', "\n", "\n\n", "\n# side\n"],
]
SOUP = st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join)
KEYS = [
    "block",
    "hd",
    "hp",
    "ac",
    "thac0",
    "attacks",
    "damage",
    "move",
    "morale",
    "strength",
    "gear",
]


@settings(max_examples=600)
@given(st.dictionaries(st.sampled_from(KEYS), SOUP | st.text(max_size=30), max_size=3))
def test_any_figures_give_our_own_error_or_an_encounter_that_reads_back_the_same(keys):
    try:
        read = load_encounter(duel(keys))
    except InputError:
        return
    again = lineup_of(load_encounter(read.data)).entries[0]
    assert (again.profile, again.hit_points) == (
        lineup_of(read).entries[0].profile,
        lineup_of(read).entries[0].hit_points,
    )
    assert sheet(read).left_out == {}


@settings(max_examples=300)
@given(text=st.lists(SOUP, max_size=4).map("\n".join) | st.text(max_size=60))
def test_any_text_is_a_bestiary_or_our_own_error(text, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "soup.md"
    path.write_text(text, "utf-8")
    try:
        creatures = bestiary(file=path).creatures
    except InputError:
        return
    assert all(each.error or each.figures for each in creatures)


@pytest.mark.parametrize("unit", ["(", "1 ", "AC ", "*a", "[", "1-", "a, ", "_", "HD 1;", "d"])
def test_long_repeats_are_read_or_refused_without_backtracking(unit, write):
    """A pattern that backtracked without limit would not get through these at all."""
    line = "Orc: AC 5; HD 1; " + unit * (9_000 // len(unit))
    assert len(bestiary(file=write("long.txt", f"{line}\n\n" * 3)).creatures) == 3


@pytest.mark.parametrize("name", ["Al", "Al the Bold", "Mr Pike", "Con", "Dex"])
def test_a_name_may_begin_with_a_word_that_is_also_a_label(name, tmp_path):
    roster = tmp_path / "roster.txt"
    roster.write_text(f"# red\n{name}: AC 5; HD 2; D 1-8; AL N\n# blue\nOrc: AC 6; HD 1; D 1-8")
    first = lineup_of(load_encounter(roster)).entries[0]
    assert (first.name, first.profile.block.ac, first.left_out) == (name, 5, ())

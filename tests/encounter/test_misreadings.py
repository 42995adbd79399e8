"""Stat blocks that are easy to misread, each with what its text says."""

import json

import pytest

from affray import Dice, InputError, bestiary, compare, load_encounter, replay, run
from affray.encounter.model import lineup_of
from affray.fights.replay.verify import verify
from support import FIXTURES, duel

CASES = FIXTURES / "cases" / "reading"


def entries(source):
    return {entry.name: entry for entry in lineup_of(load_encounter(source)).entries}


def foe(file):
    ada, other = entries(CASES / file).values()
    assert ada.name == "Ada"
    return other


def one(**keys):
    return entries(duel(keys))["Ansa"]


def strikes(entry):
    return [f"{each.name} {each.damage}" for each in entry.profile.block.strikes]


def remarks(entry):
    return " | ".join([*entry.left_out, *entry.guesses])


@pytest.fixture
def typed(write):
    """The combatants that some lines of text make."""

    def read(text):
        found = entries(write("f.md", f"# us\nknight\n# them\n{text}\n"))
        return {name: entry for name, entry in found.items() if entry.side == "them"}

    return read


@pytest.mark.parametrize(
    ("file", "expected", "remark"),
    [
        ("to-hit-as-count.md", ["club 1d4+2"], "+3 to hit"),
        ("magic-plus-as-count.md", ["long sword 1d8+2"], "magic of long sword +2"),
        ("damage-times-ten.md", ["bite 1d6x10"], ""),
        ("list-of-alternatives.md", ["long sword 1d8"], "spear"),
        ("attack-after-or.md", ["claw 1d3", "claw 1d3", "bite 1d6", "gore 2d4"], "breath"),
        ("bow-in-melee.md", ["hoof 1d6", "hoof 1d6", "club None"], ""),
        ("immunity-as-attack.md", ["attack 1d8"], "immune to paralysis"),
        ("phantom-combatant.md", ["claw 1d3", "claw 1d3"], "dcs | hug"),
    ],
)
def test_attacks(file, expected, remark):
    assert strikes(foe(file)) == expected
    assert remark in remarks(foe(file))


def test_bonuses_classes_and_immunities_are_in_the_block():
    assert foe("to-hit-as-count.md").profile.block.strikes[0].to_hit == 3
    assert foe("magic-plus-as-count.md").profile.block.magic == (("long sword", 2),)
    husk = foe("immunity-as-attack.md").profile.block
    assert husk.immunities == ("sleep", "poison", "paralysis")
    assert not {"poison", "paralysis"} & set(husk.traits)
    assert one(**{"class": "MU/Thief"}).profile.block.classes == ("magic-user", "thief")
    assert "class jester" in remarks(one(**{"class": "Jester"}))


def test_a_multiplier_multiplies():
    dice = Dice("1d6 x 10")
    assert (dice.total([4]), dice.highest, dice.average, str(dice)) == (40, 60, 35, "1d6x10")


def test_figures_in_brackets_and_descriptions():
    assert "regenerates 1" in foe("regeneration-rate.md").profile.block.traits
    assert foe("hp-in-brackets.md").hit_points.each == (40,)


@pytest.mark.parametrize(
    ("attacks", "damage", "expected"),
    [
        ("1 (or 2)", "1d8", ["attack 1d8"]),
        ("1 if angry", "1d8", ["attack 1d8"]),
        ("1 (fist), see below", "2d8", ["fist 2d8"]),
        ("3 (claws, bite)", "1d3/1d3/1d6", ["claw 1d3", "claw 1d3", "bite 1d6"]),
        ("3 or 1 (2 claws, bite or club)", "1d4/1d4/1d6", ["claw 1d4", "claw 1d4", "bite 1d6"]),
        ("claw/claw/bite (1d4/1d4/1d6)", "", ["claw 1d4", "claw 1d4", "bite 1d6"]),
        ("2 claws + 1 bite", "1d4/1d6", ["claw 1d4", "claw 1d4", "bite 1d6"]),
        ("2x claw(1d3)+bite(1d6)", "", ["claw 1d3", "claw 1d3", "bite 1d6"]),
        ("two claws (+5, 1d4)", "", ["claw 1d4", "claw 1d4"]),
        ("3", "1d4x3", ["attack 1d4"] * 3),
        ("1", "1d4x3", ["attack 1d4x3"]),
        ("touch (1d6 + 1 level)", "", ["touch 1d6"]),
        ("bite (1d6 + 1d4 fire)", "", ["bite 1d6+1d4"]),
        ("beak (1d3 + 1d4 blood per round)", "", ["beak 1d3"]),
        ("magic sword (1d8)", "", ["long sword 1d8"]),
        ("thrown spear (1d6) or bite (1d4)", "", ["bite 1d4"]),
    ],
)
def test_a_routine(attacks, damage, expected):
    assert strikes(one(attacks=attacks, damage=damage)) == expected


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"attacks": "2 claws 1 bite", "damage": "1d4"}, r"attacks: cannot place '1' .*; write"),
        ({"attacks": "bite (1d6) bite (1d4)"}, "cannot place '1d4'"),
        ({"damage": "1d6 + poison 2d6"}, "damage: cannot place 'poison 2d6'"),
        ({"attacks": "bite (1d6)", "damage": "1d8"}, "give the damage once"),
        ({"attacks": "5 (2 claws, 1 bite)", "damage": "1d4"}, "cannot place '5'"),
        ({"hd": "1 3 3"}, "hd: cannot place '3 3'.* one creature to a block"),
        ({"hd": "6 (3)"}, r"cannot place '\(3\)'"),
        ({"hp": "6 5"}, "hp: cannot place '5'"),
        ({"ac": "5 7"}, "ac: cannot place '7'"),
        ({"ac": "1-"}, "ac: cannot place '-'"),
        ({"size": "lrage"}, "did you mean 'large'"),
        ({"block": "AC 6; HD 1; Goblin: AC 7; HD 1-1"}, "one creature to a block"),
        ({"attacks": "Claw. Melee Weapon Attack: +4 to hit"}, "fifth-edition"),
    ],
)
def test_a_number_with_no_place_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        one(**keys)


def test_fifth_edition_is_refused_by_name():
    with pytest.raises(InputError, match=r"line 2, 8, 9: these are fifth-edition.*old-school"):
        load_encounter(CASES / "fifth-edition.txt")


def test_a_character_with_no_figures_but_a_class_is_not_swallowed():
    read = entries(CASES / "vanishing-character.txt")
    bors = read["Bors"]
    assert (read["Hilde"].left_out, bors.hit_points.dice) == ((), Dice("3d8"))
    assert (bors.profile.weapon, bors.profile.armor, bors.profile.shield) == (
        "long sword", "chain mail", True,
    )  # fmt: skip


def test_a_typed_party(write):
    with pytest.raises(
        InputError, match=r"line 4, gear: .*'lnog sword'; did you mean 'long sword'"
    ):
        load_encounter(CASES / "typed-party.txt")
    mended = write("f.txt", (CASES / "typed-party.txt").read_text().replace("lnog", "long"))
    profiles = {name: entry.profile for name, entry in entries(mended).items()}
    assert [(name, each.block.level, each.weapon) for name, each in profiles.items()] == [
        ("Hilde", 5, "long sword"), ("Fredrik", 3, "battle axe"), ("Morgan", 3, "long sword"),
        ("Elara", 3, "long sword"), ("Orc", 1, "scimitar"),
    ]  # fmt: skip
    assert profiles["Elara"].block.classes == ("fighter", "magic-user")


def test_a_whole_party_is_present_and_armed_and_fights():
    file = FIXTURES / "cases" / "party" / "kobolds.txt"
    assert {name: entry.profile.weapon for name, entry in entries(file).items()} == {
        "Hilde": "long sword", "Bors": "long sword", "Odo": "mace", "Wren": "short sword",
        "Mab": "dagger", "Hireling": "spear", "Kobold": "dagger",
    }  # fmt: skip
    assert all(each.unfinished == 0 for each in compare(file, fights=2, seed=1, workers=1).results)


def test_sizes_with_notes():
    hilde, brute, mite = entries(CASES / "sizes-with-notes.csv").values()
    assert [each.profile.size for each in (hilde, brute, mite)] == ["medium", "large", "small"]
    assert "9ft+ tall" in remarks(brute)
    assert brute.profile.block.traits == ("Swimming (12)",)
    assert mite.hit_points.dice.average < Dice("1d4").average


@pytest.mark.parametrize(
    "text",
    [
        "Odo, level 3 cleric: hp 9; mace", "Odo (3rd-level Cleric): hp 9, mace",
        "Odo: C3, hp 9, mace", "Odo C3 hp 9; mace", "Odo, Cleric 3, mace, hp 9",
        "Odo - Cleric 3 - hp 9; mace", "```\nOdo, Cleric 3: hp 9; mace\n```",
        "## Odo\nClass: Cleric\nLevel: 3\nhp 9\nWeapon: mace",
    ],
)  # fmt: skip
def test_a_class_however_it_is_written(text, typed):
    ((name, odo),) = typed(text).items()
    assert (name, odo.profile.block.classes, odo.profile.block.level) == ("Odo", ("cleric",), 3)
    assert (odo.hit_points.each, odo.profile.weapon) == ((9,), "mace")


BEAR = "## Bear\nAC 6\nHD 4\nAttacks: bite (1d8)\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"{BEAR}Young: HD 1", ["Bear"]),
        (f"{BEAR}### Hug\nIt squeezes.", ["Bear"]),
        (f"{BEAR}Attack: It charges at once.", ["Bear"]),
        (f"{BEAR}Keeper: They are led by a 5th level fighter. AC 4.", ["Bear"]),
        (f"{BEAR}Bors: hp 12; long sword", ["Bear", "Bors"]),
        (f"{BEAR}Orc: hp 5", ["Bear", "Orc"]),
        ("Ann: hp 5; mace,\nBo: hp 6; spear,\n3 orcs", ["Ann", "Bo", "Orc"]),
        ("Ann: hp 5; mace\nBo: chain mail, spear", ["Ann", "Bo"]),
    ],
)
def test_a_line_is_a_combatant_only_if_it_looks_like_one(text, names, typed):
    assert list(typed(text)) == names


def test_a_bestiary_name_with_only_hit_points_is_that_creature(typed):
    orc = typed("Orc: hp 5")["Orc"]
    assert (orc.profile.weapon, orc.hit_points.each) == ("scimitar", (5,))


@pytest.mark.parametrize(
    "line",
    [
        "Poison: It is immune to all poison.", "SD: poison", "Immunities: cold, poison",
        "Special: takes half damage from fire, poison",
    ],
)  # fmt: skip
def test_a_defence_is_never_an_attack(line, typed):
    assert "poison" not in typed(BEAR + line)["Bear"].profile.block.traits


def test_treasure_arms_nobody(typed):
    bear = typed(f"{BEAR}Treasure: 1d4 gems, sword, armour (10%)")["Bear"]
    assert bear.profile.weapon == "unarmed"


def test_a_log_whose_figures_would_now_be_refused_still_opens(tmp_path):
    log = tmp_path / "f.jsonl"
    run(duel({"hd": "4", "ac": "5", "attacks": "bite (1d6)"}), seed=1, log=log)
    text = log.read_text()
    for good, bad in [('"4"', '"4 6"'), ('"5"', '"5 7"'), ("bite (1d6)", "bite (1d6) (1d4)")]:
        assert good in text.partition("\n")[0]
        text = text.replace(good, bad, 1)
    log.write_text(text)
    assert len(replay(log).board.combatants) == 2
    assert verify(log).ok


@pytest.fixture
def listed(write):
    """The creatures of a bestiary, by name."""
    return lambda text, name="b.txt": {
        each.name: each for each in bestiary(file=write(name, text)).creatures
    }


@pytest.mark.parametrize(
    ("attacks", "damage", "expected", "remark"),
    [
        ("Mace (1d6) Bite (1d3)", "", ["mace 1d6", "bite 1d3"], ""),
        ("2 horns (1d3) 1 kick (2d4)", "", ["horn 1d3", "horn 1d3", "kick 2d4"], ""),
        ("2x Weapon (By weapon) Tail (2d4)", "", ["weapon 1d6"] * 2 + ["tail 2d4"], ""),
        ("2/3 (see text)", "1-10", ["attack 1d10"], "played as 1 a round"),
        ("1 paw (walking) / 2 paws + grip (rearing)", "1d8 paw", ["paw 1d8"], "2 paws"),
        ("eel form: 1 bite / man form: 1 bite", "1d6", ["bite 1d6"], "man form"),
        ("2 fists (man) / 1 gore (boar)", "1d3 fist or 2d4 gore", ["fist 1d3"] * 2, "gore"),
        ("2 saws or 1 jet", "2d4 saw, 3d6 jet", ["saw 2d4"] * 2, "jet"),
        ("1 bite + hug + sting", "1d4 bite, 1d8 hug + 1d6 sting", ["bite 1d4", "sting 1d6"], "hug"),
        ("Dagger, bronze", "", ["dagger None"], "bronze"),
        ("mace (1d6), spear (1d8)", "", ["mace 1d6", "mace 1d8"], "spear is made with its mace"),
        ("Peck", "", ["peck 1d6"], "taken as 1d6"),
        (["Peck (+1, 1d4)", "hoot (fear)"], ["1d4"], ["peck 1d4"], "hoot"),
        (["Peck (1d4)", "kick (1d6)"], ["1d4", "1d6"], ["peck 1d4", "kick 1d6"], "every attack"),
    ],
)
def test_attacks_as_other_books_print_them(attacks, damage, expected, remark):
    entry = one(hd=2, attacks=attacks, damage=damage)
    assert strikes(entry) == expected
    assert remark in remarks(entry)


def test_a_figure_in_a_table_is_refused():
    with pytest.raises(InputError, match="expected one figure, as in hp = 9"):
        one(hd=2, hp={"value": 9})


NOTE = """---
name: Fen Hob
tags:
  - monster
---
```statblock
name: Fen Hob
ac: 4 [15]
hit_dice: 3*
attack: "1 kick"
damage: "2d4"
loot: "P each, D in lair"
traits:
  - name: Regeneration
    desc: "Heals 2 hp per round."
actions:
  - name: kick
    desc: "D20 to hit, 2d4"
```
"""
BOOK = """AL-QUIB
FREQUENCY Rare
SIZE Small
MOVE 60ft
TREASURE 2-8 gp and 1-4
gems (50%)
LOOT Nil; in
lair, Hoard 2
ARMOUR CLASS 5
HIT DICE 8 (1,200 hp)
ATTACKS 2 claws (1d4) and 1 bite
(1d8 piercing)

Tail (1d6)
INTELLIGENCE 28
2 Level 2
It lurks under bridges and waits for carts. Each claw
hits for 1-4 hit points of damage, and then drags
downstream, where the victim is kept for about 30
days by guards with the skills of thieves.
Allies
Natural AC: 9
Magic Item Use: Fighter

Bors, Fighter 3
"""


def test_the_fields_of_a_note_are_a_block(listed):
    (hob,) = listed(NOTE, "b.md").values()
    assert (hob.name, hob.figures["hd"], hob.figures["attacks"]) == ("Fen Hob", "3", "kick (2d4)")
    assert "regenerates 2" in hob.figures["traits"]
    assert "lair" not in " ".join(hob.ignored)


def test_a_narrow_column_makes_no_phantoms_and_loses_no_blows(listed):
    found = listed(BOOK)
    assert list(found) == ["AL-QUIB", "Bors"]
    figures = found["AL-QUIB"].figures
    assert (figures["hp"], figures["ac"]) == ("1200", "5")
    assert figures["attacks"] == "2 x claw (1d4), bite (1d8), tail (1d6)"


@pytest.mark.parametrize(
    "text",
    [
        "Hob\nHit Dice\n2\nAttacks\nWeapon or bite\n",
        "Hob\n| Hit Dice | 2 |\n| Attacks | 1 weapon |\n| | or 1 spit |\n| Damage | 1d6 |\n",
        "Hob\nart/hob Size: Small\nHit Dice: 2\nAttacks: weapon\n",
        "Hob\nSize: Small\nHabitat: Fens,\n\nMoors (Rare)\nHit Dice: 2\nAttacks: weapon\n",
    ],
)
def test_a_pasted_page_keeps_its_name_and_attack(listed, text):
    (hob,) = listed(text).values()
    assert (hob.name, hob.figures["attacks"]) == ("Hob", "weapon (1d6)")


def test_another_programs_export(listed):
    row = {"name": "Hob", "monster_id": "hob", "hp": 7, "movement": "40'", "speed": 40}
    assert listed(json.dumps({"items": [row]}), "b.json")["Hob"].figures["hp"] == "7"

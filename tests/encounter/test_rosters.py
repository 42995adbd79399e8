"""Whole files of real creatures, as they are printed or saved."""

import csv
import json

import openpyxl
import pytest

from affray import AffrayWarning, InputError, bestiary, compare, load_encounter, run
from affray.encounter.model import lineup_of
from support import FIXTURES, RULESETS, duel

CASES = FIXTURES / "cases"
TROLL = {
    "one line": "Troll: AC 4; MV 12\"; HD 6+3; hp 30; #AT 3; D 1-6/1-6/1-10; ML 10",
    "commas": "Troll: AC 16, HD 6+3, hp 30, #At 3, Dam 1d6/1d6/1d10, Mv 120', Sv F6, Ml 10",
    "in brackets": "Troll (AC 4; MV 12\"; HD 6+3; hp 30; #AT 3; D 1-6/1-6/1-10; ML 10).",
    "wrapped": "Troll: AC 4; MV 12\"; HD 6+3; hp 30\neach; #AT 3; D 1-6/\n1-6/1-10; ML 10",
    "capitals": 'Troll\nFREQUENCY: Rare\nARMOR CLASS: 4\nMOVE: 12"\nHIT DICE: 6+3 (30 hp)\n'
    "NO. OF ATTACKS: 3\nDAMAGE/ATTACK: 1-6/1-6/1-10\nSPECIAL ATTACKS: Nil\nMORALE: 10",
    "markdown": "## Troll\n\n- **Armour Class** 4 [15]\n- **Hit Dice:** 6+3 (30hp)\n"
    "- **Damage**: 1d6/1d6/1d10\n* __Movement__ 120' (40')\n- **Morale** 10",
    "a table": "### Troll\n| Armor Class: | 4 |\n| --- | --- |\n| Hit Dice | 6+3 (30hp) |\n"
    "| Damage | 1d6/1d6/1d10 |\n| Movement | 120' |\n| Morale | 10 |",
    "values below": "**Troll**\nArmor Class\n4\nHit Dice\n6+3 (30hp)\nDamage\n1d6/1d6/1d10\n"
    "Movement\n120'\nMorale\n10",
}  # fmt: skip


def by_name(source):
    return {entry.name: entry for entry in lineup_of(load_encounter(source)).entries}


@pytest.mark.parametrize("form", TROLL)
def test_a_block_reads_the_same_however_it_is_printed(form, write):
    read = by_name(write("f.md", f"# us\nknight\n# them\n{TROLL[form]}\n"))["Troll"]
    keys = {"ac": 4, "hd": "6+3", "damage": "1d6/1d6/1d10", "move": 120, "morale": 10}
    assert read.profile == by_name(duel(keys))["Ansa"].profile
    assert (read.side, read.hit_points.each, read.left_out) == ("them", (30,), ())


def test_the_pasted_stat_blocks():
    read = by_name(CASES / "stat-blocks.txt")
    assert [(name, each.side, each.count) for name, each in read.items()] == [
        ("Hilde", "party", 1), ("Osric", "party", 1), ("Guard", "party", 4),
        ("Cave Troll", "monsters", 1), ("Crypt Ghoul", "monsters", 1),
    ]  # fmt: skip
    hilde = read["Hilde"].profile
    assert (hilde.weapon, hilde.sidearms, hilde.armor, hilde.shield) == (
        "long sword", ("short bow",), "chain mail", True,
    )  # fmt: skip
    assert (hilde.block.level, hilde.block.ac, hilde.strength, hilde.intelligence) == (5, 3, 16, 7)
    assert (read["Osric"].hit_points.each, read["Osric"].hit_points.most) == ((16,), 20)
    assert read["Crypt Ghoul"].profile.block.traits == ("paralysis",)


@pytest.mark.filterwarnings("ignore:.*nothing reads these columns")
@pytest.mark.parametrize("file", ["stat-blocks.txt", "gm-sheet.csv", "extra-columns.csv"])
def test_they_fight_in_all_three_systems(file):
    results = compare(CASES / file, fights=4, seed=1, workers=1).results
    assert [(each.rules, each.unfinished) for each in results] == [(name, 0) for name in RULESETS]


def test_a_text_may_name_creatures_and_settings(write):
    text = "# Ambush\ndistance: 30\n## party\n2 knights\n## foes\ntroll\n- 3 dire wolves\norc x2"
    read = load_encounter(write("f.txt", text))
    assert (read.name, read.data["distance"], read.sides) == ("Ambush", 30, ("party", "foes"))
    assert [(each.name, each.count) for each in lineup_of(read).entries] == [
        ("Knight", 2), ("Troll", 1), ("Dire Wolf", 3), ("Orc", 2),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Orc: AC 6; HD 1; D 1-8", "f.txt, line 1: this has no side"),
        ("# a\norc\n# b\nTroll\nAC 4\nHD: many", "f.txt, line 6, hd: expected a figure"),
        ("# a\norc\n# b\ngobiln", "line 4, creature: there is no creature 'gobiln'; did you mean"),
        ("# a\norc\n# b\n1d6 goblins", "line 4, count: a count cannot be rolled"),
    ],
)
def test_a_fault_in_a_text_names_its_line(write, text, message):
    with pytest.raises(InputError, match=message):
        load_encounter(write("f.txt", text))


def test_a_text_with_a_header_row_is_still_a_table(write):
    assert list(by_name(write("f.txt", "# mine\nName\tSide\nA\tx\nB\ty\n"))) == ["A", "B"]


def test_a_workbook_and_a_json_list_give_what_the_spreadsheet_gives(write, tmp_path):
    rows = list(csv.reader((CASES / "gm-sheet.csv").read_text().splitlines()))
    book = openpyxl.Workbook()
    book.active.append(["Notes for tonight"])
    roster = book.create_sheet("Roster")
    for row in rows:
        roster.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(tmp_path / "f.xlsx")
    write("f.json", json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]))
    read = [by_name(each) for each in (CASES / "gm-sheet.csv", "f.xlsx", "f.json")]
    profiles = [{name: entry.profile for name, entry in each.items()} for each in read]
    assert profiles[0] == profiles[1] == profiles[2]
    assert read[0]["Gnoll"].count == 2


def test_spare_columns_get_one_warning_and_a_near_miss_is_an_error(write):
    with pytest.warns(AffrayWarning) as caught:
        run(CASES / "extra-columns.csv", seed=1)
    assert [str(each.message).rpartition(": ")[2] for each in caught] == ["'player', 'charisma'"]
    with pytest.warns(AffrayWarning, match="unused: 'Remarks', 'No. Appearing'$"):
        run(write("f.csv", "name,side,notes,Remarks,No. Appearing\nA,x,a,b,3\nB,y,,,\n"), seed=1)
    with pytest.raises(InputError, match="unknown key 'strenght'; did you mean 'strength'"):
        load_encounter(write("f.csv", "name,side,strenght\nA,x,16\nB,y,9\n"))


def test_a_number_of_attacks_is_not_a_position(write):
    read = by_name(write("f.csv", 'name,side,#AT,at\nA,x,3/2,"4,1"\nB,y,,\n'))["A"]
    assert (read.profile.block.routines, read.at) == (1.5, (4, 1))


@pytest.mark.parametrize("sides", [("Team 🔴", "Team 🔵"), ("सेना", "सोना"), ("ป่า", "ปา")])
def test_sides_that_differ_only_in_a_sign_stay_distinct(sides):
    assert load_encounter(duel({"side": sides[0]}, {"side": sides[1]})).sides == sides


def test_ids_are_as_the_release_gave_them():
    story = run(duel({"name": "सेना"}, {"name": "Orc 🔴"}), seed=1)
    assert [each.id for each in story.board.combatants] == ["स-न", "orc"]
    assert len(load_encounter(CASES / "sides.csv").sides) == 3


def test_gear_by_its_usual_names():
    read = by_name(CASES / "gear-names.csv")
    assert [(each.profile.weapon, each.profile.armor) for each in read.values()] == [
        ("mace", "ring mail"), ("long sword", "banded mail"), ("scimitar", "none"),
    ]  # fmt: skip
    typed = ["shortbow", "Sling", "darts", "crossbow", "bow", "broadsword", "axe, hand"]
    assert [by_name(duel({"weapon": each}))["Ansa"].profile.weapon for each in typed] == [
        "short bow", "sling", "dart", "light crossbow", "longbow", "long sword", "hand axe",
    ]  # fmt: skip


def test_an_item_of_the_users_own_keeps_its_meaning_under_a_name_that_is_now_standard():
    weapons = {"sling": {"like": "club"}, "heavy mace": {"like": "flail"}}
    catalogue = lineup_of(load_encounter(duel(weapons=weapons))).catalogues["weapon"]
    found = [catalogue.find(each).basic for each in ("sling", "heavy mace", "mace")]
    assert found == ["club", "flail", "mace"]


def test_a_match_needs_no_file():
    read = load_encounter("2 ogres and a troll vs. 6 orcs, 2 Lizard Men")
    assert [(each.side, each.name, each.count) for each in lineup_of(read).entries] == [
        ("red", "Ogre", 2), ("red", "Troll", 1), ("blue", "Orc", 6), ("blue", "Lizard Man", 2),
    ]  # fmt: skip
    assert read.name == "2 ogres and a troll (red) vs 6 orcs, 2 Lizard Men (blue)"
    with pytest.raises(InputError, match="a match has two to four sides"):
        load_encounter("2 ogres vs ")


def test_a_users_bestiary_comes_first_and_its_faults_matter_only_when_used(write):
    write("mine.md", "Orc: AC 2; HD 3; D 1-8\nBat: AC 6; HD 1; #AT 1; D confusion\n")
    text = 'bestiary = "mine.md"\ncombatants = [{creature = "orc", side = "a"}, %s]'
    read = by_name(write("f.toml", text % '{creature = "troll", side = "b"}'))
    assert (read["Orc"].profile.block.ac, read["Troll"].profile.block.ac) == (2, 4)
    with pytest.raises(InputError, match=r"mine\.md, line 2, damage: no melee attack"):
        load_encounter(write("f.toml", text % '{creature = "bat", side = "b"}'))
    assert [each.error is None for each in bestiary(file="mine.md").creatures] == [True, False]


def test_every_shipped_creature_reads_with_no_guess_and_by_its_plural(cli):
    creatures = cli("bestiary", "--json").json["creatures"]
    assert len(creatures) >= 40
    assert [each["name"] for each in creatures if each["error"] or each["guessed"]] == []
    plurals = ["wolves", "zombies", "harpies", "mummies", "dwarves", "elves", "dragons", "giants"]
    assert all(len(bestiary(each).creatures) == 1 for each in plurals)
    assert "regenerates 3" in cli("bestiary", "troll").out


def test_no_line_of_a_text_is_dropped_in_silence(write):
    lead = "The door gives way with a crash. Behind it wait the three Cooks"
    text = f"# a\nknight\nHe has two squires with him.\n# b\n{lead}: AC 7; HD 1; D 1-6"
    with pytest.warns(AffrayWarning, match="name no creature, so they are unused: 3$"):
        story = run(write("f.txt", text), seed=1)
    assert [each.profile.block.ac for each in story.board.combatants] == [None, 7]

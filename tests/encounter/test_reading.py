"""Files as people save them give the same encounter as the clean file, or a placed error."""

import json

import pytest
from hypothesis import given, strategies as st

from affray import AffrayWarning, InputError, load_encounter, run, sheet
from support import SKIRMISH, duel

ROSTER = (
    "name,side,count,strength,weapon,armor,shield,d3.hp,d3.damage\n"
    "Zoë,party,1,16,long sword,chain mail,true,12,1d8+1\n"
    "Orc,orcs,2,10,club,none,false,5,1d6\n"
)
TOML = """\
name = "Ford"
[[combatants]]
name = "Zoë"
side = "party"
strength = 16
weapon = "long sword"
armor = "chain mail"
shield = true
d3 = { hp = 12, damage = "1d8+1" }

[[combatants]]
name = "Orc"
side = "orcs"
count = 2
weapon = "club"
[combatants.d3]
hp = 5
damage = "1d6"
"""
SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "decomposed accents": lambda text: text.replace("ë", "e\u0308").encode(),
}
ROSTERS = {
    "semicolons": ROSTER.replace(",", ";"),
    "tabs": ROSTER.replace(",", "\t"),
    "a sep line": "sep=;\n" + ROSTER.replace(",", ";"),
    "a title row": "My orcs, second draft,,\n\n" + ROSTER,
    "empty rows": ROSTER.replace("\n", "\n,,,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in ROSTER.splitlines()),
    "spaces": ROSTER.replace(",", " , "),
    "Name for name": ROSTER.replace("name,side", "Name ,SIDE").replace("d3.hp", "D3.HP"),
    "other spellings": ROSTER.replace("armor", "armour").replace("strength", "STR"),
    "Long Sword": ROSTER.replace("long sword", "Long Sword"),
    "longsword, chainmail": ROSTER.replace("long sword", "longsword").replace(
        "chain mail", "chainmail"
    ),
    "yes": ROSTER.replace("true", "yes").replace("false", "no"),
    "x": ROSTER.replace("true", "x").replace("false", ""),
    "TRUE": ROSTER.replace("true", "TRUE"),
    "+2 and 12.0": ROSTER.replace(",2,", ",+2,").replace(",12,", ",12.0,"),
    "dice spellings": ROSTER.replace("1d8+1", "1D8 + 1").replace("1d6", "'1-6"),
    "a repeated header": ROSTER.replace("Orc,", ROSTER.splitlines()[0] + "\nOrc,"),
}


@pytest.fixture
def clean(write):
    return load_encounter(write("clean.toml", TOML)).data["combatants"]


def test_the_clean_file_says_what_it_says(clean):
    zoe, orcs = clean
    assert (zoe["name"], zoe["shield"], zoe["d3"]) == ("Zoë", True, {"hp": 12, "damage": "1d8+1"})
    assert (orcs["count"], orcs["armor"], orcs["skill"], orcs["tactic"]) == (
        2,
        "none",
        "trained",
        "standard",
    )


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("suffix", ["csv", "toml", "json"])
def test_any_encoding_and_line_end(write, clean, saved, suffix):
    texts = {
        "csv": ROSTER,
        "toml": TOML,
        "json": json.dumps({"combatants": clean}, ensure_ascii=False, indent=1),
    }
    file = write(f"ford.{suffix}", SAVED_AS[saved](texts[suffix]))
    assert load_encounter(file).data["combatants"] == clean


@pytest.mark.parametrize("form", ROSTERS)
def test_any_ordinary_spreadsheet(write, clean, form):
    assert load_encounter(write("ford.csv", ROSTERS[form])).data["combatants"] == clean


def test_a_roster_adds_to_the_combatants(write):
    write("band.csv", "name;side\nOrc;ORCS\nGoblin;orcs\n")
    file = write(
        "ford.toml", 'roster = "band.csv"\ncombatants = [{name = "Aldra", side = "party"}]'
    )
    assert load_encounter(file).sides == ("party", "ORCS")


def problems(file):
    with pytest.raises(InputError) as raised:
        load_encounter(file)
    return str(raised.value)


def test_every_problem_is_reported_at_once_with_its_line_and_the_nearest_name(write):
    text = TOML.replace('"long sword"', '"lnog sword"').replace("hp = 5", "hpp = 9")
    assert problems(write("f.toml", text.replace("= 16", "= 26"))).splitlines() == [
        "3 problems:",
        "  f.toml, line 5, combatants[1].strength: 26 is too high; the limit is 25",
        "  f.toml, line 6, combatants[1].weapon: unknown weapon 'lnog sword'; "
        "did you mean 'long sword'?",
        "  f.toml, line 17, combatants[2].d3.hpp: unknown key 'hpp'; did you mean 'hp'?",
    ]


def test_a_fault_in_the_encounter_neither_hides_its_rosters_nor_invents_more(write):
    write("band.csv", "name,side,Backstab,weapon\nOrc,orcs,5,katana\nOgre,orcs,20,club\n")
    text = 'distnace = 30\nroster = "band.csv"\ncombatants = [{name = "Aldra", side = "party"}]'
    count, typo, column, weapon = problems(write("f.toml", text)).splitlines()
    assert (count, "did you mean 'distance'?" in typo) == ("3 problems:", True)
    assert column.endswith(
        "row 1, column C (Backstab): 'Backstab' belongs to a rule set; did you mean 'd3.backstab'?"
    )
    assert "unknown weapon 'katana'; the nearest name is" in weapon
    assert "define it under [weapons.NAME]" in weapon
    assert "one side" not in problems(write("f.toml", text.replace("band.csv", "lost.csv")))


def test_json_errors_name_the_line(write):
    text = json.dumps(duel(blue={"skil": "master"}), indent=1)
    assert (
        "f.json, line 10, combatants[2].skil: unknown key 'skil'; did you mean 'skill'?"
        in problems(write("f.json", text))
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "1d6",
            "06-Jan",
            "row 3, column I (d3.damage): cannot read '06-Jan' as dice: a spreadsheet",
        ),
        ("1d6", "2d6 fire", "row 3, column I (d3.damage): cannot read '2d6 fire'"),
        (",12,", ",12.5,", "row 2, column H (d3.hp): expected a whole number"),
        (",12,", ',"1,200",', "could be thousands or a decimal"),
        ("true", "maybe", "row 2, column G (shield): expected yes or no"),
        ("Orc,", "Orc, the Bold,", "row 3, column J: '1d6' has no heading"),
        ("Orc,orcs", "Orc,", "row 3: side is missing"),
        ("Zoë", '"Zoë', "is a quote left open?"),
        ("count", "Side", "column C: 'Side' repeats an earlier column"),
        ("weapon", "wepon", "row 1, column E (wepon): unknown key 'wepon'; did you mean 'weapon'?"),
        ("orcs", "party", "everyone is on one side, party; a fight needs two"),
        (ROSTER, "a,b\n1,2\n", "found no header row; it needs the columns name, side"),
    ],
)
def test_spreadsheet_errors_name_the_row_and_column(write, old, new, message):
    assert message in problems(write("f.csv", ROSTER.replace(old, new)))


@pytest.mark.parametrize(
    ("encounter", "message"),
    [
        (
            duel({"at": [0, 0]}, {"at": [0, 0]}),
            "[2].at: [0, 0] is where Ansa stands; the nearest free cell is [1, 0]",
        ),
        (
            duel({"at": [1, 0]}, field={"map": ".#."}),
            "[1].at: [1, 0] is a wall; the nearest free cell is [2, 0]",
        ),
        (duel({"at": [9, 0]}, field={"map": "..."}), "is off the map"),
        (duel(field={"map": "...\n.."}), "map row 1 has 2 cells, and row 0 has 3"),
        (duel(field={"map": "..."}, distance=30), "this map allows 10"),
        (duel({"count": 5}, field={"map": "..."}), "no room for Ansa"),
        (duel(distance=12), "12 is not a multiple of 5; the nearest is 10"),
        (duel({"armor": "leather", "armour": "plate"}), "armor is given twice"),
        (duel(weapons={"katana": {}}), "`like` must name a standard weapon"),
        ({}, "there are no combatants"),
    ],
)
def test_faulty_encounters(encounter, message):
    assert message in problems(encounter)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("f.toml", "name = 'x'\nweapon = long sword", "f.toml, line 2: not valid TOML"),
        ("f.toml", "name = \u201cFord\u201d", "use straight quotes"),
        ("f.toml", "hd = .5", "needs a digit before its point"),
        ("f.json", '{"hd": .5}', "needs a digit before its point"),
        ("f.json", '{"name": "a",\n "name": "b"}', "the key 'name' is given twice"),
        ("f.json", "[]", "there are no combatants"),
        ("f.json", "3", "expected a table of keys and values"),
        ("f.csv", b"PK\x03\x04", "save the sheet as CSV"),
    ],
)
def test_files_that_cannot_be_parsed(write, name, content, message):
    assert message in problems(write(name, content))


def test_a_missing_file_or_example_suggests_the_nearest(write):
    write("ford.toml", TOML)
    assert problems("frod.toml") == "frod.toml: no such file; did you mean ford.toml?"
    assert "did you mean 'bridge'?" in problems("brigde")


def test_overrides_that_no_rule_set_uses_are_warned_of():
    with pytest.warns(AffrayWarning, match=r"combatants\[1\].versis: .*did you mean 'versus'"):
        run(duel({"versis": {"blood": 3}}), SKIRMISH, seed=1)


def test_a_side_that_looks_like_a_slip_gets_a_warning():
    encounter = duel({"side": "party"}, {"side": "orcs"})
    encounter["combatants"] += [{"name": "Cass", "side": "Party."}, {"name": "Dov", "side": "prty"}]
    with pytest.warns(AffrayWarning, match=r"\[4\].side: 'prty' is a side of its own.*'party'"):
        assert len(run(encounter, SKIRMISH, seed=1).board.sides) == 3


def test_a_weapon_of_the_users_own():
    katana = {"Katana": {"like": "long sword", "d3": {"damage": "1d10"}}}
    lines = sheet(duel({"weapon": "katana"}, weapons=katana), "d3").combatants[0].lines["d3"]
    assert [line.value for line in lines if line.name == "damage"] == ["1d10"]


WORDS = "name side count at weapon d3 hp damage field map distance weapons like red 1d6 5 ..#"
WORD = st.sampled_from(WORDS.split())
VALUES = st.recursive(
    WORD | st.text(max_size=5) | st.integers() | st.floats() | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORD, inner, max_size=4),
    max_leaves=8,
)
TABLES = st.dictionaries(WORD, VALUES, max_size=3)


def read_or_refuse(source):
    try:
        encounter = load_encounter(source)
    except InputError:
        return
    assert load_encounter(encounter.data).data == encounter.data


@given(TABLES, TABLES, TABLES)
def test_any_data_is_an_encounter_that_reads_back_the_same_or_our_own_error(red, blue, top):
    read_or_refuse(duel(red, blue) | top)


@given(st.sampled_from([("csv", ROSTER), ("toml", TOML), ("json", json.dumps(duel()))]), st.data())
def test_any_damaged_file_is_an_encounter_or_our_own_error(write, sample, data):
    suffix, content = sample[0], sample[1].encode()
    start = data.draw(st.integers(0, len(content)))
    junk = data.draw(st.binary(max_size=4) | st.text("[]{}\",.=\n#'", max_size=4).map(str.encode))
    read_or_refuse(
        write(
            f"f.{suffix}", content[:start] + junk + content[start + data.draw(st.integers(0, 9)) :]
        )
    )

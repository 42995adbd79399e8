"""Every row of a table fights, or something says why it does not."""

import json

import pytest

from affray import InputError, bestiary, load_encounter
from affray.encounter.model import lineup_of
from affray.web.jobs import handle

TABLE = """name,side,hp,ac,hd,damage,{}
Hilde,party,20,2,3,1d8,
Orc,monsters,5,6,1,1d8,{}
Ogre,monsters,25,5,4,1d10,{}
Troll,monsters,30,4,6,2d6,{}
"""
CLEAN = TABLE.format("notes", "", "", "")
EVERYONE = ["Hilde", "Orc", "Ogre", "Troll"]
ACTOR = {
    "name": "Elephant",
    "system": {"armorClass": {"value": 18}, "hitDice": {"number": 9}},
    "_stats": {"coreVersion": "11"},
}


def names_in(path):
    return [entry.name for entry in lineup_of(load_encounter(path)).entries]


@pytest.mark.parametrize("separator", [",", ", ", "\t", ";", " | "])
@pytest.mark.parametrize("heading", ["notes", "Player"])
@pytest.mark.parametrize(
    ("cells", "line"),
    [
        (['"the boss', "", ""], 3),
        (["", "", '"the boss'], 5),
        (['"the boss', '"his brother', ""], 3),
        (['"the boss', "", 'moves 12"'], 3),
        (["in the cave", '"', '"'], 4),
    ],
)
def test_a_stray_quote_is_refused_at_its_line(write, separator, heading, cells, line):
    text = TABLE.format(heading, *cells).replace(",", separator)
    with pytest.raises(InputError, match=f"line {line}: a quote"):
        load_encounter(write("f.csv", text))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ('Ogre,monsters,",",4,', "line 4: a quote"),
        ('Ogre,"""",25,5,4,', "row 4, column B: this is a ditto mark"),
        ("#REF!,monsters,25,5,4,", "row 4, column A: '#REF!' is a formula that failed"),
        ("Ogre,#N/A,25,5,4,", "row 4, column B: '#N/A' is a formula that failed"),
    ],
)
def test_what_stands_for_a_value_is_not_taken_for_one(write, cells, cause):
    with pytest.raises(InputError, match=cause):
        load_encounter(write("f.csv", CLEAN.replace("Ogre,monsters,25,5,4,", cells)))


@pytest.mark.parametrize(
    "note",
    ['"Big.\nHas a key, a map, a ring, 1,200 gp, and a cold"', 'moves 12"', '"Lefty" to friends'],
)
def test_quotes_that_swallow_nothing_are_read(write, note):
    assert names_in(write("f.csv", TABLE.format("notes", note, "", ""))) == EVERYONE


@pytest.mark.parametrize("name", ["f.csv", "f.txt", "f.md"])
def test_a_table_in_its_code_fence(write, name):
    assert names_in(write(name, f"```csv\n{CLEAN}```\n")) == EVERYONE


def test_a_document_in_its_code_fence(write):
    text = '```json\n[{"name": "A", "side": "a"}, {"name": "B", "side": "b"}]\n```\n'
    assert names_in(write("f.json", text)) == ["A", "B"]


@pytest.mark.parametrize("row", ["Total,,80,,14,,", "TOTALS:", ",Grand total,80"])
def test_a_total_is_passed_over_with_a_word(write, row):
    path = write("f.csv", CLEAN + row)
    assert names_in(path) == EVERYONE
    assert lineup_of(load_encounter(path)).unused[0].endswith("left out as a total: row 6")


def test_a_combatant_may_be_called_total(write):
    assert names_in(write("f.csv", CLEAN + "Total,party,8")) == [*EVERYONE, "Total"]


def test_a_creature_with_no_figures_is_refused_when_it_is_used(write):
    write("beasts.json", json.dumps([ACTOR, {"name": "Yak", "hd": 3}]))
    text = 'bestiary = "beasts.json"\nroster = "f.csv"\n'
    write("f.csv", "creature,side\nYak,a\nOrc,b\n")
    assert len(names_in(write("f.toml", text))) == 2
    write("f.csv", "creature,side\nElephant,a\nOrc,b\n")
    with pytest.raises(InputError, match=r"'Elephant' cannot fight \(beasts.json.*no figures"):
        load_encounter("f.toml")
    assert "no figures" in bestiary(file="beasts.json").creatures[0].error


def test_a_creature_with_no_figures_cannot_join_in_the_workbench():
    replies = []
    request = {"operation": "encounters.combatants", "arguments": {"name": "a.json"}}
    handle(json.dumps(request | {"files": {"a.json": json.dumps([ACTOR])}}), replies.append)
    assert "no figures that Affray reads" in json.loads(replies[0])["error"]

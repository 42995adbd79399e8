"""Saving over a TOML file that was opened: only what was changed in the form changes in it."""

import tomllib

import pytest

import affray
from affray.encounter.examples import example_paths
from encounter_api import NAMES_A_ROSTER, ORCS, ask

TABLES = '''# Session 12
title = "Bridge #2"  # the old one
distance = 10

# Sam's
[[combatants]]
name = "Hilde"
side = "party"
hits = 30  # wounded
armour = "chain mail"
d3.thac0 = 15

# Joins late
[[combatants]]
name = "Osric"
side = "party"
level = 2  # nearly 3
[combatants.d3]
hp = 9

# From page 40
[[combatants]]
creature = "orc"  # as printed
side = "foes"

# The ground
[field]
map = """
......
.#....
"""
'''
INLINE = """combatants = [
  # Sam's
  { name = "Hilde", side = "party", hits = 30 },  # wounded
  { name = "Osric", side = "party", level = 2 },  # nearly 3
  # From page 40
  { creature = "orc", side = "foes" },
]
"""


def saved_after(change, text, others=None):
    """The new text, which must read as the form's encounter does."""
    uploads = {"My Night.toml": text, **(others or {})}
    opened = ask("read", uploads, names=list(uploads))
    encounter = opened["encounter"]
    change(encounter)
    original = {"name": opened["name"], "text": opened["toml"]}
    saved = ask("file_text", encounter=encounter, original=original)
    assert saved["name"] == "My Night.toml"
    again = ask("read", {saved["name"]: saved["text"]}, names=[saved["name"]])["encounter"]
    assert affray.load_encounter(again).data == affray.load_encounter(encounter).data
    return saved["text"]


@pytest.mark.parametrize(
    "text", [TABLES, INLINE, *(path.read_text("utf-8") for path in example_paths().values())]
)
def test_a_file_that_was_not_changed_is_saved_as_it_was(text):
    assert saved_after(lambda encounter: None, text) == text


@pytest.mark.parametrize("text", [TABLES, INLINE])
def test_a_changed_figure_keeps_its_spelling_and_its_comment(text):
    saved = saved_after(lambda encounter: encounter["combatants"][0].update(hp=12), text)
    assert saved == text.replace("hits = 30", "hits = 12")


def test_a_changed_map_name_and_table_stay_where_they_were():
    def change(encounter):
        encounter["name"], encounter["field"]["map"] = "Ford", "......\n.#...#"
        encounter["combatants"][1] |= {"name": "Oswin", "d3": {"hp": 9}}
        encounter["combatants"][0]["d3"]["thac0"] = 14

    expected = TABLES.replace("Bridge #2", "Ford").replace(".#....", ".#...#")
    assert saved_after(change, TABLES) == expected.replace("Osric", "Oswin").replace("15", "14")


def test_a_removed_rows_comments_go_to_the_end_and_the_others_stay():
    kept, _, end = saved_after(lambda e: e["combatants"].pop(1), TABLES).partition("\n# These")
    assert kept == TABLES[: TABLES.index("# Joins")] + TABLES[TABLES.index("# From") :]
    assert end.splitlines()[1:] == ["# Joins late", "# nearly 3"]


@pytest.mark.parametrize("text", [TABLES, INLINE])
@pytest.mark.parametrize(
    "change",
    [
        lambda e: e["combatants"].reverse(),
        lambda e: e["combatants"].pop(0),
        lambda e: e["combatants"].insert(1, {"name": "Ann", "side": "party", "d3": {"hp": 3}}),
        lambda e: e["combatants"].append({"name": "Ogre", "side": "foes", "notes": 'a\n"""b'}),
        lambda e: e["combatants"][2].pop("shield"),
        lambda e: e["combatants"][1].update(hp=4, versus={}),
        lambda e: e.update(about="New", weapons={"katana": {"like": "long sword"}}),
        lambda e: e.update(field={"map": "........\n........"}),
        lambda e: e.pop("field", None),
    ],
)
def test_no_change_loses_a_comment_or_rewrites_the_rest(change, text):
    saved = saved_after(change, text)
    for comment in ("# Sam's", "# wounded", "# nearly 3", "# From page 40"):
        assert saved.count(comment) == 1
    assert "hits = 30" in saved or 'creature = "orc"' in saved


def test_a_file_that_named_a_roster_is_saved_whole():
    saved = saved_after(lambda encounter: None, f"# Mine\n{NAMES_A_ROSTER}", {"orcs.csv": ORCS})
    assert saved.startswith("# Mine\n")
    assert "roster" not in tomllib.loads(saved)


def test_an_original_that_is_no_longer_toml_still_gives_its_comments():
    original = {"name": "a.toml", "text": "# Mine\n[[[["}
    saved = ask("file_text", encounter=ask("example", name="lair"), original=original)["text"]
    assert tomllib.loads(saved)["name"] == "Lair"
    assert saved.endswith("# Mine\n")

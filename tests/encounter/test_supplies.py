"""Spells, items, rank and retreat are read from every kind of file, and survive being stored."""

import pytest

from affray import InputError, load_encounter
from affray.encounter.model import lineup_of
from affray.web.api.encounter_tables import table_of
from support import duel

TEXT = """# party
retreat: two down
Mab, Magic-User 3: hp 7; dagger; spells: Sleep, shield, web x2; 2 potions of healing; front rank
Odo, Cleric 3: hp 14; mace; spells: none; turn undead
# foes
Retreat: half health
2 orcs: rank: back
"""
SHEET = """Name,Side,Class,Spells,Rank,Gear,Spell DC
Mab,party,MU 3,"Sleep; shield; web (2)",Front,"dagger, potion of healing x2",12
Odo,foes,Cleric 3,2/1,Sergeant,mace,
"""


def entries(encounter):
    return lineup_of(load_encounter(encounter)).entries


def saved(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    return load_encounter(tmp_path / name)


@pytest.mark.parametrize(("name", "text"), [("a.txt", TEXT), ("a.csv", SHEET)])
def test_each_kind_of_file_gives_the_same_and_keeps_it(tmp_path, name, text):
    read = saved(tmp_path, name, text)
    for encounter in (read, load_encounter(read.data), load_encounter(table_of(read))):
        mab, odo, *_ = (each.profile for each in entries(encounter))
        assert mab.block.spells == ("sleep", "shield", "web", "web")
        assert mab.block.items == ("potion of healing",) * 2
        assert (mab.rank, mab.shield, odo.block.traits, odo.block.items) == ("front", False, (), ())
        assert encounter.retreat == read.retreat


def test_a_text_gives_each_side_its_retreat(tmp_path):
    read = saved(tmp_path, "a.txt", TEXT)
    assert read.retreat == {"party": "2 down", "foes": "half health"}
    assert entries(read)[1].profile.block.spells == ()
    assert entries(read)[2].profile.rank == "back"


def test_unknown_cells_are_left_out(tmp_path):
    odo = entries(saved(tmp_path, "a.csv", SHEET))[1]
    assert {"spells 2/1", "rank Sergeant"} <= set(odo.left_out)
    assert (odo.profile.block.spells, odo.profile.rank) == (None, "front")


@pytest.mark.parametrize(
    ("keys", "rank"),
    [
        ({"class": "MU 1"}, "back"),
        ({"class": "F1/MU1"}, "front"),
        ({"weapon": "crossbow"}, "back"),
        ({"gear": "sword, bow"}, "front"),
        ({"rank": "Rear rank"}, "back"),
    ],
)
def test_rank(keys, rank):
    assert entries(duel(keys))[0].profile.rank == rank


@pytest.mark.parametrize(
    ("gear", "items"),
    [
        ("three flasks of oil", ("flask of oil",) * 3),
        ("Holy water (2), 2 x oil", ("holy water", "holy water", "oil", "oil")),
        ("50 feet of rope, boots", ("50 feet of rope", "boots")),
        ("oil x0, poison", ("poison",)),
        ("999999999 potions", ("potion",) * 100),
    ],
)
def test_items_are_counted(gear, items):
    read = load_encounter(duel({"gear": gear}))
    assert (
        entries(read)[0].profile.block.items == entries(read.data)[0].profile.block.items == items
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("two down", "soon", "line 2, retreat: expected '2 down'"),
        ("half health", "0 down", "line 6, retreat: 0 is too low"),
        ("# party", "retreat: never\n# party", "line 1: a retreat belongs to a side"),
        ("# foes", "retreat: never\n# foes", "line 5: this side has a retreat already"),
    ],
)
def test_a_faulty_retreat_is_refused_with_its_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        saved(tmp_path, "a.txt", TEXT.replace(old, new))


def test_a_retreat_needs_a_side_that_exists():
    with pytest.raises(InputError, match="there is no side 'pirates'"):
        load_encounter(duel({}) | {"retreat": {"pirates": "never"}})


def test_the_form_keeps_a_single_line():
    mab = {"name": "Mab", "side": "a", "class": "magic-user", "level": 1}
    rows = [mab, {"creature": "orc", "side": "b"}]
    table = table_of(load_encounter({"combatants": rows, "ranks_apart": False}))
    assert table["ranks_apart"] is False

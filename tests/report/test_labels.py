"""The labels of tokens, which the viewer and the terminal's map share."""

from types import SimpleNamespace

import pytest
from hypothesis import given, strategies as st

import affray
from affray.report.labels import labels
from support import SKIRMISH, SKIRMISH_FILE


def labels_of(names):
    combatants = [SimpleNamespace(id=str(at), name=name) for at, name in enumerate(names)]
    return list(labels(combatants).values())


@pytest.mark.parametrize(
    "expected",
    [
        {"Aldra": "Al", "Orc 1": "O1", "Orc 12": "O12", "Ogre": "Og"},
        {"Guard 2": "Gu2", "Goblin 2": "Go2", "Gorgon 1": "Gr1"},
        {"Orc": "Or", "Orc Chief": "OC"},
        {"Добрыня": "До", "дракон 3": "Д3", "関羽": "関羽", "किरण": "किर", "Éowyn": "Éo"},
        {"X": "X", "7": "#7", "🐉": "🐉"},
    ],
)
def test_a_label_comes_from_the_name(expected):
    assert labels_of(expected) == list(expected.values())


@given(st.lists(st.text("aAbß1 2é\u0301-", min_size=1, max_size=5), max_size=12))
def test_no_two_labels_are_alike(names):
    assert len(set(labels_of(names))) == len(names)


def test_the_map_makes_room_for_long_labels(cli):
    combatants = [
        {"name": "Guard 30", "side": "red", "at": [0, 0]},
        {"name": "Goblin 30", "side": "blue", "at": [1, 0]},
    ]
    affray.run({"combatants": combatants, "max_rounds": 1}, SKIRMISH, seed=1, log="fight.jsonl")
    assert "Gu30 Go30" in cli("replay", "fight.jsonl", "--map", "--plugin", SKIRMISH_FILE).out

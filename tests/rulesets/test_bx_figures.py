"""What `bx` makes of a stat block's figures."""

import pytest

import affray


def figures(**keys):
    encounter = {"combatants": [{"name": "A", "side": "a", **keys}, {"name": "B", "side": "b"}]}
    lines = affray.sheet(encounter, "bx").combatants[0].lines["bx"]
    return {line.name: line.value for line in lines}


@pytest.mark.parametrize(
    ("keys", "name", "expected"),
    [
        ({"aac": 15}, "ac", 4),
        ({"ac": 15}, "ac", 4),
        ({"ac": "5 [14]"}, "ac", 5),
        ({"ac": 5, "aac": 15}, "ac", 5),
        ({"ac": 10}, "ac", 10),
        ({"attack_bonus": 2}, "thac0", 17),
        ({"thac0": "+2"}, "thac0", 17),
        ({"thac0": 18, "attack_bonus": 2}, "thac0", 18),
        ({"hd": "2+1"}, "thac0", 17),
        ({"hd": "1-1"}, "thac0", 19),
        ({"hd": 22}, "thac0", 5),
    ],
)
def test_a_stat_blocks_figures(keys, name, expected):
    assert figures(**keys)[name] == expected

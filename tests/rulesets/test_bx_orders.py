"""Moves that are typed at the table under `bx`."""

import pytest

import affray
from affray import Moved
from affray.core.errors import ScriptError
from support import duel


def ordered(line):
    """Ansa wears no armour, and so moves 40 feet."""
    encounter = duel({"armor": "none"}, {}, distance=200)
    fight = affray.play(encounter, "bx", control=["red"], seed=1)
    start = fight.known["Ansa"].at
    fight.order("Ansa", line)
    moves = [each.to for each in fight.known.of(Moved) if each.who == "ansa"]
    return [(x - start[0], y - start[1]) for x, y in moves]


@pytest.mark.parametrize(
    ("line", "squares"),
    [
        ("move north 20", (0, -4)),
        ("go South-West 10 feet", (-2, 2)),
        ("move north east 15", (3, -3)),
        ("move west", (-8, 0)),
    ],
)
def test_a_move_goes_by_the_compass(line, squares):
    assert ordered(line) == [squares]


@pytest.mark.parametrize("line", ["move north 45", "move sideways 20"])
def test_a_move_that_cannot_be_made_is_refused(line):
    with pytest.raises(ScriptError, match="Ansa cannot follow the orders here"):
        ordered(line)

"""Finding the way to a hex or a foe."""

from random import Random

import pytest

import affray
from affray import HEXES
from affray_melee_phase import Hit, Missed
from affray_melee_phase.routes import destinations, path_to
from support import duel

RULES = "melee-phase"
IDLE = {"tactic": "defensive", RULES: {"actions": 0}}


def test_a_path_is_found_to_every_destination_and_to_no_other_hex():
    for seed in range(10):
        chance = Random(seed)
        cells = [(x, y) for x in range(9) for y in range(9)]
        walls = set(chance.sample(cells, 16)) - {(4, 4), (7, 4)}
        rows = ["".join(".#"[(x, y) in walls] for x in range(9)) for y in range(9)]
        encounter = duel(
            IDLE | {"at": [4, 4]},
            IDLE | {"at": [7, 4], "weapon": "spear"},
            field={"map": "\n".join(rows)},
            max_rounds=1,
        )
        story = affray.run(encounter, RULES, seed=0)
        board, who = story.board, story["Ansa"]
        paths = {cell: path for cell in cells if (path := path_to(board, who, cell, 5))}
        assert {who.at, *paths} == set(destinations(board, who, 5))
        for path in paths.values():
            assert set(map(HEXES.apart, (who.at, *path), path)) == {1}


def across_a_wall(size, *, gap, max_rounds):
    """A duel that starts at the top of a wall down the middle. Any gap is in the bottom row."""
    half = size // 2
    walled = "." * half + "#" + "." * (size - half - 1)
    rows = [walled] * (size - 1) + ["." * size if gap else walled]
    west, east = {"at": [half - 3, 0]}, {"at": [half + 3, 0]}
    return duel(west, east, field={"map": "\n".join(rows)}, max_rounds=max_rounds)


def test_two_who_are_parted_by_a_long_wall_meet_at_its_gap():
    # Each has some 300 hexes to walk, at 5 hexes every other Turn.
    story = affray.run(across_a_wall(300, gap=True, max_rounds=130), RULES, seed=1)
    assert story.of(Hit) + story.of(Missed)
    assert min(story["Ansa"].at[1], story["Brand"].at[1]) > 290


@pytest.mark.parametrize("size", [20, 300])
def test_a_wall_with_no_gap_is_searched_once_from_each_side(size):
    affray.HEXES.route.cache_clear()
    story = affray.run(across_a_wall(size, gap=False, max_rounds=30), RULES, seed=1)
    assert story.of(affray.Moved) == []
    assert affray.HEXES.route.cache_info().misses == 2

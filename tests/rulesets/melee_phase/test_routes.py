"""Finding the way to a hex or a foe."""

from random import Random

import affray
from affray_melee_phase import hexes_apart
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
            assert set(map(hexes_apart, (who.at, *path), path)) == {1}

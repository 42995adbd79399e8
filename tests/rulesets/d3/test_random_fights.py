"""Random fights among creatures with every special ability, which only overrides can give."""

import random

import pytest

import affray
from affray_d3 import Attacked

ABILITIES = [
    {"second_weapon": "dagger", "multi_attack": "+1/2"},
    {"natural": ["1d3", "1d3", "1d6"], "split_attacks": True},
    {"natural": ["1d4"], "contact": True, "slow": True, "squeezes": True},
    {"spell": {"damage": "2d6", "radius": 10, "uses": 3}, "gaze": True},
    {"spell": {"damage": "1d8", "uses": 3}, "off_hand": True},
    {"backstab": 2, "sidearms": ["dagger", "longbow"], "multi_attack": "+2"},
    {"move": 0, "ac": 4},
]
ROOMS = ["......#.......", "..............", "......#...#...", "......#...#..."]
FIELDS = [{}, {"restricted": True}, {"map": ROOMS}, {"map": ROOMS, "restricted": True}]


def menagerie(seed):
    pick = random.Random(seed).choice
    combatants = [
        {
            "name": f"Kind {letter}",
            "side": side,
            "count": pick([1, 1, 2, 4]),
            "size": pick(["small", "medium", "large"]),
            "intelligence": pick([0, 10, 10]),
            "weapon": pick(["dagger", "spear", "halberd", "flail", "unarmed"]),
            "surprised": pick([False, False, True]),
            "tactic": pick(["random", "random", "standard", "aggressive"]),
            "d3": pick(ABILITIES),
        }
        for letter, side in zip(
            "abcd", ["red", "blue", "red", pick(["blue", "green"])], strict=True
        )
    ]
    keys = {"distance": pick([5, 15, 30]), "field": pick(FIELDS), "max_rounds": 8}
    return {"combatants": combatants, **keys}


@pytest.mark.parametrize("seed", range(20))
def test_the_fallen_do_nothing_and_the_log_verifies(seed, tmp_path):
    log = tmp_path / "fight.jsonl"
    story = affray.run(menagerie(seed), "d3", seed=seed, log=log)
    gone = set()
    for event in story.events:
        if isinstance(event, affray.Fell | affray.Fled):
            assert event.who not in gone
            gone.add(event.who)
        elif isinstance(event, Attacked):
            assert gone.isdisjoint((event.who, event.target))
    assert affray.verify(log)

"""True odds, mirror fights and tactics, in every rule set."""

import csv

import pytest

import affray
from support import FIXTURES, RULESETS, duel, sampling_error

pytestmark = pytest.mark.slow

ODDS = list(csv.DictReader((FIXTURES / "odds" / "odds.csv").read_text().splitlines()))
ARMS = {"weapon": "long sword", "armor": "leather", "skill": "veteran"}
MIRRORS = {"duel": (1, 5, 1500), "groups": (3, 30, 400)}


def result(encounter, rules, fights):
    return affray.compare(encounter, rules, fights=fights, seed=1, workers=1).results[0]


def mirror(shape, red, blue):
    count, distance, fights = MIRRORS[shape]
    kit = ARMS | {"count": count}
    return duel(kit | {"tactic": red}, kit | {"tactic": blue}, distance=distance), fights


@pytest.mark.parametrize("row", ODDS, ids=lambda row: row["encounter"])
def test_the_odds_computed_apart_from_the_product(row):
    fights = 5000
    found = result(FIXTURES / "odds" / row["encounter"], row["rules"], fights)
    counts = {"red_wins": found.wins["red"], "blue_wins": found.wins["blue"], "draw": found.draws}
    for column, count in counts.items():
        truth = float(row[column])
        assert abs(count / fights - truth) <= sampling_error(truth, fights), column


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize("shape", MIRRORS)
@pytest.mark.parametrize("rules", RULESETS)
def test_a_mirror_is_even_in_either_file_order(rules, shape, swapped):
    encounter, fights = mirror(shape, "standard", "standard")
    if swapped:
        encounter["combatants"].reverse()
    wins = result(encounter, rules, fights).wins
    decided = wins["red"] + wins["blue"]
    assert decided > 0.9 * fights
    assert abs(wins["red"] / decided - 0.5) <= sampling_error(0.5, decided)


@pytest.mark.parametrize("shape", MIRRORS)
@pytest.mark.parametrize("rules", RULESETS)
def test_standard_beats_random_two_to_one(rules, shape):
    encounter, fights = mirror(shape, "standard", "random")
    wins = result(encounter, rules, fights // 2).wins
    assert wins["red"] >= 2 * wins["blue"]
    assert wins["red"] > fights // 4


@pytest.mark.parametrize("shape", MIRRORS)
@pytest.mark.parametrize("rules", RULESETS)
def test_standard_does_not_lose_to_aggressive(rules, shape):
    encounter, fights = mirror(shape, "standard", "aggressive")
    wins = result(encounter, rules, fights).wins
    decided = wins["red"] + wins["blue"]
    assert wins["red"] / decided >= 0.5 - sampling_error(0.5, decided, deviations=2)


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(
    "encounter",
    [
        duel({"tactic": "defensive"}, {"tactic": "defensive"}, max_rounds=12),
        duel(
            ARMS | {"at": [0, 1]},
            ARMS | {"at": [2, 1]},
            max_rounds=12,
            field={"map": ".#.\n.#.\n.#."},
        ),
    ],
    ids=["everyone defensive", "a wall between"],
)
def test_a_stalemate_is_unfinished_and_stays_in_the_denominator(rules, encounter):
    found = result(encounter, rules, 20)
    assert (found.fights, found.unfinished, found.draws) == (20, 20, 0)
    assert found.win_rates["red"].estimate == 0


@pytest.mark.parametrize("rules", RULESETS)
def test_every_weapon_armour_and_example_can_be_fought(rules):
    for weapon, armor in zip(affray.WEAPONS, affray.ARMORS * 4, strict=False):
        story = affray.run(
            duel({"weapon": weapon, "armor": armor}, ARMS, distance=20), rules, seed=1
        )
        assert story.outcome != "unfinished", weapon
    for example in affray.inventory().examples:
        assert result(example.name, rules, 20).unfinished <= 2, example.name

"""Poker ranking, against treys, and with jokers."""

from itertools import combinations, combinations_with_replacement, pairwise
from random import Random

import pytest
from treys import Card, Evaluator

import affray
from affray_versus import DECK, Shared, Showed, best_hand

TREYS = Evaluator()


def treys_score(cards):
    """Lower is better. Treys takes at most seven cards."""
    hands = combinations(map(Card.new, cards), min(len(cards), 7))
    return min(TREYS.evaluate(list(hand), []) for hand in hands)


@pytest.mark.parametrize(
    "deck",
    [DECK, DECK[:20] + DECK[-4:], [card for card in DECK if card[1] in "sh"]],
    ids=["whole deck", "rich in sets and low straights", "rich in flushes"],
)
def test_hands_fall_in_the_same_order_as_in_treys(deck):
    chance = Random(1)
    sizes = [5, 6, 7] * 1200 + [8, 9] * 100 + [11] * 10
    hands = [chance.sample(deck, size) for size in sizes]
    scored = sorted((treys_score(hand), best_hand(hand).strength, hand) for hand in hands)
    for (score, strength, hand), (next_score, next_strength, other) in pairwise(scored):
        agrees = strength == next_strength if score == next_score else strength > next_strength
        assert agrees, (hand, other)


@pytest.mark.parametrize(
    ("cards", "told"),
    [
        ("Ks", "king high"),
        ("As Ad 9c 7h 4s 2d", "a pair of aces (then 9, 7, 4)"),
        ("9s 9d 5c 5h 3s 3d 2c", "two pair, nines and fives (then 3)"),
        ("Qs Qd Qc 7h 4s", "three queens (then 7, 4)"),
        ("As 2d 3c 4h 5s", "a straight to the 5"),
        ("Qs Kd Ac 2h 3s", "ace high (then king, queen, 3, 2)"),
        ("Js 9s 7s 4s 3s 2s", "a flush, jack high (then 9, 7, 4, 3)"),
        ("9s 9d 9c 5h 5s 5d Kc Kd", "a full house, nines over kings"),
        ("2s 2d 2c 2h 5s 5d 5c Jd", "four twos (then jack)"),
        ("Ts Js Qs Ks As", "a straight flush to the ace"),
    ],
)
def test_a_hand_is_told_as_a_player_would(cards, told):
    assert str(best_hand(cards.split())) == told


def test_jokers_make_the_best_hand_that_any_cards_in_their_place_could(scripted):
    chance = Random(2)
    for jokers in [["Joker1"]] * 20 + [["Joker1", "Joker2"]] * 10:
        # Few suits and close values, so that flushes and straights are within reach.
        plain = chance.sample([card for card in DECK[16:] if card[1] != "c"], 7 - len(jokers))
        cards = chance.sample(plain + jokers, 7)
        story = scripted(
            "versus+jokers",
            {
                "Ansa": {"hand": cards[:2]},
                "Brand": {"hand": "2c 3c"},
                "gm": {
                    "order": "ansa brand",
                    "flop": cards[2:5],
                    "turn": cards[5],
                    "river": cards[6],
                },
            },
        )
        stand_ins = combinations_with_replacement(DECK, len(jokers))
        assert story.of(Showed)[0].rank == max(best_hand([*plain, *each]) for each in stand_ins)


@pytest.mark.parametrize("rules", ["jokers", "jokers+high-card", "high-card+jokers+errata"])
@pytest.mark.slow
def test_standard_fights_on_when_a_joker_turns_up(rules):
    stories = [affray.run("bridge", f"versus+{rules}", seed=seed) for seed in range(10)]
    assert any("Joker1" in event.cards for story in stories for event in story.of(Shared))
    assert all(story.outcome == "win" for story in stories)

"""What the text of d3 forbids never happens, in generated fights under every tactic.

Each fight is retold from its events alone, so that nothing here leans on the rules' own code.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from random import Random

import pytest

import affray
from affray.testing import generate_encounter

TACTICS = ("standard", "aggressive", "random", "random", "defensive")
ROOMS = ["......#.......", "..............", "......#...#...", "......#...#..."]
ABILITIES = [
    {},
    {"second_weapon": "dagger"},
    {"backstab": 3, "multi_attack": "+1", "damage": "1d6+3"},
    {"spell": {"damage": "1d8", "uses": 3}},
    {"natural": ["1d3", "1d3"], "split_attacks": True},
]
LONG_WEAPONS = ("spear", "pike", "halberd")


def crowd(seed):
    """Enough fighters for ranks, rears and several melees, which small encounters seldom have."""
    pick = Random(seed).choice
    combatants = [
        {
            "name": f"Kind {letter}",
            "side": side,
            "count": pick([1, 2, 3, 5]),
            "weapon": pick(["spear", "spear", "mace", "dagger"]),
            "intelligence": pick([0, 10, 10, 10]),
            "tactic": pick(TACTICS),
            "d3": {"hp": 20, **pick(ABILITIES)},
        }
        for letter, side in zip("abcd", ["red", "blue"] * 2, strict=True)
    ]
    ground = pick([{}, {"restricted": True}, {"restricted": True, "map": ROOMS}])
    return {"combatants": combatants, "field": ground, "distance": pick([10, 30]), "max_rounds": 5}


@dataclass
class Moment:
    """An event, and how things stood just before it."""

    event: affray.Event
    board: affray.Board
    at: dict
    melees: list
    began_in_melee: set
    chargers: dict
    """Whom each has charged this round."""
    entering: dict = field(default_factory=dict)
    """With whom each has begun to enter melee this round."""

    def melee_of(self, who):
        return next((melee for melee in self.melees if who in melee), set())

    def apart(self, one, other):
        return max(abs(a - b) for a, b in zip(self.at[one], self.at[other], strict=True))


def retell(story):
    at, melees, began, chargers, entering = {}, [], set(), {}, {}
    for event in story.events:
        yield Moment(event, story.board, at, melees, began, chargers, entering)
        match event.type:
            case "affray.round_began":
                began, chargers, entering = set().union(*melees), {}, {}
            case "affray.joined":
                at = at | {event.who: tuple(event.at)}
            case "affray.moved":
                at = at | {event.who: tuple(event.to)}
            case "affray.fell" | "affray.fled":
                melees = [melee - {event.who} for melee in melees]
            case "d3.regrouped":
                melees = [set(melee) for melee in event.melees]
            case "d3.charged":
                chargers = chargers | {event.who: event.target}
            case "d3.advanced" if event.arrives:
                entering = entering | {event.who: event.target}


@cache
def fights():
    encounters = [*[generate_encounter(n, TACTICS) for n in range(25)], *map(crowd, range(35))]
    return [list(retell(affray.run(each, "d3", seed=n))) for n, each in enumerate(encounters)]


def moments(kind, keep=lambda now: True):
    found = [now for fight in fights() for now in fight if now.event.type == kind and keep(now)]
    assert found, "the generated fights never came to this"
    return found


def blows(*manners):
    return moments("d3.attacked", lambda now: now.event.manner in manners)


def test_one_who_enters_without_charging_neither_strikes_nor_is_struck_that_round():
    for now in blows("melee", "charge", "overbear"):
        may_fight = now.began_in_melee | set(now.chargers) | set(now.chargers.values())
        assert {now.event.who, now.event.target} <= may_fight, now.event


def test_no_free_attack_passes_between_an_entrant_and_the_melee_that_it_enters():
    for now in blows("free", "fleeing"):
        assert now.event.who not in now.entering, now.event
        if foe := now.entering.get(now.event.target):
            assert now.event.who not in {foe, *now.melee_of(foe)}, now.event


def test_a_blow_in_turn_stays_within_one_melee():
    for now in blows("melee", "charge", "overbear"):
        assert now.event.target in now.melee_of(now.event.who), now.event


def test_nobody_charges_twice_in_ten_rounds():
    for fight in fights():
        last = {}
        for event in [now.event for now in fight if now.event.type == "d3.charged"]:
            assert event.round - last.get(event.who, -10) >= 10, event
            last[event.who] = event.round


def test_the_surprised_do_nothing_in_the_first_round():
    for kind in ("d3.attacked", "d3.committed", "affray.moved"):
        for now in moments(kind, lambda now: now.event.round == 1):
            assert not now.board[now.event.who].profile.surprised, now.event


def test_a_parry_takes_wits_and_a_weapon():
    for now in moments("d3.parried"):
        fighter = now.board[now.event.who]
        assert fighter.profile.intelligence >= 5, now.event
        assert fighter.profile.weapon != "unarmed" and fighter.weapon.kind != "natural", now.event


def test_in_restricted_quarters_only_a_long_weapon_strikes_from_ten_feet():
    for now in blows("melee", "charge", "free", "fleeing"):
        if now.board.field.restricted:
            reach = 2 if now.event.weapon.startswith(LONG_WEAPONS) else 1
            assert now.apart(now.event.who, now.event.target) <= reach, now.event


def test_nobody_attacks_from_a_shared_square():
    for now in moments("d3.attacked"):
        others = now.melee_of(now.event.who) - {now.event.who}
        assert all(now.at[each] != now.at[now.event.who] for each in others), now.event


def test_nobody_moves_into_the_square_of_an_enemy_in_melee():
    for now in moments("affray.moved"):
        side = now.board[now.event.who].side
        foes = [each for melee in now.melees for each in melee if now.board[each].side != side]
        assert tuple(now.event.to) not in [now.at[each] for each in foes], now.event


def test_there_is_one_back_stab_a_round_and_only_from_the_rear():
    stabs = Counter()
    for number, fight in enumerate(fights()):
        events = [
            now.event for now in fight if now.event.type in ("d3.back_stabbed", "d3.attacked")
        ]
        for stab, blow in pairwise(events):
            if stab.type == "d3.back_stabbed":
                stabs[number, stab.round, stab.who] += 1
                assert (blow.who, blow.facing) == (stab.who, "rear"), blow
    assert set(stabs.values()) == {1}


@pytest.mark.parametrize("facing", ["rear", "rear flank"])
def test_no_shield_or_dexterity_bonus_counts_from_behind(facing):
    for now in moments("d3.attacked", lambda now: now.event.facing == facing):
        counted = [term for term in now.event.armor_class.terms if not term.suppressed]
        helps = [term.label for term in counted if term.amount < 0]
        assert not [label for label in helps if "shield" in label or "Dexterity" in label]


def test_one_who_has_left_a_melee_makes_no_attack_for_the_rest_of_the_round():
    for fight in fights():
        left = set()
        for event in [now.event for now in fight]:
            if event.type == "d3.withdrew":
                left.add((event.round, event.who))
            elif event.type == "d3.attacked":
                assert (event.round, event.who) not in left, event

"""What the Versus action forbids never happens, judged from the events and boards alone."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import pytest

import affray
from affray.testing import generate_encounter

TACTICS = ["standard", "aggressive", "defensive", "random"]
LEVELS = ["basic"] * 2 + ["standard"] * 3 + ["enhanced"] * 2 + ["maximum"]


class Stance(NamedTuple):
    """A copy of what matters here, since a board's own fighters change as it moves on."""

    side: str
    at: tuple
    sweat: int
    standing: bool
    missiles: tuple


class Moment(NamedTuple):
    """An event, the fighters just before it, and the earlier events of its round."""

    event: affray.Event
    before: dict
    earlier: tuple

    def so_far(self, kind, who=None):
        return [e for e in self.earlier if e.type == kind and (who is None or e.who == who)]

    def opponents(self, who):
        """Those who were paired with a fighter, and have not withdrawn."""
        pairs = [pair for hand in self.so_far("versus.hand_began") for pair in hand.pairs]
        linked = {each for pair in pairs if who in pair for each in pair} - {who}
        return linked - {each.who for each in self.so_far("versus.withdrew")}

    def wagered(self, who):
        return sum(each.paid for each in self.so_far("versus.wagered", who))


@cache
def moments():
    found = []
    for seed in range(60):
        encounter = generate_encounter(seed, TACTICS, 2 + seed % 3 // 2) | {"max_rounds": 15}
        before, earlier = {}, ()
        for event, board in affray.run(encounter, "versus", seed=seed).moments():
            if isinstance(event, affray.RoundBegan):
                earlier = ()
            found.append(Moment(event, before, earlier))
            earlier += (event,)
            if not isinstance(event, affray.Declared | affray.Drawn | affray.Rolled):
                before = {
                    e.id: Stance(e.side, e.at, e.sweat, e.standing, e.missiles)
                    for e in board.combatants
                }
    return found


def every(*kinds):
    found = [each for each in moments() if each.event.type in kinds]
    assert len(found) >= 5, "too few to prove anything"
    return found


def apart(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def closings():
    """Each move before the hands: who went how far, and the moments left in that round."""
    everything = moments()
    for place, moment in enumerate(everything):
        event = moment.event
        if isinstance(event, affray.Moved) and not moment.so_far("versus.hand_began"):
            end = place
            while not isinstance(everything[end].event, affray.RoundBegan | affray.FightEnded):
                end += 1
            yield (
                event.who,
                apart(moment.before[event.who].at, event.to),
                everything[place : end + 1],
            )


@pytest.mark.parametrize("kind", ["versus.challenged", "versus.ambushed", "versus.hit"])
def test_nobody_attacks_a_friend_or_from_out_of_range(kind):
    for event, before, _ in every(kind):
        one, other = before[event.who], before[event.target]
        assert one.side != other.side, event
        # Missiles are our addition to the text, and strike from as far as they carry.
        shots = [each for each in one.missiles if each.name == getattr(event, "weapon", None)]
        farthest = shots[0].ranges[-1] // 5 if shots else 1
        assert 1 <= apart(one.at, other.at) <= farthest, event


def test_nobody_attacks_after_more_than_one_step():
    attackers = Counter()
    for who, squares, later in closings():
        for event, _, _ in later:
            if event.type in ("versus.challenged", "versus.ambushed") and event.who == who:
                attackers[squares] += 1
    assert list(attackers) == [1]


def test_nobody_moves_over_four_squares_or_over_two_for_nothing():
    far = 0
    for who, squares, later in closings():
        spending = ("versus.ambushed", "versus.hand_began")
        closed = next((each for each in later if each.event.type in spending), later[-1])
        had, has = later[0].before[who].sweat, closed.before[who].sweat
        # A way round something is longer than the straight line, and may cost more.
        assert squares <= 4
        assert min(max(0, squares - 2), had - 1) <= had - has <= 2, later[0].event
        far += squares > 2
    assert far


def test_nobody_spends_a_last_point():
    for event, before, _ in every("versus.bought_in", "versus.wagered", "versus.unlocked"):
        assert event.paid < before[event.who].sweat, event


def test_nobody_withdraws_without_having_paid_the_buy_in():
    for moment in every("versus.withdrew"):
        assert [e.paid for e in moment.so_far("versus.bought_in", moment.event.who)] == [1]


def test_a_withdrawal_is_one_step_to_a_free_square_that_leaves_a_gap():
    steps = [m for m in every("affray.moved") if m.earlier[-1].type == "versus.withdrew"]
    assert len(steps) == len(every("versus.withdrew"))
    for moment in steps:
        event, before, _ = moment
        assert apart(before[event.who].at, event.to) == 1
        assert event.to not in [each.at for each in before.values() if each.standing]
        assert all(apart(before[each].at, event.to) > 1 for each in moment.opponents(event.who))


def test_only_the_wager_is_refunded_and_only_to_one_left_with_nobody_to_fight():
    for moment in every("versus.refunded"):
        who = moment.event.who
        assert moment.event.amount == moment.wagered(who)
        assert not moment.opponents(who)
        assert not moment.so_far("versus.withdrew", who)


def test_no_shared_card_comes_before_everyone_who_could_raise_has_bet():
    for moment in every("versus.shared"):
        began = moment.so_far("versus.hand_began")[-1]
        since = max(each.seq for each in [began, *moment.so_far("versus.shared")])
        asked = moment.so_far("affray.declared")
        spoke = {each.who for each in asked if each.seq > since and each.question == "bet"}
        gone = {each.who for each in moment.so_far("versus.withdrew")}
        stake = moment.so_far("versus.wagered")[-1].stake
        for who in {each for pair in began.pairs for each in pair} - gone:
            if stake < 7 and moment.before[who].sweat > 1 and moment.opponents(who):
                assert who in spoke, moment.event


def test_nobody_bets_after_the_river():
    for moment in every("versus.showdown_began"):
        assert (moment.earlier[-1].type, moment.earlier[-1].street) == ("versus.shared", "river")


def test_a_hand_hurts_only_those_still_in_it_and_by_the_winners_wager():
    for moment in every("versus.hit"):
        event = moment.event
        if moment.so_far("versus.hand_began"):
            assert event.target in moment.opponents(event.who)
            assert event.who in moment.opponents(event.target)
            assert event.level == LEVELS[moment.wagered(event.who)]


def test_no_card_is_dealt_twice_in_a_hand():
    for moment in every("versus.showdown_began"):
        began = moment.so_far("versus.hand_began")[-1]
        cards = [c for e in moment.so_far("affray.drawn") if e.seq > began.seq for c in e.cards]
        assert len(cards) == len(set(cards)) > 5


def test_nobody_who_has_been_in_combat_makes_or_suffers_an_ambush():
    fought = set()
    for event, _, _ in every("affray.joined", "versus.challenged", "versus.ambushed"):
        if isinstance(event, affray.Joined):
            fought.clear()
            continue
        assert event.type == "versus.challenged" or not fought & {event.who, event.target}
        fought |= {event.who, event.target}


def test_only_the_ambusher_buys_rerolls_and_only_with_the_life_force_of_care():
    for moment in every("versus.unlocked"):
        ambush = moment.so_far("versus.ambushed")[-1]
        assert (moment.event.who, moment.event.pool) == (ambush.who, "sweat")

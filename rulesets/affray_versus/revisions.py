"""The rules that have been corrected, and how each shows in a log from before."""

from typing import TypeGuard

from affray import Declared, Drawn, Event
from affray_versus.events.ambushes import Checked, Unlocked
from affray_versus.events.declarations import Hurried
from affray_versus.events.hands import Wagered, Withdrew
from affray_versus.registry import rules


@rules.revision(1, "pay_for_move")
def hurrying_costs_sweat(logged: Event | None, expected: Event | None) -> bool:
    """The third and fourth squares of a move now cost 1 Sweat each."""
    return isinstance(expected, Hurried) and expected.paid > 0


@rules.revision(1, "pay_for_move")
def one_step_before_an_attack(logged: Event | None, expected: Event | None) -> bool:
    """One who moves more than a single step now declares no attack that round."""
    return isinstance(expected, Hurried)


@rules.revision(1, "take_bets")
def the_opener_bets_before_the_flop(logged: Event | None, expected: Event | None) -> bool:
    """The opener too may now raise or withdraw before the flop."""
    return isinstance(logged, Drawn) and logged.purpose == "flop" and _answers(expected, "bet")


@rules.revision(1, "withdraw")
def no_free_withdrawal(logged: Event | None, expected: Event | None) -> bool:
    """One who could not pay the buy-in can no longer withdraw."""
    if not _answers(logged, "bet"):
        return False
    if _answers(expected, "bet"):
        return logged.who == expected.who and logged.answer == "withdraw" != expected.answer
    # One who can only hold is not asked.
    holds_for_nothing = _matches(expected, logged.who) and expected.paid == 0
    return holds_for_nothing or isinstance(expected, Drawn)


@rules.revision(1, "room_to_withdraw")
def bystanders_do_not_hem_in(logged: Event | None, expected: Event | None) -> bool:
    """A withdrawal now needs a gap only from the fighter's opponents in the hand."""
    # There is now a choice of square, or of bet, where there was none and so nobody was asked.
    if not _answers(expected, "bet"):
        return isinstance(logged, Withdrew) and _answers(expected, "step_to")
    return (
        _matches(logged, expected.who)
        or (_answers(logged, "bet") and logged.who != expected.who)
        or (isinstance(logged, Drawn) and logged.purpose in ("turn", "river"))
    )


@rules.revision(1, "pick_rerolls")
def unlocking_costs_the_checks_own(logged: Event | None, expected: Event | None) -> bool:
    """Unlocking a die now costs 1 of the check's own life force, whatever face it shows."""
    if isinstance(logged, Unlocked) and isinstance(expected, Unlocked):
        return logged.pool != expected.pool
    # Other dice are affordable than were, so the answer, or whether there is a choice, differs.
    if _answers(logged, "reroll") and _answers(expected, "reroll"):
        had_locked_dice = "blood" in logged.answer or "tears" in logged.answer
        return had_locked_dice and logged.answer != expected.answer
    return any(
        _answers(one, "reroll") and isinstance(other, Checked) and other.check == "care"
        for one, other in ((logged, expected), (expected, logged))
    )


def _matches(event: Event | None, who: str) -> TypeGuard[Wagered]:
    return isinstance(event, Wagered) and event.bet == "match" and event.who == who


def _answers(event: Event | None, question: str) -> TypeGuard[Declared]:
    return isinstance(event, Declared) and event.question == question

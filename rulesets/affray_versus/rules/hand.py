"""The course of one hand, from the buy-in to the showdown."""

from affray import Fight
from affray_versus.combatant import Fighter
from affray_versus.events.hands import HandBegan
from affray_versus.registry import rules
from affray_versus.rules.deal import STREETS, Hand, Sharing, deal_cards, share_cards
from affray_versus.rules.showdown import showdown
from affray_versus.rules.wagers import open_wager, pay_buy_in, take_bets
from affray_versus.state import Seat


@rules.step("companion")
def play_hand(fight: Fight, hand: Hand) -> None:
    """Buy in, deal and wager. Bet again after the flop and the turn, and show after the river."""
    fight.emit(HandBegan(hand.actor.id, tuple((one.id, other.id) for one, other in hand.pairs)))
    for fighter in hand.players:
        fight.run(pay_buy_in, fighter)
    for deal in [each for each in hand.deals if each.actor.standing]:
        fight.run(deal_cards, deal)
    if opener := _first_still_in(fight, hand):
        fight.run(open_wager, opener)
    for street in STREETS:
        fight.run(take_bets, hand)
        if not _first_still_in(fight, hand):
            return
        fight.run(share_cards, Sharing(hand, street))
    fight.run(showdown, hand)


def _first_still_in(fight: Fight, hand: Hand) -> Fighter | None:
    for fighter in hand.players:
        if fight.get(Seat, fighter.id).opponents:
            return fighter
    return None

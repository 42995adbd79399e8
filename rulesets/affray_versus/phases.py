"""The round: draw the order, close, declare, and play the hands."""

from collections.abc import Iterator

from affray import GM, Fight
from affray_versus.combatant import Fighter
from affray_versus.events.attacks import OrderDrawn
from affray_versus.events.hands import HandBegan
from affray_versus.ground import foes_in_range, in_range
from affray_versus.registry import rules
from affray_versus.rules.brawls import Seating, brawls, seat_pairs
from affray_versus.rules.deal import STREETS, Hand, Sharing, deal_cards, share_cards
from affray_versus.rules.declarations import declare
from affray_versus.rules.movement import able_to_step, close
from affray_versus.rules.showdown import showdown
from affray_versus.rules.wagers import open_wager, pay_buy_in, take_bets
from affray_versus.state import Order, Seat


@rules.phase()
def draw_order(fight: Fight) -> None:
    """Draw lots for the order of moving and declaring. The surprised go after everyone else."""
    lots = [fighter.id for fighter in fight.standing]
    drawn = fight.draw(GM, lots, len(lots), "order")
    fight.emit(OrderDrawn(tuple(sorted(drawn, key=lambda each: fight[each].surprised))))


@rules.phase()
def close_in(fight: Fight) -> None:
    """Whoever has no foe in melee range may move."""
    for fighter in _in_order(fight):
        if not foes_in_range(fight, fighter) and fight.run(able_to_step, fighter):
            act = fight.choose(fighter, close)
            fight.run(act.action, act)


@rules.phase()
def declare_targets(fight: Fight) -> None:
    """Each fighter may declare a target in melee range."""
    for fighter in _in_order(fight):
        act = fight.choose(fighter, declare)
        fight.run(act.action, act)


@rules.phase()
def play_hands(fight: Fight) -> None:
    """Those who are linked by declarations play a hand together."""
    for brawl in brawls(fight):
        for seating in fight.run(seat_pairs, brawl):
            if hand := _sit_down(fight, seating):
                fight.run(play_hand, hand)


@rules.step("companion")
def play_hand(fight: Fight, hand: Hand) -> None:
    """Buy in, deal and wager. Bet again after the flop and the turn, and show after the river."""
    fight.emit(HandBegan(hand.actor.id, tuple([(one.id, other.id) for one, other in hand.pairs])))
    for fighter in hand.players:
        fight.run(pay_buy_in, fighter)
    for deal in hand.deals:
        fight.run(deal_cards, deal)
    if opener := _first_still_in(fight, hand):
        fight.run(open_wager, opener)
    for street in STREETS:
        fight.run(take_bets, hand)
        if not _first_still_in(fight, hand):
            return
        fight.run(share_cards, Sharing(hand, street))
    fight.run(showdown, hand)


def _in_order(fight: Fight) -> Iterator[Fighter]:
    for each in fight.get(Order).ids:
        if (fighter := fight[each]).standing and not fight.over:
            yield fighter


def _sit_down(fight: Fight, seating: Seating) -> Hand | None:
    """The hand as it was seated, less any pair that has been parted since."""
    pairs = tuple([pair for pair in seating.pairs if in_range(fight, *pair)])
    players = tuple({fighter: None for pair in pairs for fighter in pair})
    deals = tuple([seating.deals[fighter] for fighter in players])
    return Hand(players[0], pairs, players, deals, seating.deck) if pairs else None


def _first_still_in(fight: Fight, hand: Hand) -> Fighter | None:
    for fighter in hand.players:
        if fight.get(Seat, fighter.id).opponents:
            return fighter
    return None

"""How the `standard` tactic rates its cards and its foes, from only what it can see."""

from functools import lru_cache
from math import exp, log

from affray import Record, View
from affray_versus.combatant import Fighter, weapon_of
from affray_versus.registry import rules
from affray_versus.rules.attacks import chance_with
from affray_versus.rules.cards import CARD_VALUES, TIERS, kind_of_hand
from affray_versus.state import HeldCards, Pot, Seat
from affray_versus.tables import skills

wary = rules.dial(
    "wary", 1.4, "Count the odds this many times worse against a big raise.", tries=[1, 1.8, 2.7]
)


class _Worth(Record):
    """What one more of each thing adds to the log-odds of winning."""

    seen_card: float
    unseen_card: float
    kind_of_hand: float
    top_value: float


AFTER_THE_TURN = 4
"""How many shared cards there are at the last bet."""

# A logistic fit to random deals.
_BEFORE_THE_FLOP = _Worth(0.5, 0.8, 0.7, 0.09)
_ON_THE_FLOP = _Worth(0.4, 0.9, 1.0, 0.09)
_ON_THE_TURN = _Worth(0.3, 0.95, 1.1, 0.1)
_TOP_OF_NOTHING = 4
_BIG_RAISE = 6
_ACE = CARD_VALUES["As"]
_PLAIN_CARDS = frozenset(CARD_VALUES)


def chance_of_winning(view: View, seat: Seat, pot: Pot) -> float:
    """A rough chance of beating an opponent with these cards, averaged over all opponents."""
    mine = _promise(view.get(HeldCards, view.me.id).cards + seat.face_up, 0, pot.shared)
    matched, chances = seat.wager or 1, 0.0
    for opponent in seat.opponents:
        theirs = view.get(Seat, opponent)
        lead = mine - _promise(theirs.face_up, theirs.in_hand, pot.shared)
        if theirs.wager > matched:
            lead -= _told_by_raise(view, theirs.wager - matched)
        chances += 1 if view.is_helpless(view[opponent]) else _as_chance(lead)
    return chances / len(seat.opponents) if seat.opponents else 1


def usual_chance(view: View, seat: Seat) -> float:
    """The same chance over all deals, knowing only how many cards each fighter gets."""
    leads = [_cards(seat) - _cards(view.get(Seat, each)) for each in seat.opponents]
    return sum([chance_with(each) for each in leads]) / len(leads) if leads else 1


def outdraws(view: View, fighter: Fighter, foe: Fighter) -> bool:
    """Whether skill and Reach would earn it more cards than this foe, before any are dealt."""

    def due(each: Fighter) -> int:
        skill = view.table(skills)[each.skill]
        return skill.in_hand + skill.face_up + weapon_of(view, each).reach

    return due(fighter) > due(foe)


def _told_by_raise(view: View, raised_by: int) -> float:
    """In log-odds."""
    return log(max(view.dial(wary), 1)) * min(raised_by / _BIG_RAISE, 1)


def _cards(seat: Seat) -> int:
    return seat.in_hand + len(seat.face_up)


def _as_chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


# A fighter is often asked twice between one card and the next, so this spares two calls in five.
@lru_cache(maxsize=4096)
def _promise(seen: tuple[str, ...], unseen: int, shared: tuple[str, ...]) -> float:
    """What a fighter's cards add to its log-odds: its own, seen and unseen, and the shared ones."""
    if len(shared) >= AFTER_THE_TURN:
        worth = _ON_THE_TURN
    else:
        worth = _ON_THE_FLOP if shared else _BEFORE_THE_FLOP
    cards = seen + shared
    if _PLAIN_CARDS.issuperset(cards):
        kind = TIERS[kind_of_hand(cards)]
    else:
        # A house rule's own card, such as a joker, counts as an ace and as a step up in ranking.
        plain = [card for card in cards if card in _PLAIN_CARDS]
        kind = TIERS[kind_of_hand(plain)] + len(cards) - len(plain)
    top = _top_value(seen)
    return (
        worth.seen_card * len(seen)
        + worth.unseen_card * unseen
        + worth.kind_of_hand * kind
        + worth.top_value * top
    )


@lru_cache(maxsize=4096)
def _top_value(cards: tuple[str, ...]) -> int:
    return max([CARD_VALUES.get(card, _ACE) for card in cards], default=_TOP_OF_NOTHING)

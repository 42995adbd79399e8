"""How the `standard` tactic rates its cards and its foes, from only what it can see."""

from functools import lru_cache
from math import exp, inf, log

from affray import Record, View
from affray_versus.combatant import Fighter, weapon_of
from affray_versus.registry import rules
from affray_versus.rules.cards import CARD_VALUES, TIERS, kind_of_hand
from affray_versus.state import Challenge, HeldCards, Pot, Seat
from affray_versus.tables import skills

wary = rules.dial(
    "wary", 1.6, "Count the odds this many times worse against a big raise.", tries=[1, 2.2, 3.5]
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
_CARD_UNDEALT = 0.6
_TOP_OF_NOTHING = 4
_BIG_RAISE = 6
_ACE = CARD_VALUES["As"]


def chance_of_winning(view: View, seat: Seat, pot: Pot) -> float:
    """A rough chance of beating an opponent with these cards, averaged over all opponents."""
    mine = _promise(view.get(HeldCards, view.me.id).cards + seat.face_up, 0, pot.shared)
    leads = []
    for opponent in seat.opponents:
        theirs = view.get(Seat, opponent)
        lead = mine - _promise(theirs.face_up, theirs.in_hand, pot.shared)
        if theirs.wager > max(seat.wager, 1):
            lead -= _told_by_raise(view, opponent, theirs.wager - max(seat.wager, 1))
        leads.append(inf if view.is_helpless(view[opponent]) else lead)
    return _mean_chance(leads)


def usual_chance(view: View, seat: Seat) -> float:
    """The same chance over all deals, knowing only how many cards each fighter gets."""
    theirs = [view.get(Seat, opponent) for opponent in seat.opponents]
    return _mean_chance([(_cards(seat) - _cards(each)) * _CARD_UNDEALT for each in theirs])


def outdraws(view: View, fighter: Fighter, foe: Fighter) -> bool:
    """Whether skill and Reach would earn it more cards than this foe, before any are dealt."""

    def due(each: Fighter) -> int:
        skill = view.table(skills)[each.skill]
        return skill.in_hand + skill.face_up + weapon_of(view, each).reach

    return due(fighter) > due(foe)


def _told_by_raise(view: View, opponent: str, raised_by: int) -> float:
    """In log-odds. It counts double from one who declared no attack, and so was lying in wait."""
    told = log(max(view.dial(wary), 1)) * min(raised_by / _BIG_RAISE, 1)
    return told if view.get(Challenge, opponent).target else 2 * told


def _cards(seat: Seat) -> int:
    return seat.in_hand + len(seat.face_up)


def _mean_chance(log_odds: list[float]) -> float:
    chances = [1 / (1 + exp(-each)) for each in log_odds]
    return sum(chances) / len(chances) if chances else 1.0


# A fighter is often asked twice between one card and the next, so this spares two calls in five.
@lru_cache(maxsize=4096)
def _promise(seen: tuple[str, ...], unseen: int, shared: tuple[str, ...]) -> float:
    """What a fighter's cards add to its log-odds: its own, seen and unseen, and the shared ones."""
    if len(shared) >= AFTER_THE_TURN:
        worth = _ON_THE_TURN
    else:
        worth = _ON_THE_FLOP if shared else _BEFORE_THE_FLOP
    cards = seen + shared
    plain = [card for card in cards if card in CARD_VALUES]
    # A house rule's own card, such as a joker, counts as an ace and as a step up in ranking.
    kind = TIERS[kind_of_hand(plain)] + len(cards) - len(plain)
    top = max([CARD_VALUES.get(card, _ACE) for card in seen]) if seen else _TOP_OF_NOTHING
    return (
        worth.seen_card * len(seen)
        + worth.unseen_card * unseen
        + worth.kind_of_hand * kind
        + worth.top_value * top
    )

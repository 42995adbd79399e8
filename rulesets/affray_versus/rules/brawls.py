"""Sorting the declared attacks into hands, none of which needs more than one deck."""

from collections.abc import Sequence
from itertools import chain

from affray import Fight, Record
from affray_versus.combatant import Fighter
from affray_versus.events.declarations import Postponed
from affray_versus.ground import in_range
from affray_versus.registry import rules
from affray_versus.rules.deal import (
    SHARED_CARDS,
    Deal,
    Hand,
    Matchup,
    cards_face_up,
    cards_in_hand,
    fresh_deck,
)
from affray_versus.state import Challenge

Pair = tuple[Fighter, Fighter]


class Brawl(Record):
    """Attackers and their targets, all linked by declarations, in declaration order."""

    pairs: tuple[Pair, ...]


class Seating:
    """Who has a place in one hand so far, and the cards that each is due."""

    def __init__(self, deck: Sequence[str]) -> None:
        self.deck = list(deck)
        self.pairs: list[Pair] = []
        self.deals: dict[Fighter, Deal] = {}
        self._opponents: dict[Fighter, tuple[Fighter, ...]] = {}

    def seat(self, fight: Fight, pair: Pair) -> bool:
        """Add a pair if the deck will last, and say whether it did. The first always gets in."""
        deals, opponents = self.deals.copy(), self._opponents.copy()
        attacker, target = pair
        for fighter, opponent in ((attacker, target), (target, attacker)):
            opponents[fighter] = (*opponents.get(fighter, ()), opponent)
            matchup = Matchup(fighter, opponents[fighter])
            in_hand = fight.value(cards_in_hand, matchup)
            face_up = fight.value(cards_face_up, matchup)
            deals[fighter] = Deal(fighter, in_hand, face_up, self.deck)
        needed = sum(map(_cards_due, deals.values())) + SHARED_CARDS
        if self.pairs and needed > len(self.deck):
            return False
        self.pairs.append(pair)
        self.deals, self._opponents = deals, opponents
        return True


def _cards_due(deal: Deal) -> int:
    return max(0, deal.in_hand.total) + max(0, deal.face_up.total)


def brawls(fight: Fight) -> list[Brawl]:
    """This round's attacks, grouped by who is linked to whom. Attacking back adds no pair."""
    pairs: dict[Pair, None] = {}  # A set that keeps the order of declaration.
    groups: dict[Fighter, list[Fighter]] = {}
    for who, challenge in fight.every(Challenge).items():
        attacker, target = fight[who], fight[challenge.target]
        is_new = (target, attacker) not in pairs
        if is_new and in_range(fight, attacker, target) and fight.can_act(attacker):
            pairs[attacker, target] = None
            _join(groups, attacker, target)
    by_first: dict[Fighter, list[Pair]] = {}
    for attacker, target in pairs:
        first_of_group = groups[attacker][0]
        by_first.setdefault(first_of_group, []).append((attacker, target))
    return [Brawl(tuple(linked)) for linked in by_first.values()]


def _join(groups: dict[Fighter, list[Fighter]], one: Fighter, other: Fighter) -> None:
    """Merge the groups of two fighters. All who are in a group share one list of its members."""
    smaller, larger = groups.setdefault(one, [one]), groups.setdefault(other, [other])
    if len(smaller) > len(larger):
        smaller, larger = larger, smaller
    if smaller is not larger:
        larger += smaller
        groups.update(dict.fromkeys(smaller, larger))


@rules.step()
def seat_pairs(fight: Fight, brawl: Brawl) -> list[Seating]:
    """A brawl is one hand, as far as one deck goes. Two fighters who are both left over get a new
    deck. An attack that would add to a full hand, or join two hands, is put off.
    """
    hands: list[Seating] = []
    seated: dict[Fighter, Seating] = {}
    for pair in brawl.pairs:
        attacker, target = pair
        hand = seated.get(attacker) or seated.get(target)
        if hand is None:
            hand = _seat_newcomers(fight, hands, pair)
        else:
            joins_two_hands = target in seated and seated[target] is not hand
            if joins_two_hands or not hand.seat(fight, pair):
                fight.emit(Postponed(attacker.id, target.id))
                continue
        seated[attacker] = seated[target] = hand
    return hands


def _seat_newcomers(fight: Fight, hands: list[Seating], pair: Pair) -> Seating:
    """Seat a pair in the first hand that has cards to spare, or else add a new one to `hands`."""
    for hand in hands:
        if hand.seat(fight, pair):
            return hand
    attacker, _ = pair
    hand = Seating(fight.run(fresh_deck, attacker))
    hand.seat(fight, pair)
    hands.append(hand)
    return hand


def sit_down(fight: Fight, seating: Seating) -> Hand | None:
    """The hand as it was seated, less any pair that has been parted since."""
    pairs = tuple(pair for pair in seating.pairs if in_range(fight, *pair))
    if not pairs:
        return None
    players = tuple(dict.fromkeys(chain.from_iterable(pairs)))  # Each once, in order.
    deals = tuple(seating.deals[fighter] for fighter in players)
    return Hand(players[0], pairs, players, deals, seating.deck)

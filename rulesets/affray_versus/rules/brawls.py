"""Sorting the declared attacks into hands, none of which needs more than one deck."""

from collections.abc import Sequence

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
        for fighter, opponent in (pair, pair[::-1]):
            opponents[fighter] = (*opponents.get(fighter, ()), opponent)
            matchup = Matchup(fighter, opponents[fighter])
            due = fight.value(cards_in_hand, matchup), fight.value(cards_face_up, matchup)
            deals[fighter] = Deal(fighter, *due, self.deck)
        if self.pairs and sum(map(_cards_due, deals.values())) + SHARED_CARDS > len(self.deck):
            return False
        self.pairs.append(pair)
        self.deals, self._opponents = deals, opponents
        return True


def _cards_due(deal: Deal) -> int:
    return max(0, deal.in_hand.total) + max(0, deal.face_up.total)


def brawls(fight: Fight) -> list[Brawl]:
    """This round's attacks, grouped by who is linked to whom. Attacking back adds no pair."""
    pairs: dict[Pair, None] = {}
    groups: dict[Fighter, list[Fighter]] = {}
    for who, challenge in fight.every(Challenge).items():
        attacker, target = fight[who], fight[challenge.target]
        if (target, attacker) not in pairs and in_range(fight, attacker, target):
            pairs[attacker, target] = None
            _join(groups, attacker, target)
    by_first: dict[Fighter, list[Pair]] = {}
    for pair in pairs:
        by_first.setdefault(groups[pair[0]][0], []).append(pair)
    return [Brawl(tuple(linked)) for linked in by_first.values()]


def _join(groups: dict[Fighter, list[Fighter]], one: Fighter, other: Fighter) -> None:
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
            hand = next((each for each in hands if each.seat(fight, pair)), None)
            if hand is None:
                hands.append(hand := Seating(fight.run(fresh_deck, attacker)))
                hand.seat(fight, pair)
        elif seated.get(target, hand) is not hand or not hand.seat(fight, pair):
            fight.emit(Postponed(attacker.id, target.id))
            continue
        seated[attacker] = seated[target] = hand
    return hands


def sit_down(fight: Fight, seating: Seating) -> Hand | None:
    """The hand as it was seated, less any pair that has been parted since."""
    pairs = tuple([pair for pair in seating.pairs if in_range(fight, *pair)])
    players = tuple({fighter: None for pair in pairs for fighter in pair})
    deals = tuple([seating.deals[fighter] for fighter in players])
    return Hand(players[0], pairs, players, deals, seating.deck) if pairs else None

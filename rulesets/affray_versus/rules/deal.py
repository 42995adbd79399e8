"""The cards that skill and Reach earn, and dealing them."""

from typing import Literal

from affray import GM, Fight, Record, Sum, Term, plus
from affray_versus.combatant import Fighter, weapon_of
from affray_versus.events.hands import Dealt, Looked, Shared, Street
from affray_versus.registry import rules
from affray_versus.rules.cards import DECK
from affray_versus.tables import skills

STREETS: dict[Street, int] = {"flop": 3, "turn": 1, "river": 1}
SHARED_CARDS = sum(STREETS.values())


class Matchup(Record):
    """A fighter, and everyone linked to it in one hand."""

    actor: Fighter
    opponents: tuple[Fighter, ...]


class Deal(Record):
    """The cards that are due to one fighter, and the deck that they come out of."""

    actor: Fighter
    in_hand: Sum
    face_up: Sum
    deck: list[str]


class Hand(Record):
    """One hand of cards, opened by `actor`. Dealing takes cards out of `deck`.

    `players` are in the order in which they were seated, which is the order of betting.
    """

    actor: Fighter
    pairs: tuple[tuple[Fighter, Fighter], ...]
    players: tuple[Fighter, ...]
    deals: tuple[Deal, ...]
    deck: list[str]


class Sharing(Record):
    """The flop, the turn or the river of a hand."""

    hand: Hand
    street: Street


whose_reach = rules.option(
    "whose_reach",
    "longest",
    "Which Reach a fighter's own is compared with, when its opponents' differ.",
    kind=Literal["longest", "shortest"],
    readings=("shortest",),
)
cards_in_hand = rules.value(
    "cards_in_hand", Matchup, "A fighter's secret cards.", "printed", tags=["skill"]
)
cards_face_up = rules.value(
    "cards_face_up", Matchup, "A fighter's public cards.", "printed", tags=["skill", "reach"]
)


@rules.modifier(cards_in_hand, "printed")
def skill_in_hand(fight: Fight, matchup: Matchup) -> Term:
    """Low and Mid skill hold one card, High two and Expert three."""
    return plus(fight.table(skills)[matchup.actor.skill].in_hand, "skill", "skill")


@rules.modifier(cards_face_up, "printed")
def skill_face_up(fight: Fight, matchup: Matchup) -> Term | None:
    """Mid skill also has one card face up."""
    cards = fight.table(skills)[matchup.actor.skill].face_up
    return plus(cards, "skill", "skill") if cards else None


@rules.modifier(cards_face_up, "printed")
def longer_reach(fight: Fight, matchup: Matchup) -> Term | None:
    """Each level of Reach beyond the opponent's earns a face-up card. With several opponents, the
    option `whose_reach` says which.
    """
    theirs = {weapon_of(fight, opponent).reach for opponent in matchup.opponents}
    pick = min if len(theirs) > 1 and fight.option(whose_reach) == "shortest" else max
    excess = weapon_of(fight, matchup.actor).reach - pick(theirs)
    return plus(excess, "longer reach", "reach") if excess > 0 else None


@rules.step()
def fresh_deck(fight: Fight, opener: Fighter) -> tuple[str, ...]:
    """Every hand has a whole deck of 52 cards to itself."""
    return DECK


@rules.step("printed")
def deal_cards(fight: Fight, deal: Deal) -> None:
    """Deal one fighter's cards: those in hand in secret, and the rest face up."""
    fighter = deal.actor
    held = _draw_own(fight, deal, deal.in_hand.total, "hand", secret=True)
    shown = _draw_own(fight, deal, deal.face_up.total, "face_up", secret=False)
    fight.emit(Dealt(fighter.id, deal.in_hand, deal.face_up, len(held), shown))
    fight.emit(Looked(fighter.id, held, audience=(fighter.id,)))


@rules.step("companion")
def share_cards(fight: Fight, sharing: Sharing) -> None:
    """Turn up cards that everyone in the hand uses: three, then one, then one."""
    hand, street = sharing.hand, sharing.street
    cards = take_from(hand.deck, fight.draw(GM, hand.deck, STREETS[street], street))
    fight.emit(Shared(hand.actor.id, street, cards))


def _draw_own(fight: Fight, deal: Deal, due: int, purpose: str, *, secret: bool) -> tuple[str, ...]:
    # A house rule can make one pair too much for a deck, and the shared cards must still come.
    cards = min(due, len(deal.deck) - SHARED_CARDS)
    if cards <= 0:
        return ()
    return take_from(deal.deck, fight.draw(deal.actor, deal.deck, cards, purpose, secret=secret))


def take_from(deck: list[str], cards: tuple[str, ...]) -> tuple[str, ...]:
    for card in cards:
        deck.remove(card)
    return cards

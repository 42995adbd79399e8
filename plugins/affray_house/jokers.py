"""Two jokers join the deck, and each stands for whatever card makes the best hand."""

from itertools import combinations_with_replacement

from affray import Fight, Proceed, Rules, hookimpl
from affray_versus import DECK, Fighter, Holding, Rank, fresh_deck, rank_cards

JOKERS = ("Joker1", "Joker2")


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    rules.requires("versus", because="it adds to a deck of cards")

    @rules.wrap(fresh_deck)
    def add_jokers(
        fight: Fight, opener: Fighter, proceed: Proceed[Fighter, tuple[str, ...]]
    ) -> tuple[str, ...]:
        return JOKERS + proceed(fight, opener)

    @rules.wrap(rank_cards)
    def play_wild(fight: Fight, holding: Holding, proceed: Proceed[Holding, Rank]) -> Rank:
        cards = holding.own + holding.shared
        jokers = [card for card in cards if card in JOKERS]

        def standing_for(picks: tuple[str, ...]) -> Rank:
            swap = dict(zip(jokers, picks, strict=True))
            swapped, own = tuple(swap.get(card, card) for card in cards), len(holding.own)
            return proceed(fight, holding.replace(own=swapped[:own], shared=swapped[own:]))

        # A joker's suit matters only where it could make a flush.
        suits = [s for s in "shdc" if sum(card[1] == s for card in cards) + len(jokers) >= 5]
        useful = [card for card in DECK if card[1] in (suits or "s")]
        return max(map(standing_for, combinations_with_replacement(useful, len(jokers))))

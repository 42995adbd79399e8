"""The highest card of a fighter's own wins the showdown, and the margin is the "Win N"."""

from affray import Fight, Rules, Term, exactly, hookimpl
from affray_versus import CARD_VALUES, Clash, Holding, Rank, rank_cards, win


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    rules.requires("versus", because="it changes how hands of cards rank")

    @rules.replace(rank_cards)
    def highest_own_card(fight: Fight, holding: Holding) -> Rank:
        highest = max((CARD_VALUES.get(card, 0) for card in holding.own), default=0)
        return Rank((0, highest), "high card")

    @rules.modifier(win)
    def margin(fight: Fight, clash: Clash) -> Term:
        return exactly(max(1, clash.rank.strength[1] - clash.target_rank.strength[1]), "margin")

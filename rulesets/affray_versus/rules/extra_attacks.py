"""One more attack, which a house rule may ask for at any time, even in the middle of a hand."""

from affray import GM, Fight
from affray_versus.combatant import Fighter
from affray_versus.events.attacks import Pressed
from affray_versus.ground import in_range
from affray_versus.registry import rules
from affray_versus.rules.attacks import Attempt, chance_with, settle
from affray_versus.rules.cards import Rank
from affray_versus.rules.damage import Blow
from affray_versus.rules.deal import (
    SHARED_CARDS,
    Matchup,
    cards_face_up,
    cards_in_hand,
    fresh_deck,
    take_from,
)
from affray_versus.rules.showdown import Clash, Holding, rank_cards, tied_hands, win
from affray_versus.tables import level_of


@rules.step()
def extra_attack(fight: Fight, blow: Blow) -> None:
    """The two play a hand face up from a fresh deck, with no betting. Only the attacker can hit,
    and its Win is that of the wager that it has made this round.
    """
    attacker, target = blow.actor, blow.target
    if not in_range(fight, attacker, target):
        fight.note(attacker, f"{attacker.name} cannot get at {target.name}.")
        return
    deck = list(fight.run(fresh_deck, attacker))
    shared = take_from(deck, fight.draw(GM, deck, SHARED_CARDS, "extra_shared"))
    cards, ours = _play(fight, attacker, target, deck, shared)
    their_cards, theirs = _play(fight, target, attacker, deck, shared)
    fight.emit(Pressed(attacker.id, target.id, ours, theirs))
    wins_tie = ours.strength == theirs.strength and fight.option(tied_hands) == "attacker"
    won = ours.strength > theirs.strength or wins_tie or fight.is_helpless(target)
    level = level_of(fight, fight.value(win, Clash(attacker, target, ours, theirs)).total)
    settle(fight, [Attempt(blow.replace(level=level), won, chance_with(cards - their_cards))])


def _play(
    fight: Fight, fighter: Fighter, foe: Fighter, deck: list[str], shared: tuple[str, ...]
) -> tuple[int, Rank]:
    """Deal a fighter its usual cards, and return how many they are and what they make."""
    matchup = Matchup(fighter, (foe,))
    due = sum(max(fight.value(each, matchup).total, 0) for each in (cards_in_hand, cards_face_up))
    own = take_from(deck, fight.draw(fighter, deck, min(due, len(deck)), "extra_hand"))
    return len(own), fight.run(rank_cards, Holding(fighter, own, shared))

"""The start of a Turn: the Active Side, surprise and Melee Actions."""

from typing import Literal

from affray import GM, Fight, Side, Situation, Terms, at_most, plus
from affray_melee_phase.combatant import Character
from affray_melee_phase.registry import rules
from affray_melee_phase.state import Turn, is_surprised

surprise_costs = rules.option(
    "surprise_costs",
    "turn",
    "What the surprised lose: the whole first `turn`, or only the `initiative`, so that their side "
    "is Passive first.",
    kind=Literal["turn", "initiative"],
    readings=("initiative",),
)
melee_actions = rules.value(
    "melee_actions", Character, "How many Melee Actions a character has this Turn.", "printed"
)


def is_caught_out(now: Situation[Character], who: Character) -> bool:
    """Whether surprise keeps this character from doing anything this Turn."""
    return is_surprised(now, who) and now.option(surprise_costs) == "turn"


@rules.step()
def choose_active_side(fight: Fight[Character], last_turn: Turn) -> Side:
    """The sides swap each Turn. A d6 picks the first Active Side, unless one side is surprised."""
    if last_turn.passive:
        return fight.side(last_turn.passive)
    alert = [side for side in fight.sides if not _is_all_surprised(fight, side)]
    if len(alert) == 1:
        return alert[0]
    first, second = fight.sides
    return first if fight.roll(GM, "1d6", "first_active") <= 3 else second


def _is_all_surprised(fight: Fight[Character], side: Side) -> bool:
    """A side that has yet to arrive is not."""
    members = fight.members(side.name)
    return bool(members) and all(is_surprised(fight, who) for who in members)


@rules.modifier(melee_actions, "printed")
def usual_actions(fight: Fight[Character], who: Character) -> Terms:
    """Most characters have one Melee Action, and some have more."""
    return plus(who.actions, "Melee Actions")


@rules.modifier(melee_actions)
def odd_turn(fight: Fight[Character], who: Character) -> Terms:
    """Three attacks in two rounds, and the like, are made up on the odd Turns."""
    extra = who.odd_turn_actions
    return plus(extra, "odd Turn") if extra and fight.round % 2 else None


@rules.modifier(melee_actions)
def surprise(fight: Fight[Character], who: Character) -> Terms:
    """The surprised have no Melee Actions in the first Turn, by the option `surprise_costs`."""
    return at_most(0, "surprised") if is_caught_out(fight, who) else None

"""Picking a target for a Versus action."""

from affray import Act, Fight
from affray_versus.combatant import Fighter
from affray_versus.events.declarations import Challenged
from affray_versus.ground import foes_in_range, has_foe_in_range, in_range
from affray_versus.registry import rules

declare = rules.menu("declare", "What do you do?")


@rules.action(
    declare,
    "printed",
    legal=has_foe_in_range,
    targets=foes_in_range,
    asks="target",
    prompt="Against whom?",
    attack=True,
)
def attack(fight: Fight, act: Act[Fighter]) -> None:
    """Challenge a foe in melee range to this round's hand."""
    if in_range(fight, act.actor, act.target):
        fight.emit(Challenged(act.actor.id, act.target.id))


@rules.action(declare)
def wait(fight: Fight, act: Act[Fighter]) -> None:
    """Attack nobody. One who is attacked plays the hand all the same."""

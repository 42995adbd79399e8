"""The `cautious` tactic, which plays as `standard` does until it is badly hurt."""

from collections.abc import Callable

from affray import Action, Choice, View, add_badly_hurt
from affray_d3.combatant import Fighter
from affray_d3.registry import rules
from affray_d3.rules.actions import run_away
from affray_d3.rules.declarations import charge_away, flee, nothing
from affray_d3.rules.movement import Way
from affray_d3.rules.withdrawal import can_leave

_is_badly_hurt: Callable[[View[Fighter]], bool] = add_badly_hurt(rules)


@rules.tactic("cautious", "declare")
def flee_when_hurt(view: View[Fighter], question: Choice[Action]) -> Action | None:
    if not _is_badly_hurt(view):
        return None
    if not view.me.engaged:
        # Outside a melee, running needs the turn that any declaration would spend.
        return nothing if can_leave(view, view.me, "run_away") else None
    return next((each for each in (charge_away, flee) if each in question.options), None)


@rules.tactic("cautious", "turn")
def run_when_hurt(view: View[Fighter], question: Choice[Action]) -> Action | None:
    return run_away if _is_badly_hurt(view) and run_away in question.options else None


@rules.tactic("cautious", "direction")
def take_the_safest_way(view: View[Fighter], question: Choice[Way]) -> Way | None:
    """The ways out come safest first, and a runner has no use for getting a spell into range."""
    return question.options[0] if _is_badly_hurt(view) else None

"""The targets of a house rule's action: those in range, and whether one still qualifies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from affray.core.errors import RuleError
from affray.core.model.combatants import Combatant
from affray.core.model.questions import option_key, option_label

if TYPE_CHECKING:
    from affray.core.fight import Fight
    from affray.core.rules.parts import Act

Targets = Callable[["Fight", Any], Sequence[Any]]


def within(feet: int, targets: Targets | None) -> Targets:
    """Those of the targets, or else of the foes, that are no farther off than so many feet."""
    if type(feet) is not int or feet < 0:
        raise RuleError(f"an action's range is a whole number of feet, not {feet!r}")

    def in_range(fight: Fight, actor: Combatant) -> list[Any]:
        found = targets(fight, actor) if targets else fight.foes(actor)
        return [each for each in found if _feet_to(fight, actor, each) <= feet]

    return in_range


def _feet_to(fight: Fight, actor: Combatant, target: Any) -> int:
    if isinstance(target, Combatant):
        return fight.distance(actor, target)
    if not isinstance(target, tuple):
        raise RuleError(f"an action with a range aims at combatants or cells, not at {target!r}")
    if target and isinstance(target[0], int):
        return fight.distance(actor, target)
    return max([_feet_to(fight, actor, part) for part in target], default=0)


def if_still_a_target(
    targets: Targets, function: Callable[[Fight, Act], None]
) -> Callable[[Fight, Act], None]:
    """Others act between the choice of a target and the deed, which is lost if they spoil it."""

    def run(fight: Fight, act: Act) -> None:
        actor, target = act.actor, act.target
        if target is None or option_key(target) in map(option_key, targets(fight, actor)):
            function(fight, act)
        else:
            deed, whom = option_label(act.action), option_label(target)
            fight.note(actor, f"{actor.name} is too late: {whom} is no longer a target for {deed}.")

    return run

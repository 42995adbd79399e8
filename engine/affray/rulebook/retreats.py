"""How a side retreats in a game whose tactics do not say."""

from affray.core.fight import Fight, referee_of
from affray.core.model.events import Fled
from affray.core.model.questions import Choice
from affray.core.rules.parts import TURN, Act, Action
from affray.core.rules.view import View
from affray.rulebook.registry import Registry

RETREATING = "retreating"
"""The tactic that takes over from each member's own while its side retreats."""


def _leave(fight: Fight, act: Act) -> None:
    if referee_of(fight).wiring.health:
        fight.flee(act.actor)
    elif act.actor.standing:
        fight.emit(Fled(act.actor.id))


LEAVE = Action(
    "affray.leave_the_field", "affray", "leave_the_field", "assumed", "Retreat with one's side.",
    function=_leave, about="actor", menu=TURN, legal=lambda fight, who: fight.is_retreating(who),
    targets=None, asks="", prompt="", attack=False, advised=None, timing="", moves=True,
)  # fmt: skip


def lacks_a_retreat(registry: Registry) -> bool:
    """Whether `LEAVE` belongs on the main menu."""
    answers = registry.declared[registry.ruleset].answers
    return not any(RETREATING in each.tactics for each in answers)


def leave_or_wait(view: View, question: Choice[Action]) -> Action | None:
    """Before the main menu it does nothing, so as to keep its turn for leaving."""
    if LEAVE in question.options:
        return LEAVE
    return next((each for each in question.options if each.idle), None)

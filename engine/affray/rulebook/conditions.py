"""What a condition does, as the modifiers, triggers and action that the engine adds for it.

They belong to the engine, so they work on whoever has the condition, whatever `side=` says.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from affray.core.fight import Fight, referee_of
from affray.core.model.combatants import Combatant
from affray.core.model.conditions import Relieved
from affray.core.model.events import Fell, Fled
from affray.core.model.questions import Choice
from affray.core.model.terms import Term, plus
from affray.core.rules.parts import TURN, Act, Action, Condition, Modifier, Option, Source
from affray.core.rules.patches import Scope
from affray.core.rules.view import View
from affray.rulebook.declarations import Patch


def bonuses_of(conditions: Iterable[Condition]) -> Iterator[Modifier]:
    for condition in conditions:
        for value, bonus in condition.bonuses:
            function = partial(_bonus, condition, value.about, bonus)
            yield Modifier(*_on_behalf_of(condition), value, function)


def endings_of(conditions: Iterable[Condition]) -> Iterator[Patch]:
    for condition in conditions:
        if condition.on_end:
            yield Patch(*_on_behalf_of(condition), "on", Relieved, partial(_ended, condition))
        for kind in (Fell, Fled) if condition.ends_with_giver else ():
            yield Patch(*_on_behalf_of(condition), "on", kind, partial(_let_go, condition))


def _on_behalf_of(condition: Condition) -> tuple[str, str, str, Source, str]:
    return condition.id, "affray", condition.name, condition.source, condition.doc


def _bonus(
    condition: Condition, whose: str, bonus: int | Option[int], fight: Fight, subject: Any
) -> Term | None:
    if not fight.has(getattr(subject, whose), condition):
        return None
    return plus(fight.option(bonus) if isinstance(bonus, Option) else bonus, condition.name)


def _ended(condition: Condition, fight: Fight, event: Relieved) -> None:
    assert condition.on_end
    if event.condition == condition.name and (event.plugin or condition.plugin) == condition.plugin:
        condition.on_end(fight, fight[event.who])


def _let_go(condition: Condition, fight: Fight, event: Fell | Fled) -> None:
    for key in list(fight.afflicted):
        if fight.giver(fight[key], condition) is fight[event.who]:
            fight.relieve(fight[key], condition)


def _way_out(fight: Fight, who: Combatant) -> Condition | None:
    """The oldest condition that it can try to escape. One who is paralysed too can try none."""
    referee = referee_of(fight)
    found = None
    for held in referee.store.afflictions.get(who.id, ()):
        condition = referee.wiring.conditions.get(held.id)
        if condition and condition.escape:
            found = found or condition
        elif "cannot_act" in held.effects:
            return None
    return found


def _struggle(fight: Fight, act: Act) -> None:
    who = act.actor
    if not (condition := _way_out(fight, who)):
        return
    escape = condition.escape
    referee_of(fight).trace.fired[condition.id] += 1
    if isinstance(escape, str):
        is_free = fight.saves(who, escape)
    else:
        assert escape
        is_free = Scope(condition.id).call(fight, escape, who)
    if is_free:
        fight.relieve(who, condition)
    else:
        fight.note(who, f"{who.name} struggles, and is still {condition.name}.")


STRUGGLE = Action(
    "affray.struggle", "affray", "struggle", "assumed", "Try to get out of a condition.",
    function=_struggle, about="actor", menu=TURN, legal=_way_out,
    targets=None, asks="", prompt="", attack=False, advised=None, timing="", idle=True,
    range=0,  # So that it is offered even with no foe at hand.
)  # fmt: skip
"""It is on the main menu if any condition has an `escape`."""


def take_way_out(view: View, question: Choice[Action]) -> Action | None:
    return STRUGGLE if STRUGGLE in question.options else None

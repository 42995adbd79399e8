"""Describes a roll for the person who makes it: its target, and the number needed."""

from contextlib import suppress
from typing import Any, NoReturn

from affray.core.fight import Fight, referee_of
from affray.core.model.combatants import Combatant
from affray.core.recording.trace import Trace


class _NotKnownYet(BaseException):
    """Not an Exception, so that no rule can swallow it."""


class _ReadOnlyFight(Fight):
    """Refuses to emit, roll or ask, so that a prompt can be worked out without side effects."""

    __slots__ = ()

    def _refuse(self, *given: Any, **named: Any) -> NoReturn:
        raise _NotKnownYet

    emit = roll = roll_each = draw = ask = choose = _refuse


def describe_roll(trace: Trace, who: str, purpose: str) -> str:
    """Such as `against Orc 2, needing 14 or more`. What cannot be known yet is left out."""
    if trace.calls.fight is None:
        return ""
    referee, target, needs = referee_of(trace.calls.fight), "", ""
    for call in trace.calls.current.chain():
        actor, other = getattr(call.subject, "actor", None), getattr(call.subject, "target", None)
        if isinstance(other, Combatant) and getattr(actor, "id", None) == who and not target:
            target = f"against {other.name}"
        if prompt := referee.wiring.prompts.get((call.part, purpose)):
            running = trace.rule, trace.cause, trace.depth, trace.calls.current
            with suppress(_NotKnownYet):
                needs = prompt(_ReadOnlyFight(referee), call.subject)
            trace.rule, trace.cause, trace.depth, trace.calls.current = running
            break
    return ", ".join(filter(None, (target, needs)))

"""Putting a house rule's function in the path of a fight.

Each function here adds what every patch needs and no author should write: its name on the events
that it emits, the `side=` filter, the depth limit, and a count of the times it made a difference.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from affray.core import limits
from affray.core.errors import RuleError
from affray.core.fight import Fight, referee_of
from affray.core.parties import Combatant, Side, side_id
from affray.core.terms import Term

Function = Callable[..., Any]


@dataclass(frozen=True, slots=True)
class Scope:
    """A patch's id, the side that it is confined to, and where a subject keeps its combatant."""

    rule: str
    side: str | None = None
    about: str = "actor"

    def covers(self, fight: Fight, subject: object = None) -> bool:
        if self.side is None:
            return True
        whose: object = subject
        if not isinstance(subject, Combatant | Side):
            whose = getattr(subject, self.about, None)
        if isinstance(whose, str):
            whose = referee_of(fight).store.by_id.get(whose, whose)
        if isinstance(whose, Combatant):
            return whose.side == self.side
        if isinstance(whose, Side | str):
            return getattr(whose, "id", whose) == side_id(self.side)
        raise RuleError(f"{self.rule} does not act on one combatant at a time, so drop side=")

    def call(self, fight: Fight, function: Function, *arguments: object) -> Any:
        trace = referee_of(fight).trace
        if trace.depth >= limits.RULE_DEPTH:
            raise RuleError(
                f"{self.rule} keeps setting itself off: it reached the depth limit of "
                f"{limits.RULE_DEPTH}. Make it skip what it caused itself"
            )
        outer, trace.rule = trace.rule, self.rule
        trace.depth += 1
        result = function(fight, *arguments)
        trace.depth -= 1
        trace.rule = outer
        return result


def reaction(scope: Scope, function: Function) -> Function:
    """A trigger, an inserted phase or an inserted step. It fires if it uses the port."""

    def react(fight: Fight, *subject: object) -> None:
        if scope.covers(fight, *subject):
            trace = referee_of(fight).trace
            before = trace.activity
            scope.call(fight, function, *subject)
            if trace.activity != before:
                trace.fired[scope.rule] += 1

    return react


def replacement(scope: Scope, function: Function, original: Function) -> Function:
    def replaced(fight: Fight, *subject: object) -> Any:
        if not scope.covers(fight, *subject):
            return original(fight, *subject)
        referee_of(fight).trace.fired[scope.rule] += 1
        return scope.call(fight, function, *subject)

    return replaced


def wrapping(scope: Scope, function: Function, inner: Function) -> Function:
    """A wrap fires unless it only passes the subject in and the result out."""

    def wrapped(fight: Fight, *subject: object) -> Any:
        if not scope.covers(fight, *subject):
            return inner(fight, *subject)
        trace = referee_of(fight).trace
        step, before = trace.rule, trace.activity
        calls: list[tuple[tuple[object, ...], object, int]] = []

        def proceed(fight: Fight, *passed: object) -> Any:
            start = trace.activity
            # The depth is lent back, so that many wraps on one step are not taken for a loop.
            lent = 0 if calls else 1
            trace.rule, trace.depth = step, trace.depth - lent
            result = inner(fight, *passed)
            trace.rule, trace.depth = scope.rule, trace.depth + lent
            calls.append((passed, result, trace.activity - start))
            return result

        result = scope.call(fight, function, *subject, proceed)
        if len(calls) == 1 and result is None and calls[0][1] is not None:
            raise RuleError(f"{scope.rule} dropped the step's result; write `return proceed(...)`")
        if calls != [(subject, result, trace.activity - before)]:
            trace.fired[scope.rule] += 1
        return result

    return wrapped


def modification(scope: Scope, function: Function) -> Function:
    """A house rule's modifier fires when it gives a term."""

    def modify(fight: Fight, subject: object) -> list[Term] | None:
        if not scope.covers(fight, subject):
            return None
        found = scope.call(fight, function, subject)
        if found is None:
            return None
        terms = list(found) if hasattr(found, "__iter__") else [found]
        if not all(isinstance(term, Term) for term in terms):
            raise RuleError(f"{scope.rule} returned {found!r}, not a term such as plus(2, 'why')")
        if terms:
            referee_of(fight).trace.fired[scope.rule] += 1
        return terms

    return modify


def in_turn(before: list[Function], step: Function, after: list[Function]) -> Function:
    """A step with others inserted around it."""

    def run(fight: Fight, *subject: object) -> Any:
        for inserted in before:
            inserted(fight, *subject)
        result = step(fight, *subject)
        for inserted in after:
            inserted(fight, *subject)
        return result

    return run

"""Wraps each rule function so that logged events carry the id of the rule that emitted them."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from affray.core.errors import RuleError
from affray.core.fight import Fight, referee_of
from affray.core.model.combatants import Combatant, Side
from affray.core.model.events import Event
from affray.core.model.state import State
from affray.core.model.terms import Term
from affray.core.rules.parts import Action, Modifier, Part
from affray.core.rules.patches import Function, gatherers, terms_in
from affray.core.rules.wiring import Trigger, Wiring


def attributed(wiring: Wiring, ruleset: str) -> Wiring:
    """A batch runs the rules bare, and so pays nothing for a log that it does not keep."""
    modifiers = {
        value: {part: _modifier(part, function) for part, function in own.items()}
        for value, own in wiring.modifiers.items()
    }
    return wiring.replace(
        openings={part: _phase(part, function) for part, function in wiring.openings.items()},
        phases={part: _phase(part, function) for part, function in wiring.phases.items()},
        steps={part: _step(part, function) for part, function in wiring.steps.items()},
        modifiers=modifiers,
        gatherers={
            value: (_gatherer(value, gatherers(value, own, ruleset)),)
            for value, own in modifiers.items()
        },
        on_attack=tuple(map(_reaction, wiring.on_attack)),
        on_hit=tuple(map(_reaction, wiring.on_hit)),
        each_round={name: _reaction(function) for name, function in wiring.each_round.items()},
        reactions={
            kind: ((_require_ids, *wiring.listeners.reducers[kind]), tuple(map(_trigger, triggers)))
            for kind, triggers in wiring.triggers.items()
        },
    )


def _phase(phase: Part, function: Function) -> Function:
    def run(fight: Fight) -> None:
        trace = referee_of(fight).trace
        trace.calls.fight = fight
        trace.under(phase.id, None, trace.calls.run, phase, None, function, fight)

    return run


def _step(step: Part, function: Function) -> Function:
    def run(fight: Fight, subject: object) -> Any:
        trace = referee_of(fight).trace
        actor = subject if isinstance(subject, Combatant) else getattr(subject, "actor", None)
        choice = trace.choices.get(getattr(actor, "id", ""))
        # An action is caused by its choosing. Within it the outermost actor's choice stays the
        # cause, so that a free attack is caused by the one who fled.
        cause = (choice or trace.cause) if isinstance(step, Action) else (trace.cause or choice)
        return trace.under(step.id, cause, trace.calls.run, step, subject, function, fight, subject)

    return run


def _modifier(modifier: Modifier, function: Function) -> Function:
    def listed(fight: Fight, subject: object) -> list[Term]:
        return terms_in(function(fight, subject))

    def modify(fight: Fight, subject: object) -> list[Term]:
        trace = referee_of(fight).trace
        found = trace.calls.run(modifier, subject, listed, fight, subject)
        terms = [replace(term, rule=term.rule or modifier.id) for term in found]
        if terms:
            trace.fired.setdefault(modifier.id, 1)
            if rolls := trace.calls.current.latest[modifier].rolls():
                for term in terms:
                    trace.calls.tie(term, rolls)
        return terms

    return modify


def _gatherer(value: Part, functions: Iterable[Function]) -> Function:
    def gather(fight: Fight, subject: object) -> list[Term]:
        terms = [term for function in functions for term in function(fight, subject)]
        referee_of(fight).trace.calls.current.terms[value] = terms
        return terms

    return gather


def _reaction(function: Function) -> Function:
    return lambda fight, subject: referee_of(fight).trace.calls.run(
        None, subject, function, fight, subject
    )


def _trigger(trigger: Trigger) -> Trigger:
    def react(fight: Fight, event: Event) -> None:
        trace = referee_of(fight).trace
        outer, trace.cause = trace.cause, event.seq
        trace.calls.run(None, event, trigger, fight, event)
        trace.cause = outer

    return react


def _require_ids(event: Event, state: State) -> None:
    """It runs before the event's reducers, whose own error would be a puzzle."""
    for role in ("who", "target"):
        if isinstance(getattr(event, role, None), Combatant | Side):
            raise RuleError(f"an event holds ids, so give {type(event).__name__} the {role}'s .id")

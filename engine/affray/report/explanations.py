"""Why an event came out as it did, for the terminal and the viewer alike."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from affray.core.model.events import STAMPS, Declared, Event, RoundBegan
from affray.core.model.explanations import Explanation, Working, working_of
from affray.core.model.terms import Sum, Term
from affray.core.recording.references import renumbered_explanation
from affray.log.lines import event_data


def explanation_of(event: Event, known: Mapping[int, Event]) -> Explanation:
    """As it was recorded, less any link to an event that is not `known`, such as a secret.

    With none recorded, as in a log of the first release, it has only what is certain: the event's
    own numbers, and a cause that is an earlier line or a choice by the same combatant.
    """
    recorded = event.explained_by or Explanation(because=_certain_cause(event, known))
    if not recorded.numbers:
        recorded = Explanation(recorded.verdict, tuple(_own_numbers(event)), recorded.because)
    return renumbered_explanation(recorded, lambda seq: seq if seq in known else None)


def _certain_cause(event: Event, known: Mapping[int, Event]) -> tuple[int, ...]:
    cause = known.get(event.cause or 0)
    if cause is None or isinstance(cause, RoundBegan):
        return ()
    is_anothers = isinstance(cause, Declared) and cause.who != event_data(event).get("who")
    return () if is_anothers else (cause.seq,)


def _own_numbers(event: Event) -> list[Working]:
    """Read from its data, so a missing plugin is no obstacle."""
    data = event_data(event.replace(explained_by=msgspec.UNSET))
    return [found for name, value in data.items() for found in _workings(name, value)]


def _workings(name: str, value: Any) -> Iterator[Working]:
    if isinstance(value, dict) and value.keys() == {"total", "terms"}:
        with suppress(msgspec.ValidationError):
            yield working_of(name.replace("_", " ").capitalize(), msgspec.convert(value, Sum))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _workings(key, item)
    elif isinstance(value, list):
        for item in value:
            yield from _workings(name, item)


def plain_numbers_in(event: Event) -> str:
    """An event's own whole numbers, such as `natural 11, needed 8`, if it has no verdict."""
    return ", ".join(
        f"{name.replace('_', ' ')} {value}"
        for name, value in event_data(event).items()
        if type(value) is int and name not in STAMPS
    )


def spell_term(term: Term) -> str:
    """What a term does to the number: `+2`, `x2 dice`, `at least 1`, `no shield`."""
    tags = " ".join(term.tags)
    return {
        "add": f"({term.amount:+})" if term.suppressed else f"{term.amount:+}",
        "suppress": f"no {tags}",
        "multiply": f"x{term.amount} {tags}".strip(),
        "override": f"= {term.amount}",
        "at_least": f"at least {term.amount}",
        "at_most": f"at most {term.amount}",
    }[term.operation]

"""The working behind an event's numbers."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from affray.core.events import STAMPS, Event
from affray.core.terms import Sum, Term
from affray.log.lines import event_data


def sums_in(event: Event) -> list[tuple[str, Sum]]:
    """Each Sum in an event, by field. Read from its data, so a missing plugin is no obstacle."""
    return [found for name, value in event_data(event).items() for found in _sums(name, value)]


def _sums(name: str, value: Any) -> Iterator[tuple[str, Sum]]:
    if isinstance(value, dict) and value.keys() == {"total", "terms"}:
        with suppress(msgspec.ValidationError):
            yield name.replace("_", " "), _without_idle_clamps(msgspec.convert(value, Sum))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _sums(key, item)
    elif isinstance(value, list):
        for item in value:
            yield from _sums(name, item)


def _without_idle_clamps(number: Sum) -> Sum:
    """A floor or ceiling that the number never reached explains nothing."""
    clamps = ("at_least", "at_most")
    terms = [t for t in number.terms if t.operation not in clamps or t.amount == number.total]
    return Sum(number.total, tuple(terms))


def plain_numbers_in(event: Event) -> str:
    """An event's own whole numbers, such as `natural 11, needed 8`."""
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

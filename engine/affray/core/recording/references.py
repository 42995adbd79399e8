"""Events refer to earlier ones by `seq`: listing those references, and renumbering them."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from affray.core.model.events import Event
from affray.core.model.explanations import Explanation


def rests_on(event: Event) -> list[int]:
    """The earlier events that decided this one, oldest first."""
    if not (explanation := event.explained_by):
        return []
    rolls = (seq for each in explanation.numbers for term in each.terms for seq in term.rolls)
    return sorted({*explanation.because, *rolls})


def renumbered(event: Event, numbers: Mapping[int, int]) -> Event:
    """The event with each `seq` in it changed. A reference with no new number is dropped."""
    event = event.replace(seq=numbers[event.seq], cause=numbers.get(event.cause or 0))
    if not event.explained_by:
        return event
    return event.replace(explained_by=renumbered_explanation(event.explained_by, numbers.get))


def renumbered_explanation(
    explanation: Explanation, number_of: Callable[[int], int | None]
) -> Explanation:
    """The explanation with each `seq` changed, or dropped if it has no new number."""

    def moved(seqs: Iterable[int]) -> tuple[int, ...]:
        return tuple(number for number in map(number_of, seqs) if number is not None)

    workings = tuple(
        replace(each, terms=tuple(replace(term, rolls=moved(term.rolls)) for term in each.terms))
        for each in explanation.numbers
    )
    return Explanation(explanation.verdict, workings, moved(explanation.because))

"""What a log keeps of why an event came out as it did. Other events are named by their `seq`."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import asdict, replace

from affray.core.model.terms import Sum, Term, combine

if TYPE_CHECKING:
    from affray.core.model.events import Event

_CLAMPS = ("at_least", "at_most")


class TiedTerm(Term, frozen=True, omit_defaults=True):
    """A term, with the rolls that its rule made for it."""

    rolls: tuple[int, ...] = ()


class Working(Struct, frozen=True, gc=False):
    """A number in a player's words, and the terms that make it."""

    name: str
    total: int
    terms: tuple[TiedTerm, ...]


class Explanation(Struct, frozen=True, omit_defaults=True, gc=False):
    """`because` has the choices, rolls and earlier lines that are in none of the `numbers`."""

    verdict: str = ""
    numbers: tuple[Working, ...] = ()
    because: tuple[int, ...] = ()


def working_of(
    name: str, number: Sum, rolls_of: Callable[[Term], tuple[int, ...]] = lambda term: ()
) -> Working:
    """Terms that do not add up to the total are shown not to."""
    terms = [
        TiedTerm(**asdict(term), rolls=rolls_of(term))
        for term in number.terms
        # A floor or a ceiling that the number never reached explains nothing.
        if term.operation not in _CLAMPS or _bites(term, number)
    ]
    if combine(terms).total != number.total:
        terms.append(
            TiedTerm(number.total, "by a rule that does not say how", operation="override")
        )
    return Working(name, number.total, tuple(terms))


def _bites(clamp: Term, number: Sum) -> bool:
    unclamped = combine([term for term in number.terms if term.operation not in _CLAMPS])
    return clamp.amount == number.total != unclamped.total


def rests_on(event: "Event") -> list[int]:
    """The earlier events that decided this one, oldest first."""
    if not (explanation := event.explained_by):
        return []
    rolls = (seq for each in explanation.numbers for term in each.terms for seq in term.rolls)
    return sorted({*explanation.because, *rolls})


def renumbered(event: "Event", numbers: Mapping[int, int]) -> "Event":
    """The event with each `seq` in it changed. A tie to an event that has no new number is cut."""
    event = event.replace(seq=numbers[event.seq], cause=numbers.get(event.cause or 0))
    if not event.explained_by:
        return event
    return event.replace(explained_by=retied(event.explained_by, numbers.get))


def retied(explanation: Explanation, number_of: Callable[[int], int | None]) -> Explanation:
    """With each tie given a new number, or cut if there is none."""

    def moved(seqs: Iterable[int]) -> tuple[int, ...]:
        return tuple(number for number in map(number_of, seqs) if number is not None)

    workings = tuple(
        replace(each, terms=tuple(replace(term, rolls=moved(term.rolls)) for term in each.terms))
        for each in explanation.numbers
    )
    return Explanation(explanation.verdict, workings, moved(explanation.because))

"""The logged explanation of an event: its numbers, and its causes by their `seq`."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import asdict

from affray.core.model.terms import Sum, Term, combine

_CLAMPS = ("at_least", "at_most")


class RolledTerm(Term, frozen=True, omit_defaults=True):
    """A term, with the rolls that its rule made for it."""

    rolls: tuple[int, ...] = ()


class Working(Struct, frozen=True, gc=False):
    """A number in a player's words, and the terms that make it."""

    name: str
    total: int
    terms: tuple[RolledTerm, ...]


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
        RolledTerm(**asdict(term), rolls=rolls_of(term))
        for term in number.terms
        # A floor or a ceiling that the number never reached explains nothing.
        if term.operation not in _CLAMPS or _bites(term, number)
    ]
    if combine(terms).total != number.total:
        terms.append(
            RolledTerm(number.total, "by a rule that does not say how", operation="override")
        )
    return Working(name, number.total, tuple(terms))


def _bites(clamp: Term, number: Sum) -> bool:
    unclamped = combine([term for term in number.terms if term.operation not in _CLAMPS])
    return clamp.amount == number.total != unclamped.total

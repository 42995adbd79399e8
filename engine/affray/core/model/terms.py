"""Numbers that keep their working: terms, and the fixed stages that combine them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Operation = Literal["add", "suppress", "multiply", "override", "at_least", "at_most"]
_UNBOUNDED = (-math.inf, math.inf)


class Term(Struct, frozen=True, gc=False):
    """One modifier's say in a number. Make one with `plus`, `times`, `without` and the like."""

    amount: int | float
    label: str
    tags: tuple[str, ...] = ()
    operation: Operation = "add"
    rule: str = ""
    suppressed: bool = False


class Sum(Struct, frozen=True, gc=False):
    """A number and the terms behind it. Put one in an event and `--explain` shows them."""

    total: int
    terms: tuple[Term, ...] = ()


def plus(amount: int, label: str, *tags: str) -> Term:
    """Add `amount`, unless another term suppresses one of its `tags`."""
    return Term(amount, label, tags)


def without(tag: str, label: str) -> Term:
    """Drop every added term that has this tag."""
    return Term(0, label, (tag,), "suppress")


def times(factor: int | float, label: str, *, only: str = "") -> Term:
    """Multiply the sum, or `only` the terms that have that tag. The result rounds down."""
    return Term(factor, label, (only,) if only else (), "multiply")


def exactly(amount: int, label: str) -> Term:
    """Override the sum. Of two overrides the higher holds."""
    return Term(amount, label, (), "override")


def at_least(amount: int, label: str) -> Term:
    """Raise the result to `amount` if it is lower."""
    return Term(amount, label, (), "at_least")


def at_most(amount: int, label: str) -> Term:
    """Lower the result to `amount` if it is higher. This has the last word."""
    return Term(amount, label, (), "at_most")


def combine(terms: Sequence[Term]) -> Sum:
    """Suppress, add, multiply, override, clamp. The order of the terms makes no difference."""
    total: int | float = 0
    floor, ceiling = _UNBOUNDED
    for term in terms:
        if term.operation == "add":
            total += term.amount
        elif term.operation == "at_least":
            floor = term.amount if term.amount > floor else floor
        elif term.operation == "at_most":
            ceiling = term.amount if term.amount < ceiling else ceiling
        else:
            return _combine_in_stages(terms)
    if total < floor:
        total = floor
    if total > ceiling:
        total = ceiling
    return Sum(total if type(total) is int else math.floor(total), tuple(terms))


def _combine_in_stages(terms: Sequence[Term]) -> Sum:
    dropped = {term.tags[0] for term in terms if term.operation == "suppress"}
    marked = tuple(
        replace(term, suppressed=True)
        if term.operation == "add" and not dropped.isdisjoint(term.tags)
        else term
        for term in terms
    )
    factors = [term for term in terms if term.operation == "multiply"]
    total = math.floor(
        sum(
            term.amount * _factor_for(term, factors)
            for term in marked
            if term.operation == "add" and not term.suppressed
        )
    )
    overrides = [term.amount for term in terms if term.operation == "override"]
    clamps = [term for term in terms if term.operation in ("at_least", "at_most")]
    return Sum(combine([Term(max(overrides, default=total), ""), *clamps]).total, marked)


def _factor_for(term: Term, factors: Sequence[Term]) -> int | Fraction:
    # Fractions, because floats multiplied in another order can round another way.
    return math.prod(
        factor.amount if isinstance(factor.amount, int) else Fraction(str(factor.amount))
        for factor in factors
        if not factor.tags or factor.tags[0] in term.tags
    )

"""What the bonuses that house rules give in every game come to on a DR. All of it is assumed."""

import math
from collections.abc import Sequence

from affray import Term, combine

_D20_POINTS = 3
"""A point of DR changes the odds about as much as this many points of a d20."""
_HIT_POINTS = 2
"""A point of damage is worth this many hit points."""


def on_a_dr(terms: Sequence[Term]) -> list[Term]:
    """Points of a d20 as points of DR. `times`, `exactly` and limits bear on these terms alone."""
    return _added(terms, _D20_POINTS)


def as_damage(terms: Sequence[Term]) -> list[Term]:
    """Hit points as points of damage. `times`, `exactly` and limits bear on the whole of a hit."""
    added = [term for term in terms if term.operation == "add" and not term.suppressed]
    # Limits keep their figures, since 4 hit points Wound an ordinary fighter just as 4 damage does.
    return [*_added(added, _HIT_POINTS), *(term for term in terms if term.operation != "add")]


def _added(terms: Sequence[Term], worth: int) -> list[Term]:
    """Each term as what it adds to the converted total, so that the total is rounded only once."""
    converted, so_far = [], 0
    for count, term in enumerate(terms, 1):
        total = combine(terms[:count]).total
        # Away from 0, so that +1 counts for something.
        points = int(math.copysign(math.ceil(abs(total) / worth), total))
        tags = term.tags if term.operation == "add" else ()
        converted.append(Term(points - so_far, term.label, tags, rule=term.rule))
        so_far = points
    return converted

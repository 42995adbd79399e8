"""What the bonuses that house rules give in every game come to on a DR. It is assumed."""

import math
from collections.abc import Sequence

from affray import Term, combine

_D20_POINTS = 3
"""A point of DR changes the odds about as much as this many points of a d20."""


def on_a_dr(terms: Sequence[Term]) -> list[Term]:
    """Points of a d20 as points of DR. `times`, `exactly` and limits bear on these terms alone.

    Each term becomes what it adds to the converted total, so that the total is rounded only once.
    """
    converted, so_far = [], 0
    for count, term in enumerate(terms, 1):
        total = combine(terms[:count]).total
        # Away from 0, so that +1 counts for something.
        points = int(math.copysign(math.ceil(abs(total) / _D20_POINTS), total))
        converted.append(Term(points - so_far, term.label, rule=term.rule))
        so_far = points
    return converted

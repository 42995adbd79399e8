"""Which colour a side or a rule spec gets, on a page or in the terminal."""

from collections.abc import Iterable
from itertools import cycle

SERIES = 6
"""How many colours base.css has, as `--series-0` onwards."""

_NAMED = {"blue": 0, "red": 1, "orange": 1, "green": 2, "purple": 3, "yellow": 4, "gold": 4}


def series_by_side(sides: Iterable[str]) -> dict[str, int]:
    """In order, except that a side called `red` is never drawn in blue."""
    names = list(sides)
    claims = {_NAMED[name.casefold()]: name for name in names if name.casefold() in _NAMED}
    claimed = {name: index for index, name in claims.items()}
    free = cycle([index for index in range(SERIES) if index not in claims])
    return {name: claimed[name] if name in claimed else next(free) for name in names}

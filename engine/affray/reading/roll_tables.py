"""Tables that are rolled on: each roll must lead to one row."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from affray.reading.places import Place, Problems

_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)


def in_order_of_rolls(
    rows: Iterable[tuple[Any, Place]], column: str, problems: Problems, *, rolled: bool
) -> tuple[Any, ...]:
    """The rows by their `range` column. A lone number stands for every roll up to it.

    If the table is `rolled`, its first row comes back starting at the least that its dice show.
    """
    ranked = sorted(rows, key=lambda entry: getattr(entry[0], column)[-1])
    ranges: list[range] = [getattr(row, column) for row, _ in ranked]
    for (lower, rolls), (_, place) in zip(pairwise(ranges), ranked[1:], strict=True):
        taken = lower[-1]
        if rolls[0] <= taken:
            problems.add(place, f"another row also has a {column} of {taken}")
        elif rolls[0] > taken + 1 and len(rolls) > 1:
            problems.add(place, f"no row has a {column} of {taken + 1}; start this one there")
    if not (rolled and ranked):
        return tuple(row for row, _ in ranked)
    (first, place), *others = ranked
    least = _number_of_dice(ranges)
    if least is None:
        span = f"{ranges[0][0]} to {ranges[-1][-1]}"
        problems.add(place, f"no dice give {span}; start the table at 1, or at 2 for two dice")
    first = replace(first, **{column: range(least or 1, ranges[0].stop)})
    return (first, *(row for row, _ in others))


def _number_of_dice(ranges: list[range]) -> int | None:
    """A table from 2 to 12 is for 2d6, unless its numbers are only the tops of its rows."""
    low, high = ranges[0][0], ranges[-1][-1]
    lists_every_roll = all(lower.stop == rolls.start for lower, rolls in pairwise(ranges))
    is_a_top = len(ranges[0]) == 1
    if high % low == 0 and high // low in _DICE and (lists_every_roll or not is_a_top):
        return low
    return 1 if low == 1 or is_a_top else None

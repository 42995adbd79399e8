"""Tables that are rolled on: each roll must lead to one row."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from affray.reading.places import Place, Problems


def in_order_of_rolls(
    rows: Iterable[tuple[Any, Place]], column: str, problems: Problems
) -> tuple[Any, ...]:
    """The rows by their `range` column. A lone number stands for every roll up to it."""
    ranked = sorted(rows, key=lambda entry: getattr(entry[0], column)[-1])
    for (lower, _), (row, place) in pairwise(ranked):
        taken, rolls = getattr(lower, column)[-1], getattr(row, column)
        if rolls[0] <= taken:
            problems.add(place, f"another row also has a {column} of {taken}")
        elif rolls[0] > taken + 1 and rolls[0] != rolls[-1]:
            problems.add(place, f"no row has a {column} of {taken + 1}; start this one there")
    return tuple(row for row, _ in ranked)

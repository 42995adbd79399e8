"""How many fights last how long."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from affray.core.names import plural_of
from affray.report.charts.scales import Scale, Tick, round_step
from affray.study.results import Length

_MOST_COLUMNS = 30
_FILLED = 0.88
"""How much of its room a column takes. The rest parts it from its neighbours."""


@dataclass(frozen=True, slots=True)
class Column:
    left: float
    top: float


@dataclass(frozen=True, slots=True)
class Histogram:
    columns: Sequence[Column]
    column_width: float
    across: Sequence[Tick]
    up: Sequence[Tick]
    unit: str


def histogram(length: Length, longest: int) -> Histogram:
    """The scale runs to `longest`, so that several charts can share it."""
    longest = max(longest, 1)
    rounds_a_column = ceil(longest / _MOST_COLUMNS)
    fights: Counter[int] = Counter()
    for rounds, count in length.counts.items():
        fights[max(rounds - 1, 0) // rounds_a_column] += count
    percents = {index: 100 * count / fights.total() for index, count in sorted(fights.items())}

    slots = ceil(longest / rounds_a_column)
    across = Scale(0.5, slots * rounds_a_column + 0.5)
    rounds_step = round_step(longest, most=6)
    percent_step = round_step(max(percents.values()), most=4)
    highest = percent_step * ceil(max(percents.values()) / percent_step)
    up = Scale(highest, 0)
    slot_width, margin = 100 / slots, (1 - _FILLED) / 2
    return Histogram(
        columns=[
            Column(round((index + margin) * slot_width, 2), up.place(percent))
            for index, percent in percents.items()
        ],
        column_width=round(_FILLED * slot_width, 2),
        across=[
            Tick(across.place(n), str(n)) for n in range(rounds_step, longest + 1, rounds_step)
        ],
        up=[Tick(up.place(n), f"{n}%") for n in range(0, highest + 1, percent_step)],
        unit=plural_of(length.unit),
    )

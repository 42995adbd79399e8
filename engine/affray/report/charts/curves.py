"""A win rate along a range of numbers: a line for each rule spec, in the band of its interval."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.report.charts.scales import Scale, Tick, number_ticks
from affray.study.sweep import Sweep

_UP = Scale(1, 0)
_MARGIN = 0.02
"""Room at each end, as a share of the range, so that no marker sits on the edge."""

Points = Sequence[tuple[float, float]]


@dataclass(frozen=True, slots=True)
class Curve:
    line: Points
    band: Points


@dataclass(frozen=True, slots=True)
class Curves:
    curves: Sequence[Curve]
    across: Sequence[Tick]
    up: Sequence[Tick]


def curves(sweep: Sweep) -> Curves:
    numbers = [int(value) for value in sweep.axes[0].values]
    margin = _MARGIN * (numbers[-1] - numbers[0]) or 1
    across = Scale(numbers[0] - margin, numbers[-1] + margin)
    places = [across.place(number) for number in numbers]
    return Curves(
        [_curve(sweep, index, places) for index in range(len(sweep.rules))],
        across=number_ticks(numbers, places),
        up=[Tick(_UP.place(n / 100), f"{n}%") for n in range(0, 101, 25)],
    )


def _curve(sweep: Sweep, index: int, places: Sequence[float]) -> Curve:
    rates = [point.results[index].win_rates[sweep.side] for point in sweep.points]
    # An interrupted sweep has fewer rates than places.
    placed = list(zip(places, rates, strict=False))
    upper = [(x, _UP.place(rate.high)) for x, rate in placed]
    lower = [(x, _UP.place(rate.low)) for x, rate in placed]
    return Curve([(x, _UP.place(rate.estimate)) for x, rate in placed], upper + lower[::-1])

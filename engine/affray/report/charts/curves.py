"""A measure along a range of numbers: a line for each rule spec, in the band of its interval."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.report.charts.scales import Scale, Tick, number_ticks
from affray.report.sweeps import Gauge
from affray.study.sweep import Sweep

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


def curves(sweep: Sweep, gauge: Gauge) -> Curves:
    numbers = [int(value) for value in sweep.axes[0].values]
    margin = _MARGIN * (numbers[-1] - numbers[0]) or 1
    across = Scale(numbers[0] - margin, numbers[-1] + margin)
    places = [across.place(number) for number in numbers]
    return Curves(
        [_curve(gauge, index, places) for index in range(len(sweep.rules))],
        across=number_ticks(numbers, places),
        up=[Tick(100 - 25 * quarter, gauge.label(quarter)) for quarter in range(5)],
    )


def _curve(gauge: Gauge, index: int, places: Sequence[float]) -> Curve:
    up = Scale(gauge.top, 0)
    # An interrupted sweep has fewer figures than places.
    figures = zip(places, gauge.under(index).values(), strict=False)
    placed = [(x, found) for x, found in figures if found]
    upper = [(x, up.place(found.high)) for x, found in placed]
    lower = [(x, up.place(found.low)) for x, found in placed]
    return Curve([(x, up.place(found.estimate)) for x, found in placed], upper + lower[::-1])

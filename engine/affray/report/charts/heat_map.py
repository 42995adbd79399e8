"""A measure over two axes, as a grid of shaded cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.report.charts.scales import Scale, Tick, number_ticks
from affray.report.sweeps import Gauge
from affray.study.sweep import Sweep

SHADES = 7
"""How many steps charts.css has, as `--heat-0` onwards."""


@dataclass(frozen=True, slots=True)
class Cell:
    shade: int
    figure: str


@dataclass(frozen=True, slots=True)
class HeatMap:
    """A cell is None if it has no figure, or was never reached. Columns of words have no ticks."""

    rows: dict[int | str, list[Cell | None]]
    ticks: Sequence[Tick]


def heat_map(sweep: Sweep, gauge: Gauge, index: int) -> HeatMap:
    down, across = sweep.axes
    cells = {
        values: Cell(gauge.shade(found, SHADES), gauge.brief(found))
        for values, found in gauge.under(index).items()
        if found
    }
    rows = {row: [cells.get((row, column)) for column in across.values] for row in down.values}
    numbers = [value for value in across.values if isinstance(value, int)]
    middles = [Scale(0, len(numbers)).place(column + 0.5) for column in range(len(numbers))]
    return HeatMap(rows, number_ticks(numbers, middles) if numbers else [])

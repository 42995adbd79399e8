"""A win rate over two axes, as a grid of shaded cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.report.charts.scales import Scale, Tick, number_ticks
from affray.study.sweep import Sweep

SHADES = 7
"""How many steps charts.css has, as `--heat-0` onwards."""


@dataclass(frozen=True, slots=True)
class Cell:
    shade: int
    figure: str


@dataclass(frozen=True, slots=True)
class HeatMap:
    """A cell is None if the sweep was interrupted before it. Columns of words have no ticks."""

    rows: dict[int | str, list[Cell | None]]
    ticks: Sequence[Tick]


def heat_map(sweep: Sweep, index: int) -> HeatMap:
    down, across = sweep.axes
    cells = {}
    for point in sweep.points:
        rate = point.results[index].win_rates[sweep.side].estimate
        shade = min(int(rate * SHADES), SHADES - 1)
        cells[point.values[down.name], point.values[across.name]] = Cell(shade, f"{rate:.0%}")
    rows = {row: [cells.get((row, column)) for column in across.values] for row in down.values}
    numbers = [value for value in across.values if isinstance(value, int)]
    middles = [Scale(0, len(numbers)).place(column + 0.5) for column in range(len(numbers))]
    return HeatMap(rows, number_ticks(numbers, middles) if numbers else [])

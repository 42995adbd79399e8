"""The page for a sweep: curves along numbers, bars for words, and heat maps for two axes."""

from affray.report import sweeps
from affray.report.charts.curves import curves
from affray.report.charts.heat_map import SHADES, heat_map
from affray.report.charts.rows import Row, RowChart
from affray.report.charts.scales import Scale, Tick
from affray.report.pages import render
from affray.report.palette import SERIES
from affray.study.sweep import Sweep


def sweep_page(sweep: Sweep) -> str:
    specs, gauge = list(enumerate(sweep.rules)), sweeps.Gauge(sweep)
    heat_maps, lines, rates = None, None, None
    if len(sweep.axes) == 2:
        heat_maps = [heat_map(sweep, gauge, index) for index, _ in specs]
    elif isinstance(sweep.axes[0].values[0], int):
        lines = curves(sweep, gauge)
    else:
        # Nothing lies between two words, so no line may join them.
        ticks = [Tick(25 * quarter, gauge.label(quarter), quarter % 2 == 0) for quarter in range(5)]
        groups = [(spec, _rows(gauge, index)) for index, spec in specs]
        rates = RowChart(groups, Scale(0, gauge.top), ticks)
    return render(
        "charts/sweep.html",
        styles=["report/charts/page.css", "report/charts/charts.css"],
        title=sweep.encounter or "A sweep",
        caveats=sweeps.caveats(sweep),
        sweeps=sweeps,
        gauge=gauge,
        sweep=sweep,
        heat_maps=heat_maps,
        shades=SHADES,
        lines=lines,
        rates=rates,
    )


def _rows(gauge: sweeps.Gauge, index: int) -> list[Row]:
    return [
        Row(str(word), found, gauge.figure(found), index % SERIES)
        for (word,), found in gauge.under(index).items()
        if found
    ]

"""The page for a sweep: curves along numbers, bars for words, and heat maps for two axes."""

from affray.report import wording
from affray.report.charts.curves import curves
from affray.report.charts.heat_map import SHADES, heat_map
from affray.report.charts.rows import Row, bars, share_row
from affray.report.pages import render
from affray.report.palette import SERIES
from affray.study.sweep import Sweep


def sweep_page(sweep: Sweep) -> str:
    specs = list(enumerate(sweep.rules))
    heat_maps, lines, rates = None, None, None
    if len(sweep.axes) == 2:
        heat_maps = [heat_map(sweep, index) for index, _ in specs]
    elif isinstance(sweep.axes[0].values[0], int):
        lines = curves(sweep)
    else:
        # Nothing lies between two words, so no line may join them.
        rates = bars([(spec, _rows(sweep, index)) for index, spec in specs])
    return render(
        "charts/sweep.html",
        styles=["charts/page.css", "charts/charts.css"],
        title=sweep.encounter or "A sweep",
        caveats=wording.sweep_caveats(sweep),
        sweep=sweep,
        heat_maps=heat_maps,
        shades=SHADES,
        lines=lines,
        rates=rates,
    )


def _rows(sweep: Sweep, index: int) -> list[Row]:
    name, series = sweep.axes[0].name, index % SERIES
    return [
        share_row(str(point.values[name]), point.results[index].win_rates[sweep.side], series)
        for point in sweep.points
    ]

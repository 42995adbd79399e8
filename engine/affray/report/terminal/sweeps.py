"""A sweep in the terminal: a curve of bars for one axis, and a heat map for two."""

from rich.text import Text

from affray.report import sweeps
from affray.report.sweeps import Gauge
from affray.report.terminal.screen import Row, Screen, text
from affray.report.terminal.studies import WIDTH_OF_FIGURES, print_footnotes, print_warnings
from affray.study.intervals import Interval
from affray.study.sweep import Sweep

_SHADES = ("red", "yellow", "", "cyan", "blue")


def print_sweep(screen: Screen, sweep: Sweep) -> None:
    gauge = Gauge(sweep)
    screen.say(text(sweep.encounter, "bold"), f": {sweeps.headline(sweep)}")
    for caveat in sweeps.caveats(sweep):
        screen.say(caveat, style="yellow")
    screen.say(gauge.meaning, style="dim")
    for index, spec in enumerate(sweep.rules):
        screen.heading(spec)
        if len(sweep.axes) == 1:
            _print_curve(screen, sweep, gauge, index)
        else:
            _print_heat_map(screen, sweep, gauge, index)
    print_footnotes(screen, sweeps.footnotes(sweep))
    print_warnings(screen, sweep.warnings)
    if answers := sweeps.answers(sweep):
        screen.heading("Break-even" if sweep.break_even else "Ranking")
    for answer in answers:
        screen.say(answer, indent=2)


def _print_curve(screen: Screen, sweep: Sweep, gauge: Gauge, index: int) -> None:
    undecided = [sweeps.undecided(point.results[index]) for point in sweep.points]
    taken = len(sweep.axes[0].name) + WIDTH_OF_FIGURES + max(map(len, undecided))
    width = screen.room_for_bars(taken)
    rows: list[Row] = [
        [
            str(*values),
            gauge.figure(found),
            text(gauge.span(found), "dim"),
            screen.bar(found.estimate / gauge.top if found else 0, width, "blue"),
            text(others, "dim"),
        ]
        for (values, found), others in zip(gauge.under(index).items(), undecided, strict=True)
    ]
    header = [sweep.axes[0].name, gauge.heading, "95% interval", "", ""]
    screen.table(header, rows, numbers=(0, 1, 2))


def _print_heat_map(screen: Screen, sweep: Sweep, gauge: Gauge, index: int) -> None:
    (down, across), figures = sweep.axes, gauge.under(index)

    def cell(found: Interval | None) -> Text:
        if found is None:
            return Text()
        return text(gauge.brief(found), _SHADES[gauge.shade(found, len(_SHADES))])

    rows: list[Row] = [
        [str(one), *(cell(figures.get((one, other))) for other in across.values)]
        for one in down.values
    ]
    header = [f"{down.name} \\ {across.name}", *map(str, across.values)]
    screen.table(header, rows, numbers=range(len(header)))

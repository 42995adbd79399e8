"""Comparisons, sweeps and odds in the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from rich.console import RenderableType
from rich.text import Text

from affray.core.names import plural
from affray.report import wording
from affray.report.terminal.screen import Row, Screen, make_table, side_colours, text
from affray.report.wording import percent, span
from affray.study.comparison import Comparison
from affray.study.intervals import Interval, wilson
from affray.study.odds import Odds
from affray.study.results import Result
from affray.study.sweep import Sweep

_SHADES = ("red", "yellow", "", "cyan", "blue")
# The columns that a share, its interval and the gaps between them take up.
_WIDTH_OF_FIGURES = 30
Rates = Mapping[tuple[int | str, ...], Interval]


def print_comparison(screen: Screen, comparison: Comparison) -> None:
    results = comparison.results
    screen.say(text(comparison.encounter, "bold"), f": {wording.headline(comparison)}")
    for caveat in wording.caveats(comparison):
        screen.say(caveat, style="yellow")
    screen.say()
    screen.console.print(outcomes_table(screen, results))
    if played := wording.traits_played(results):
        screen.say()
        screen.say(" ".join(played), style="dim")
    _print_warnings(screen, comparison.warnings)
    for result in results[1:]:
        _print_difference(screen, result, results[0])
    screen.heading("Chance of falling")
    header = ["", *(result.rules for result in results)]
    screen.table(header, _casualties(comparison), numbers=range(1, len(header)))
    seen: set[tuple[str, ...]] = set()
    for result in results:
        screen.heading(result.rules)
        _print_habits(screen, result)
        if (readings := tuple(wording.readings(result))) not in seen:
            seen.add(readings)
            for reading in readings:
                screen.say(reading, indent=2, style="dim")


def _print_warnings(screen: Screen, warnings: Sequence[str]) -> None:
    if warnings:
        screen.say()
        screen.say(wording.WARNINGS_TITLE, style="bold yellow")
    for warning in warnings:
        screen.say(warning, indent=2, style="yellow")


def _outcomes(result: Result | Odds) -> list[tuple[str, Interval, str]]:
    colours = side_colours(result.wins)
    rows = [(side, rate, colours[side]) for side, rate in result.win_rates.items()]
    others = (("(draw)", result.draws), ("(unfinished)", result.unfinished))
    return rows + [(name, wilson(count, result.fights), "dim") for name, count in others if count]


def outcomes_table(screen: Screen, results: Sequence[Result | Odds]) -> RenderableType:
    """Each side's share of the fights under each spec, with bars if there is room."""
    outcomes = {result.rules: _outcomes(result) for result in results}
    widest_spec = max(map(len, outcomes))
    widest_name = max(len(name) for lines in outcomes.values() for name, _, _ in lines)
    bar_width = screen.room_for_bars(widest_spec + widest_name + _WIDTH_OF_FIGURES)
    header = ["Rules", "Winner", "Share", "95% interval"]
    if bar_width:
        header.append("")
    rows: list[Row | None] = []
    for spec, lines in outcomes.items():
        if rows:
            rows.append(None)
        for index, (name, rate, colour) in enumerate(lines):
            title = text(spec if index == 0 else "", "bold")
            share = text(percent(rate.estimate), "bold")
            row: list[str | Text] = [title, name, share, text(span(rate), "dim")]
            if bar_width:
                row.append(screen.bar(rate.estimate, bar_width, colour))
            rows.append(row)
    return make_table(header, rows, numbers=(2, 3))


def _print_difference(screen: Screen, result: Result, baseline: Result) -> None:
    screen.heading(f"{result.rules} against {baseline.rules}")
    for sentence in wording.differences(result):
        screen.say(sentence, indent=2)
    screen.say(wording.pairing(result), indent=2, style="dim")
    for flip in result.flips or ():
        screen.say(f"Fight {flip.fight} was {flip.was}, and is now {flip.now}:", indent=2)
        screen.verbatim(text(flip.command, "cyan"), indent=4)


def _casualties(comparison: Comparison) -> Iterator[Row]:
    for name, side, ids in wording.casualty_groups(comparison):
        title = f"{name} ({side})"
        if len(ids) > 1:
            title += f", mean of {len(ids)}"
        row = [title]
        for result in comparison.results:
            fell = fmean(result.fallen[key].estimate for key in ids)
            fled = fmean(result.fled[key].estimate for key in ids)
            row.append(f"{percent(fell)} ({percent(fled)} fled)" if fled else percent(fell))
        yield row


def _print_habits(screen: Screen, result: Result) -> None:
    screen.say(f"Length: {wording.length(result.length)}.", indent=2)
    chosen = sorted(result.actions.items(), key=lambda item: -item[1])
    for menu, actions in result.menus.items():
        used = [
            f"{wording.short_name(rule, result)} {wording.per_fight(times, result.fights)}"
            for rule, times in chosen
            if times and rule in actions
        ]
        if used:
            screen.say(f"Chosen for '{menu}', per fight: {', '.join(used)}.", indent=2)
    if unused := [wording.short_name(rule, result) for rule, times in chosen if not times]:
        screen.say(f"Never used: {', '.join(unused)}.", indent=2)
    for plugin, rules in result.house_rules.items():
        fired = [
            f"{rule} {wording.per_fight(times, result.fights)}" for rule, times in rules.items()
        ]
        if fired:
            screen.say(f"Fired per fight: {', '.join(fired)}.", indent=2)
        else:
            screen.say(f"{plugin} has no rules to fire.", indent=2)


def print_odds(screen: Screen, odds: Odds) -> None:
    if odds.round == 0:
        when = "before the fight"
    elif odds.mid_round:
        when = f"partway through round {odds.round}"
    else:
        when = f"after round {odds.round}"
    screen.say(
        text(f"Chances {when}", "bold"),
        f", from {plural(odds.fights, 'fight')} played on by the tactics",
    )
    screen.say()
    screen.console.print(outcomes_table(screen, [odds]))


def print_sweep(screen: Screen, sweep: Sweep) -> None:
    screen.say(text(sweep.encounter, "bold"), f": {wording.sweep_headline(sweep)}")
    for caveat in wording.sweep_caveats(sweep):
        screen.say(caveat, style="yellow")
    for index, spec in enumerate(sweep.rules):
        screen.heading(spec)
        rates = {
            tuple(point.values.values()): point.results[index].win_rates[sweep.side]
            for point in sweep.points
        }
        if len(sweep.axes) == 1:
            _print_curve(screen, sweep, rates)
        else:
            _print_heat_map(screen, sweep, rates)
    _print_warnings(screen, sweep.warnings)
    if sweep.break_even:
        screen.heading("Break-even")
    for found in sweep.break_even:
        screen.say(wording.break_even(sweep, found), indent=2)


def _print_curve(screen: Screen, sweep: Sweep, rates: Rates) -> None:
    width = screen.room_for_bars(len(sweep.axes[0].name) + _WIDTH_OF_FIGURES)
    rows: list[Row] = [
        [
            str(value),
            percent(rate.estimate),
            text(span(rate), "dim"),
            screen.bar(rate.estimate, width, "blue"),
        ]
        for (value,), rate in rates.items()
    ]
    screen.table([sweep.axes[0].name, "Wins", "95% interval", ""], rows, numbers=(0, 1, 2))


def _print_heat_map(screen: Screen, sweep: Sweep, rates: Rates) -> None:
    down, across = sweep.axes

    def cell(rate: Interval | None) -> Text:
        if rate is None:
            return Text()
        band = min(int(rate.estimate * len(_SHADES)), len(_SHADES) - 1)
        return text(f"{rate.estimate:.0%}", _SHADES[band])

    rows: list[Row] = [
        [str(one), *(cell(rates.get((one, other))) for other in across.values)]
        for one in down.values
    ]
    header = [f"{down.name} \\ {across.name}", *map(str, across.values)]
    screen.table(header, rows, numbers=range(len(header)))

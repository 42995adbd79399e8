"""Comparisons, sweeps and odds in the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from rich.text import Text

from affray.core.names import plural
from affray.report import wording
from affray.report.terminal.screen import Screen, side_colours, text
from affray.report.wording import percent, span
from affray.study.comparison import Comparison
from affray.study.intervals import Interval, wilson
from affray.study.odds import Odds
from affray.study.results import Result
from affray.study.sweep import Sweep

_SHADES = ("red", "yellow", "", "cyan", "blue")
Row = list[str | Text]


def print_comparison(screen: Screen, comparison: Comparison) -> None:
    results = comparison.results
    screen.say(text(comparison.encounter, "bold"), f": {wording.headline(comparison)}")
    for caveat in wording.caveats(comparison):
        screen.say(caveat, style="yellow")
    screen.say()
    _print_outcomes(screen, {each.rules: _outcomes(each) for each in results})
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


def _print_outcomes(
    screen: Screen, outcomes: Mapping[str, list[tuple[str, Interval, str]]]
) -> None:
    widest = max(len(name) for rows in outcomes.values() for name, _, _ in rows)
    width = screen.room_for_bars(max(map(len, outcomes)) + widest + 30)
    rows: list[Row | None] = []
    for spec, lines in outcomes.items():
        rows += [None] if rows else []
        for index, (name, rate, colour) in enumerate(lines):
            figures = [text(percent(rate.estimate), "bold"), text(span(rate), "dim")]
            bar = [screen.bar(rate.estimate, width, colour)] if width else []
            rows.append([text("" if index else spec, "bold"), name, *figures, *bar])
    header = ["Rules", "Winner", "Share", "95% interval", *([""] if width else [])]
    screen.table(header, rows, numbers=(2, 3))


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
        row: Row = [f"{name} ({side})" + (f", mean of {len(ids)}" if len(ids) > 1 else "")]
        for result in comparison.results:
            fell, fled = (
                fmean(rates[key].estimate for key in ids) for rates in (result.fallen, result.fled)
            )
            row.append(percent(fell) + (f" ({percent(fled)} fled)" if fled else ""))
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
        said = (
            f"Fired per fight: {', '.join(fired)}." if fired else f"{plugin} has no rules to fire."
        )
        screen.say(said, indent=2)


def print_odds(screen: Screen, odds: Odds) -> None:
    when = f"{'partway through' if odds.mid_round else 'after'} round {odds.round}"
    screen.say(
        text(f"Chances {when if odds.round else 'before the fight'}", "bold"),
        f", from {plural(odds.fights, 'fight')} played on by the tactics",
    )
    screen.say()
    _print_outcomes(screen, {odds.rules: _outcomes(odds)})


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
        (_print_curve if len(sweep.axes) == 1 else _print_heat_map)(screen, sweep, rates)
    _print_warnings(screen, sweep.warnings)
    if sweep.break_even:
        screen.heading("Break-even")
    for found in sweep.break_even:
        screen.say(wording.break_even(sweep, found), indent=2)


Rates = Mapping[tuple[int | str, ...], Interval]


def _print_curve(screen: Screen, sweep: Sweep, rates: Rates) -> None:
    width = screen.room_for_bars(len(sweep.axes[0].name) + 30)
    rows: list[Sequence[str | Text]] = [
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
        return text(f"{rate.estimate:.0%}", _SHADES[min(int(rate.estimate * 5), 4)])

    rows: list[Sequence[str | Text]] = [
        [str(one), *(cell(rates.get((one, other))) for other in across.values)]
        for one in down.values
    ]
    header = [f"{down.name} \\ {across.name}", *map(str, across.values)]
    screen.table(header, rows, numbers=range(len(header)))

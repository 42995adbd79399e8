"""Comparisons and odds in the terminal."""

from collections.abc import Iterator, Sequence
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

# The columns that a share, its interval and the gaps between them take up.
WIDTH_OF_FIGURES = 30


def print_comparison(screen: Screen, comparison: Comparison) -> None:
    results = comparison.results
    screen.say(text(comparison.encounter, "bold"), f": {wording.headline(comparison)}")
    for caveat in wording.caveats(comparison):
        screen.say(caveat, style="yellow")
    screen.say()
    screen.console.print(outcomes_table(screen, results))
    print_footnotes(screen, wording.footnotes(results))
    print_warnings(screen, comparison.warnings)
    for result in results[1:]:
        _print_difference(screen, result, results[0])
    screen.heading("What it costs")
    header = ["Rules", "Side", "Loses someone", "Fall (9 in 10)", "Health left"]
    screen.table(header, _costs(results), numbers=(2, 3, 4))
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


def print_footnotes(screen: Screen, footnotes: Sequence[str]) -> None:
    if footnotes:
        screen.say()
        screen.say(" ".join(footnotes), style="dim")


def print_warnings(screen: Screen, warnings: Sequence[str]) -> None:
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
    bar_width = screen.room_for_bars(widest_spec + widest_name + WIDTH_OF_FIGURES)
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
    for sentence in (*wording.differences(result), *wording.changes_in_cost(result)):
        screen.say(sentence, indent=2)
    screen.say(wording.pairing(result), indent=2, style="dim")
    for flip in result.flips or ():
        screen.say(f"Fight {flip.fight} was {flip.was}, and is now {flip.now}:", indent=2)
        screen.verbatim(text(flip.command, "cyan"), indent=4)


def _costs(results: Sequence[Result]) -> Iterator[Row]:
    for result in results:
        for index, (side, losses) in enumerate(result.losses.items()):
            yield [
                text(result.rules if index == 0 else "", "bold"),
                side,
                percent(losses.any.estimate),
                wording.how_many_fall(losses),
                percent(losses.health_left.estimate) if losses.health_left else "not known",
            ]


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
    unused = []
    for menu, actions in wording.choices(result).items():
        chosen = sorted(actions.items(), key=lambda item: -item[1])
        named = {wording.short_name(rule, result): times for rule, times in chosen}
        unused += [name for name, times in named.items() if not times]
        used = [f"{name} {wording.per_fight(n, result.fights)}" for name, n in named.items() if n]
        if used:
            screen.say(f"Chosen for '{menu}', per fight: {', '.join(used)}.", indent=2)
    if unused:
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

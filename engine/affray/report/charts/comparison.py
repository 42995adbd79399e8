"""The page for a comparison: the answer, and then the figures behind it."""

from collections.abc import Sequence
from statistics import fmean

from affray.core.names import in_prose
from affray.report import wording
from affray.report.charts.histogram import histogram
from affray.report.charts.rows import Groups, Row, bars, dots, share_row
from affray.report.pages import render
from affray.report.palette import series_by_side
from affray.study.comparison import Comparison
from affray.study.intervals import Interval
from affray.study.results import Result


def comparison_page(comparison: Comparison) -> str:
    results = comparison.results
    changes = [(result.rules, _changes(result)) for result in results[1:]]
    return render(
        "charts/comparison.html",
        styles=["report/charts/page.css", "report/charts/charts.css"],
        title=comparison.encounter or "A comparison",
        caveats=wording.caveats(comparison),
        comparison=comparison,
        answer=_answer(results),
        outcomes=bars([(result.rules, outcome_rows(result)) for result in results]),
        changes=dots(changes) if changes else None,
        costs=[(result, bars(_costs(result))) for result in results],
        lengths=[(each, histogram(each.length, _longest(each, results))) for each in results],
        casualties=[(result, bars(_casualties(comparison, result))) for result in results],
        readings=_readings(results),
    )


def _answer(results: Sequence[Result]) -> list[str]:
    """Who wins most, if the intervals can tell, and under which rule specs."""
    specs_by_verdict: dict[str, list[str]] = {}
    for result in results:
        specs_by_verdict.setdefault(wording.verdict(result), []).append(result.rules)
    if len(specs_by_verdict) == 1 and len(results) > 1:
        return [f"Under every rule spec, {wording.verdict(results[0])}."]
    return [f"Under {in_prose(specs)}, {verdict}." for verdict, specs in specs_by_verdict.items()]


def outcome_rows(result: Result) -> list[Row]:
    colours = series_by_side(result.wins)
    others = {"draw": result.draw_rate, "unfinished": result.unfinished_rate}
    return [
        *(share_row(side, rate, colours[side]) for side, rate in result.win_rates.items()),
        *(share_row(name, rate, None) for name, rate in others.items() if rate.estimate),
    ]


def _changes(result: Result) -> list[Row]:
    return [
        Row(side, change, f"{100 * change.estimate:+.1f}", series_by_side(result.wins)[side])
        for side, change in (result.difference or {}).items()
    ]


def _costs(result: Result) -> Groups:
    colours, sides = series_by_side(result.wins), result.losses.items()
    falls = [share_row(side, losses.any, colours[side]) for side, losses in sides]
    health = [
        share_row(side, losses.health_left, colours[side])
        for side, losses in sides
        if losses.health_left
    ]
    return (
        [("Loses someone", falls), ("Health left", health)]
        if health
        else [("Loses someone", falls)]
    )


def _casualties(comparison: Comparison, result: Result) -> Groups:
    """Those who fell, and under a heading of their own any who fled."""
    colours, groups = series_by_side(result.wins), wording.casualty_groups(comparison)
    fell, fled = (
        [
            share_row(
                name if len(ids) == 1 else f"{name} \u00d7{len(ids)}",
                _mean([rates[key] for key in ids]),
                colours[side],
            )
            for name, side, ids in groups
        ]
        for rates in (result.fallen, result.fled)
    )
    fled = [row for row in fled if row.value.estimate]
    return [("Falls", fell), ("Flees", fled)] if fled else [("", fell)]


def _mean(rates: Sequence[Interval]) -> Interval:
    """The ends are averaged too. Copies' fates are linked, and that is the cautious bound."""
    ends = zip(*((rate.estimate, rate.low, rate.high) for rate in rates), strict=True)
    return Interval(*map(fmean, ends))


def _longest(result: Result, results: Sequence[Result]) -> int:
    """Specs of one rule set share a scale of length, so that they can be compared by eye."""
    return max(max(each.length.counts) for each in results if each.ruleset == result.ruleset)


def _readings(results: Sequence[Result]) -> dict[tuple[str, ...], list[str]]:
    """Each distinct reading of the encounter, with the rule specs that share it."""
    shared: dict[tuple[str, ...], list[str]] = {}
    for result in results:
        shared.setdefault(tuple(wording.readings(result)), []).append(result.rules)
    return shared

"""The page for a comparison: the answer, and then the figures behind it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import ceil
from statistics import fmean

import altair as alt
from markupsafe import Markup

from affray.core.names import in_prose, plural_of
from affray.report import wording
from affray.report.charts.drawing import (
    HALF,
    MUTED,
    NARROW,
    at_both_widths,
    chart_of,
    fitted,
    series,
)
from affray.report.charts.rows import Row, bars, dots
from affray.report.pages import render
from affray.report.palette import series_by_side
from affray.study.comparison import Comparison
from affray.study.intervals import Interval
from affray.study.results import Result

_MOST_BINS = 30


def comparison_page(comparison: Comparison) -> str:
    results = comparison.results
    outcomes = [(result.rules, _outcomes(result)) for result in results]
    changes = [(result.rules, _changes(result)) for result in results[1:]]
    casualties = [_casualties(comparison, result) for result in results]
    return render(
        "charts/comparison.html",
        styles=["charts/charts.css"],
        title=comparison.encounter or "A comparison",
        caveats=wording.caveats(comparison),
        comparison=comparison,
        answer=_answer(results),
        outcomes=outcomes,
        outcomes_figure=at_both_widths(partial(bars, outcomes), HALF),
        changes_figure=at_both_widths(partial(dots, changes), HALF) if changes else None,
        lengths=[(result, _histogram(result, results)) for result in results],
        casualties=[
            (result, groups, bars(groups, NARROW))
            for result, groups in zip(results, casualties, strict=True)
        ],
        readings=_readings(results),
    )


def _answer(results: Sequence[Result]) -> list[str]:
    """Who wins most, if the intervals can tell, and under which rule specs."""
    specs_by_verdict: dict[str, list[str]] = {}
    for result in results:
        specs_by_verdict.setdefault(_verdict(result), []).append(result.rules)
    if len(specs_by_verdict) == 1 and len(results) > 1:
        return [f"Under every rule spec, {_verdict(results[0])}."]
    return [f"Under {in_prose(specs)}, {verdict}." for verdict, specs in specs_by_verdict.items()]


def _verdict(result: Result) -> str:
    if 2 * result.unfinished > result.fights:
        return "most fights never finish"
    if 2 * result.draws > result.fights:
        return "most fights are drawn"
    (side, best), (_, second), *_ = sorted(
        result.win_rates.items(), key=lambda each: -each[1].estimate
    )
    return f"the odds favour {side}" if best.low > second.high else "it is too close to call"


def _colours(result: Result) -> dict[str, str]:
    return {side: series(index) for side, index in series_by_side(result.wins).items()}


def _share(label: str, rate: Interval, colour: str) -> Row:
    return Row(label, rate, wording.percent(rate.estimate), colour)


def _outcomes(result: Result) -> list[Row]:
    colours = _colours(result)
    others = {"draw": result.draw_rate, "unfinished": result.unfinished_rate}
    return [
        *(_share(side, rate, colours[side]) for side, rate in result.win_rates.items()),
        *(_share(name, rate, MUTED) for name, rate in others.items() if rate.estimate),
    ]


def _changes(result: Result) -> list[Row]:
    return [
        Row(side, change, f"{100 * change.estimate:+.1f}", _colours(result)[side])
        for side, change in (result.difference or {}).items()
    ]


def _casualties(comparison: Comparison, result: Result) -> list[tuple[str, list[Row]]]:
    """Those who fell, and under a heading of their own any who fled."""
    colours, groups = _colours(result), wording.casualty_groups(comparison)
    fell, fled = (
        [
            _share(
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


def _histogram(result: Result, results: Sequence[Result]) -> Markup:
    """Specs of one rule set share a scale of length, so that they can be compared by eye."""
    length = result.length
    longest = max(max(each.length.counts) for each in results if each.ruleset == result.ruleset)
    step = ceil(longest / _MOST_BINS) or 1
    bins: Counter[int] = Counter()
    for rounds, fights in length.counts.items():
        bins[(rounds - 1) // step * step] += fights
    rows = (
        {"from": at + 0.5 + 0.06 * step, "to": at + 0.5 + 0.94 * step, "share": n / bins.total()}
        for at, n in bins.items()
    )
    unit = wording.printable(plural_of(length.unit))
    axis = alt.Axis(title=unit, grid=False, tickMinStep=1, tickCount=6, format="d")
    scale = alt.Scale(domain=[0.5, ceil(longest / step) * step + 0.5], nice=False)
    chart = (
        chart_of(rows)
        .mark_rect(color=MUTED)
        .encode(
            x=alt.X("from:Q", axis=axis, scale=scale),
            x2="to",
            y=alt.Y("share:Q", axis=alt.Axis(title=None, format="%", tickCount=3)),
            y2=alt.datum(0),
        )
    )
    return fitted(chart, NARROW, 160)


def _readings(results: Sequence[Result]) -> dict[tuple[str, ...], list[str]]:
    """Each distinct reading of the encounter, with the rule specs that share it."""
    shared: dict[tuple[str, ...], list[str]] = {}
    for result in results:
        shared.setdefault(tuple(wording.readings(result)), []).append(result.rules)
    return shared

"""The two figures that a GM wants first: does a side lose anyone, and does it win?"""

from msgspec import Struct

from affray.core.names import plural
from affray.report import wording
from affray.study.comparison import Comparison
from affray.study.intervals import Interval


class Figure(Struct):
    share: str
    span: str


class Line(Struct):
    rules: str
    loses_someone: Figure
    wins: Figure


class Glance(Struct):
    """`others` are the sides that it could be about instead."""

    side: str
    others: list[str]
    lines: list[Line]
    rests_on: str


def glance_at(comparison: Comparison) -> Glance:
    results = comparison.results
    side, *others = results[0].losses
    lines = [
        Line(each.rules, _figure(each.losses[side].any), _figure(each.win_rates[side]))
        for each in results
    ]
    fights = plural(results[0].fights, "fight") + (" each" if len(results) > 1 else "")
    rests_on = (
        f"From {fights}, seed {comparison.seed}. To lose someone is to have anyone fall. "
        "The ranges are 95% intervals and cover luck alone: the figures also rest on simple "
        "tactics, and on how each system read the encounter."
    )
    return Glance(side, others, lines, rests_on)


def _figure(rate: Interval) -> Figure:
    return Figure(wording.percent(rate.estimate), wording.span(rate))

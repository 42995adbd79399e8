"""The two figures that a GM wants first: does a side lose anyone, and does it win?"""

from msgspec import Struct

from affray.core.names import plural
from affray.report import wording
from affray.study.comparison import Comparison
from affray.study.intervals import Interval
from affray.study.results import Result
from affray.study.warnings import MANY_UNFINISHED

_RAREST_WATCHED = 0.01


class Figure(Struct):
    share: str
    span: str


class Line(Struct):
    """It `has_loss_to_watch` if losses are common enough for one to be found quickly."""

    rules: str
    loses_someone: Figure
    wins: Figure
    doubt: str | None
    has_loss_to_watch: bool


class Glance(Struct):
    """`others` are the sides that it could be about instead."""

    side: str
    others: list[str]
    lines: list[Line]
    rests_on: str
    warning: str | None


def glance_at(comparison: Comparison) -> Glance:
    results = comparison.results
    side, *others = results[0].losses
    fights = plural(results[0].fights, "fight") + (" each" if len(results) > 1 else "")
    rests_on = (
        f"From {fights}, seed {comparison.seed}. Anyone who falls is lost, dead or not. "
        "The ranges are 95% intervals and cover luck alone: the figures also rest on simple "
        "tactics, and on how each system read the encounter."
    )
    rests_on = " ".join([rests_on, *wording.own_caveats(results)])
    doubts = len(comparison.warnings) + len(comparison.left_out)
    warning = f"See {plural(doubts, 'warning')} below." if doubts else None
    return Glance(side, others, [_line(each, side) for each in results], rests_on, warning)


def _line(result: Result, side: str) -> Line:
    """A fight that never finished may have had its losses still to come."""
    unfinished = result.unfinished_rate.estimate
    doubt = (
        f"{wording.percent(unfinished)} never finished" if unfinished >= MANY_UNFINISHED else None
    )
    loss, wins = result.losses[side].any, result.win_rates[side]
    return Line(result.rules, _figure(loss), _figure(wins), doubt, loss.estimate >= _RAREST_WATCHED)


def _figure(rate: Interval) -> Figure:
    return Figure(wording.percent(rate.estimate), wording.span(rate))

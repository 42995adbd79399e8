"""A sweep in plain words and figures, for the terminal and the page alike."""

from math import ceil

from affray.core.names import listing, plural
from affray.report import wording
from affray.study.break_even import BreakEven
from affray.study.intervals import Interval
from affray.study.measures import measured
from affray.study.results import Result
from affray.study.sweep import Sweep

# For each measure: its column's heading, its title, and what it means.
_MEASURES = {
    "wins": ("Wins", "how often {side} wins", "The share of the fights that someone won."),
    "losses": (
        "Loses someone",
        "how often {side} loses someone",
        "The share of all fights in which anyone on that side falls.",
    ),
    "health": (
        "Health left",
        "the health that {side} has left",
        "The mean over its members and all fights, with the fallen as none.",
    ),
    "length": ("Length", "how long the fight lasts", "The mean, in each system's own unit."),
}
# For each measure that has a half: being there, and being above it and below it.
_HALVES = {
    "losses": (
        "is as likely as not to lose someone",
        "will probably lose someone",
        "will probably lose nobody",
    ),
    "health": (
        "is left with half its health",
        "keeps most of its health",
        "loses most of its health",
    ),
}


class Gauge:
    """A sweep's measure: its words, its figure at each point, and the `top` of its scale."""

    def __init__(self, sweep: Sweep) -> None:
        self._sweep = sweep
        self.heading, title, self.meaning = _MEASURES[sweep.measure]
        self.title = title.format(side=sweep.side)
        self.is_share = sweep.measure != "length"
        self.top = 1
        if not self.is_share:
            every = [each for n in range(len(sweep.rules)) for each in self.under(n).values()]
            # A multiple of four, so that the lines at the quarters are whole numbers.
            self.top = 4 * ceil(max(each.high for each in every if each) / 4)

    def under(self, spec: int) -> dict[tuple[int | str, ...], Interval | None]:
        """The figures of one rule spec, by each point's values."""
        sweep = self._sweep
        return {
            tuple(point.values.values()): measured(point.results[spec], sweep.side, sweep.measure)
            for point in sweep.points
        }

    def figure(self, found: Interval | None) -> str:
        if found is None:
            return "none"
        return wording.percent(found.estimate) if self.is_share else f"{found.estimate:.1f}"

    def brief(self, found: Interval) -> str:
        return f"{found.estimate:.0%}" if self.is_share else self.figure(found)

    def span(self, found: Interval | None) -> str:
        if found is None:
            return ""
        return wording.span(found) if self.is_share else f"{found.low:.1f} to {found.high:.1f}"

    def label(self, quarter: int) -> str:
        """What is written so many quarters up the scale."""
        return f"{25 * quarter}%" if self.is_share else str(self.top * quarter // 4)

    def shade(self, found: Interval, shades: int) -> int:
        return min(int(found.estimate / self.top * shades), shades - 1)


def headline(sweep: Sweep) -> str:
    fights = plural(sweep.points[0].results[0].fights, "fight")
    return f"{Gauge(sweep).title}, from {fights} at each point, seed {sweep.seed}"


def caveats(sweep: Sweep) -> list[str]:
    stopped = [wording.stopped_early("points", sweep.error)] if sweep.partial else []
    return stopped + wording.left_out(sweep.left_out)


def footnotes(sweep: Sweep) -> list[str]:
    return wording.footnotes([result for point in sweep.points for result in point.results])


def undecided(result: Result) -> str:
    counts = {"drawn": result.draws, "unfinished": result.unfinished}
    shares = (f"{wording.percent(n / result.fights)} {kind}" for kind, n in counts.items() if n)
    return ", ".join(shares)


def answers(sweep: Sweep) -> list[str]:
    """Where a curve crosses a half. Nothing lies between two words, so those are ranked."""
    if len(sweep.axes) == 1 and isinstance(sweep.axes[0].values[0], str):
        return [_ranking(sweep, index) for index in range(len(sweep.rules))]
    say = _even_match if sweep.measure == "wins" else _half_way
    return [f"{_where(found)}, {say(sweep, found)}." for found in sweep.break_even]


def _ranking(sweep: Sweep, index: int) -> str:
    gauge, spec = Gauge(sweep), sweep.rules[index]
    figures = [(word, found) for (word,), found in gauge.under(index).items() if found]
    if not figures:
        return f"In {spec}, there is nothing to rank."
    if len(figures) > 1 and len({found for _, found in figures}) == 1:
        return f"In {spec}, they all give {gauge.figure(figures[0][1])}."
    figures.sort(key=lambda each: -each[1].estimate)
    ranked = ", ".join(f"{word} ({gauge.figure(found)})" for word, found in figures)
    is_close = len(figures) > 1 and figures[0][1].low <= figures[1][1].high
    doubt = " The intervals of the first two overlap." if is_close else ""
    return f"In {spec}, from highest to lowest: {ranked}.{doubt}"


def _where(found: BreakEven) -> str:
    given = "".join(f" with {name} = {value}" for name, value in found.given.items())
    return f"In {found.rules}{given}"


def _even_match(sweep: Sweep, found: BreakEven) -> str:
    axis = sweep.axes[0].name
    if found.crossing is not None:
        match = "even match" if found.value in found.even else "nearest to an even match"
        return (
            f"the {match} for {sweep.side} is {axis} = {found.value}; "
            f"the lead changes at about {found.crossing:.1f}"
        )
    if found.ahead is None:
        return "nobody wins at any value"
    standing = "ahead" if found.ahead else "behind"
    return f"{sweep.side} is {standing} at every {axis} tried{_close(found, 'even')}"


def _half_way(sweep: Sweep, found: BreakEven) -> str:
    axis, (half, above, below) = sweep.axes[0].name, _HALVES[sweep.measure]
    if found.crossing is not None:
        return f"{sweep.side} {half} at about {axis} = {found.crossing:.1f}"
    if found.ahead is None:
        return "health is not known, since the rule set supplies none"
    standing = above if found.ahead else below
    return f"{sweep.side} {standing} at every {axis} tried{_close(found, 'a half')}"


def _close(found: BreakEven, middle: str) -> str:
    values = listing(map(str, found.even))
    return f", though within chance of {middle} at {values}" if found.even else ""

"""Where a sweep's curve crosses a half, and how to say so."""

from collections.abc import Sequence
from itertools import pairwise, product

from affray.core.model.records import Record
from affray.core.names import listing
from affray.study.intervals import Interval
from affray.study.sweep.axes import Axis, Values
from affray.study.sweep.measures import Measure, measured
from affray.study.sweep.points import Point

# For each measure but wins that has a half: being there, and being above it and below it.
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


class BreakEven(Record):
    """Where, along the first axis, the measure crosses a half. For wins, that is an even match.

    `value` is the nearest value tried and `crossing` the interpolated one. If it never crosses,
    both are None, and `ahead` says whether it is above a half throughout; it is None if no fight
    was won. `even` lists the values that are within chance of a half. `given` is the value of the
    second axis, if there is one.
    """

    rules: str
    given: Values
    value: int | str | None
    crossing: float | None
    even: tuple[int | str, ...]
    ahead: bool | None


def break_evens(
    axes: Sequence[Axis], specs: Sequence[str], points: Sequence[Point], side: str, measure: Measure
) -> tuple[BreakEven, ...]:
    """One for each spec, and for each value of the second axis if there is one."""
    along = axes[0]
    rows: list[Values] = [{}]
    if len(axes) == 2:
        rows = [{axes[1].name: value} for value in axes[1].values]
    found = []
    for (index, spec), given in product(enumerate(specs), rows):
        results = {
            int(point.values[along.name]): point.results[index]
            for point in points
            if given.items() <= point.values.items()
        }
        if not any(side in result.losses for result in results.values()):
            continue  # The side is empty all along this row.
        shares = {
            at: share for at, each in results.items() if (share := measured(each, side, measure))
        }
        found.append(_break_even(spec, given, shares))
    return tuple(found)


def _break_even(spec: str, given: Values, shares: dict[int, Interval]) -> BreakEven:
    leads = {value: share.estimate - 0.5 for value, share in shares.items()}
    even = tuple(value for value, share in shares.items() if share.low <= 0.5 <= share.high)
    # Neighbouring values between which the lead changes hands, or at which there is none.
    crossings = [(one, other) for one, other in pairwise(leads) if leads[one] * leads[other] <= 0]
    if not crossings:
        ahead = min(leads.values()) > 0 if leads else None
        return BreakEven(spec, given, value=None, crossing=None, even=even, ahead=ahead)
    nearest = min((value for pair in crossings for value in pair), key=lambda at: abs(leads[at]))
    one, other = next(pair for pair in crossings if nearest in pair)
    drop = leads[one] - leads[other]
    crossing = one + (other - one) * leads[one] / drop if drop else float(one)
    return BreakEven(spec, given, value=nearest, crossing=crossing, even=even, ahead=None)


def describe(found: BreakEven, name: str, axis: str, side: str, measure: Measure) -> str:
    """A sentence, in which `name` stands for the rule spec."""
    given = "".join(f" with {other} = {value}" for other, value in found.given.items())
    if measure == "wins":
        return f"Under {name}{given}, {_even_match(found, axis, side)}."
    return f"Under {name}{given}, {_half_way(found, axis, side, measure)}."


def _even_match(found: BreakEven, axis: str, side: str) -> str:
    if found.crossing is not None:
        match = "even match" if found.value in found.even else "nearest to an even match"
        return (
            f"the {match} is {axis} = {found.value}; the lead changes at about {found.crossing:.1f}"
        )
    if found.ahead is None:
        return "nobody wins at any value"
    standing = "ahead" if found.ahead else "behind"
    return f"{side} is {standing} at every {axis} tried{_close(found, 'even')}"


def _half_way(found: BreakEven, axis: str, side: str, measure: Measure) -> str:
    half, above, below = _HALVES[measure]
    if found.crossing is not None:
        return f"{side} {half} at about {axis} = {found.crossing:.1f}"
    if found.ahead is None:
        return "health is not known, since the rule set supplies none"
    standing = above if found.ahead else below
    return f"{side} {standing} at every {axis} tried{_close(found, 'a half')}"


def _close(found: BreakEven, middle: str) -> str:
    values = listing(map(str, found.even))
    return f", though within chance of {middle} at {values}" if found.even else ""

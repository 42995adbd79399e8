"""Numbers as every report writes them: shares, differences between shares, and means."""

from collections.abc import Iterable

from affray.report.document import Figure
from affray.study.intervals import Interval


def percent(share: float, decimals: int = 0) -> str:
    """`63%`. It is never rounded to none or all unless it was none or all."""
    least = 10 ** -(decimals + 2)
    if 0 < share <= least / 2:
        return f"<{least:.{decimals}%}"
    if 1 - least / 2 <= share < 1:
        return f">{1 - least:.{decimals}%}"
    return f"{share:.{decimals}%}"


def percent_range(shares: Iterable[float]) -> str:
    """`78% to 92%`, or just `78%` if they all come to that."""
    ordered = sorted(shares)
    return " to ".join(dict.fromkeys([percent(ordered[0]), percent(ordered[-1])]))


def share(rate: Interval) -> Figure:
    """A share, written `63%`."""
    return Figure(percent(rate.estimate, _decimals(rate)), rate.estimate, rate.low, rate.high)


def change(difference: Interval) -> Figure:
    """A difference between two shares, in points, written `+5`."""
    text = _signed(difference.estimate, _decimals(difference))
    return Figure(text, difference.estimate, difference.low, difference.high)


def mean(found: Interval) -> Figure:
    """A mean in its own unit, written `9.1`."""
    return Figure(f"{found.estimate:.1f}", found.estimate, found.low, found.high)


def points(difference: Interval) -> str:
    """`+5 points (+2 to +8)`."""
    decimals = _decimals(difference)
    ends = f"{_signed(difference.low, decimals)} to {_signed(difference.high, decimals)}"
    return f"{change(difference).text} points ({ends})"


def rise_or_fall(difference: Interval) -> str:
    """`falls by 5 points (2 to 8)`, for a difference whose interval leaves out zero."""
    low, high = sorted([abs(difference.low), abs(difference.high)])
    # A change that is said to be clear must not have an end that is written as 0.
    decimals = 1 if low <= 0.005 else _decimals(difference)
    size, least, most = (
        f"{100 * each:.{decimals}f}" for each in (abs(difference.estimate), low, high)
    )
    direction = "rises" if difference.estimate > 0 else "falls"
    return f"{direction} by {size} {'point' if size == '1' else 'points'} ({least} to {most})"


def margin_of(rates: Iterable[Interval]) -> str:
    """A sentence on how far luck could have moved the least certain of these shares."""
    widest = max(rates, key=lambda rate: rate.margin)
    size = f"{100 * widest.margin:.{_decimals(widest)}f}"
    return f"Luck could move a chance by {size} {'point' if size == '1' else 'points'} either way."


def spell_value(value: object) -> str:
    """A figure of a sheet, or the value of an option."""
    if isinstance(value, bool) or value is None:
        return {True: "yes", False: "no", None: "none"}[value]
    if isinstance(value, dict):
        return ", ".join(f"{key} {spell_value(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(spell_value, value)) or "none"
    return str(value)


def in_words(name: str) -> str:
    """`weapon_speed` or `d3.weapon_speed` as a reader would write it."""
    return name.rpartition(".")[2].replace("_", " ")


def _decimals(interval: Interval) -> int:
    """Tenths are shown only for a figure that is known to within a point."""
    return 1 if interval.margin < 0.01 and interval.estimate not in (0, 1) else 0


def _signed(difference: float, decimals: int) -> str:
    return f"{100 * difference:+.{decimals}f}" if round(100 * difference, decimals) else "0"

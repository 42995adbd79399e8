"""95% intervals. All are score intervals, which stay honest near 0% and 100%."""

from collections.abc import Callable
from math import hypot, sqrt
from statistics import NormalDist

from affray.core.records import Record

Z = NormalDist().inv_cdf(0.975)


class Interval(Record):
    """A share from 0 to 1, and the ends of its 95% interval."""

    estimate: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The greater distance from the estimate to an end."""
        return max(self.high - self.estimate, self.estimate - self.low)


class Difference(Interval):
    """A win rate less the baseline's. It is `paired` if both had the same dice."""

    paired: bool

    @property
    def detectable(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0


def wilson(count: int, total: int) -> Interval:
    centre = (count + Z**2 / 2) / (total + Z**2)
    spread = Z * sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    low = centre - spread if count else 0.0
    return Interval(count / total, low, centre + spread if count < total else 1.0)


def unpaired_difference(wins: int, baseline_wins: int, total: int) -> Difference:
    """Newcombe's method, which combines the two Wilson intervals."""
    new, old = wilson(wins, total), wilson(baseline_wins, total)
    estimate = (wins - baseline_wins) / total
    low = estimate - hypot(new.estimate - new.low, old.high - old.estimate)
    high = estimate + hypot(new.high - new.estimate, old.estimate - old.low)
    return Difference(estimate, low, high, paired=False)


def paired_difference(gained: int, lost: int, total: int) -> Difference:
    """Tango's method, from the fights that one rule spec won and the other did not."""

    def plausible(difference: float) -> bool:
        # The likeliest share of fights lost, were `difference` the truth, solves a quadratic.
        linear = (2 * total - gained + lost) * difference - gained - lost
        constant = -lost * difference * (1 - difference)
        share = (sqrt(max(linear**2 - 8 * total * constant, 0)) - linear) / (4 * total)
        variance = total * (2 * share + difference * (1 - difference))
        return (gained - lost - total * difference) ** 2 <= Z**2 * variance

    estimate = (gained - lost) / total
    low, high = (_edge(plausible, estimate, outside) for outside in (-1.0, 1.0))
    return Difference(estimate, low, high, paired=True)


def _edge(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(50):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside

"""What a sweep can show of each point."""

from typing import Literal

from affray.study.intervals import Interval, mean_of, wilson
from affray.study.results import Result

Measure = Literal["wins", "losses", "health", "length"]


def measured(result: Result, side: str, measure: Measure) -> Interval | None:
    """None if no fight was won, the side is empty, or the rule set has no Health to measure.

    `wins` is the side's share of the fights that someone won, so that an even match is a half.
    """
    match measure:
        case "wins":
            decided = sum(result.wins.values())
            return wilson(result.wins[side], decided) if decided else None
        case "losses" | "health" if side not in result.losses:
            return None
        case "losses":
            return result.losses[side].any
        case "health":
            return result.losses[side].health_left
        case "length":
            counts = result.length.counts
            return mean_of({float(n): counts[n] for n in counts}, min(counts), max(counts))

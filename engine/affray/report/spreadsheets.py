"""Comparisons and sweeps as CSV: one row per rule spec and side."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from affray.report.captions import printable
from affray.study.comparison import Comparison
from affray.study.results import Result
from affray.study.sweep import Sweep

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
# Text that a spreadsheet would not keep as it is.
_CONVERTED = re.compile(
    rf"""
      [-=+@] .*                                         # a formula
    | \d+ (?: \s*[-/:]\s* \d+ )+ | \d+ (?: \.\d+ ){{2}}  # a date or a time: 1-6, 1/2, 3:1, 1.2.3
    | \d+ [-/\s]* {_MONTH} | {_MONTH} [-/\s]* \d+       # a date in words
    | 0\d+ | \d+ e[-+]?\d+ | \d+ \s \d+/\d+             # a number spelt otherwise: 007, 1e3, 1 1/2
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


def to_csv(study: Comparison | Sweep) -> str:
    """A comparison or sweep as CSV text. Rates are shares from 0 to 1."""
    common = {"seed": study.seed, "partial": study.partial}
    if isinstance(study, Comparison):
        rows = [row | common for row in _rows(study.results)]
    else:
        rows = [
            point.values | row | common for point in study.points for row in _rows(point.results)
        ]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, rows[0]))
    writer.writerows(map(_cell, row.values()) for row in rows)
    return text.getvalue()


def _rows(results: Iterable[Result]) -> Iterator[dict[str, object]]:
    for result in results:
        for side, rate in result.win_rates.items():
            change = (result.difference or {}).get(side)
            losses = result.losses.get(side)
            yield {
                "rules": result.rules,
                "side": side,
                "fights": result.fights,
                "wins": result.wins[side],
                "win_rate": rate.estimate,
                "low": rate.low,
                "high": rate.high,
                "draws": result.draws,
                "unfinished": result.unfinished,
                "mean_length": result.length.mean,
                "unit": result.length.unit,
                "difference": change and change.estimate,
                "difference_low": change and change.low,
                "difference_high": change and change.high,
                "paired": change and change.paired,
                "loses_someone": losses and losses.any.estimate,
                "health_left": losses and losses.health_left and losses.health_left.estimate,
            }


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    if isinstance(value, str):
        text = printable(value)
        # The apostrophe marks it as text.
        return f"'{text}" if _CONVERTED.fullmatch(text.strip()) else text
    return value

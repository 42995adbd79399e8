"""Comparisons and sweeps as CSV: one row per rule spec and side."""

import csv
import io
from collections.abc import Iterable, Iterator

from affray.report.captions import printable
from affray.study.comparison import Comparison
from affray.study.results import Result
from affray.study.sweep import Sweep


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
        # A spreadsheet would run `=1+1` as a formula. The apostrophe marks it as text.
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return value

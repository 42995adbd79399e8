"""Charts with a row for each figure: a name, a bar or a dot with its interval, and the number."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.report import wording
from affray.report.charts.scales import Scale, Tick
from affray.study.intervals import Interval

_REACHES = (2, 4, 10, 20, 40, 60, 80)
"""How many points a chart of differences may show on each side of zero, short of all 100."""


@dataclass(frozen=True, slots=True)
class Row:
    """`series` is the number of its colour. With none, it is grey."""

    label: str
    value: Interval
    figure: str
    series: int | None


Groups = Sequence[tuple[str, Sequence[Row]]]
"""Rows under their headings. An empty heading takes no room."""


@dataclass(frozen=True, slots=True)
class RowChart:
    groups: Groups
    scale: Scale
    ticks: Sequence[Tick]


def share_row(label: str, rate: Interval, series: int | None) -> Row:
    return Row(label, rate, wording.percent(rate.estimate), series)


def bars(groups: Groups) -> RowChart:
    """Shares from 0 to 100%."""
    ticks = [Tick(at, f"{at}%", fits_a_phone=at % 50 == 0) for at in range(0, 101, 25)]
    return RowChart(groups, Scale(0, 1), ticks)


def dots(groups: Groups) -> RowChart:
    """Differences on either side of zero."""
    furthest = max(max(-row.value.low, row.value.high) for _, rows in groups for row in rows)
    reach = next((each for each in _REACHES if each >= 100 * furthest), 100)
    scale = Scale(-reach / 100, reach / 100)
    ticks = [
        Tick(scale.place(points / 100), f"{points:+}" if points else "0", points % reach == 0)
        for points in range(-reach, reach + 1, reach // 2)
    ]
    return RowChart(groups, scale, ticks)

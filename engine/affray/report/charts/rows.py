"""Charts with a row for each figure: a name, a bar or a dot with its interval, and the number."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import altair as alt
from markupsafe import Markup

from affray.report.charts.drawing import INK, LETTER, LINE, MUTED, NARROW, PANEL, chart_of, to_svg
from affray.study.intervals import Interval

_ROW, _HEADING, _AXIS = 24, 28, 24
_FIGURE, _GAP = 60, 12
_REACHES = (2, 4, 10, 20, 40, 60, 80, 100)
_COLOUR = alt.Color("colour:N", scale=None)
_Y = alt.Y("y:Q", scale=None, axis=None)


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    value: Interval
    figure: str
    colour: str


Groups = Sequence[tuple[str, Sequence[Row]]]
"""Rows under their headings. An empty heading takes no room."""


def bars(groups: Groups, width: int) -> Markup:
    """Shares from 0 to 100%."""
    ticks = range(0, 101, 50 if width == NARROW else 25)
    sheet = _Sheet(groups, width, {tick: f"{tick}%" for tick in ticks})
    bar = sheet.rows.mark_rule(strokeWidth=15, opacity=0.85)
    whisker = sheet.rows.mark_rule(color=INK, strokeWidth=1.5)
    cap = sheet.rows.mark_rule(color=INK, strokeWidth=1.5, yOffset=-4, y2Offset=4)
    return sheet.finish(
        bar.encode(x=_x("zero"), x2="estimate:Q", color=_COLOUR),
        whisker.encode(x=_x("low"), x2="high:Q"),
        *(cap.encode(x=_x(end), y2="y:Q") for end in ("low", "high")),
    )


def dots(groups: Groups, width: int) -> Markup:
    """Differences either side of zero. A dot is hollow if its interval takes in zero."""
    furthest = max(max(-row.value.low, row.value.high) for _, rows in groups for row in rows)
    reach = next(each for each in _REACHES if each >= min(100, ceil(100 * furthest)))
    ticks = range(-reach, reach + 1, reach // 2)
    sheet = _Sheet(groups, width, {tick: f"{tick:+}" if tick else "0" for tick in ticks})
    zero = sheet.rows.mark_rule(color=MUTED, yOffset=-_ROW / 2, y2Offset=_ROW / 2)
    whisker = sheet.rows.mark_rule(strokeWidth=3, strokeCap="round")
    dot = sheet.rows.mark_point(size=90, strokeWidth=2, opacity=1)
    return sheet.finish(
        zero.encode(x=_x("zero"), y2="y:Q"),
        whisker.encode(x=_x("low"), x2="high:Q", color=_COLOUR),
        dot.encode(x=_x("estimate"), color=_COLOUR, fill=alt.Fill("fill:N", scale=None)),
    )


def _x(field: str) -> alt.X:
    return alt.X(f"{field}:Q", scale=None, axis=None)


class _Sheet:
    """Laid out in pixels, so that headings, names and figures line up however long they are."""

    def __init__(self, groups: Groups, width: int, ticks: dict[int, str]) -> None:
        longest = max(len(row.label) for _, rows in groups for row in rows)
        self._width, self._ticks = width, ticks
        self._left = min(LETTER * longest, width // 3) + _GAP
        self._height = 0
        self._headings: list[dict[str, object]] = []
        self._grid: list[dict[str, object]] = []
        placed = [each for heading, rows in groups for each in self._place(heading, rows)]
        self.rows = chart_of(placed).encode(y=_Y)

    def _across(self, share: float) -> float:
        first, last = min(self._ticks), max(self._ticks)
        room = self._width - self._left - _FIGURE
        return self._left + room * (100 * share - first) / (last - first)

    def _place(self, heading: str, rows: Sequence[Row]) -> list[dict[str, object]]:
        if heading:
            self._height += _HEADING
            self._headings.append({"label": heading, "y": self._height - _ROW / 2 + 2})
        top = self._height
        self._height += _ROW * len(rows)
        self._grid += [
            {"x": self._across(tick / 100), "y": top, "bottom": self._height}
            for tick in self._ticks
        ]
        return [
            {
                "y": top + _ROW * (index + 0.5),
                "label": row.label,
                "figure": row.figure,
                "colour": row.colour,
                "fill": PANEL if row.value.low <= 0 <= row.value.high else row.colour,
                "zero": self._across(0),
                "estimate": self._across(row.value.estimate),
                "low": self._across(row.value.low),
                "high": self._across(row.value.high),
            }
            for index, row in enumerate(rows)
        ]

    def finish(self, *marks: alt.Chart) -> Markup:
        scale = [
            {"x": self._across(tick / 100), "y": self._height + _AXIS / 2, "label": label}
            for tick, label in self._ticks.items()
        ]
        grid = chart_of(self._grid).mark_rule(color=LINE)
        ticks = chart_of(scale).mark_text(color=MUTED, fontSize=12)
        headings = chart_of(self._headings).mark_text(
            align="left", fontWeight="bold", fontSize=14, limit=self._width
        )
        labels = self.rows.mark_text(align="left", limit=self._left - _GAP / 2)
        figures = self.rows.mark_text(align="right", fontWeight="bold")
        chart = alt.layer(
            grid.encode(x=_x("x"), y=_Y, y2="bottom:Q"),
            ticks.encode(x=_x("x"), y=_Y, text="label:N"),
            headings.encode(x=alt.value(0), y=_Y, text="label:N"),
            labels.encode(x=alt.value(0), text="label:N"),
            figures.encode(x=alt.value(self._width - 1), text="figure:N"),
            *marks,
        )
        size = {"width": self._width, "height": self._height + _AXIS}
        return to_svg(chart.properties(autosize="none", padding=0, **size))

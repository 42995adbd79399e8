"""The page for a sweep: a curve for each rule spec, or with two axes a heat map for each."""

from collections.abc import Iterator, Sequence
from functools import partial

import altair as alt
from markupsafe import Markup

from affray.report import wording
from affray.report.charts.drawing import (
    LETTER,
    MUTED,
    NARROW,
    PANEL,
    at_both_widths,
    chart_of,
    fitted,
    series,
)
from affray.report.pages import render
from affray.study.axes import Axis
from affray.study.sweep import Sweep

_SHAPES = ("circle", "square", "triangle-up", "diamond")
_SHADES = 7
"""How many steps charts.css has, as `--heat-0` onwards."""
_ROOM_FOR_A_FIGURE = 34


def sweep_page(sweep: Sweep) -> str:
    is_a_grid = len(sweep.axes) == 2
    draw = [partial(_heat_map, sweep, index) for index in range(len(sweep.rules))]
    return render(
        "charts/sweep.html",
        styles=["charts/charts.css"],
        title=sweep.encounter or "A sweep",
        caveats=wording.sweep_caveats(sweep),
        sweep=sweep,
        curves=None if is_a_grid else at_both_widths(partial(_curves, sweep)),
        heat_maps=list(map(at_both_widths, draw)) if is_a_grid else [],
        shapes=_SHAPES,
        shades=_SHADES,
    )


def _rows(sweep: Sweep, index: int) -> Iterator[dict[str, object]]:
    for point in sweep.points:
        rate = point.results[index].win_rates[sweep.side]
        shade = min(int(rate.estimate * _SHADES), _SHADES - 1)
        yield dict(zip(("first", "second"), point.values.values(), strict=False)) | {
            "rate": rate.estimate,
            "low": rate.low,
            "high": rate.high,
            "shade": f"var(--heat-{shade})",
            "ink": f"var(--{'on-series' if shade in (0, _SHADES - 1) else 'ink'})",
            "figure": f"{rate.estimate:.0%}",
        }


def _named_axis(axis: Axis, width: int) -> alt.Axis:
    """Words are tilted if they would collide. Numbers can be thinned out instead."""
    is_crowded = LETTER * len(axis.values) * max(len(str(each)) for each in axis.values) > width
    are_words = isinstance(axis.values[0], str)
    return alt.Axis(
        title=wording.printable(axis.name),
        labelAngle=-45 if is_crowded and are_words else 0,
        labelOverlap=not are_words,
        labelSeparation=4,
        labelLimit=100,
        grid=False,
    )


def _in_order(axis: Axis) -> alt.Scale:
    return alt.Scale(
        domain=[wording.printable(v) if isinstance(v, str) else v for v in axis.values]
    )


def _curves(sweep: Sweep, width: int) -> Markup:
    axis = sweep.axes[0]
    numbers = [each for each in axis.values if isinstance(each, int)]
    ticks = _named_axis(axis, width - 60)
    if numbers:
        scale = alt.Scale(domain=[numbers[0], numbers[-1]], nice=False, padding=10)
        x = alt.X("first:Q", axis=ticks, scale=scale)
        ticks.values, ticks.format = numbers, "d"
    else:
        x = alt.X("first:N", axis=ticks, scale=_in_order(axis))
    half = chart_of([{"rate": 0.5}]).mark_rule(color=MUTED, strokeDash=[4, 4]).encode(y=_y("rate"))
    layers = [_curve(sweep, index, x, joined=bool(numbers)) for index in range(len(sweep.rules))]
    chart = alt.layer(half, *(layer for curve in layers for layer in curve))
    return fitted(chart, width, 290 if width == NARROW else 360)


def _curve(sweep: Sweep, index: int, x: alt.X, *, joined: bool) -> Sequence[alt.Chart]:
    """Nothing lies between two words, so their points are set side by side and not joined."""
    colour, points = series(index), chart_of(_rows(sweep, index)).encode(x=x)
    nudge = 0 if joined else 9 * (index - (len(sweep.rules) - 1) / 2)
    shape = _SHAPES[index % len(_SHAPES)]
    marks = points.mark_point(
        color=colour, filled=True, opacity=1, size=70, shape=shape, xOffset=nudge
    ).encode(y=_y("rate"))
    if not joined:
        whisker = points.mark_rule(color=colour, strokeWidth=2, xOffset=nudge)
        return [whisker.encode(y=_y("low"), y2="high"), marks]
    band = points.mark_area(color=colour, opacity=0.16).encode(y=_y("low"), y2="high")
    return [band, points.mark_line(color=colour).encode(y=_y("rate")), marks]


def _y(field: str) -> alt.Y:
    axis = alt.Axis(title=None, format="%", values=[0, 0.25, 0.5, 0.75, 1])
    return alt.Y(f"{field}:Q", axis=axis, scale=alt.Scale(domain=[0, 1]))


def _heat_map(sweep: Sweep, index: int, width: int) -> Markup:
    down, across = sweep.axes
    room = width - 40 - min(100, LETTER * max(len(str(each)) for each in down.values))
    row_height = 30 if len(down.values) <= 12 else 18
    sideways = alt.Axis(title=wording.printable(down.name), labelLimit=100)
    cells = chart_of(_rows(sweep, index)).encode(
        x=alt.X("second:O", axis=_named_axis(across, room), scale=_in_order(across)),
        y=alt.Y("first:O", axis=sideways, scale=_in_order(down)),
    )
    layers = [cells.mark_rect(stroke=PANEL).encode(fill=alt.Fill("shade:N", scale=None))]
    if room / len(across.values) >= _ROOM_FOR_A_FIGURE:
        figures = cells.mark_text(fontSize=12)
        layers.append(figures.encode(text="figure:N", color=alt.Color("ink:N", scale=None)))
    return fitted(alt.layer(*layers), width, row_height * len(down.values) + 90)

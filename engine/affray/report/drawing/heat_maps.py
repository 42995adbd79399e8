"""A figure for each series and label, as a grid of shaded cells."""

from affray.report.document import Chart
from affray.report.drawing.canvas import LINE, Canvas, width_of, wrapped
from affray.report.drawing.plots import label_the_foot, middles
from affray.report.drawing.scales import scale_of

_SHADES = 7
"""How many steps base.css has, as `--heat-0` onwards."""
_KEY_WIDTH = 18


def draw(canvas: Canvas, chart: Chart) -> None:
    scale = scale_of(chart)
    canvas.paragraph(chart.value_title)
    _draw_key(canvas, scale.ticks[min(scale.ticks)], scale.ticks[max(scale.ticks)])
    room = min(0.28 * canvas.width, max(width_of(series.name) for series in chart.series))
    left = room + 8
    places = middles(left, canvas.width, len(chart.labels))
    width = (canvas.width - left) / len(places)
    for series in chart.series:
        name, top = wrapped(series.name, room), canvas.bottom
        height = max(32 if len(chart.series) <= 12 else 18, LINE * len(name))
        canvas.lines(room, top + height / 2, name, "end")
        for index, figure in enumerate(series.figures):
            if figure:
                shade = min(_SHADES - 1, int(scale.place(figure.value, 0, _SHADES)))
                mark, fill = canvas.mark(chart, series, index), f"heat-{shade}"
                x = places[index] - width / 2
                canvas.add("rect", mark, x=x, y=top, width=width - 1, height=height, fill=fill)
                if width_of(figure.text) <= width:
                    ink = "on-series" if shade in {0, _SHADES - 1} else "ink"
                    canvas.text(places[index], top + height / 2, figure.text, "middle", fill=ink)
        canvas.bottom += height + 1
    label_the_foot(canvas, chart, left, places)


def _draw_key(canvas: Canvas, least: str, most: str) -> None:
    middle, left = canvas.bottom + 10, width_of(least) + 6
    canvas.text(0, middle, least)
    for shade in range(_SHADES):
        x = left + shade * _KEY_WIDTH
        canvas.add("rect", x=x, y=middle - 5, width=_KEY_WIDTH, height=10, fill=f"heat-{shade}")
    canvas.text(left + _SHADES * _KEY_WIDTH + 6, middle, most)
    canvas.bottom += 28

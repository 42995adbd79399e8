"""Charts that run along their labels: lines in the bands of their intervals, and columns."""

from collections.abc import Callable, Iterable, Sequence
from itertools import cycle

from affray.report.document import Chart
from affray.report.drawing.canvas import LINE, SIZE, Canvas, series_colours, width_of, wrapped
from affray.report.drawing.scales import ends_of, numbers_in, scale_of, spaced_out

# Each line has a shape as well as a colour: a circle, a square, a triangle or a diamond.
_MARKERS = (
    "m-5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0",
    "m-4.5-4.5h9v9h-9z",
    "m0-6l6 10h-12z",
    "m0-6l6 6-6 6-6-6z",
)
_INSET = 14
_NARROWEST_FOR_WORDS = 48


def draw_lines(canvas: Canvas, chart: Chart) -> None:
    colours = series_colours(chart)
    markers = dict(zip(colours, cycle(_MARKERS)))
    if any(colours):
        for (x, y), name in zip(canvas.legend(colours), colours, strict=True):
            canvas.add("path", d=f"M{x:.1f} {y}{markers[name]}", fill=colours[name])
    left, height_of = _draw_grid(canvas, chart, max(220, 0.4 * canvas.width))
    places = middles(left, canvas.width, len(chart.labels))
    if (numbers := numbers_in(chart.labels)) and (span := max(numbers) - min(numbers)):
        room = canvas.width - left - 2 * _INSET
        places = [left + _INSET + room * (each - min(numbers)) / span for each in numbers]
    for series in chart.series:
        colour = colours[series.name]
        points = [(places[at], at, each) for at, each in enumerate(series.figures) if each]
        points.sort(key=lambda point: point[0])
        lows = [(x, height_of(ends_of(figure)[0])) for x, _, figure in points]
        highs = [(x, height_of(ends_of(figure)[1])) for x, _, figure in points]
        line = [(x, height_of(figure.value)) for x, _, figure in points]
        band = _points(highs + lows[::-1])
        canvas.add("polygon", points=band, fill=colour, opacity=0.16, pointer_events="none")
        canvas.add("polyline", points=_points(line), fill="none", stroke=colour, stroke_width=2)
        for x, index, figure in points:
            path = f"M{x:.1f} {height_of(figure.value):.1f}{markers[series.name]}"
            canvas.add("path", canvas.mark(chart, series, index), d=path, fill=colour)
    label_the_foot(canvas, chart, left, places)


def draw_columns(canvas: Canvas, chart: Chart) -> None:
    colours = series_colours(chart)
    if len(chart.series) > 1:
        for (x, y), colour in zip(canvas.legend(colours), colours.values(), strict=True):
            canvas.add("rect", x=x - 6, y=y - 6, width=12, height=12, rx=2, fill=colour)
    left, height_of = _draw_grid(canvas, chart, 160)
    places = middles(left, canvas.width, len(chart.labels))
    width = 0.84 * (canvas.width - left) / len(places) / len(chart.series)
    for order, series in enumerate(chart.series):
        for index, figure in enumerate(series.figures):
            if figure:
                x = places[index] + width * (order - len(chart.series) / 2)
                top, foot = sorted((height_of(figure.value), height_of(0)))
                mark, fill = canvas.mark(chart, series, index), colours[series.name]
                canvas.add("rect", mark, x=x, y=top, width=width, height=foot - top, fill=fill)
    label_the_foot(canvas, chart, left, places)


def middles(left: float, right: float, count: int) -> list[float]:
    return [left + (right - left) * (index + 0.5) / count for index in range(count)]


def label_the_foot(canvas: Canvas, chart: Chart, left: float, places: Sequence[float]) -> None:
    """Numbers are thinned out to fit. Words are wrapped, or else turned on their side."""
    room, top = (canvas.width - left) / len(places) - 4, canvas.bottom + 4
    if numbers_in(chart.labels):
        for x, label in spaced_out(places, chart.labels):
            canvas.text(x, top + LINE / 2, label, "middle")
        depth: float = LINE
    elif room >= min(_NARROWEST_FOR_WORDS, max(map(width_of, chart.labels))):
        blocks = [wrapped(label, room) for label in chart.labels]
        for x, lines in zip(places, blocks, strict=True):
            canvas.lines(x, top + LINE * len(lines) / 2, lines, "middle")
        depth = LINE * max(map(len, blocks))
    else:
        every = 1 + int(SIZE // (room + 4))
        for x, label in zip(places[::every], chart.labels[::every], strict=True):
            canvas.text(x, top, label, "end", transform=f"rotate(-90 {x:.1f} {top:.1f})")
        depth = max(map(width_of, chart.labels))
    canvas.bottom = top + depth + 2
    canvas.paragraph(chart.label_title, centre=(left + canvas.width) / 2)


def _draw_grid(
    canvas: Canvas, chart: Chart, height: float
) -> tuple[float, Callable[[float], float]]:
    """Gives the plot's left edge, and how far down the canvas a value falls."""
    canvas.paragraph(chart.value_title)
    scale, top = scale_of(chart), canvas.bottom + 12
    left = max(map(width_of, scale.ticks.values())) + 8
    canvas.bottom = top + height

    def height_of(value: float) -> float:
        return scale.place(value, top + height, top)

    for tick, label in scale.ticks.items():
        canvas.add("path", d=f"M{left:.1f} {height_of(tick):.1f}H{canvas.width}", stroke="line")
        canvas.text(left - 6, height_of(tick), label, "end")
    if chart.reference is not None:
        path = f"M{left:.1f} {height_of(chart.reference):.1f}H{canvas.width}"
        canvas.add("path", d=path, stroke="muted", stroke_dasharray=4)
    return left, height_of


def _points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)

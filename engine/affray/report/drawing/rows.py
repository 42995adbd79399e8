"""Charts with a row for each figure: its label, a bar or a dot with its interval, and its text."""

from xml.etree.ElementTree import Element

from affray.report.document import Chart
from affray.report.drawing.canvas import LINE, Canvas, series_colours, width_of, wrapped
from affray.report.drawing.scales import ends_of, scale_of, spaced_out
from affray.report.tables import figures_of

_ROW = 22
_GAP = 12


def draw(canvas: Canvas, chart: Chart) -> None:
    colours, scale = series_colours(chart), scale_of(chart)
    if len(chart.series) > 1:
        for (x, y), colour in zip(canvas.legend(colours), colours.values(), strict=True):
            canvas.add("rect", x=x - 6, y=y - 6, width=12, height=12, rx=2, fill=colour)
    room = min(0.36 * canvas.width, max(map(width_of, chart.labels)))
    widest_figure = max(width_of(figure.text) for *_, figure in figures_of(chart))
    left, right = room + _GAP, canvas.width - min(widest_figure, canvas.width / 3) - _GAP

    def place(value: float) -> float:
        return scale.place(value, left, right)

    grid, top = canvas.add("g"), canvas.bottom
    for index, label in enumerate(chart.labels):
        present = [(each, figure) for each in chart.series if (figure := each.figures[index])]
        lines = wrapped(label, room)
        height = max(_ROW * len(present), LINE * len(lines)) + (10 if len(present) > 1 else 4)
        middle = canvas.bottom + height / 2
        canvas.lines(0, middle, lines, fill="ink")
        for row, (series, figure) in enumerate(present):
            y = middle + _ROW * (row - (len(present) - 1) / 2)
            shape = _bar if chart.kind == "bars" else _dot
            places = [place(value) for value in (0, figure.value, *ends_of(figure))]
            shape(canvas, canvas.mark(chart, series, index), y, places, colours[series.name])
            canvas.text(canvas.width, y, figure.text, "end", fill="ink", font_weight="bold")
        canvas.bottom += height

    for tick in scale.ticks:
        path = f"M{place(tick):.1f} {top}V{canvas.bottom}"
        canvas.add("path", grid, d=path, stroke="line" if tick else "muted")
    if chart.reference:
        path = f"M{place(chart.reference):.1f} {top}V{canvas.bottom}"
        canvas.add("path", grid, d=path, stroke="muted", stroke_dasharray=4)
    for x, label in spaced_out(list(map(place, scale.ticks)), list(scale.ticks.values())):
        canvas.text(x, canvas.bottom + 11, label, "middle")
    canvas.bottom += 22
    canvas.paragraph(chart.value_title, centre=(left + right) / 2)


def _bar(canvas: Canvas, mark: Element, y: float, places: list[float], colour: str) -> None:
    zero, value, low, high = places
    start, length = min(zero, value), abs(value - zero)
    canvas.add("rect", mark, x=start, y=y - 8, width=length, height=16, fill=colour)
    if low < high:
        whisker = f"M{low:.1f} {y - 4}v8m0 -4H{high:.1f}m0 -4v8"
        canvas.add("path", mark, d=whisker, fill="none", stroke="ink", stroke_width=1.5)


def _dot(canvas: Canvas, mark: Element, y: float, places: list[float], colour: str) -> None:
    """Hollow if its interval takes in zero."""
    zero, value, low, high = places
    interval = f"M{low:.1f} {y}H{high:.1f}"
    canvas.add("path", mark, d=interval, stroke=colour, stroke_width=3, stroke_linecap="round")
    fill = "panel" if low <= zero <= high else colour
    canvas.add("circle", mark, cx=value, cy=y, r=5, fill=fill, stroke=colour, stroke_width=2)

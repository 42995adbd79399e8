"""Charts in SVG, for a page or for a file of their own."""

from affray.report.document import Chart
from affray.report.drawing import heat_maps, plots, rows
from affray.report.drawing.canvas import Canvas, light_colours

_KINDS = {
    "bars": rows.draw,
    "intervals": rows.draw,
    "lines": plots.draw_lines,
    "columns": plots.draw_columns,
    "heat": heat_maps.draw,
}
_MARGIN = 20


def draw(chart: Chart, width: int) -> str:
    """For a page, whose style sheet gives the colours for light and for dark."""
    canvas = Canvas(width)
    _draw_on(canvas, chart)
    return canvas.to_svg(chart.title or chart.value_title)


def draw_captioned(chart: Chart, width: int, title: str, caption: str) -> str:
    """With its colours written out, since many programs that show SVG know little CSS."""
    canvas = Canvas(width, light_colours())
    canvas.paragraph(title, size=18, fill="ink", font_weight="bold")
    canvas.bottom += 10
    _draw_on(canvas, chart)
    canvas.bottom += 6
    canvas.paragraph(caption)
    return canvas.to_svg(title, margin=_MARGIN)


def _draw_on(canvas: Canvas, chart: Chart) -> None:
    if any(figure for series in chart.series for figure in series.figures):
        _KINDS[chart.kind](canvas, chart)
    else:
        canvas.paragraph("There are no figures to draw.")

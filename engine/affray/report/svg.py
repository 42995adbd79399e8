"""A report's main chart as an SVG file that stands alone."""

from affray.core.errors import InputError
from affray.report.document import Chart, Reportable
from affray.report.drawing import draw_captioned
from affray.report.signatures import SVG_SIGNATURE, signed

_WIDTH = 760


def to_svg(study: Reportable) -> str:
    """A study's main chart as SVG text, with its title and what was fought."""
    report = study.report()
    chart = next((block for block in report.blocks if isinstance(block, Chart)), None)
    if chart is None:
        raise InputError("this report has no chart to write as SVG")
    title = ": ".join(filter(None, (report.title, chart.title)))
    return signed(draw_captioned(chart, _WIDTH, title, report.basis) + "\n", SVG_SIGNATURE)

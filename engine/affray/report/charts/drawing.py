"""From an Altair chart to SVG that takes its colours from the page.

Colours are CSS variables, so that one drawing serves both light and dark. Users' names reach a
chart only as data, never in a field name or an expression.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import altair as alt
import vl_convert
from markupsafe import Markup

from affray.report.palette import SERIES
from affray.report.wording import printable

INK, MUTED, LINE, PANEL = "var(--ink)", "var(--muted)", "var(--line)", "var(--panel)"
NARROW, HALF, WHOLE = 330, 510, 720
LETTER = 7
"""About how many pixels a letter of a label takes."""
Drawing = alt.Chart | alt.LayerChart | alt.FacetChart

# Text is measured in Liberation Sans, which vl-convert carries, so sizes are the same anywhere.
_FONT = "Liberation Sans"
_CONFIG = {
    "aria": False,
    "background": "transparent",
    "font": _FONT,
    "view": {"stroke": None},
    "text": {"fontSize": 13, "color": INK},
    "axis": {
        "labelColor": MUTED, "labelFontSize": 12, "labelPadding": 5, "labelFlush": False,
        "titleColor": MUTED, "titleFontSize": 12, "titleFontWeight": "normal", "titlePadding": 8,
        "titleLimit": NARROW - 80, "gridColor": LINE, "domain": False, "ticks": False,
    },
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Figure:
    """A chart drawn twice, since one shrunk to fit a phone could not be read."""

    wide: Markup
    narrow: Markup


def series(index: int) -> str:
    return f"var(--series-{index % SERIES})"


def chart_of(rows: Iterable[Mapping[str, object]]) -> alt.Chart:
    values = [
        {key: printable(each) if isinstance(each, str) else each for key, each in row.items()}
        for row in rows
    ]
    return alt.Chart(alt.InlineData(values=values))


def to_svg(chart: Drawing) -> Markup:
    specification = chart.to_dict(validate=False) | {"config": _CONFIG}
    return Markup(vl_convert.vegalite_to_svg(specification, allowed_base_urls=[]))


def at_both_widths(draw: Callable[[int], Markup], wide: int = WHOLE) -> Figure:
    return Figure(draw(wide), draw(NARROW))


def fitted(chart: Drawing, width: int, height: int) -> Markup:
    """The chart with its axes, in exactly this much room."""
    autosize = alt.AutoSizeParams(type="fit", contains="padding")
    return to_svg(chart.properties(width=width, height=height, autosize=autosize))

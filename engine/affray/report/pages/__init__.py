"""What every HTML page shares: the templates' environment, the frame and the palette."""

from affray.report.pages.palette import SERIES, series_by_side
from affray.report.pages.rendering import render

__all__ = ["SERIES", "render", "series_by_side"]

"""What every HTML page shares: the templates' environment, the frame and the palette."""

from affray.report.pages.rendering import SERIES, render

__all__ = ["SERIES", "render"]

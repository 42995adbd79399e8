"""What every HTML page shares: the templates' environment and the frame."""

from affray.report.pages.rendering import render

__all__ = ["render"]

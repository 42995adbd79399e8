"""What every HTML page shares: the templates' environment and the frame."""

from affray.report.pages.templates import render

__all__ = ["render"]

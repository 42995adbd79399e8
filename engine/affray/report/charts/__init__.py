"""The pages for a comparison and a sweep, with their charts as inline SVG."""

from affray.report.charts.comparison import comparison_page
from affray.report.charts.sweep import sweep_page

__all__ = ["comparison_page", "sweep_page"]

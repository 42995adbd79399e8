"""The pages for a comparison, a sweep, a sensitivity study and a search for better play.

A chart is a module that places its marks, as shares of the room that there is, and a template of
the same name that draws them in SVG. Names are HTML, so the browser fits them in any script and
one drawing serves every width. Colours come from the style sheet, for light and for dark.
"""

from affray.report.charts.comparison import comparison_page
from affray.report.charts.sensitivity import sensitivity_page
from affray.report.charts.sweep import sweep_page
from affray.report.charts.tuning import tuning_page

__all__ = ["comparison_page", "sensitivity_page", "sweep_page", "tuning_page"]

"""Pages for a browser. The template and chart libraries are slow to import, so they wait."""

from affray.log.story import Story
from affray.study.comparison import Comparison
from affray.study.sensitivity import Sensitivity
from affray.study.sweep import Sweep
from affray.study.tuning import Tuning


def to_html(subject: Story | Comparison | Sweep | Sensitivity | Tuning) -> str:
    """One self-contained page that works offline: a fight's viewer, or a study's charts."""
    if isinstance(subject, Story):
        from affray.viewer import viewer_page

        return viewer_page(subject)
    from affray.report.charts import comparison_page, sensitivity_page, sweep_page, tuning_page

    if isinstance(subject, Tuning):
        return tuning_page(subject)
    if isinstance(subject, Sensitivity):
        return sensitivity_page(subject)
    return comparison_page(subject) if isinstance(subject, Comparison) else sweep_page(subject)

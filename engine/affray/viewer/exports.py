"""Pages for a browser. A fight's viewer and a report share no more than their frame."""

from affray.log.story import Story
from affray.report.document import Reportable


def to_html(subject: Story | Reportable) -> str:
    """One self-contained page that works offline: a fight's viewer, or a study's report."""
    # Templates are slow to import, so they wait until a page is wanted.
    from affray.report.html import page
    from affray.viewer.page import viewer_page

    return viewer_page(subject) if isinstance(subject, Story) else page(subject.report())

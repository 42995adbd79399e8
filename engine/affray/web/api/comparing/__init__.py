"""The settings of the place Compare: which systems and house rules there are, and edits to them."""

from affray.web.api.comparing.form import form
from affray.web.api.comparing.offers import offers
from affray.web.api.comparing.points import at_point
from affray.web.api.comparing.specs import (
    files_named,
    including,
    set_label,
    set_option,
    tick_as_written,
    tick_rule,
    tick_system,
    with_and_without,
)
from affray.web.api.comparing.variables import variables

__all__ = [
    "at_point",
    "files_named",
    "form",
    "including",
    "offers",
    "set_label",
    "set_option",
    "tick_as_written",
    "tick_rule",
    "tick_system",
    "variables",
    "with_and_without",
]

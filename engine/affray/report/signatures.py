"""Telling a report that Affray wrote, which may be replaced, from a file of the user's."""

import re
from pathlib import Path

_HEAD_BYTES = 8_192
# How each format begins. A table that has gained a column, or that a spreadsheet has saved with
# its own line ends, no longer matches: it has become the user's.
_SIGNATURES = {
    "html": r"<!doctype html>\n(?:<.*\n)*?<title>.* · Affray</title>\n",
    "csv": r"(?:.*,)?rules,side,fights,wins,win_rate,.*,seed,partial\n",
}


def is_report(path: Path) -> bool:
    """Whether the file begins as one of Affray's reports does, whatever it is called."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES).decode("utf-8-sig", errors="replace")
    except OSError:
        return False
    return any(re.match(signature, head) for signature in _SIGNATURES.values())

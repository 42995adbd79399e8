"""Telling a report that Affray wrote, which may be replaced, from a file of the user's."""

import re
from pathlib import Path
from zlib import crc32

_MOST_BYTES = 2**24
# How a page and a table begin. A table that has gained a column, or that a spreadsheet has saved
# with its own line ends, no longer matches: it has become the user's.
_BEGINNINGS = (
    r"<!doctype html>\n(?:<.*\n)*?<title>.* · Affray</title>\n",
    r".*,seed,partial\n",
)
# People edit Markdown and SVG, so these end with a checksum, in a line that is not displayed.
MARKDOWN_SIGNATURE = "[//]: # (Affray {:08x})\n"
SVG_SIGNATURE = "<!-- Affray {:08x} -->\n"


def signed(text: str, signature: str) -> str:
    return text + signature.format(crc32(text.encode()))


def is_report(path: Path) -> bool:
    """Whether the file is one of Affray's reports, whatever it is called."""
    try:
        with path.open("rb") as file:
            text = file.read(_MOST_BYTES).decode("utf-8-sig", errors="replace")
    except OSError:
        return False
    body = text[: text.rfind("\n", 0, -1) + 1]
    return any(re.match(each, text) for each in _BEGINNINGS) or any(
        text == signed(body, each) for each in (MARKDOWN_SIGNATURE, SVG_SIGNATURE)
    )

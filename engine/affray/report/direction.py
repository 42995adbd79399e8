"""Keeping a name in Hebrew, Arabic or the like from rearranging the line around it."""

import re

from affray.report.captions import printable

_LETTER = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_RIGHT_TO_LEFT = re.compile(f"{_LETTER}(?:[ \u200c\u200d'-]*{_LETTER})*")


def isolated(text: str) -> str:
    """Printable text in which such a name cannot swap places with the figure after it."""
    return _RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", printable(text))

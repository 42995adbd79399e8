"""One spelling for a figure's text, however it was typeset, scanned or saved."""

import html
import re
import unicodedata
from functools import lru_cache

from affray.core import limits
from affray.core.names import quoted
from affray.reading import scalars

REMEMBERED_LINES = 4 * limits.COMBATANTS
"""A line is asked about beside each neighbour and again by itself, and many lines recur."""
_FRACTIONS = map(chr, [*range(0xBC, 0xBF), *range(0x2150, 0x215F)])
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u02d7\u2796", "-")
    | dict.fromkeys("\u2018\u2019\u2032\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u2033", '"')
    | {"\u00d7": "x", "\u2044": "/"}
    | {
        each: " " + unicodedata.normalize("NFKC", each).replace("\u2044", "/")
        for each in _FRACTIONS
    }
)
# Made plain, a raised digit would run into the figure before it.
_RAISED = "[\u2070\u00b9\u00b2\u00b3\u2074-\u2079]"
_RAISED_FRACTION = re.compile(rf"{_RAISED}+/[\u2080-\u2089]")
_FOOTNOTE = re.compile(rf"(?<=[\d)'\"]){_RAISED}+")
# Outside dice, a capital D is a label.
_CAPITAL_DICE = re.compile(r"\b\d+D\d+(?:[,/] ?D\d+(?![\d-]))*")
_NOTHING = {"", "-", "--", "n/a", "na", "nil", "none", "?"}
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d\d?[-/ ]{_MONTH}\b.*|{_MONTH}[-/ ]\d+|\d{{4}}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{{4}}.*"
)
_BREAK = re.compile(r"<br ?/?>(?! ?[(\[])", re.IGNORECASE)
FOOTNOTE_TAG = re.compile(r"(?<=[\w)'\"])<sup>\d</sup>(?!\W*<sub>|/\d\b)", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z]{1,10}(?: [a-z-]+=[^<>]*)? ?/?>", re.IGNORECASE)


def plain(text: str) -> str:
    """Text with plain quotes, dashes and single spaces, however it was typeset."""
    if not text.isascii():
        text = _FOOTNOTE.sub("", _RAISED_FRACTION.sub(r" \g<0>", text.translate(_PLAIN_MARKS)))
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return _CAPITAL_DICE.sub(lambda dice: dice[0].lower(), text)


def without_html(text: str) -> str:
    """A cell that was copied from a page may keep its tags. A line break parts two items."""
    return html.unescape(_TAG.sub(" ", _BREAK.sub("; ", FOOTNOTE_TAG.sub("", text))))


def tidy(value: object) -> str:
    """One figure in lower case, or nothing if it only says that there is none."""
    parts = value if isinstance(value, list | tuple) else [value]
    return _tidied(", ".join(map(scalars.read_text, parts)))


@lru_cache(maxsize=4096)  # A bestiary repeats its figures.
def _tidied(typed: str) -> str:
    text = plain(without_html(typed)).lower()
    text = re.sub(r"(?<=\d)--(?=\d)", "-", text)  # Markdown's way to write the dash of a range.
    text = re.sub(r"\b[il](?=d\d|-\d| or \d)", "1", text)  # Scanned text has `ld6` for `1d6`.
    if len(text) > limits.FIGURE_LENGTH:
        raise ValueError(f"too long; the limit is {limits.FIGURE_LENGTH} characters")
    if _DATE.fullmatch(text):
        raise ValueError(
            f"{quoted(text)} seems to be a figure that a spreadsheet made into a date; "
            "format the column as text, and type it again"
        )
    return "" if text in _NOTHING else re.sub(r"^([+-]?\d+)[.,]0{1,2}$", r"\1", text)

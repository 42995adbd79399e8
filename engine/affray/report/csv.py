"""A report's rows as CSV."""

import csv
import io
import re

from affray.core.errors import InputError
from affray.report.captions import printable
from affray.report.document import Reportable

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
# Text that a spreadsheet would not keep as it is.
_CONVERTED = re.compile(
    rf"""
      [-=+@] .*                                         # a formula
    | \d+ (?: \s*[-/:]\s* \d+ )+ | \d+ (?: \.\d+ ){{2}}  # a date or a time: 1-6, 1/2, 3:1, 1.2.3
    | \d+ [-/\s]* {_MONTH} | {_MONTH} [-/\s]* \d+       # a date in words
    | 0\d+ | \d+ e[-+]?\d+ | \d+ \s \d+/\d+             # a number spelt otherwise: 007, 1e3, 1 1/2
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


def to_csv(study: Reportable) -> str:
    """A study's results as CSV text. Rates are shares from 0 to 1."""
    table = study.report().rows
    if table is None:
        raise InputError("this report has no rows to write as CSV")
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(map(_cell, row) for row in (table.columns, *table.rows))
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    if isinstance(value, str):
        text = printable(value)
        # The apostrophe marks it as text.
        return f"'{text}" if _CONVERTED.fullmatch(text.strip()) else text
    return value

"""Changing a TOML document in place, so that its comments and layout stay."""

import re
from collections import Counter
from collections.abc import Callable, MutableMapping
from typing import Any

import tomli_w
import tomlkit
from tomlkit.items import AoT, Array, Comment, Table, Whitespace

Keys = MutableMapping[str, Any]

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*)''', re.DOTALL
)
_ORPHANS_HEADING = "# These comments were on lines that have been removed."


def put(table: Keys, key: str, value: Any) -> None:
    """Rewrites only the parts that differ. None removes the key."""
    old = table.get(key)
    if value is None:
        table.pop(key, None)
    elif isinstance(old, dict) and isinstance(value, dict):
        for inner in dict.fromkeys([*old, *value]):
            put(old, inner, value.get(inner))
    elif isinstance(old, list) and isinstance(value, list) and len(old) == len(value):
        for index, each in enumerate(value):
            if old[index] != each:
                old[index] = each
    elif old != value:
        table[key] = _in_lines(value) if isinstance(value, str) and "\n" in value else value


def _in_lines(text: str) -> object:
    """Starting on the line below its quotes, which tomlkit's own strings cannot."""
    return tomlkit.parse(tomli_w.dumps({"text": text}, multiline_strings=True))["text"]


def rewrite_rows(
    rows: AoT | Array, sources: list[int | None], write: Callable[[Keys, int], None]
) -> None:
    """Row N becomes what was row `sources[N]`, or an empty one, once `write(row, N)` has run.

    Comments move with the row that they stand above.
    """
    old = list(rows)
    ending = _tie_comments_to_rows(old) if isinstance(rows, AoT) else ""
    blank = tomlkit.table if isinstance(rows, AoT) else tomlkit.inline_table
    new = [blank() if source is None else old[source] for source in sources]
    for index, row in enumerate(new):
        write(row, index)
    for index in reversed(range(len(old))):
        if index not in sources:
            del rows[index]
    for index, row in enumerate(new):
        found = next((at for at in range(index, len(rows)) if rows[at] is row), None)
        if found != index:
            if found is not None:
                del rows[found]
            rows.insert(index, row)
    if ending:
        _last_table_in(rows[-1]).value.body.append((None, Whitespace(ending)))


def _tie_comments_to_rows(rows: list[Table]) -> str:
    """tomlkit counts what is above a heading as the end of the table before. Returns the last's."""
    above = ""
    for row in rows:
        row.trivia.indent = above + row.trivia.indent
        body, above = _last_table_in(row).value.body, ""
        while body and isinstance(body[-1][1], Comment | Whitespace):
            above = body.pop()[1].as_string() + above
    return above


def _last_table_in(table: Table) -> Table:
    key, last = table.value.body[-1] if table.value.body else (None, None)
    has_heading = isinstance(last, Table) and key is not None and not key.is_dotted()
    return _last_table_in(last) if has_heading and isinstance(last, Table) else table


def with_every_comment(text: str, original: str) -> str:
    """Any comment of `original` that `text` lacks is added at its end."""
    lost = _comments_in(original) - _comments_in(text)
    if not lost:
        return text
    heading = [] if _ORPHANS_HEADING in text or _ORPHANS_HEADING in lost else ["", _ORPHANS_HEADING]
    return "\n".join([text.rstrip("\n"), *heading, *lost.elements(), ""])


def _comments_in(text: str) -> Counter[str]:
    return Counter(each.rstrip() for each in _STRING_OR_COMMENT.findall(text) if each)

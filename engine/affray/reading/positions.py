"""Where things stand in TOML and JSON text, which neither of Python's parsers records.

The libraries that do record it parse everything again, too slowly for a large file, or are unkept.
"""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from affray.reading.brackets import CLOSERS, COMMENT, STRING
from affray.reading.places import KeyPath

_KEY = rf"(?>[\w-]++|{STRING})"
_DOTTED_KEY = rf"{_KEY}(?:[ \t]*+\.[ \t]*+{_KEY})*+"
_TOKEN = re.compile(
    rf"(?P<toml_key>{_DOTTED_KEY})[ \t]*+=|(?P<json_key>(?>{STRING}))\s*+:"
    rf"|{STRING}|{COMMENT}|[][{{}},]|[^][{{}},#\s]++"
)
_HEADER_OR_TOKEN = re.compile(
    rf"^[ \t]*+(?P<brackets>\[\[?)[ \t]*+(?P<header>{_DOTTED_KEY})[ \t]*+\]++|{_TOKEN.pattern}",
    re.MULTILINE,
)


def value_lines(text: str, *, as_json: bool, most: int) -> dict[KeyPath, int]:
    """The line of each key and list item in a valid text, until `most` are known."""
    lines: dict[KeyPath, int] = {}
    line, position = 1, 0
    for path, start in _values(text, as_json):
        if len(lines) >= most:
            break
        line += text.count("\n", position, start)
        position = start
        for length in range(len(path), 0, -1):
            if path[:length] in lines:
                break
            lines[path[:length]] = line
    return lines


def _values(text: str, as_json: bool) -> Iterator[tuple[KeyPath, int]]:
    entries: Counter[KeyPath] = Counter()
    opened: list[KeyPath] = []
    table: KeyPath = ()
    path: KeyPath = ()
    position = 0
    # Inside a list, a line such as `[1]` is an item and not a header.
    while token := (_TOKEN if opened or as_json else _HEADER_OR_TOKEN).search(text, position):
        position, mark = token.end(), token[0][0]
        if token.lastgroup == "header":
            path = table = _enter_table(token, entries)
        elif token.lastgroup == "toml_key":
            path = (*(opened[-1] if opened else table), *_toml_keys(token["toml_key"]))
        elif token.lastgroup == "json_key":
            path = (*opened[-1], json.loads(token["json_key"]))
        elif mark in "]}":
            path = opened.pop()
            continue
        elif mark == "," and isinstance(index := path[-1], int):
            path = (*path[:-1], index + 1)
            continue
        elif mark in ",#":
            continue
        yield path, token.start()
        if token[0] in CLOSERS:
            opened.append(path)
            path = (*path, 0) if mark == "[" else path


def _enter_table(header: re.Match[str], entries: Counter[KeyPath]) -> KeyPath:
    """`[[a]]` starts a new entry of the list `a`, and `[a.b]` is inside its latest entry."""
    keys = _toml_keys(header["header"])
    path: KeyPath = ()
    for number, key in enumerate(keys, start=1):
        path = (*path, key)
        if header["brackets"] == "[[" and number == len(keys):
            entries[path] += 1
        if entries[path]:
            path = (*path, entries[path] - 1)
    return path


def _toml_keys(dotted: str) -> list[str]:
    if dotted.isidentifier():  # Nearly every key is, and a large file has many.
        return [dotted]
    keys = re.findall(_KEY, dotted)
    return [tomllib.loads(f"key = {key}")["key"] if key[0] in "\"'" else key for key in keys]

"""TOML and JSON documents, and finding the line on which a key stands."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

from affray.core import limits
from affray.core.errors import InputError
from affray.reading.places import KeyPath, Place, spell_path

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_TOML_KEY = rf"(?:[\w-]++|{_STRING}|'[^'\n]*+')"
_DOTTED_KEY = rf"{_TOML_KEY}(?:[ \t]*+\.[ \t]*+{_TOML_KEY})*+"
_TOML_TEXT = r"""\"\"\"[\s\S]*?(?:\"\"\"|\Z)|'''[\s\S]*?(?:'''|\Z)|\#[^\n]*+"""
_TOML_LINE = re.compile(
    rf"{_TOML_TEXT}|^[ \t]*+(?P<open>\[{{1,2}})[ \t]*+(?P<table>{_DOTTED_KEY})[ \t]*+\]++[ \t]*+"
    rf"(?=\#|$)|^[ \t]*+(?P<key>{_DOTTED_KEY})[ \t]*+=",
    re.MULTILINE,
)
# An unclosed string runs to the end of its line, so that no text is ever scanned twice.
_ANY_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?"""
_NESTING = re.compile(rf"{_TOML_TEXT}|{_ANY_STRING}|[][{{}}.,=:\n]")
_JSON_TOKEN = re.compile(rf"{_STRING}(?P<colon>\s*+:)?|[][{{}},\n]")
_JSON_START = re.compile(r"\s*+(?:\[\s*+)?\{")
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d"


def parse_document(text: str, name: str) -> tuple[dict[str, Any], Place]:
    """The top-level table of a TOML or JSON text, and its place."""
    data, place = parse_any(text, name)
    if not isinstance(data, dict):
        raise InputError(f'{name}: expected an object, such as {{"combatants": [...]}}')
    return data, place


def parse_any(text: str, name: str) -> tuple[Any, Place]:
    """Whatever a TOML or JSON text holds, which in JSON may be a list, and its place."""
    as_json = name.lower().endswith(".json") or bool(_JSON_START.match(text))
    _refuse_deep_nesting(text, name)
    try:
        data = json.loads(text, object_pairs_hook=_no_repeats) if as_json else tomllib.loads(text)
    except ValueError as error:
        raise _syntax_error(error, text, name, "JSON" if as_json else "TOML") from None
    return data, Place(name, _locator(text, _json_lines if as_json else _toml_lines))


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        raise ValueError(
            f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is given twice"
        )
    return table


def _refuse_deep_nesting(text: str, name: str) -> None:
    brackets = dots = 0
    for token in _NESTING.finditer(text):
        mark = token[0][0]
        brackets += (mark in "[{") - (mark in "]}")
        dots = dots + 1 if mark == "." else dots if mark in "\"'" else 0
        if brackets + dots > limits.NESTING:
            line = text.count("\n", 0, token.start()) + 1
            raise InputError(
                f"{name}, line {line}: nested too deeply; the limit is {limits.NESTING} levels"
            )


def _syntax_error(error: ValueError, text: str, name: str, language: str) -> InputError:
    cause = str(error)
    where = re.search(r"(?: \(at |: )line (\d+),? column \d+.*", cause)
    if where is None:
        return InputError(f"{name}: not valid {language}: {cause.partition(';')[0]}")
    line = text.split("\n")[int(where[1]) - 1].strip()
    hint = ""
    if any(quote in line for quote in _CURLY_QUOTES):
        hint = '; use straight quotes (") and not curly ones'
    elif "\xa0" in line:
        hint = "; it has a no-break space, so type its spaces again"
    elif cause.startswith(("Invalid value", "Expected newline")):
        hint = '; words and dice need quotes, as in weapon = "long sword"'
    return InputError(
        f"{name}, line {where[1]}: not valid {language}: "
        f"{cause[: where.start()]} in {line[:60]!r}{hint}"
    )


def _locator(text: str, index: Callable[[str], dict[KeyPath, int]]) -> Callable[[KeyPath], str]:
    """Neither parser keeps positions, so the text is scanned for them once there is a fault."""
    lines = cache(lambda: index(text))

    def locate(path: KeyPath) -> str:
        for length in range(len(path), 0, -1):
            if path[:length] in lines():
                return f"line {lines()[path[:length]]}, {spell_path(path)}"
        return spell_path(path)

    return locate


def _toml_lines(text: str) -> dict[KeyPath, int]:
    lines: dict[KeyPath, int] = {}
    entries: Counter[KeyPath] = Counter()
    table: KeyPath = ()
    line, position = 1, 0
    for found in _TOML_LINE.finditer(text):
        line += text.count("\n", position, found.start())
        position = found.start()
        keys = [
            key.strip("\"'") for key in re.findall(_TOML_KEY, found["table"] or found["key"] or "")
        ]
        path = () if found["table"] else table
        for number, key in enumerate(keys, start=1):
            path = (*path, key)
            lines.setdefault(path, line)
            if found["open"] == "[[" and number == len(keys):
                entries[path] += 1
            if entries[path]:
                path = (*path, entries[path] - 1)
                lines.setdefault(path, line)
        if found["table"]:
            table = path
    return lines


def _json_lines(text: str) -> dict[KeyPath, int]:
    lines: dict[KeyPath, int] = {}
    path: list[str | int] = []
    line = 1
    for token in _JSON_TOKEN.finditer(text):
        mark = token[0]
        if token["colon"]:
            path[-1] = json.loads(mark[: mark.rindex('"') + 1])
            lines[tuple(path)] = line
        elif mark in "[{":
            lines.setdefault(tuple(path), line)
            path.append(0 if mark == "[" else "")
        elif mark in "]}":
            path.pop()
        elif mark == "," and isinstance(path[-1], int):
            path[-1] += 1
        line += mark.count("\n")
    return lines

"""TOML and JSON documents, with the line of each fault."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

from affray.core import limits
from affray.core.errors import InputError
from affray.reading.brackets import left_open, line_nested_too_deeply
from affray.reading.places import KeyPath, Place, spell_path

_JSON_START = re.compile(r"\s*+(?:\[\s*+)?\{")
_FENCED = re.compile(r"```\w* *(\n.*\n)```\s*", re.DOTALL)  # Its lines keep their numbers.
# How many values to scan for a fault's line. The first faults of a large file are mostly near its
# top. Past the larger figure, a fault is placed by its keys alone.
_SCANS = (10_000, 500_000)
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d"


def parse_document(text: str, name: str) -> tuple[dict[str, Any], Place]:
    """The top-level table of a TOML or JSON text, and its place."""
    data, place = parse_any(text, name)
    if not isinstance(data, dict):
        raise InputError(f'{name}: expected an object, such as {{"combatants": [...]}}')
    return data, place


def parse_any(text: str, name: str) -> tuple[Any, Place]:
    """Whatever a TOML or JSON text holds, which in JSON may be a list, and its place."""
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    as_json = name.lower().endswith(".json") or bool(_JSON_START.match(text))
    if line := line_nested_too_deeply(text):
        raise InputError(
            f"{name}, line {line}: nested too deeply; the limit is {limits.NESTING} levels"
        )
    try:
        data = json.loads(text, object_pairs_hook=_no_repeats) if as_json else tomllib.loads(text)
    except ValueError as error:
        raise _syntax_error(error, text, name, "JSON" if as_json else "TOML") from None
    return data, Place(name, _locator(text, as_json))


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        raise ValueError(
            f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is given twice"
        )
    return table


def _syntax_error(error: ValueError, text: str, name: str, language: str) -> InputError:
    message = str(error)
    where = re.search(r"(?: \(at |: )line (\d+),? column \d+.*| \(at end of document\)", message)
    if where is None:
        return InputError(f"{name}: not valid {language}: {message.partition(';')[0]}")
    cause, lines = message[: where.start()], text.rstrip().split("\n")
    stopped_at = int(where[1]) if where[1] else len(lines) + 1
    number = min(stopped_at, len(lines))
    hint = _hint(cause, lines[number - 1])
    # A parser notices that something was left open only further on, where nothing may be wrong.
    if (opened := left_open(text)) and opened[1] < stopped_at:
        mark, number = opened
        cause = f"{mark} is never closed"
        hint = f"; reading stopped at line {stopped_at}" if stopped_at <= len(lines) else ""
    shown = lines[number - 1].strip()[:60]
    return InputError(f"{name}, line {number}: not valid {language}: {cause} in {shown!r}{hint}")


def _hint(cause: str, line: str) -> str:
    if any(quote in line for quote in _CURLY_QUOTES):
        return '; use straight quotes (") and not curly ones'
    if "\xa0" in line:
        return "; it has a no-break space, so type its spaces again"
    if re.search(r"[=:,\[]\s*[-+]?\.\d", line):
        return "; a number needs a digit before its point, as in 0.5"
    if cause.startswith(("Invalid value", "Expected newline")):
        return '; words and dice need quotes, as in weapon = "long sword"'
    if cause.startswith("Unclosed"):
        return "; is a comma missing before this?"
    return ""


def _locator(text: str, as_json: bool) -> Callable[[KeyPath], str]:
    """The text is scanned for positions only once there is a fault."""

    @cache
    def scan(most: int) -> dict[KeyPath, int]:
        from affray.reading.positions import value_lines  # Its patterns are slow to compile.

        return value_lines(text, as_json=as_json, most=most)

    def locate(path: KeyPath) -> str:
        if not path:
            return ""
        for most in _SCANS:
            lines = scan(most)
            if path not in lines and len(lines) >= most:
                continue
            # A key that the file does not give is placed at the table that would hold it.
            for length in range(len(path), 0, -1):
                if path[:length] in lines:
                    return f"line {lines[path[:length]]}, {spell_path(path)}"
            break
        return spell_path(path)

    return locate

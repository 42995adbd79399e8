"""Rule specs, such as `d3(fast_weapon=off)+crits(side=party)+./fumbles.py`."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from affray.core.errors import InputError
from affray.core.names import fold, quoted

_QUOTED = r""""(?P<double>[^"]*)"|'(?P<single>[^']*)'"""
_NAME = re.compile(rf"""\s*+(?:{_QUOTED}|(?P<bare>[^+(),"'][^+(),]*+))\s*+""")
_OPTION = re.compile(
    rf"""\s*+(?P<key>[^=(),]++)=\s*+(?:{_QUOTED}|(?P<bare>[^(),"'][^(),]*+))\s*+(?P<end>[,)])"""
)
_NO_OPTIONS = re.compile(r"\s*\)")
# An option's `=` is inside brackets, so it cannot end a label.
_LABEL = re.compile(r"""((?:[^=()"]|\([^=()]*+\))++)=""")
# A file's name may hold `=`, if it is quoted or begins as a path does.
_FILE = re.compile(r"""(?:^|\+)\s*+(?:['./\\~]|[A-Za-z]:[/\\])""")
_LONGEST_LABEL = 100


class SpecItem(NamedTuple):
    name: str
    options: Mapping[str, str]

    def with_option(self, option: str, value: object) -> "SpecItem":
        others = {key: each for key, each in self.options.items() if fold(key) != fold(option)}
        return SpecItem(self.name, others | {option: str(value)})


def split_label(text: str) -> tuple[str, str]:
    """`Shields=d3+splintered-shields` as its label and its spec. The label may be empty."""
    found = _LABEL.match(text)
    if found is None or _FILE.search(found[1]):
        return "", text
    label = found[1].strip()
    if len(label) > _LONGEST_LABEL:
        raise InputError(f"the label {quoted(label)} is over {_LONGEST_LABEL} characters long")
    return label, text[found.end() :].strip()


def parse_spec(spec: str) -> list[SpecItem]:
    items, position = [], 0
    while True:
        name = _NAME.match(spec, position)
        if name is None or not _text_of(name):
            raise _fault(spec, position, "the name of a rule set or house rule")
        options: dict[str, str] = {}
        position = name.end()
        if spec.startswith("(", position):
            position = _read_options(spec, position + 1, options)
        items.append(SpecItem(_text_of(name), options))
        position += len(spec[position:]) - len(spec[position:].lstrip())
        if position == len(spec):
            return items
        if spec[position] != "+":
            raise _fault(spec, position, "'+' before the next house rule")
        position += 1


def spell_spec(items: Iterable[SpecItem]) -> str:
    """The spec that parses to these items."""
    spelt = []
    for name, options in items:
        settings = ", ".join(f"{key}={_quote(value)}" for key, value in options.items())
        spelt.append(_quote(name) + (f"({settings})" if settings else ""))
    return "+".join(spelt)


def _read_options(spec: str, position: int, options: dict[str, str]) -> int:
    while not (closed := _NO_OPTIONS.match(spec, position)):
        option = _OPTION.match(spec, position)
        if option is None:
            raise _fault(spec, position, "an option such as side=party, then ',' or ')'")
        key = option["key"].strip()
        if key in options:
            raise InputError(f"rule spec {quoted(spec)}: the option {quoted(key)} is given twice")
        options[key], position = _text_of(option), option.end()
        if option["end"] == ")":
            return position
    return closed.end()


def _text_of(found: re.Match[str]) -> str:
    return found["double"] or found["single"] or (found["bare"] or "").strip()


def _quote(text: str) -> str:
    if text and text == text.strip() and not re.search(r"""[+(),]|^["']""", text):
        return text
    return f"'{text}'" if '"' in text else f'"{text}"'


def _fault(spec: str, position: int, expected: str) -> InputError:
    return InputError(
        f"rule spec {quoted(spec)}, character {position + 1}: expected {expected}. "
        "A spec looks like d3(fast_weapon=off)+crits; quote a value that holds '+' or ','"
    )

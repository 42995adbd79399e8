"""Telling the lines of a text of stat blocks apart, with any Markdown taken off."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from affray.core import limits
from affray.core.errors import InputError
from affray.encounter.blocks.figures import plain
from affray.encounter.blocks.labels import BESIDE_THE_FIGHT, GEAR, SPECIAL, Labelled, split_line

_HEADING = re.compile(r"#{1,6} (?!at\b|of\b|attacks\b)(.*)|#{1,6}(?!at)([a-z].*)", re.IGNORECASE)
_BULLET = re.compile(r"^(?:> ?)*(?:[-*+\u2022\u25b6\u25ba] |\d{1,3}\. )?")
# A star straight after a number marks a special ability, unless it closes some emphasis.
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3})(?=[^\s*_\d(),;])([^*_]{1,200})\1")
_LINK = re.compile(r"\[([^][]{1,200})\]\([^()]{0,500}\)")
_TAG = re.compile(r"</?[a-z]{1,10} ?/?>", re.IGNORECASE)
_MOST_WORDS_IN_A_NAME = 6
SETTING = re.compile(r"(distance|max[ _]rounds|bestiary) ?[:=] ?(.+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    """`lead` is whatever comes before the figures.

    An `entry` is a name with figures after it, and a `trait` is a titled line of description.
    """

    number: int
    kind: Literal["heading", "setting", "name", "entry", "figures", "trait", "prose"]
    lead: str
    figures: tuple[Labelled, ...] = ()


def read_lines(text: str, name: str) -> list[Line]:
    lines: list[Line] = []
    for number, written in _unwrapped(text, name):
        if heading := _HEADING.fullmatch(written):
            lines.append(Line(number, "heading", (heading[1] or heading[2] or "").strip(" #:*")))
        elif SETTING.fullmatch(written):
            lines.append(Line(number, "setting", written))
        elif any(map(str.isalnum, written)):
            lines.append(_read_line(number, written))
    return _with_values_from_next_lines(lines)


def _unwrapped(text: str, name: str) -> list[tuple[int, str]]:
    """Each line without its markup, joined to the one before if a narrow column broke it off."""
    lines: list[tuple[int, str]] = []
    for number, raw in enumerate(text.split("\n"), start=1):
        if len(raw) > limits.BLOCK_LINE_LENGTH:
            raise InputError(
                f"{name}, line {number}: too long; "
                f"the limit is {limits.BLOCK_LINE_LENGTH:,} characters"
            )
        line = _BULLET.sub("", plain(_TAG.sub(" ", raw)))
        line = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", line)).replace("\\", "").replace("`", "")
        last = lines[-1][1] if lines else ""
        if line and len(last) < limits.BLOCK_LINE_LENGTH and _runs_on(last, line):
            lines[-1] = (lines[-1][0], f"{last} {line}")
        else:
            lines.append((number, line))
    return lines


def _runs_on(last: str, line: str) -> bool:
    if last.count("(") > last.count(")") and ")" in line.partition("(")[0]:
        return True
    if last.endswith((",", "/")) or (last.endswith(")") and line.startswith(("and ", "or "))):
        return True
    # As in `hp 9` and then `each; #AT 1`: what comes first is no name, since it ends a figure.
    return ";" in last and bool(re.match(r"[^:;A-Z#]{1,40};", line))


def _read_line(number: int, text: str) -> Line:
    if text.startswith("|"):
        text = _table_row_as_labels(text)
    # A module puts the figures in brackets after the name, as in `2 orcs (AC 6; HD 1; D 1-8)`.
    if bracketed := re.fullmatch(r"([^:;]{1,200}?) ?\(((?:AC|HD)\b.*)\)\.?", text):
        text = f"{bracketed[1]}: {bracketed[2]}"
    lead, figures = split_line(text)
    title, colon, rest = lead.partition(":")
    is_short = len(title.split()) <= _MOST_WORDS_IN_A_NAME
    in_earnest = [each for each in figures if each.key not in (GEAR, SPECIAL, BESIDE_THE_FIGHT)]
    if figures and not lead and _is_no_sentence(text, figures):
        return Line(number, "figures", "", tuple(figures))
    keys = {each.key for each in figures}
    if "ac" in keys and keys & {"hd", "hp"} and not is_short:
        # A module may lead in to a block with a sentence. That is no mere description.
        return Line(number, "entry", title.strip(" ,;.-").rpartition(". ")[2], tuple(figures))
    if is_short and in_earnest and len(rest.split()) <= 2 * _MOST_WORDS_IN_A_NAME:
        gear = [Labelled(GEAR, "", rest.strip(" ;,"))] if rest.strip() else []
        if len(in_earnest) > 1 or (colon and not rest.strip()) or not text.endswith("."):
            return Line(number, "entry", title.strip(" ,;.-"), (*gear, *figures))
    title, colon, rest = text.partition(":")
    is_short = len(title.split()) <= _MOST_WORDS_IN_A_NAME
    if colon and rest.strip() and is_short:
        return Line(number, "trait", title.lower())
    is_name = is_short and not text.endswith((".", "!", "?", ",")) and not rest.strip()
    return Line(number, "name", title) if is_name else Line(number, "prose", text)


def _is_no_sentence(text: str, figures: list[Labelled]) -> bool:
    """`Attacks anyone who comes near.` starts with a label, and is only description."""
    first = figures[0]
    has_colon = text[len(first.label) :].lstrip(". ").startswith(":")
    return has_colon or len(figures) > 1 or not text.endswith(".") or first.value[:1].isdigit()


def _table_row_as_labels(text: str) -> str:
    """`| Armor Class | 5 |` is a label and its value."""
    cells = [cell.strip(" :") for cell in text.strip("| ").split("|")]
    return "; ".join(": ".join(cells[start : start + 2]) for start in range(0, len(cells), 2))


def _with_values_from_next_lines(lines: list[Line]) -> list[Line]:
    """A page pasted from the web often has each label on one line, and its value on the next."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined else None
        is_waiting = last and last.figures and not last.figures[-1].value
        if last and is_waiting and line.kind in ("name", "prose") and not line.figures:
            *others, waiting = last.figures
            joined[-1] = replace(last, figures=(*others, waiting._replace(value=line.lead)))
        else:
            joined.append(line)
    return joined

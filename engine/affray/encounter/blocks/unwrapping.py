"""Joining the lines that an editor or a narrow column broke."""

import re
from itertools import accumulate, takewhile

from affray.core import limits
from affray.encounter.blocks.columns import Numbered
from affray.encounter.blocks.labels import Labelled
from affray.encounter.blocks.markup import BULLET, tidied
from affray.encounter.blocks.wrapped_figures import figures_above, is_the_rest_of_a_block
from affray.encounter.blocks.wrapped_prose import is_the_rest_of_a_paragraph, opens_a_paragraph

_MOST_LINES_IN_BRACKETS = 6
_BEFORE_A_HYPHEN = re.compile(r"(?i)\b(?:non|one|two|half|magic|mind|man)-$")
_TICK_BOXES = re.compile(r"(?<=\d)(?: ?[\u2610\u25a1\u274f\u2751])+")  # One for each hit point.


def unwrapped(numbered: list[Numbered]) -> list[Numbered]:
    """Markup stays, since a story's names are in bold."""
    numbered = _without_tick_boxes(numbered)
    texts = [raw.strip() for _, raw in numbered]
    lines: list[Numbered] = []
    is_prose, earlier = False, list[Labelled]()
    for at, (line, text) in enumerate(zip(numbered, texts, strict=True)):
        number, last = (lines[-1][0], lines[-1][1].strip()) if lines else (0, "")
        if not text and last.endswith(",") and not is_prose:
            continue  # Some texts have a blank line after every line.
        has_room = line[0] - number < limits.WRAPPED_LINES and len(last) < limits.BLOCK_LINE_LENGTH
        below = texts[at : at + _MOST_LINES_IN_BRACKETS]
        if has_room and _goes_on(last, below, earlier, is_prose=is_prose):
            lines[-1] = (number, _joined(last, text))
        else:
            lines.append(line)
            earlier = figures_above(tidied(text), tidied(last), earlier)
            is_prose = any(below[1:2]) and opens_a_paragraph(text)
    return lines


def _goes_on(last: str, below: list[str], earlier: list[Labelled], *, is_prose: bool) -> bool:
    text = below[0]
    if not (last and text):
        return False
    if _is_in_brackets(last, below):
        return True
    if BULLET.match(text) and not text.startswith("+"):
        return False
    if _is_the_rest_of_a_word(last, text) or (is_prose and is_the_rest_of_a_paragraph(last, text)):
        return True
    return bool(tidied(text)) and is_the_rest_of_a_block(tidied(last), tidied(text), earlier)


def _is_the_rest_of_a_word(last: str, text: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{2}-", last[-3:]) and re.match(r"(?!and |or )[a-z]", text))


def _joined(last: str, text: str) -> str:
    """A word that was broken at the end of a line loses its hyphen, unless it had one."""
    if not _is_the_rest_of_a_word(last, text):
        return f"{last} {text}"
    return last + text if _BEFORE_A_HYPHEN.search(last) else last[:-1] + text


def _is_in_brackets(last: str, below: list[str]) -> bool:
    """A bracket that is never closed is a slip, and must not take in the next creature."""
    depth = _brackets_opened(last)
    depths = accumulate(map(_brackets_opened, takewhile(bool, below)), initial=depth)
    return depth > 0 and any(each <= 0 for each in depths)


def _brackets_opened(text: str) -> int:
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")


def _without_tick_boxes(numbered: list[Numbered]) -> list[Numbered]:
    """Hit points with boxes to tick may go on for several lines."""
    lines: list[Numbered] = []
    for number, raw in numbered:
        text, boxes = _TICK_BOXES.subn(",", raw)
        text = text.strip().rstrip(",") if boxes else raw
        if boxes and lines and text[0].isdecimal() and lines[-1][1].rstrip()[-1:].isdecimal():
            lines[-1] = (lines[-1][0], f"{lines[-1][1].rstrip()}, {text}")
        else:
            lines.append((number, text))
    return lines

"""Joining the lines that a narrow column broke, with any Markdown taken off."""

import re

from affray.core import limits
from affray.encounter.blocks.columns import Numbered
from affray.encounter.blocks.figures import DICE
from affray.encounter.blocks.labels import (
    OF_ONE_CREATURE,
    SPECIAL,
    is_a_label,
    with_its_label_whole,
)
from affray.encounter.blocks.line_kinds import HEADING, read_line
from affray.encounter.blocks.line_parser import split_line
from affray.encounter.blocks.markup import without_markup
from affray.encounter.blocks.paragraphs import as_labelled
from affray.encounter.blocks.sentences import gives_armor
from affray.encounter.groups import names_shipped

_TICK_BOXES = re.compile(r"(?<=\d)(?: ?[\u2610\u25a1\u274f\u2751])+")  # One for each hit point.
_ENDS_MID_NAME = re.compile(r"[A-Z\d][^:;.]* (?:and|with|of|the)")
_AN_ATTACK = re.compile(rf"[A-Za-z -]+ \({DICE}[^()]*\)[;,]")
_START_OF_A_NAME = re.compile(r"(?:[A-Z][a-z'-]+,? )*[A-Z][a-z'-]+(?:,? [a-z-]+)?")
_REST_OF_A_NAME = re.compile(r"\((?:[a-z]+[ -])?[A-Z][A-Za-z -]{1,30}\)")
_FULL_LINE_OF_SPECIALS = re.compile(r"(?i)special[a-z ]{0,12}:.{35,}[^.]")


def unwrapped(numbered: list[Numbered]) -> list[Numbered]:
    """Each line without its markup, joined to the one before if a narrow column broke it off."""
    lines: list[Numbered] = []
    for number, raw in numbered:
        line = with_its_label_whole(without_markup(as_labelled(raw)))
        last = lines[-1][1] if lines else ""
        if _TICK_BOXES.search(line):
            is_more, line = line[0].isdecimal(), _TICK_BOXES.sub(",", line).rstrip(",")
            if is_more and last[-1:].isdecimal():
                lines[-1] = (lines[-1][0], f"{last}, {line}")
                continue
        if line and len(last) < limits.BLOCK_LINE_LENGTH and _runs_on(last, line):
            lines[-1] = (lines[-1][0], f"{last} {line}")
        elif line or not last.endswith(","):  # Some texts have a blank line after every line.
            lines.append((number, line))
    return lines


def _runs_on(last: str, line: str) -> bool:
    if re.match(rf"\({DICE}", line) and last[-1:].isalpha() and not HEADING.fullmatch(last):
        return True
    if _REST_OF_A_NAME.fullmatch(line) and _START_OF_A_NAME.fullmatch(last):
        return True  # A name goes on, as with `(Greater)`.
    if re.fullmatch(r"[a-z][^:;\d]*,", last) and line[0].isupper():
        return False  # A description that was cut short must not run into the next name.
    if _FULL_LINE_OF_SPECIALS.fullmatch(last) and re.fullmatch(r"[a-z(\d][^:]*", line):
        return not _stands_alone(line)
    if line.startswith(": ") and is_a_label(last):
        return True  # Markdown's list of definitions has each value under its label.
    if (
        last.endswith((",", "/"))
        or (last.endswith((") or", ") and")) and line[0] != "#")
        or (last.endswith(")") and line.startswith(("and ", "or ")))
    ):
        return not _stands_alone(line)
    if _is_the_rest_of_a_block(last, line):
        return True
    # As in `hp 9` and then `each; #AT 1`: what comes first is no name, since it ends a figure.
    is_an_end = ";" in last and re.match(r"(?:[^:;A-Z#]{1,40}|\d+ \([A-E]\));", line)
    return bool(is_an_end) and not names_shipped(line.partition(";")[0])


def _is_the_rest_of_a_block(last: str, line: str) -> bool:
    """A narrow column may break a one-line block anywhere. The rest gives other figures."""
    if re.search(r"(?i)\b(?:atk|att|#at|attacks?):? \d+$", last) and _AN_ATTACK.match(line):
        return True
    if ";" in last and is_a_label(re.split("[;,] ", last)[-1]) and re.match(r"[^:;]{1,20};", line):
        return True  # The line ends between a label and its figure.
    if line[0].isupper() or line[0] in "#|" or last.endswith("."):
        return False
    if _ENDS_MID_NAME.fullmatch(last):
        return bool(re.match(r"[a-z ]+: (?:AC|HD) ", line))
    if not gives_armor(last) or len(above := split_line(last)[1]) < 2 or _stands_alone(line):
        return False
    keys = {each.key for each in split_line(line)[1] if each.label}
    if not keys:
        is_words = line[0].islower() and (line.endswith(".") or len(line.split()) > 3)
        is_open = above[-1].key == SPECIAL or last.endswith((" and", " or"))
        return is_open and is_words and read_line(0, line).kind != "entry"
    return keys.isdisjoint({*OF_ONE_CREATURE, *(each.key for each in above if each.key)})


def _stands_alone(text: str) -> bool:
    """Whether a line is a heading or a combatant, whatever the line before it ends with."""
    if HEADING.fullmatch(text) or names_shipped(text):
        return True
    line = read_line(0, text)
    return line.kind == "entry" and (bool(line.text) or line.lead[:1].isupper())

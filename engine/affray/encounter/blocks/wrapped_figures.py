"""Whether a line is the rest of a stat block or a name, which a narrow column broke."""

import re

from affray.encounter.blocks.classes import is_a_class
from affray.encounter.blocks.figures import DICE, ROLL
from affray.encounter.blocks.labels import DECIDE_A_FIGHT, OF_ATTACKS, SPECIAL, Labelled, is_a_label
from affray.encounter.blocks.line_kinds import HEADING, Line, read_line
from affray.encounter.blocks.line_parser import split_line
from affray.encounter.blocks.sentences import gives_a_block
from affray.encounter.blocks.stories import without_brackets
from affray.encounter.groups import names_shipped

_ENDS_MID_NAME = re.compile(r"[A-Z\d][^:;.]* (?:and|with|of|the)")
_START_OF_A_NAME = re.compile(r"(?:[A-Z][a-z'-]+,? )*[A-Z][a-z'-]+(?:,? [a-z-]+)?")
_REST_OF_A_NAME = re.compile(r"\((?:[a-z]+[ -])?[A-Z][A-Za-z -]{1,30}\)")
_FULL_LINE_OF_SPECIALS = re.compile(r"(?i)special[a-z ]{0,12}:[^:]{35,}[^.]")
_NEEDS_MORE = re.compile(
    r"(?i)(?: (?:and|or|to|by|from|\+|\d+ ?x)|(?:\b(?:atk?|att|attacks?):?| and| or|\) \+) \d+)$"
)
_ENDS_A_SENTENCE = re.compile(r"(?<!\bft|\bvs)\.$")
_OPENS_LIKE_A_NAME = re.compile(rf"[\"'\[]*(?:(?:{ROLL}|\d+) ?x? )?[^\W\d]['-]?[^\W\d]")
_NUMBERED_ROOM = re.compile(r"\w{1,4}[.)] [A-Z]")
# As `each; #AT 1` does after `hp 9`.
_ENDS_A_FIGURE = re.compile(r"[^:;A-Z]{1,40};|(?:\d+ )?(?:ft|feet|each|burrow|climb|swim)\b")


def figures_above(text: str, last: str, earlier: list[Labelled]) -> list[Labelled]:
    """Those of a one-line block that was broken just before the label which opens `text`."""
    above = [*earlier, *_labelled(last)]
    return above if len(above) > 1 and text and read_line(text).kind == "figures" else []


def is_the_rest_of_a_block(last: str, text: str, earlier: list[Labelled]) -> bool:
    if re.match(rf"\({DICE}", text) and last[-1:].isalpha() and not HEADING.fullmatch(last):
        return True
    if _REST_OF_A_NAME.fullmatch(text) and _START_OF_A_NAME.fullmatch(last):
        return True  # A name goes on, as with `(Greater)`.
    if _ENDS_MID_NAME.fullmatch(last) and re.match(r"[a-z ]+: (?:AC|HD) ", text):
        return True
    if re.fullmatch(r"[a-z][^:;\d]*,", last) and text[0].isupper():
        return False  # A description that was cut short must not run into the next name.
    if _FULL_LINE_OF_SPECIALS.fullmatch(last) and re.fullmatch(r"[a-z(\d][^:]*", text):
        return not (_stands_alone(text) or gives_a_block(text))
    if last.endswith(("-", "+")) and re.match(r"\d+[;,/]", text):
        return True
    if text.startswith(": ") and is_a_label(last):
        return True  # Markdown's list of definitions has each value under its label.
    if last.endswith((",", "/", ") or", ") and")) or (
        last.endswith(")") and text.startswith(("and ", "or "))
    ):
        return not _stands_alone(text)
    if _ENDS_A_SENTENCE.search(last) or last.startswith("|") or HEADING.fullmatch(text):
        return False
    above = [*earlier, *_labelled(last)]
    return len(above) > 1 and _goes_on(above, last, text)


def _goes_on(above: list[Labelled], last: str, text: str) -> bool:
    """A line of several figures may be broken anywhere, even after a label."""
    line, below, (key, label, value) = read_line(text), _labelled(text), above[-1]
    if _has_a_title(text) or names_shipped(text) or _is_a_character(line):
        return False
    if not any(map(str.isalnum, text)):
        return False
    if {each.key for each in above} & {each.key for each in below} & DECIDE_A_FIGHT:
        return False
    if not value and last.rstrip(":").endswith(label):
        # With a colon, it may have been left blank.
        is_sure = not last.endswith(":") and (label.isupper() or line.kind != "name")
        is_a_value = line.kind != "figures" and bool(below or "," in text)
        return is_sure or is_a_value or not text[0].isupper()
    if line.kind == "figures" and not text.startswith("|"):
        return last.endswith((";", "|"))  # Otherwise its figures are added all the same.
    if _NEEDS_MORE.search(last) or (last.endswith(";") and text[0].islower()):
        return not _stands_alone(text)
    if _ENDS_A_FIGURE.match(text):
        return not names_shipped(text.partition(";")[0])
    if key in ("ac", "level") and is_a_class(re.split("[,;]", text)[0]):
        return True
    is_like_a_name = _OPENS_LIKE_A_NAME.match(text)
    if below:
        return not (is_like_a_name and line.kind == "entry" and line.sure)
    if not is_like_a_name:
        is_a_place = (text.isdecimal() and key != SPECIAL) or _NUMBERED_ROOM.match(text)
        return not is_a_place and (key in (SPECIAL, *OF_ATTACKS) or len(text.split()) <= 3)
    if key in OF_ATTACKS:
        return bool(re.match(rf"[^:;A-Z]{{1,40}} \({DICE}", text))
    is_words = text.lstrip("\"'")[0].islower() and (text.endswith(".") or len(text.split()) > 3)
    return is_words and key == SPECIAL


def _labelled(text: str) -> list[Labelled]:
    return [each for each in split_line(text)[1] if each.label]


def _has_a_title(text: str) -> bool:
    """As `Hilde: hp 9` and `Damage: 1d6` have, but not `Neutral, Special: flies`."""
    title, colon, _ = text.partition(":")
    is_in_brackets = title.count("(") > title.count(")")
    return bool(colon) and not is_in_brackets and (is_a_label(title) or not _labelled(f"{title}:"))


def _is_a_character(line: Line) -> bool:
    has_a_class = any(each.key == "class" and is_a_class(each.value) for each in line.figures)
    return has_a_class and bool(_OPENS_LIKE_A_NAME.match(line.lead))


def _stands_alone(text: str) -> bool:
    """Whether a line is a heading or a combatant, whatever the line before it ends with."""
    line = read_line(text)
    if HEADING.fullmatch(text) or line.kind == "setting" or names_shipped(text):
        return True
    is_named = _has_a_title(without_brackets(text)) or (line.sure and line.lead[:1].isupper())
    return line.kind == "entry" and (is_named or _is_a_character(line))

"""Whether a line is the rest of a wrapped paragraph, and so neither a name nor a figure."""

import re

from affray.encounter.blocks.line_kinds import Line, read_line
from affray.encounter.blocks.markup import tidied
from affray.encounter.blocks.sentences import gives_a_block, gives_armor
from affray.encounter.groups import MOST_WORDS_IN_A_NAME, names_shipped

NAMES_NOBODY = re.compile(r"(?:(?:has|have|having|with|of|is|are|and|or|an?|it|they|each)\b ?)+")
_FEWEST_WORDS_IN_A_FULL_LINE = 5
_HEADING_ROW_OR_NO_WORDS = re.compile(r"\s*[#|=]|[\W\d]*$")
_ENDS_A_SENTENCE = re.compile(r"(?<!\bvs)[.!?:][\W_]*$")
_NEEDS_MORE = re.compile(r"(?:,|\b(?:an?|and|as|at|by|for|from|in|of|on|or|the|to|with))$")
_FOUR_WORDS = re.compile(r"(?:\b[^\W\d]+ ){3}[^\W\d]")
_OPEN_EMPHASIS = re.compile(r"([*_]{1,2})[^\s*_][^*_]*")


def opens_a_paragraph(text: str) -> bool:
    if len(text.split()) < _FEWEST_WORDS_IN_A_FULL_LINE or _HEADING_ROW_OR_NO_WORDS.match(text):
        return False
    line = _read(text)
    if line.kind == "entry":  # A story has its figures in brackets.
        return _is_a_sentence(line.lead) and ":" not in text and "(" in text
    return line.kind in ("prose", "trait") or (line.kind == "name" and not line.lead.istitle())


def is_the_rest_of_a_paragraph(paragraph: str, text: str) -> bool:
    if _HEADING_ROW_OR_NO_WORDS.match(text) or _is_in_its_figures(paragraph):
        return False
    line = _read(text)
    if line.kind == "setting" or (line.kind == "figures" and _are_its_own_figures(line, text)):
        return False
    if _OPEN_EMPHASIS.fullmatch(paragraph):
        return True
    if _ENDS_A_SENTENCE.search(paragraph) or names_shipped(line.lead):
        return False
    if text.startswith("("):
        return True
    is_lower_case = text.lstrip("*_")[:1].islower()
    # Notes that are all in lower case have their names and titles in lower case too.
    if line.kind == "entry" and line.sure:
        # Anything less than a whole block would be lost in the sentence.
        is_in_brackets = text.count("(") > text.count(")")
        is_kept = (gives_a_block(text) or is_in_brackets) and not NAMES_NOBODY.fullmatch(line.lead)
        is_a_mention = _is_a_sentence(text) and not gives_armor(text)
        return is_lower_case and (is_kept or is_a_mention) and not paragraph.islower()
    if line.title:
        return is_lower_case and not paragraph.islower()
    if is_lower_case or line.kind == "name":
        return is_lower_case
    is_running_text = ". " in paragraph and "." in text
    return is_running_text or text[0].isdecimal() or bool(_NEEDS_MORE.search(paragraph))


def _is_in_its_figures(paragraph: str) -> bool:
    """A sentence may lead in to a block."""
    return gives_a_block(paragraph) and _read(paragraph).kind == "entry" and "(" not in paragraph


def _are_its_own_figures(line: Line, text: str) -> bool:
    """A sentence may be broken before `hits for 1-4 points`, which opens with a label too."""
    return not _is_a_sentence(text) or sum(bool(each.label) for each in line.figures) > 1


def _is_a_sentence(text: str) -> bool:
    """A list of gear is as long, but its items are short."""
    is_long = len(text.split()) > MOST_WORDS_IN_A_NAME and _FOUR_WORDS.search(text)
    return ":" not in text and bool(is_long or text.endswith("."))


def _read(text: str) -> Line:
    return read_line(tidied(text))

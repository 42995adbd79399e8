"""A name with a number or a family, such as `3 ghouls` or `Bear, Black`."""

import re

from affray.core import limits
from affray.core.names import fold, singulars
from affray.encounter.bestiary import is_shipped
from affray.encounter.blocks.figures import DICE, NUMBER_WORDS
from affray.encounter.blocks.plain_text import plain

MOST_WORDS_IN_A_NAME = 6
_COUNT = rf"{DICE}|\d{{1,9}}(?:-\d{{1,9}})?"
_GROUP = (
    rf"(?i)(?:(?P<before>{_COUNT})(?: ?x)? |an? )?(?P<name>.*?)(?: ?\( ?x?(?P<after>{_COUNT}) ?\)"
    rf"| x ?(?P<times>{_COUNT})(?: \({DICE}\))?(?P<aside> \([a-z ]+\))?)?"
)


def read_group(text: str) -> tuple[str, str | None]:
    """The name and any number in `3 ghouls`, `Gnolls (6)`, `orc x4` or `orc x2-8 (archers)`."""
    found = re.fullmatch(_GROUP, plain(text)) if len(text) <= limits.NAME_LENGTH else None
    if found is None:
        return text, None
    count = found["before"] or found["after"] or found["times"]
    first, _, rest = found["name"].partition(" ")
    if not count and first.lower() in NUMBER_WORDS and _is_a_kind(rest):
        return rest, str(NUMBER_WORDS[first.lower()])
    return found["name"] + (found["aside"] or ""), count


def _is_a_kind(words: str) -> bool:
    """`Two Toes` is a name, but `Two hobs` and `Two Orcs` are not."""
    return is_shipped(words) or (words.islower() and bool(singulars(words)))


def names_shipped(text: str) -> bool:
    """Whether it is one or more of a creature that ships, as `3 ghouls` is."""
    return is_shipped(read_group(text)[0])


def full_name(kind: str, name: str) -> str:
    """`Black` under `Bear` is `Bear, Black`, and `Black Bear` stays as it is."""
    if not name:
        return kind
    is_said = re.search(rf"(?i)\b{re.escape(kind)}", name) or fold(kind) == fold(name)
    return name if is_said else f"{kind}, {name}"

"""Names and titles as they are shown: safe to print, and short enough for a map."""

import re
from collections.abc import Iterable

from affray.core.parties import Combatant
from affray.log.story import Story, telling_of

# Control characters, and the marks that reverse the direction of what follows.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Text with anything that a terminal would obey spelt out instead."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def labels(combatants: Iterable[Combatant]) -> dict[str, str]:
    """`Al` for Aldra and `O2` for Orc 2, numbered where two would be alike."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for index, each in enumerate(combatants, start=1):
        letters = "".join(re.findall("[a-z]", each.id)) or "c"
        number = re.search(r"(?<!\d)[0-9]{1,2}$", each.id)
        second_part = number.group() if number else letters[1:2]
        label = letters[0].upper() + second_part
        found[each.id] = str(index) if label in taken else label
        taken.add(label)
    return found


def story_details(story: Story) -> list[str]:
    details = [story.rules]
    if telling_of(story).known_to:
        details.append(f"as {telling_of(story).known_to} knew it")
    if story.seed is not None:
        number = telling_of(story).log.header.fight
        details.append(f"seed {story.seed}" + (f", fight {number}" if number else ""))
    return details

"""Names and titles as they are shown: safe to print."""

import re

from affray.log.story import Story, context_of

# Control characters, and the marks that reverse the direction of what follows.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Text with anything that a terminal would obey spelt out instead."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def story_details(story: Story) -> list[str]:
    details = [story.rules]
    if context_of(story).known_to:
        details.append(f"as {context_of(story).known_to} knew it")
    if story.seed is not None:
        number = context_of(story).log.header.fight
        details.append(f"seed {story.seed}" + (f", fight {number}" if number else ""))
    return details

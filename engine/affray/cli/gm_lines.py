"""The GM's commands at the prompt, read into calls on the fight."""

import re
import shlex
from typing import Any

from affray.core.errors import InputError
from affray.core.model.events import Event
from affray.fights.table.live import LiveFight

_ADD = re.compile(
    r"(?P<what>.+) for (?P<side>.+?)(?: at (?P<at>-?\d+[, ]+-?\d+))?(?: from (?P<file>.+))?", re.I
)
_KEY = re.compile(r"[\w.-]+=")


def set_something(fight: LiveFight, words: list[str]) -> tuple[str, list[Event]]:
    """`WHO WHAT VALUE`, split at the word that names a correction, as a name may have spaces.

    A signed number is an amount to add, unless `=` comes before it. Returns WHO, and the events.
    """
    known = fight.corrections
    named = (
        index
        for index in range(len(words) - 2, 0, -1)
        if words[index].lower().replace("armour", "armor") in known
    )
    if not (at := next(named, 0)):
        raise InputError(f"write set WHO WHAT VALUE, where WHAT is one of {', '.join(known)}")
    who, what, value = " ".join(words[:at]), words[at], " ".join(words[at + 1 :])
    if re.fullmatch(r"[+-]\d{1,9}", value):
        return who, fight.adjust(who, what, int(value))
    return who, fight.correct(who, what, value.removeprefix("=").strip())


def add_someone(fight: LiveFight, words: list[str]) -> list[Event]:
    """`WHAT for SIDE [at X,Y] [from FILE]`, where WHAT is a name, a stat block or `key=value`s."""
    found = _ADD.fullmatch(" ".join(words))
    if not found:
        side = fight.story.board.sides[-1].name
        raise InputError(f"write add WHAT for SIDE, as in: add 2 gnolls for {side} at 3,4")
    what = _keys(found["what"]) if _KEY.match(found["what"]) else found["what"]
    return fight.add(what, found["side"], at=found["at"], bestiary=found["file"])


def _keys(typed: str) -> dict[str, Any]:
    """`d3.hp=9` goes into the table `d3`, as in a spreadsheet."""
    try:
        pairs = [pair.partition("=") for pair in shlex.split(typed)]
    except ValueError as error:
        raise InputError(f"cannot read those keys: {str(error).lower()}") from None
    keys: dict[str, Any] = {}
    for key, equals, value in pairs:
        table, dot, name = key.partition(".")
        if not equals or (dot and not isinstance(keys.setdefault(table, {}), dict)):
            raise InputError('write each key as in name=Bo weapon="long sword" d3.hp=9')
        (keys[table] if dot else keys)[name or key] = value
    return keys

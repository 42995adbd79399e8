"""Questions that rules put to a combatant, a side or the GM."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from affray.core.errors import InputError
from affray.core.model.combatants import Combatant, Side
from affray.core.model.field import Cell
from affray.core.names import fold, listing, quoted, slug, suggest

T = TypeVar("T")


class Choice(Struct, Generic[T], frozen=True):
    """A question with its legal options. With no `default`, the first option is the default.

    An option may be a word, a number, a combatant, a cell, a tuple of those, or anything with a
    `name`. Tactics and scenarios know the question by `id`, or else by its prompt in snake case.
    `about` is whatever else a tactic needs to answer. A `secret` answer stays within its side.

    At the table, the tactic answers for a fighter under orders, unless `always_ask`. Where options
    are ways to move, `leads_to(option)` gives the cells where one may end, the farthest last.
    """

    prompt: str
    options: Sequence[T]
    default: T | None = None
    id: str = ""
    about: Any = None
    secret: bool = False
    always_ask: bool = False
    leads_to: Callable[..., Sequence[Cell]] | None = None


class Confirm(Choice[bool], frozen=True):
    """A question of yes or no."""

    options: Sequence[bool] = (True, False)


def question_id(question: Choice[Any]) -> str:
    return question.id or slug(question.prompt, "_")


def option_key(option: object) -> str:
    """How an answer is written in a log."""
    if isinstance(option, bool):
        return "yes" if option else "no"
    if isinstance(option, tuple):
        return ",".join(map(option_key, option)) or "none"
    if isinstance(option, Combatant):
        return option.id
    return str(getattr(option, "name", option))


def option_label(option: object) -> str:
    """How an option is shown to a person."""
    if isinstance(option, Combatant | Side):
        return option.name
    if isinstance(option, tuple) and not all(isinstance(part, int) for part in option):
        return " and ".join(map(option_label, option))
    return option_key(option).replace("_", " ")


def find_option(typed: object, options: Iterable[T]) -> T:
    """The option that a person or a script means. Raises InputError unless it is just one."""
    wanted = option_key(tuple(typed) if isinstance(typed, list) else typed).strip()
    by_key = {option_key(option): option for option in options}
    if wanted in by_key:
        return by_key[wanted]
    loose = _loosely({"y": "yes", "n": "no"}.get(wanted.lower(), wanted))
    found = [
        key
        for key, option in by_key.items()
        if loose in (_loosely(key), _loosely(option_label(option)))
    ]
    if len(found) > 1:
        raise InputError(f"{quoted(wanted)} could be any of {listing(found)}")
    if not found:
        raise InputError(f"{quoted(wanted)} is not a legal answer here; {suggest(wanted, by_key)}")
    return by_key[found[0]]


def _loosely(text: str) -> str:
    # Signs and commas matter in numbers and cells: -1,12 is not 11,2.
    return fold(text) if any(map(str.isalpha, text)) else ",".join(text.replace(",", " ").split())

"""Matching the names that people type against the names that we know."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_MOST_LISTED = 12


@lru_cache(maxsize=4096)
def slug(name: str, joiner: str = "-") -> str:
    """`Orc Chief` becomes `orc-chief`. Letters of any script are kept."""
    return joiner.join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def fold(name: str) -> str:
    """The form in which `Long Sword`, `long_sword` and `longsword` are equal."""
    return slug(name, "")


def match(name: str, known: Iterable[str]) -> str | None:
    """The known name that differs from `name` only in case, spacing or punctuation."""
    candidates = list(known)
    if name in candidates:
        return name
    wanted = fold(name)
    return next((each for each in candidates if wanted and fold(each) == wanted), None)


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name that `name` is most likely a misspelling of."""
    by_fold = {fold(each): each for each in known}
    close = difflib.get_close_matches(fold(name[:100]), by_fold, n=1, cutoff=likeness)
    return by_fold[close[0]] if close else None


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of an error about an unknown name: the nearest one, or else the choices."""
    candidates = list(known)
    if close := nearest(name, candidates):
        return f"did you mean {close!r}?"
    return f"choose from {listing(candidates)}" if candidates else "there are none"


def plural_of(noun: str) -> str:
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural_of(noun)}"


def listing(names: Iterable[str]) -> str:
    """Names joined by commas, cut short if there are many."""
    every = list(names)
    hidden = len(every) - _MOST_LISTED
    return ", ".join(every[:_MOST_LISTED]) + (f" and {hidden} more" if hidden > 0 else "")


def quoted(value: object) -> str:
    """A user's value, short and with control characters escaped, for use in a message."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."

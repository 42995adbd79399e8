"""A short label for each combatant's token, taken from its name in whatever script."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_lowercase

from affray.core.model.combatants import Combatant

_NUMBER = re.compile(r"\d{1,3}$")
_MOST_MARKS = 2


def labels(combatants: Iterable[Combatant]) -> dict[str, str]:
    """`Al` for Aldra and `O2` for Orc 2; `Gu2` and `Go2` where Guards meet Goblins. All differ."""
    ids, seen = [], Counter[tuple[str, str]]()
    families: defaultdict[tuple[str, int], dict[str, str]] = defaultdict(dict)
    for each in combatants:
        stem, number = _split(each.name)
        seen[stem, number] += 1
        # A namesake starts a family of its own, which then gets other letters.
        families[stem, seen[stem, number]][each.id] = number
        ids.append(each.id)
    initials = Counter(
        _words(stem)[0][0] for (stem, _), numbers in families.items() if any(numbers.values())
    )
    found: dict[str, str] = {}
    taken: set[str] = set()
    for (stem, _), numbers in families.items():
        words = _words(stem)
        initial_will_do = all(numbers.values()) and initials[words[0][0]] == 1
        options = _abbreviations(words, initial_will_do=initial_will_do)
        letters = next(each for each in options if each not in taken)
        taken.add(letters)
        found |= {key: letters + number for key, number in numbers.items()}
    return {key: found[key] for key in ids}


def _split(name: str) -> tuple[str, str]:
    name = name.strip()
    number = _NUMBER.search(name)
    return (name[: number.start()].strip(), number[0]) if number else (name, "")


def _words(stem: str) -> list[list[str]]:
    """Each word's letters, the first a capital. A symbol counts as one, and keeps its accents."""
    words = []
    for word in stem.split():
        letters: list[str] = []
        for character in word:
            kind = unicodedata.category(character)
            if kind[0] == "L" or kind == "So":
                letters.append(character if letters else character.title())
            elif kind[0] == "M" and letters and len(letters[-1]) <= _MOST_MARKS:
                letters[-1] += character
        words.append(letters)
    return [word for word in words if word] or [["#"]]


def _abbreviations(words: list[list[str]], *, initial_will_do: bool) -> Iterator[str]:
    """Best first, and without end."""
    initial, *rest = words[0]
    if initial_will_do or not rest:
        yield initial
    later_initials = [word[0] for word in words[1:]]
    later_letters = [letter for word in words[1:] for letter in word[1:]]
    for letter in (*rest[:1], *later_initials, *rest[1:], *later_letters):
        yield initial + letter
    for length in count(1):
        for letters in product(ascii_lowercase, repeat=length):
            yield initial + "".join(letters)

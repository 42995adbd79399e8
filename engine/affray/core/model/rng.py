"""Keyed chance: each roll depends on what it is for, and not on the rolls before it.

A rule that adds a roll therefore shifts no other, which is what lets two rule specs be compared
on the same dice. `verify` rolls these again, so the arithmetic here is part of the log format.
"""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

_MASK = 2**64 - 1
# The first two are the constants of the wyrand generator; the third is 2**64 over the golden ratio.
_NEXT_DIE = 0xA0761D6478BD642F
_SCRAMBLE = 0xE7037ED1A0B428DB
_NEXT_ROLL = 0x9E3779B97F4A7C15


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


@lru_cache(maxsize=65536)
def _stream(who: str, purpose: str) -> int:
    return _digest(f"{who}\0{purpose}")


def bits(key: int, index: int = 0) -> int:
    """64 random bits for one die or card of the roll that has this key."""
    if index:
        key = (key + index * _NEXT_DIE) & _MASK
    product = key * (key ^ _SCRAMBLE)
    return (product >> 64) ^ (product & _MASK)


def keyed_draw(deck: Sequence[str], cards: int, key: int) -> tuple[str, ...]:
    """The cards that the draw with this key takes, each from those that are left."""
    if cards == 1:  # Most draws are, and copying the deck would be half of their cost.
        return (deck[bits(key) % len(deck)],)
    left = list(deck)
    return tuple([left.pop(bits(key, index) % len(left)) for index in range(cards)])


class Keys:
    """Hands out the key of each roll in one fight.

    Each rule set has keys of its own, so that results under two systems are independent.
    """

    __slots__ = ("_fight", "_latest", "_round")

    def __init__(self, seed: int, fight: int, ruleset: str = "") -> None:
        self._fight = self._round = _digest(f"{seed:x}/{fight:x}/{ruleset}")
        self._latest: dict[int, int] = {}

    def begin_round(self, number: int) -> None:
        self._round = bits(self._fight, number)
        self._latest = {}

    def take(self, who: str, purpose: str) -> int:
        """The key of the next roll that `who` makes for this purpose in this round."""
        stream = _stream(who, purpose)
        latest = self._latest
        key = (latest[stream] + _NEXT_ROLL) & _MASK if stream in latest else self._round ^ stream
        latest[stream] = key
        return key

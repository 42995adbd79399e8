"""Dice notation: `2d6+1`, `d%`, `4d6kh3`, `1d6!`, `1d6x10`, and ranges such as `2-7`."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from affray.core import limits
from affray.core.errors import InputError
from affray.core.model.records import Record
from affray.core.model.rng import bits
from affray.core.names import quoted

_DASHES = str.maketrans(dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-"))
_RANGE = re.compile(r"(\d{1,9})\s*-\s*(\d{1,9})", re.ASCII)
_TERM = re.compile(
    r"""\s*(?P<signs>(?:[+-]\s*){0,2})
        (?: (?P<count>\d{1,9})?\s*d\s*(?P<sides>\d{1,9}|%)
            (?P<explodes>!)? (?:k(?P<end>[hl])?(?P<keep>\d{1,9}))?
            (?:\s*[x*\u00d7]\s*(?P<factor>[1-9]\d{0,2})(?![\dd]))?
          | (?P<constant>\d{1,9}) )""",
    re.ASCII | re.VERBOSE,
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(rf"\d+[-/ .]+{_MONTH}.*|{_MONTH}[-/ .]+\d+.*|\d+[-/.]\d+[-/.]\d+( .*)?")
_COMMON_DICE = (4, 6, 8, 10, 12, 20, 3, 2, 100)
_MOST_EXPLOSIONS = 100


class _Pool(Record):
    """Like dice rolled together, whose sum counts `factor` times, or is taken away.

    `keep` counts from the highest, or if negative the lowest.
    """

    count: int
    sides: int
    factor: int = 1
    keep: int = 0
    explodes: bool = False

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        sign = "+" if self.factor > 0 else "-"
        times = f"x{abs(self.factor)}" if abs(self.factor) > 1 else ""
        return f"{sign}{self.count}d{self.sides}{'!' if self.explodes else ''}{keep}{times}"

    def roll(self, face: Callable[[int], int]) -> int:
        scores = [self._roll_one(face) for _ in range(self.count)]
        if self.keep:
            scores = sorted(scores, reverse=self.keep > 0)[: abs(self.keep)]
        return self.factor * sum(scores)

    def _roll_one(self, face: Callable[[int], int]) -> int:
        score = latest = face(self.sides)
        for _ in range(_MOST_EXPLOSIONS if self.explodes else 0):
            if latest < self.sides:
                break
            latest = face(self.sides)
            score += latest
        return score


class _Formula(Record):
    pools: tuple[_Pool, ...]
    bonus: int
    text: str
    plain: _Pool | None
    """Its only pool, if all of that pool's dice are simply added."""


class Dice:
    """A roll, read from its notation. Bad notation raises InputError."""

    __slots__ = ("_formula",)

    def __init__(self, notation: str) -> None:
        self._formula = _parse(notation)

    def __str__(self) -> str:
        return self._formula.text

    def __repr__(self) -> str:
        return f"Dice({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self._formula == other._formula

    def __hash__(self) -> int:
        return hash(self._formula.text)

    @property
    def highest(self) -> int:
        """The best total, leaving explosions aside."""
        return self._formula.bonus + sum(
            (abs(pool.keep) or pool.count) * pool.factor * (pool.sides if pool.factor > 0 else 1)
            for pool in self._formula.pools
        )

    @property
    def average(self) -> float:
        """The mean total, leaving explosions aside. Kept dice count as ordinary ones."""
        if pool := self._formula.plain:
            return self._formula.bonus + pool.count * (pool.sides + 1) / 2
        return self._formula.bonus + sum(
            (abs(pool.keep) or pool.count) * pool.factor * (pool.sides + 1) / 2
            for pool in self._formula.pools
        )

    def exploding(self) -> Dice:
        """The same dice, each rolled again and added whenever it shows its highest face."""
        pools = [pool.replace(explodes=pool.sides > 1) for pool in self._formula.pools]
        return Dice(_spell(pools, self._formula.bonus))

    def roll(self, face: Callable[[int], int]) -> int:
        """The total, where `face(sides)` throws one die."""
        return self._formula.bonus + sum(pool.roll(face) for pool in self._formula.pools)

    def total(self, faces: Sequence[int]) -> int:
        """The total of exactly these faces. Raises InputError if the dice cannot show them."""
        unread = list(reversed(faces))

        def read(sides: int) -> int:
            if not unread:
                raise InputError(f"{self} needs another d{sides}: give each die's face")
            if not 1 <= unread[-1] <= sides:
                raise InputError(f"a d{sides} shows 1 to {sides}, not {unread[-1]}")
            return unread.pop()

        total = self.roll(read)
        if unread:
            raise InputError(f"{len(faces)} faces are {len(unread)} too many for {self}")
        return total


def keyed_faces(key: int) -> Callable[[int], int]:
    """Throws the dice of the roll that has this key, one after another."""
    index = itertools.count()
    return lambda sides: bits(key, next(index)) % sides + 1


def keyed_total(dice: Dice, key: int) -> int:
    """`dice.roll(keyed_faces(key))`, without the closures, which are most of its cost."""
    formula = dice._formula  # noqa: SLF001
    if (pool := formula.plain) is None:
        return dice.roll(keyed_faces(key))
    total = formula.bonus + pool.count + bits(key) % pool.sides
    if pool.count > 1:
        for index in range(1, pool.count):
            total += bits(key, index) % pool.sides
    return total


def throw(dice: Dice, face: Callable[[int], int]) -> tuple[int, ...]:
    """The faces that come up, in order."""
    faces: list[int] = []

    def keep(sides: int) -> int:
        faces.append(face(sides))
        return faces[-1]

    dice.roll(keep)
    return tuple(faces)


@lru_cache(maxsize=1024)
def _parse(notation: str) -> _Formula:
    text = " ".join(notation.translate(_DASHES).lower().split())
    try:
        pools, bonus = _read(text)
    except ValueError as fault:
        raise InputError(f"cannot read {quoted(notation)} as dice: {fault}") from None
    is_plain = len(pools) == 1 and pools[0] == _Pool(pools[0].count, pools[0].sides)
    return _Formula(tuple(pools), bonus, _spell(pools, bonus), pools[0] if is_plain else None)


def _read(text: str) -> tuple[list[_Pool], int]:
    if not text:
        raise ValueError("it is empty; write something like 1d8+1")
    if DATE.fullmatch(text):
        raise ValueError("a spreadsheet seems to have made a range into a date; write it like 1d6")
    if bounds := _RANGE.fullmatch(text):
        return _read_range(int(bounds[1]), int(bounds[2]))
    pools: list[_Pool] = []
    bonus = position = dice = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None or (position and not term["signs"]):
            raise ValueError(f"{quoted(text[position:].strip())} is not part of a roll like 2d6+1")
        sign = -1 if term["signs"].count("-") == 1 else 1
        if term["constant"]:
            bonus += sign * int(term["constant"])
        else:
            pools.append(_read_pool(term, sign))
            dice += pools[-1].count
        if dice > limits.DICE_PER_ROLL:
            raise ValueError(f"the limit is {limits.DICE_PER_ROLL:,} dice in a roll")
        position = term.end()
    if abs(bonus) >= 10**9:
        raise ValueError("its bonus has more than nine digits")
    return pools, bonus


def _read_pool(term: re.Match[str], sign: int) -> _Pool:
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    keep = int(term["keep"] or 0)
    if count < 1 or sides < 1:
        raise ValueError("a roll needs at least one die, and a die at least one side")
    if sides > limits.DIE_SIDES:
        raise ValueError(f"the limit is {limits.DIE_SIDES:,} sides on a die")
    if term["explodes"] and sides == 1:
        raise ValueError("a one-sided die would explode for ever")
    if term["keep"] and not 1 <= keep <= count:
        raise ValueError(f"it cannot keep {keep} of {count} dice")
    keep = -keep if term["end"] == "l" else keep
    return _Pool(count, sides, sign * int(term["factor"] or 1), keep, bool(term["explodes"]))


def _read_range(low: int, high: int) -> tuple[list[_Pool], int]:
    """Old stat blocks give ranges: `2-8` is 2d4, `2-7` is 1d6+1, and `3-9` is 2d4+1."""
    if low >= high:
        raise ValueError("a range runs from low to high, like 2-7")
    fits = [
        (count, sides)
        for sides in _COMMON_DICE
        for count, leftover in [divmod(high - low, sides - 1)]
        if not leftover and count <= min(max(low, 1), limits.DICE_PER_ROLL)
    ]
    if not fits:
        # No common dice have that range, so odd ones do: `2-10` is 2d5, and `3-13` is 1d11+2.
        count = low if 0 < low <= limits.DICE_PER_ROLL and high % low == 0 else 1
        fits = [(count, (high - low) // count + 1)]
    if fits[0][1] > limits.DIE_SIDES:
        raise ValueError(f"the limit is {limits.DIE_SIDES:,} sides on a die")
    # Real dice with no bonus if there are any, and otherwise the fewest.
    exact = [(count, sides) for count, sides in fits if count == low and sides >= 4]
    count, sides = min(exact or fits, key=lambda fit: fit[0])
    return [_Pool(count, sides)], low - count


def _spell(pools: Iterable[_Pool], bonus: int) -> str:
    dice = "".join(map(str, pools))
    return (dice + (f"{bonus:+}" if bonus or not dice else "")).removeprefix("+")

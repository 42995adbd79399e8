"""The deck, and poker ranking. A card is its value and then its suit: `As`, `Td`, `9h`."""

from collections.abc import Sequence

from affray import Record

_FACES = "23456789TJQKA"
_SUITS = "shdc"
DECK = tuple(face + suit for face in _FACES for suit in _SUITS)
"""The 52 cards."""
CARD_VALUES = {card: _FACES.index(card[0]) + 2 for card in DECK}
"""Each card's value, from 2 up to 14 for an ace."""
_ACE, _LOW_ACE = 14, 1

# Worst first, each with how it is told. Five of a kind takes wild cards or a second deck.
_KINDS = {
    "high card": "{one[0]} high",
    "pair": "a pair of {many[0]}",
    "two pair": "two pair, {many[0]} and {many[1]}",
    "three of a kind": "three {many[0]}",
    "straight": "a straight to the {one[0]}",
    "flush": "a flush, {one[0]} high",
    "full house": "a full house, {many[0]} over {many[1]}",
    "four of a kind": "four {many[0]}",
    "straight flush": "a straight flush to the {one[0]}",
    "five of a kind": "five {many[0]}",
}
_TIERS = {name: tier for tier, name in enumerate(_KINDS)}
_COURT = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
# In words, because "8s" is the eight of spades.
_PLURALS = {
    2: "twos", 3: "threes", 4: "fours", 5: "fives", 6: "sixes", 7: "sevens", 8: "eights",
    9: "nines", 10: "tens", 11: "jacks", 12: "queens", 13: "kings", 14: "aces",
}  # fmt: skip


class Rank(Record, order=True):
    """What some cards come to. The greater `strength` wins.

    In poker that is the kind of hand, from 0 for a high card, and then the values that decide
    between two of that kind: a pair of nines with ace, 7 and 4 is `(1, 9, 14, 7, 4)`.
    """

    strength: tuple[int, ...]
    name: str

    def __str__(self) -> str:
        values = [_COURT.get(value, str(value)) for value in self.strength[1:]]
        wording = _KINDS.get(self.name, "")
        # The wording names the first few values, and any that are left are kickers.
        named = wording.count("{")
        if not 0 < named <= len(values):
            return self.name
        kickers = f" (then {', '.join(values[named:])})" if values[named:] else ""
        plurals = [_PLURALS.get(value, f"{value}s") for value in self.strength[1:]]
        return wording.format(one=values, many=plurals) + kickers


def best_hand(cards: Sequence[str]) -> Rank:
    """The rank of the best five among any number of cards from `DECK`."""
    values = [CARD_VALUES[card] for card in cards]
    distinct = sorted(set(values), reverse=True)
    # Sorting is stable, so groups of one size stay highest first.
    groups = sorted(distinct, key=values.count, reverse=True)
    most = values.count(groups[0]) if groups else 0
    runner_up = values.count(groups[1]) if len(groups) > 1 else 0
    flushes = _flushes(cards)

    if most >= 5:
        return _rank("five of a kind", [max(each for each in groups if values.count(each) >= 5)])
    if flushes and (top := max(map(_top_of_straight, flushes))):
        return _rank("straight flush", [top])
    if most == 4:
        return _rank("four of a kind", _with_kickers(groups[:1], distinct, 1))
    if most == 3 and runner_up >= 2:
        pair = max(each for each in groups[1:] if values.count(each) >= 2)
        return _rank("full house", [groups[0], pair])
    if flushes:
        return _rank("flush", max(flushes)[:5])
    if top := _top_of_straight(distinct):
        return _rank("straight", [top])
    if most == 3:
        return _rank("three of a kind", groups[:3])
    if runner_up == 2:
        return _rank("two pair", _with_kickers(groups[:2], distinct, 1))
    if most == 2:
        return _rank("pair", groups[:4])
    return _rank("high card", groups[:5])


def _rank(name: str, deciding: list[int]) -> Rank:
    return Rank((_TIERS[name], *deciding), name)


def _with_kickers(made: list[int], distinct: list[int], kickers: int) -> list[int]:
    return made + [value for value in distinct if value not in made][:kickers]


def _flushes(cards: Sequence[str]) -> list[list[int]]:
    """The values in each suit that has five or more, highest first."""
    letters, flushes = "".join(cards), []
    for suit in _SUITS:
        if letters.count(suit) >= 5:
            values = {CARD_VALUES[card] for card in cards if card[1] == suit}
            if len(values) >= 5:
                flushes.append(sorted(values, reverse=True))
    return flushes


def _top_of_straight(distinct: list[int]) -> int:
    """The highest value of any five in a row, or 0. An ace may also come below a 2."""
    if len(distinct) < 5:
        return 0
    run = [*distinct, _LOW_ACE] if distinct[0] == _ACE else distinct
    for index in range(len(run) - 4):
        if run[index] - run[index + 4] == 4:
            return run[index]
    return 0

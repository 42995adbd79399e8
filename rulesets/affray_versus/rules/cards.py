"""The deck, and poker ranking. A card is its value and then its suit: `As`, `Td`, `9h`."""

from collections.abc import Iterable, Sequence

from affray import Record

_FACES = "23456789TJQKA"
_SUITS = "shdc"
DECK = tuple(face + suit for face in _FACES for suit in _SUITS)
"""The 52 cards."""
_FACE_VALUES = {face: value for value, face in enumerate(_FACES, start=2)}
CARD_VALUES = {card: _FACE_VALUES[card[0]] for card in DECK}
"""Each card's value, from 2 up to 14 for an ace."""
_ACE, _LOW_ACE = 14, 1
_BITS = {value: 1 << value for value in range(2, _ACE)} | {_ACE: 1 << _ACE | 1 << _LOW_ACE}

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
TIERS = {name: tier for tier, name in enumerate(_KINDS)}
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
    kind = kind_of_hand(cards)
    return Rank((TIERS[kind], *_deciding_values(kind, cards)), kind)


def kind_of_hand(cards: Sequence[str]) -> str:
    """The name of the best hand among some cards. Tactics ask often, and need no more."""
    letters = "".join(cards)
    faces, suits = letters[::2], letters[1::2]
    distinct = set(faces)
    repeats = len(faces) - len(distinct)
    # No repeat means 1 alike and one means 2, so most hands need no counting.
    most_alike = max(map(faces.count, distinct)) if repeats > 1 else repeats + 1
    # Any repeats beyond those in the largest group must make at least a pair of another value.
    another_pair = repeats > most_alike - 1
    has_five_values = len(distinct) >= 5
    flushes = _flushes(cards) if has_five_values and max(map(suits.count, _SUITS)) >= 5 else ()

    if most_alike >= 5:
        return "five of a kind"
    if flushes and any(map(_top_of_straight, flushes)):
        return "straight flush"
    if most_alike == 4:
        return "four of a kind"
    if most_alike == 3 and another_pair:
        return "full house"
    if flushes:
        return "flush"
    if has_five_values and _top_of_straight(map(_FACE_VALUES.__getitem__, distinct)):
        return "straight"
    if most_alike == 3:
        return "three of a kind"
    if most_alike == 2:
        return "two pair" if another_pair else "pair"
    return "high card"


def _deciding_values(kind: str, cards: Sequence[str]) -> list[int]:
    """The values that decide between two hands of this kind, the weightiest first."""
    values = [CARD_VALUES[card] for card in cards]
    distinct = sorted(set(values), reverse=True)
    # The values held most often come first. Sorting is stable, so ties stay highest first.
    groups = sorted(distinct, key=values.count, reverse=True)
    match kind:
        case "five of a kind":
            return [max(each for each in groups if values.count(each) >= 5)]
        case "straight flush":
            return [max(map(_top_of_straight, _flushes(cards)))]
        case "four of a kind":
            return _with_kickers(groups[:1], distinct, 1)
        case "full house":
            return [groups[0], max(each for each in groups[1:] if values.count(each) >= 2)]
        case "flush":
            return max(_flushes(cards))[:5]
        case "straight":
            return [_top_of_straight(distinct)]
        case "three of a kind":
            return groups[:3]
        case "two pair":
            return _with_kickers(groups[:2], distinct, 1)
        case "pair":
            return groups[:4]
        case _:
            return groups[:5]


def _with_kickers(made: list[int], distinct: list[int], kickers: int) -> list[int]:
    return made + [value for value in distinct if value not in made][:kickers]


def _flushes(cards: Sequence[str]) -> list[list[int]]:
    """The values in each suit that has five or more, highest first."""
    by_suit = [{CARD_VALUES[card] for card in cards if card[1] == suit} for suit in _SUITS]
    return [sorted(values, reverse=True) for values in by_suit if len(values) >= 5]


def _top_of_straight(distinct: Iterable[int]) -> int:
    """The highest value of any five in a row, or 0. An ace may also come below a 2."""
    held = sum(map(_BITS.__getitem__, distinct))
    # What is left is a bit for each value that has the four below it too.
    tops = held & held << 1 & held << 2 & held << 3 & held << 4
    return tops.bit_length() - 1 if tops else 0

"""Inputs written out round by round, as they fell at the table."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from affray.core.corrections import CorrectionRequest
from affray.core.errors import InputError, ScriptError
from affray.core.inputs import Inputs, Seeded, Slot, Supplied
from affray.core.model.combatants import Party
from affray.core.model.dice import Dice, throw
from affray.core.model.events import Event, RoundBegan
from affray.core.model.questions import Choice, find_option
from affray.core.names import fold, listing, plural, quoted, suggest
from affray.reading.places import Place, Problems
from affray.reading.scalars import read_int

T = TypeVar("T")
_SUITS = str.maketrans("\u2660\u2665\u2666\u2663", "shdc")


@dataclass(frozen=True, slots=True)
class ScriptedInput:
    """What one party said or rolled for one purpose in one round, in order."""

    items: deque[Any]
    place: Place
    doubt: str = ""
    """A reason to think that it names the wrong party, to be given if it is never used."""


class Script(Inputs):
    """Whatever the script leaves out falls to the tactics and the seed.

    `offered` keeps the options of the first asking of each question, for scenarios to check.
    """

    def __init__(
        self,
        inputs: Mapping[tuple[int, str, str], ScriptedInput],
        requests: Mapping[int, Sequence[CorrectionRequest]],
    ) -> None:
        self._inputs, self._requests = inputs, requests
        self._wanted: defaultdict[tuple[int, str], dict[str, None]] = defaultdict(dict)
        self.offered: dict[tuple[int, str, str], Sequence[Any]] = {}
        self.unscripted = 0

    def answer(self, slot: Slot, who: Party, question: Choice[T], advice: T) -> Supplied[T] | None:
        self.offered.setdefault(_key(slot), tuple(question.options))
        scripted = self._scripted_for(slot)
        if scripted is None:
            return None
        try:
            return Supplied(_take_option(scripted.items, question.options))
        except InputError as error:
            raise ScriptError(f"{scripted.place}: {error}") from None

    def forced(self, slot: Slot, only: object) -> None:
        self.offered.setdefault(_key(slot), [only])
        if scripted := self._scripted_for(slot):
            rest = scripted.items.copy()
            try:
                _take_option(rest, [only])
            except InputError:
                return  # It may be meant for a later asking. If not, it is reported as unused.
            while len(scripted.items) > len(rest):
                scripted.items.popleft()

    def faces(
        self, slot: Slot, dice: Dice, seeded: Seeded, *, total_will_do: bool
    ) -> Supplied[tuple[int, ...]] | None:
        scripted = self._scripted_for(slot, split=True)
        if scripted is None:
            self.unscripted += 1
            return None

        def face(sides: int) -> int:
            if not scripted.items:
                raise ValueError(f"{dice} needs another d{sides}: give each die's face")
            if not 1 <= (shown := read_int(scripted.items.popleft())) <= sides:
                raise ValueError(
                    f"the roll is {dice}, and a d{sides} cannot show {shown}; "
                    "give each die's own face, as in [2, 3], and leave out any bonus"
                )
            return shown

        try:
            return Supplied(throw(dice, face))
        except ValueError as error:
            raise ScriptError(f"{scripted.place}: {error}") from None

    def cards(
        self, slot: Slot, deck: Sequence[str], seeded: tuple[str, ...]
    ) -> Supplied[tuple[str, ...]] | None:
        scripted = self._scripted_for(slot, split=True)
        if scripted is None:
            self.unscripted += 1
            return None
        typed = [scripted.items.popleft() for _ in range(min(len(seeded), len(scripted.items)))]
        try:
            return Supplied(read_cards(typed, deck, len(seeded)))
        except InputError as error:
            raise ScriptError(f"{scripted.place}: {error}") from None

    def said_after(self, after: Event) -> Sequence[CorrectionRequest]:
        if not isinstance(after, RoundBegan):
            return ()
        self.require_all_used(before=after.number)
        return self._requests.get(after.number, ())

    def require_all_used(self, before: float = float("inf")) -> None:
        """A die that no rule called for means that the script and the rules have parted ways."""
        problems = Problems()
        for (number, who, purpose), scripted in self._inputs.items():
            if scripted.items and number < before:
                wanted = self._wanted[number, who]
                hint = f"round {number} called for {listing(wanted) or 'nothing'} from {who}"
                if len(wanted) > 1 and purpose not in map(fold, wanted):
                    hint += f"; {suggest(purpose, wanted)}"
                if scripted.doubt:
                    hint += f"; {scripted.doubt}"
                problems.add(scripted.place, f"{quoted(scripted.items[0])} was never used; {hint}")
        try:
            problems.raise_any()
        except InputError as error:
            raise ScriptError(str(error)) from None

    def _scripted_for(self, slot: Slot, *, split: bool = False) -> ScriptedInput | None:
        self._wanted[slot.round, slot.who][slot.purpose] = None
        scripted = self._inputs.get(_key(slot))
        while (
            split
            and scripted
            and scripted.items
            and len(parts := split_entry(scripted.items[0])) != 1
        ):
            scripted.items.popleft()
            scripted.items.extendleft(reversed(parts))
        return scripted if scripted and scripted.items else None


def _key(slot: Slot) -> tuple[int, str, str]:
    return slot.round, slot.who, fold(slot.purpose)


def _take_option(items: deque[Any], options: Sequence[T]) -> T:
    """A cell may be written `[1, 2]`, which would otherwise be two answers."""
    if (
        isinstance(options[0], tuple)
        and len(items) == 2
        and all(type(each) is int for each in items)
    ):
        return find_option([items.popleft(), items.popleft()], options)
    return find_option(items.popleft(), options)


def split_entry(entry: object) -> list[Any]:
    """Several faces or cards may be given as one list, or as one text such as `3 4`."""
    if isinstance(entry, str):
        return re.findall(r"[^\s,;+]+", entry)
    return list(entry) if isinstance(entry, list | tuple) else [entry]


def read_cards(typed: Iterable[object], deck: Sequence[str], wanted: int) -> tuple[str, ...]:
    """The cards that a person means: `As`, `as`, `10h` and suit symbols all work."""
    left = Counter(deck)
    spellings = {fold(card): card for card in deck}
    cards = []
    for entry in typed:
        text = fold(str(entry).translate(_SUITS))
        card = spellings.get(text) or spellings.get(text.replace("10", "t"))
        if card is None or not left[card]:
            raise InputError(
                f"{quoted(entry)} is not in the deck, or is already dealt; "
                f"cards are written like {' '.join(deck[-2:])}"
            )
        left[card] -= 1
        cards.append(card)
    if len(cards) != wanted:
        raise InputError(f"this draw is of {plural(wanted, 'card')}, not {len(cards)}")
    return tuple(cards)

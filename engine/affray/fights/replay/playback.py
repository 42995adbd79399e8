"""Supplies a log's answers, rolls and draws to a rerun, wherever they are still legal."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from affray.core.corrections import CorrectionRequest
from affray.core.errors import InputError
from affray.core.inputs import Inputs, Seeded, Slot, Supplied
from affray.core.model.combatants import Party
from affray.core.model.dice import Dice, throw
from affray.core.model.events import Corrected, Declared, Drawn, Event, Rolled, RoundBegan
from affray.core.model.interjections import Interjection
from affray.core.model.questions import Choice, option_key
from affray.core.rules.parts import Correction
from affray.rulebook.corrections import as_asked, read_correction

T = TypeVar("T")
Anchor = tuple[int, str, object, int]


class _Anchors:
    """Names an event by round, type, party and count, which hold even if other events change."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[int, str, object]] = Counter()

    def of(self, event: Event) -> Anchor:
        key = (event.round, event.type, getattr(event, "who", None))
        self._seen[key] += 1
        return (*key, self._seen[key])


class Playback(Inputs):
    """`reused` says whether the latest input came wholly from the record.

    With `trust` off, dice and cards that the log says came from the seed are left to the seed,
    so that altering one shows.
    """

    def __init__(
        self, events: Iterable[Event], corrections: Mapping[str, Correction], *, trust: bool = True
    ) -> None:
        self.reused = False
        self._trust, self._corrections = trust, corrections
        self._recorded: dict[Slot, Any] = {}
        self._corrected: dict[Anchor, Corrected | Interjection] = {}
        self._anchors = _Anchors()
        seen: Counter[tuple[int, type[Event], str, str]] = Counter()
        anchors, previous = _Anchors(), None
        for event in events:
            if isinstance(event, Corrected | Interjection) and previous:
                self._corrected[previous] = event
            elif isinstance(event, Declared | Rolled | Drawn):
                purpose = event.question if isinstance(event, Declared) else event.purpose
                key = (event.round, type(event), event.who, purpose)
                self._recorded[Slot(*key, seen[key])] = event
                seen[key] += 1
            previous = anchors.of(event)

    def has(self, slot: Slot) -> bool:
        return slot in self._recorded

    def settles(self, slot: Slot, question: Choice[T]) -> bool:
        """Whether the record has an answer that still fits, so that advice would go unheard."""
        return self.has(slot) and self._recorded[slot].answer in map(option_key, question.options)

    def answer(self, slot: Slot, who: Party, question: Choice[T], advice: T) -> Supplied[T] | None:
        recorded: Declared | None = self._recorded.get(slot)
        self.reused = False
        if recorded is None:
            return None
        for option in question.options:
            if option_key(option) == recorded.answer:
                self.reused = True
                return Supplied(option, recorded.given, ordered=recorded.ordered is True)
        return None

    def faces(
        self, slot: Slot, dice: Dice, seeded: Seeded, *, total_will_do: bool
    ) -> Supplied[tuple[int, ...]] | None:
        recorded: Rolled | None = self._recorded.get(slot)
        self.reused = recorded is not None
        if recorded is None or not (self._trust or recorded.given):
            return None
        thrown, from_seed = _dice_thrown(recorded), seeded()

        def face(sides: int) -> int:
            fresh = from_seed(sides)
            if thrown and thrown[0][0] == sides:
                return thrown.popleft()[1]
            self.reused = False
            return fresh

        faces = throw(dice, face)
        if recorded.only_total:
            # Faces that were made up to fit a total are good only all together.
            self.reused = self.reused and not thrown
            return Supplied(faces, only_total=True) if self.reused else None
        # Anything that the seed would not give has to count as given, or the log would not verify.
        is_seeded = faces == throw(dice, seeded())
        return Supplied(faces, given=(recorded.given and self.reused) or not is_seeded)

    def cards(
        self, slot: Slot, deck: Sequence[str], seeded: tuple[str, ...]
    ) -> Supplied[tuple[str, ...]] | None:
        recorded: Drawn | None = self._recorded.get(slot)
        self.reused = False
        if recorded is None or not (self._trust or recorded.given):
            return None
        kept = list((Counter(recorded.cards) & Counter(deck)).elements())[: len(seeded)]
        self.reused = len(kept) == len(seeded)
        spare = (Counter(seeded) - Counter(kept)).elements()
        cards = (*kept, *spare)[: len(seeded)]
        return Supplied(cards, (recorded.given and self.reused) or cards != seeded)

    def said_after(self, after: Event) -> Sequence[CorrectionRequest | Interjection]:
        if not self._corrected:
            return ()
        due = [self._anchors.of(after)]
        if isinstance(after, RoundBegan):
            # Under other rules the event that a correction followed may never come.
            due[:0] = [anchor for anchor in self._corrected if anchor[0] < after.round]
        entries: list[CorrectionRequest | Interjection] = []
        for event in [self._corrected.pop(anchor) for anchor in due if anchor in self._corrected]:
            if isinstance(event, Interjection):
                entries.append(event)
                continue
            try:
                entries.append(read_correction(self._corrections, *as_asked(event)))
            except InputError:
                continue  # These rules have no such correction, so it does not fit.
        return entries


def _dice_thrown(rolled: Rolled) -> deque[tuple[int, int]]:
    """The sides and face of each die of a recorded roll; none if it could not have happened."""
    thrown: deque[tuple[int, int]] = deque()

    def face(sides: int) -> int:
        thrown.append((sides, rolled.faces[len(thrown)]))
        return thrown[-1][1]

    try:
        Dice(rolled.dice).total(rolled.faces)
    except InputError:
        return thrown
    Dice(rolled.dice).roll(face)
    return thrown

"""Inputs from people at a table: what is in the log already, then one typed entry, then a pause."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from affray.core.dice import Dice, throw
from affray.core.errors import InputError, ScriptError
from affray.core.events import Event
from affray.core.inputs import Amendment, Slot, Supplied
from affray.core.parties import Combatant, Party, Side
from affray.core.parts import Correction
from affray.core.questions import Choice, find_option, option_key, option_label
from affray.fights.playback import Playback
from affray.fights.script import read_cards, split_entry
from affray.log.header import Seating
from affray.reading.scalars import read_int

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Pending:
    """What the fight is waiting for, and from whom.

    For a `choice`, `options` maps each legal answer to its label and `default` is the tactic's
    advice. For `dice` and `cards` there are no options, and the default is to let the seed decide.
    """

    kind: Literal["choice", "dice", "cards"]
    who: str
    id: str
    prompt: str
    options: Mapping[str, str]
    default: str


class Paused(BaseException):
    """Unwinds the rules to wait for a person. Not an Exception, so no rule can swallow it."""

    def __init__(self, pending: Pending) -> None:
        self.pending = pending


class AtTheTable(Playback):
    """`entry` answers the first thing that the log lacks. `amendment` follows its last event."""

    def __init__(
        self,
        events: Sequence[Event],
        corrections: Mapping[str, Correction],
        seating: Seating,
        entry: str | None = None,
        amendment: Amendment | None = None,
    ) -> None:
        super().__init__(events, corrections)
        self._seating, self._entry, self._amendment = seating, entry, amendment
        self._last = events[-1].seq if events else 0

    def answer(self, slot: Slot, who: Party, question: Choice[T], advice: T) -> Supplied[T] | None:
        side = who.side if isinstance(who, Combatant) else who.name
        recorded = super().answer(slot, who, question, advice)
        if recorded or (isinstance(who, Combatant | Side) and side not in self._seating.control):
            return recorded
        options = {option_key(option): option_label(option) for option in question.options}
        pending = Pending(
            "choice", who.id, slot.purpose, question.prompt, options, option_key(advice)
        )
        return self._typed(pending, advice, lambda entry: find_option(entry, question.options))

    def faces(
        self, slot: Slot, dice: Dice, seeded: Callable[[], Callable[[int], int]]
    ) -> Supplied[tuple[int, ...]] | None:
        recorded = super().faces(slot, dice, seeded)
        if self.reused or self._seating.dice == "seed":
            return recorded

        def read(entry: str) -> tuple[int, ...]:
            faces = tuple(map(read_int, split_entry(entry)))
            dice.total(faces)
            return faces

        prompt = f"Roll {dice} for {slot.purpose.replace('_', ' ')}."
        pending = Pending("dice", slot.who, slot.purpose, prompt, {}, "")
        return self._typed(pending, throw(dice, seeded()), read)

    def cards(
        self, slot: Slot, deck: Sequence[str], seeded: tuple[str, ...]
    ) -> Supplied[tuple[str, ...]] | None:
        recorded = super().cards(slot, deck, seeded)
        if self.reused or self._seating.dice == "seed":
            return recorded
        prompt = f"Draw {len(seeded)} for {slot.purpose.replace('_', ' ')}."
        pending = Pending("cards", slot.who, slot.purpose, prompt, {}, "")
        return self._typed(
            pending, seeded, lambda entry: read_cards(split_entry(entry), deck, len(seeded))
        )

    def amendments(self, after: Event) -> Sequence[Amendment]:
        recorded = super().amendments(after)
        if self._amendment and after.seq == self._last:
            return [*recorded, self._amendment]
        return recorded

    def _typed(self, pending: Pending, default: T, read: Callable[[str], T]) -> Supplied[T]:
        entry, self._entry = self._entry, None
        if entry is None:
            raise Paused(pending)
        try:
            # Taking the tactic's advice is a person's choice, but the seed's dice are the seed's.
            return (
                Supplied(read(entry))
                if entry.strip()
                else Supplied(default, pending.kind == "choice")
            )
        except (InputError, ValueError) as error:
            raise ScriptError(str(error)) from None

"""An earlier log's inputs with one of them altered: finding that one, and reading its new value."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from affray.core.errors import InputError, ScriptError
from affray.core.inputs import Seeded, Slot, Supplied
from affray.core.model.combatants import Party
from affray.core.model.dice import Dice
from affray.core.model.events import Event, Rolled
from affray.core.model.questions import Choice, find_option, option_key, option_label
from affray.core.names import listing, quoted
from affray.core.recording.references import rests_on
from affray.core.rules.parts import Correction
from affray.fights.replay.commands import Input, as_typed, can_be_changed
from affray.fights.replay.playback import Playback
from affray.fights.replay.script import read_cards, split_entry
from affray.fights.replay.totals import read_roll
from affray.log.log import Log

T = TypeVar("T")
_NEAREST_LISTED = 3
_MOST_LISTED = 10


class Alteration(NamedTuple):
    """An input of the original, and the `entry` to take its place, as typed at the table."""

    event: Input
    entry: str


class BadAlterationError(ScriptError):
    """The new value is not legal. As a ScriptError, it is not blamed on the rule that asked."""


def find_input(log: Log, seq: int) -> Input:
    """The roll, draw or choice with this number. For any other, the error says which would do."""
    if not 1 <= seq <= len(log.lines):
        raise InputError(
            f"{log.name} has no event {seq}; they run from 1 to {len(log.lines)}, and "
            "`affray replay --explain` shows the number of each roll and choice"
        )
    event = log.lines[seq - 1]
    inputs = {each.seq: each for each in log.events if can_be_changed(each)}
    if seq in inputs:
        return inputs[seq]
    if event not in log.events:
        fault = "was undone, or is an undo"
    elif isinstance(event, Rolled):
        fault = "has no dice" if event.round else "was rolled before the fight, from the seed"
    else:
        fault = "is not a roll, draw or choice"
    refusal = f"{log.name}: event {seq} ({quoted(event.text)}) {fault}, so it cannot be changed."
    raise InputError("\n".join([refusal, *_inputs_instead(event, log, inputs)]))


def _inputs_instead(event: Event, log: Log, inputs: Mapping[int, Input]) -> list[str]:
    """Those that the log says the event rests on. Where it says nothing, the nearest."""
    behind, unvisited = set[int](), rests_on(event)
    while unvisited:
        seq = unvisited.pop()
        if 1 <= seq < event.seq and seq not in behind:
            behind.add(seq)
            unvisited += rests_on(log.lines[seq - 1])
    offers = {
        "It rests on these": sorted(behind & inputs.keys())[-_MOST_LISTED:],
        "Just before it come": [seq for seq in inputs if seq < event.seq][-_NEAREST_LISTED:],
        "The first that can be changed are": list(inputs)[:_NEAREST_LISTED],
    }
    for lead, numbers in offers.items():
        if numbers:
            return [f"{lead}:", *(f"  --at {seq}  {inputs[seq].text}" for seq in numbers)]
    return []


class Altered(Playback):
    """`source` is the recorded event that the latest input stands in for, if it was `reused`.

    `labels` has the options of an altered choice as a person is shown them, by their keys.
    """

    def __init__(
        self,
        events: Iterable[Event],
        corrections: Mapping[str, Correction],
        alteration: Alteration | None,
    ) -> None:
        super().__init__(events, corrections)
        self._alteration = alteration
        self.source: Event | None = None
        self.labels: dict[str, str] = {}

    def answer(self, slot: Slot, who: Party, question: Choice[T], advice: T) -> Supplied[T] | None:
        recorded = super().answer(slot, who, question, advice)
        if (entry := self._entry_for(slot)) is None:
            return recorded
        self.labels = {option_key(option): option_label(option) for option in question.options}
        with self._reading(f"The options are {listing(self.labels)}"):
            return _unless_same(Supplied(find_option(entry, question.options)), recorded)

    def faces(
        self, slot: Slot, dice: Dice, seeded: Seeded, *, total_will_do: bool
    ) -> Supplied[tuple[int, ...]] | None:
        recorded = super().faces(slot, dice, seeded, total_will_do=total_will_do)
        if (entry := self._entry_for(slot)) is None:
            return recorded
        with self._reading(f"Give what {dice} could show"):
            new = read_roll(entry, dice, total_will_do=total_will_do)
        if recorded and new.only_total and dice.total(new.value) == dice.total(recorded.value):
            return recorded
        return _unless_same(new, recorded)

    def cards(
        self, slot: Slot, deck: Sequence[str], seeded: tuple[str, ...]
    ) -> Supplied[tuple[str, ...]] | None:
        recorded = super().cards(slot, deck, seeded)
        if (entry := self._entry_for(slot)) is None:
            return recorded
        with self._reading(f"The deck has {listing(dict.fromkeys(deck))}"):
            cards = read_cards(split_entry(entry), deck, len(seeded))
            return _unless_same(Supplied(cards), recorded)

    def _entry_for(self, slot: Slot) -> str | None:
        self.source = self._recorded.get(slot)
        if self._alteration is None or self.source is not self._alteration.event:
            return None
        self.reused = True
        return self._alteration.entry

    @contextmanager
    def _reading(self, hint: str) -> Iterator[None]:
        assert self._alteration
        event, entry = self._alteration
        try:
            yield
        except (InputError, ValueError) as error:
            raise BadAlterationError(
                f"event {event.seq} ({quoted(event.text)}) cannot be {quoted(entry)}: {error}\n"
                f"  {hint}. It was {quoted(as_typed(event))}."
            ) from None


def _unless_same(new: Supplied[T], recorded: Supplied[T] | None) -> Supplied[T]:
    """Setting an input to what it was changes nothing, not even who gave it."""
    return recorded if recorded and recorded.value == new.value else new

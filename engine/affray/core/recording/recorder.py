"""Recording a fight: a listener that numbers, tells and explains each event for a journal."""

from collections.abc import Iterable

from msgspec.structs import replace

from affray.core import limits
from affray.core.errors import RuleError
from affray.core.model.events import INPUT_EVENTS, Event, Joined, RoundBegan
from affray.core.model.state import Board
from affray.core.model.store import Store
from affray.core.recording.trace import Trace
from affray.core.recording.why import explain
from affray.core.rules.wiring import Wiring


class Journal:
    """Takes the events of a fight as they happen. This one keeps them in a list."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.events = list(events)

    def next_seq(self) -> int:
        return len(self.events) + 1

    def add(self, event: Event, store: Store) -> bool:
        """Take an applied event. Returns whether it is news, which observers should hear."""
        self.events.append(event)
        return True


class Recorder:
    def __init__(self, journal: Journal, wiring: Wiring) -> None:
        self._journal, self._wiring = journal, wiring
        self._observers = wiring.listeners.observers
        self._round_began: int | None = None

    def __call__(self, event: Event, store: Store, trace: Trace) -> Event:
        seq = self._journal.next_seq()
        if seq > limits.EVENTS:
            raise RuleError(f"the fight passed the limit of {limits.EVENTS:,} events")
        board: Board = Board(store)
        begins_a_round = isinstance(event, RoundBegan)
        is_an_arrival = isinstance(event, Joined) and store.round > 0
        event = replace(
            event,
            seq=seq,
            rule=trace.rule,
            cause=None if begins_a_round else trace.cause or self._round_began,
            text=event.text or event.tell(board),
            minor=event.minor or (event.bookkeeping and not is_an_arrival),
        )
        if begins_a_round:
            self._round_began = seq
            trace.calls.begin_round()
        event = self._explained(event, store, trace)
        trace.calls.add(event)
        if self._journal.add(event, store) and (observe := self._observers[type(event)]):
            observe(event, board)
        return event

    def _explained(self, event: Event, store: Store, trace: Trace) -> Event:
        if not store.round or isinstance(event, (*INPUT_EVENTS, RoundBegan)):
            return event
        why = explain(event, store, self._wiring, trace.calls, by_house_rule=trace.depth > 0)
        return replace(event, explained_by=why)

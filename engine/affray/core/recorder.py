"""Recording a fight: a listener that numbers each event, tells it, and hands it to a journal."""

from collections.abc import Iterable

from msgspec.structs import replace

from affray.core import limits
from affray.core.errors import RuleError
from affray.core.events import Event, Joined, RoundBegan
from affray.core.state import Board, Store
from affray.core.trace import Trace
from affray.core.wiring import Listeners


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
    def __init__(self, journal: Journal, listeners: Listeners) -> None:
        self._journal, self._observers = journal, listeners.observers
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
        if self._journal.add(event, store) and (observe := self._observers[type(event)]):
            observe(event, board)
        return event

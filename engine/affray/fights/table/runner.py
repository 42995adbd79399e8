"""Runs the rules for a fight at the table, and writes each entry to disk before the next.

An answer goes to the rules where they wait, in a `PausableRun`. Any other entry reruns the round
on the inputs in the log, adds the new one, and carries on until a person is needed.
"""

import warnings
from collections.abc import Sequence
from dataclasses import replace as changed
from pathlib import Path
from typing import Any, NamedTuple

from affray.core.corrections import CorrectionRequest
from affray.core.errors import AffrayWarning, InputError, PluginError
from affray.core.inputs import Slot
from affray.core.model.events import Corrected, Declared, Drawn, Event, Joined, Rolled, Undone
from affray.core.model.interjections import Interjection, Summoned, WentOn
from affray.core.model.state import Board
from affray.core.model.store import Store
from affray.fights.replay.verify import judge
from affray.fights.rounds import CheckedJournal, fight_on
from affray.fights.table.inputs import AtTheTable, Table, Wait, are_lots
from affray.fights.table.orders import Menus, OrderBook
from affray.fights.table.pausing import PausableRun
from affray.fights.table.pending import Pending
from affray.fights.table.status import players_of
from affray.log.header import Seating
from affray.log.lines import encode_event
from affray.log.log import Log
from affray.log.revisions import changes_by_rule, tell_corrected
from affray.log.storage import append
from affray.log.story import known_to
from affray.rulebook.stage import Stage


class Runner:
    """`pending` is the question that the rules wait at, and `book` has the orders in force."""

    def __init__(self, log: Log, path: Path | None, seating: Seating) -> None:
        self._log, self._path, self._table = log, path, Table(log, seating)
        self._size = path.stat().st_size if path else 0
        self.book = OrderBook(Menus(log.stages[-1][0].rulebook.wiring))
        self._round_start: tuple[int, Stage, Store, OrderBook] | None = None
        self._run: _Run | None = None
        self.slot: Slot | None = None
        self.pending: Pending | None = None

    def seed_lots(self) -> None:
        self._table = changed(self._table, asks_for_lots=False)
        self.advance()

    def undo(self) -> tuple[Event, Event]:
        """Log the undoing of the last entry. Returns it and its Undone. Call `catch_up` next."""
        entries = self._entries_in(self._log.events)
        if not entries:
            raise InputError("there is nothing to undo")
        last = entries[-1]
        self._take_back(last, f"Everything from event {last.seq} on is taken back.")
        return last, self._log.lines[-1]

    def _take_back(self, first: Event, text: str) -> None:
        seq = len(self._log.lines) + 1
        stamps: dict[str, Any] = {"seq": seq, "round": first.round, "rule": "affray", "text": text}
        self._commit([Undone(first.seq, kind="declaration", **stamps)])

    def catch_up(self) -> None:
        """Play up to the next question.

        If a rule was revised since the round began, the round is replayed from the first event that
        differs, keeping the entries that are still asked for.
        """
        log = self._log
        differing = None
        if log.revisions and log.result is None:
            differing = judge(log, log.last_round).logged
        if differing is None:
            self.advance()
            return
        begun = log.split_at_last_round()[1]
        entered = sum(event.seq >= differing.seq for event in self._entries_in(begun))
        reason = f"Under today's rules the round goes otherwise from event {differing.seq}"
        self._take_back(differing, f"{reason}.")
        kept = len(self._entries_in(self.advance(recalled=begun)))
        notice = (
            f"{reason}. Of the entries since, {kept} are kept and {max(0, entered - kept)} undone"
        )
        lines = [f"{log.name}: {notice}.", *tell_corrected(changes_by_rule(log.revisions))]
        warnings.warn("\n".join(lines), AffrayWarning, stacklevel=4)

    def _entries_in(self, events: Sequence[Event]) -> list[Event]:
        """The events that a person entered, which are those that can be undone."""
        table = self._table
        everyone = {event.who for event in self._log.events if isinstance(event, Joined)}
        players = players_of(Board(self._log.store_after(self._log.events)), table.seating)
        entries: list[Event] = []
        seeded_round = 0  # Hit points are rolled from the seed, before anyone is asked anything.
        for event in events:
            if isinstance(event, WentOn) and event.dice:
                seeded_round = event.round
            is_asked = table.seating.dice == "ask" and event.round != seeded_round
            if isinstance(event, Rolled):
                is_entry = event.given or (is_asked and bool(event.faces))
            elif isinstance(event, Drawn):
                is_hidden = not known_to(players, [event])
                is_seeded = not table.asks_for_lots and (
                    is_hidden or are_lots(event.cards, everyone)
                )
                is_entry = event.given or (is_asked and not is_seeded)
            elif isinstance(event, Declared):
                is_entry = event.given and not event.ordered
            else:
                is_entry = isinstance(event, Corrected | Interjection)
            if is_entry:
                entries.append(event)
        return entries

    def advance(
        self,
        entry: str | None = None,
        said: CorrectionRequest | Interjection | None = None,
        recalled: Sequence[Event] = (),
    ) -> list[Event]:
        log, table, self._run = self._log, self._table, None
        if log.result is not None:
            self.pending = None
            return []
        stages = log.stages_with(said) if isinstance(said, Summoned) else log.stages
        before, current = log.split_at_last_round()
        journal = _Continuing(current, len(log.lines) + 1)
        store, book = self._state_after(before, stages[-1][0])

        def play(wait: Wait) -> None:
            inputs = AtTheTable(table, recalled or current, book, wait, entry, said)
            fight_on(stages, store, log.header.seed, log.header.fight, journal, inputs)

        run = _Run(PausableRun(play), journal, book)
        events = self._keep(run, journal.events)
        if recalled:
            self._run = None  # Entries that were not asked for by now are not to come back later.
        return events

    def answer(self, entry: str) -> list[Event]:
        run, self._run = self._run, None
        if run is None or not run.rules.can_go_on:
            return self.advance(entry=entry)
        kept = len(run.journal.events)
        run.rules.go_on(entry)
        return self._keep(run, run.journal.events[kept:])

    def _keep(self, run: "_Run", events: list[Event]) -> list[Event]:
        """Write the events first, so that a failed write leaves the fight as it was."""
        self._commit(events)
        paused = run.rules.paused
        self.pending, self.slot = (paused.pending, paused.slot) if paused else (None, None)
        self._run, self.book = run, run.book.copy()
        return events

    def _state_after(self, events: Sequence[Event], stage: Stage) -> tuple[Store, OrderBook]:
        last = events[-1].seq if events else 0
        if self._round_start is None or self._round_start[:2] != (last, stage):
            book = OrderBook(Menus(stage.rulebook.wiring))
            for event in events:
                book.hear(event)
            self._round_start = (last, stage, self._log.store_after(events), book)
        return self._round_start[2].copy(), self._round_start[3].copy()

    def _commit(self, events: Sequence[Event]) -> None:
        if self._path and events:
            self._size = append(self._path, self._size, b"".join(map(encode_event, events)))
        self._log.extend(events)


class _Run(NamedTuple):
    """The rules as they wait, with the journal and the orders that they keep up to date."""

    rules: PausableRun
    journal: CheckedJournal
    book: OrderBook


class _Continuing(CheckedJournal):
    """Passes over the events that are logged already, and keeps those that come after."""

    def __init__(self, logged: Sequence[Event], first_new: int) -> None:
        super().__init__()
        self._logged, self._first_new = list(reversed(logged)), first_new

    def next_seq(self) -> int:
        return self._logged[-1].seq if self._logged else self._first_new + len(self.events)

    def add(self, event: Event, store: Store) -> bool:
        if not self._logged:
            return super().add(event, store)
        if self._logged.pop().type != event.type:
            raise PluginError(
                f"the rules gave another event {event.seq} on a second run; "
                "`affray check` will say which plugin is not repeatable"
            )
        return False

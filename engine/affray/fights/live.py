"""A fight played at the table, one answer at a time, with each on disk before the next.

Rules are plain functions and cannot be suspended. So each answer runs the current round again on
the inputs in the log, adds the new one, and carries on until a person is needed.
"""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from affray.core.errors import AffrayWarning, InputError, PluginError
from affray.core.events import INPUT_EVENTS, Corrected, Drawn, Event, Rolled, Undone
from affray.core.inputs import Amendment
from affray.core.names import fold, match, quoted, suggest
from affray.core.parties import GM
from affray.core.questions import option_key
from affray.core.state import Store
from affray.encounter.model import Encounter
from affray.fights.rounds import CheckedJournal, fight_on
from affray.fights.run import choose_seed, set_stage
from affray.fights.table_inputs import AtTheTable, Paused, Pending
from affray.fights.verify import corrections_of, judge
from affray.log.header import Seating, make_header
from affray.log.lines import encode_event, encode_log
from affray.log.log import Log
from affray.log.reader import read_log
from affray.log.storage import append, cut_back, require_writable, write_whole
from affray.log.story import Story, tell
from affray.rulebook.corrections import read_amendment
from affray.rulebook.stage import EncounterLike, load_encounter

DiceSource = Literal["seed", "ask"]


class LiveFight:
    """Made by `play` or `resume`. `pending` is what it waits for, or None once it is over.

    A method that raises has changed nothing, in memory or on disk.
    """

    def __init__(self, log: Log, path: Path | None, seating: Seating) -> None:
        self._log, self._path, self._seating = log, path, seating
        self._size = path.stat().st_size if path else 0
        self._round_start: tuple[int, Store] = (0, log.empty_store())
        self.pending: Pending | None = None
        self._catch_up()

    @property
    def story(self) -> Story:
        """The fight so far, as the GM sees it. `affray.odds` and `affray.replay` accept it."""
        return tell(self._log, self._log.events)

    @property
    def corrections(self) -> dict[str, str]:
        """What the GM can correct under these rules, each with its description."""
        return {name: part.doc for name, part in corrections_of(self._log).items()}

    def answer(self, entry: object = "") -> list[Event]:
        """Give an option, the dice's faces, or the cards; or nothing, for the default.

        Returns the events that followed. Raises InputError if the entry is not legal.
        """
        self._require_pending()
        return self._advance(entry=option_key(tuple(entry) if isinstance(entry, list) else entry))

    def correct(self, who: str, what: str, value: Any) -> list[Event]:
        """The GM sets one of the `corrections` on a combatant. Returns the events that followed."""
        self._require_pending()
        combatant = self.story[who]
        return self._advance(
            amendment=read_amendment(corrections_of(self._log), combatant.id, what, value)
        )

    def undo(self) -> Event:
        """Take back the last entry or correction, and all that followed it. Returns that event."""
        last = next(filter(self._was_entered, reversed(self._log.events)), None)
        if last is None:
            raise InputError("there is nothing to undo")
        self._take_back(last, f"Everything from event {last.seq} on is taken back.")
        self._catch_up()
        return last

    def _take_back(self, first: Event, text: str) -> None:
        seq = len(self._log.lines) + 1
        stamps: dict[str, Any] = {"seq": seq, "round": first.round, "rule": "affray", "text": text}
        self._commit([Undone(first.seq, kind="declaration", **stamps)])

    def _catch_up(self) -> None:
        """Play up to the next question. A round that was begun under a rule since corrected is
        played again from where they part, on as many of its entries as are still asked for.
        """
        log = self._log
        parting = None
        if log.revisions and log.result is None:
            parting = judge(log, log.last_round).logged
        if parting is None:
            self._advance()
            return
        begun = log.split_at_last_round()[1]
        entered = sum(self._was_entered(event) for event in begun if event.seq >= parting.seq)
        reason = (
            f"The rules have been corrected, so the round goes otherwise from event {parting.seq}"
        )
        self._take_back(parting, f"{reason}.")
        kept = sum(map(self._was_entered, self._advance(recalled=begun)))
        notice = (
            f"{reason}. Of the entries since, {kept} are kept and {max(0, entered - kept)} undone"
        )
        warnings.warn(f"{log.name}: {notice}", AffrayWarning, stacklevel=4)

    def _was_entered(self, event: Event) -> bool:
        if not event.round:
            return False  # Hit points are rolled from the seed, before anyone is asked anything.
        if isinstance(event, Rolled | Drawn) and self._seating.dice == "ask":
            return not isinstance(event, Rolled) or bool(event.faces)
        return isinstance(event, Corrected) or (isinstance(event, INPUT_EVENTS) and event.given)

    def _require_pending(self) -> None:
        if self.pending is None:
            raise InputError("the fight is over; undo the last entry to go on")

    def _advance(
        self,
        entry: str | None = None,
        amendment: Amendment | None = None,
        recalled: Sequence[Event] = (),
    ) -> list[Event]:
        log, pending = self._log, None
        if log.result is not None:
            self.pending = None
            return []
        before, current = log.split_at_last_round()
        journal = _Continuing(current, len(log.lines) + 1)
        inputs = AtTheTable(
            recalled or current, corrections_of(log), self._seating, entry, amendment
        )
        store = self._store_after(before)
        try:
            fight_on(log.stages, store, log.header.seed, log.header.fight, journal, inputs)
        except Paused as paused:
            pending = paused.pending
        self._commit(journal.events)
        self.pending = pending
        return journal.events

    def _store_after(self, events: Sequence[Event]) -> Store:
        last = events[-1].seq if events else 0
        if self._round_start[0] != last:
            self._round_start = (last, self._log.store_after(events))
        return self._round_start[1].copy()

    def _commit(self, events: Sequence[Event]) -> None:
        if self._path and events:
            self._size = append(self._path, self._size, b"".join(map(encode_event, events)))
        self._log.extend(events)


def table_of(fight: LiveFight) -> tuple[Log, Seating]:
    """The engine's side of a live fight, for the prompt."""
    return fight._log, fight._seating  # noqa: SLF001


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


def play(
    encounter: EncounterLike,
    rules: str | None = None,
    *,
    log: str | Path | None = None,
    control: Sequence[str] | None = None,
    dice: DiceSource = "seed",
    seed: int | None = None,
    force: bool = False,
) -> LiveFight:
    """Start a fight in which people answer for the GM and the sides in `control`, by default all.

    With `dice="ask"` they also supply every die and card.
    """
    path = None if log is None else Path(log)
    if path:
        require_writable(path, force=force)
    stage = set_stage(load_encounter(encounter), rules)
    seating = Seating(_controlled(control, stage.encounter), dice)
    header = replace(make_header(stage, choose_seed(seed), 0), seating=seating)
    if path:
        write_whole(path, encode_log(header, ()))
    return LiveFight(Log(str(path or "the fight"), header, stage.rulebook.sources), path, seating)


def resume(
    log: str | Path,
    *,
    plugins: Sequence[str | Path] = (),
    control: Sequence[str] | None = None,
    dice: DiceSource | None = None,
) -> LiveFight:
    """Take up a logged fight where it stopped, played as before unless `control` or `dice` say."""
    opened, torn = read_log(Path(log), plugins)
    # Rounds that were fought before a rule was corrected stand as they were logged.
    if not opened.revisions and (verdict := judge(opened)).logged is not None:
        raise InputError(
            f"{log} cannot be resumed: the rules differ from it at event {verdict.seq}; "
            "`affray verify` says how"
        )
    seating = opened.header.seating or Seating(opened.encounter.sides, "seed")
    sides = seating.control if control is None else _controlled(control, opened.encounter)
    cut_back(Path(log), len(torn))
    return LiveFight(opened, Path(log), Seating(sides, dice or seating.dice))


def _controlled(control: Sequence[str] | None, encounter: Encounter) -> tuple[str, ...]:
    if control is None:
        return encounter.sides
    sides = []
    for typed in [control] if isinstance(control, str) else control:
        if side := match(typed, encounter.sides):
            sides.append(side)
        elif fold(typed) != GM.id:
            raise InputError(f"there is no side {quoted(typed)}; {suggest(typed, encounter.sides)}")
    return tuple(sides)

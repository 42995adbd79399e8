"""A fight played at the table, one answer at a time, with each on disk before the next.

An answer goes to the rules where they wait, in a `PausableRun`. Anything else reruns the round
on the inputs in the log, adds the new one, and carries on until a person is needed.
"""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace as changed
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from affray.core.corrections import CorrectionMode, CorrectionRequest
from affray.core.errors import AffrayWarning, InputError, PluginError
from affray.core.inputs import Slot
from affray.core.model.combatants import GM, Combatant
from affray.core.model.events import Corrected, Declared, Drawn, Event, Joined, Rolled, Undone
from affray.core.model.field import Cell
from affray.core.model.interjections import Interjection, Summoned, WentOn
from affray.core.model.questions import option_key
from affray.core.model.store import Store
from affray.core.names import fold, match, quoted, suggest
from affray.encounter.model import Encounter
from affray.fights.replay.verify import corrections_of, judge
from affray.fights.rounds import CheckedJournal, fight_on
from affray.fights.run import choose_seed, set_stage
from affray.fights.table.advice import Advice, advise
from affray.fights.table.improvising import read_note, read_summons
from affray.fights.table.inputs import AtTheTable, Table, Wait, are_lots
from affray.fights.table.orders import Menus, OrderBook, read_orders
from affray.fights.table.pausing import PausableRun
from affray.fights.table.pending import Pending
from affray.fights.table.status import Status, StoryCache, everyone_in, players_of
from affray.fights.table.typed_lines import read_line
from affray.log.header import Seating, make_header
from affray.log.lines import encode_event, encode_log
from affray.log.log import Log
from affray.log.reader import read_log
from affray.log.revisions import changes_by_rule, tell_corrected
from affray.log.storage import append, cut_back, require_writable, write_whole
from affray.log.story import Story, known_to
from affray.rulebook.corrections import read_correction
from affray.rulebook.stage import EncounterLike, Stage, load_encounter

DiceSource = Literal["seed", "ask"]


class LiveFight:
    """Made by `play` or `resume`. `pending` is what it waits for, or None once it is over.

    A method that returns events has made one entry: it is on disk, `undo` takes it back, and the
    events are all that followed, as far as they are `known`. One that raises has changed nothing.
    """

    def __init__(self, log: Log, path: Path | None, seating: Seating) -> None:
        self._log, self._path, self._table = log, path, Table(log, seating)
        self._size = path.stat().st_size if path else 0
        self._stories = StoryCache(log)
        self._book = OrderBook(Menus(log.stages[-1][0].rulebook.wiring))
        self._round_start: tuple[int, Stage, Store, OrderBook] | None = None
        self._run: _Run | None = None
        self._slot: Slot | None = None
        self.pending: Pending | None = None
        self._catch_up()

    @property
    def story(self) -> Story:
        """The fight so far, as the GM sees it. `affray.odds` and `affray.replay` accept it."""
        return self._stories.to()

    @property
    def known(self) -> Story:
        """The fight so far, less the seed and the secrets of any side that people do not play."""
        return self._stories.to(self._players)

    @property
    def status(self) -> list[Status]:
        """Everyone's health, conditions and orders, as far as they are `known`."""
        book = self._book if self.pending else OrderBook(self._menus)
        return everyone_in(self.known, book, self._table.seating)

    @property
    def corrections(self) -> dict[str, str]:
        """What the GM can correct under these rules, each with its description."""
        return {name: part.doc for name, part in corrections_of(self._log).items()}

    @property
    def actions(self) -> dict[str, str]:
        """What a fighter can be ordered to do under these rules, each with its description."""
        return {name: action.doc for name, action in self._menus.named.items()}

    def answer(self, entry: object = "") -> list[Event]:
        """Give an option, the dice's faces or their sum, or the cards; or nothing, for the default.

        Returns the events that followed. Raises InputError if the entry is not legal.
        """
        typed = option_key(tuple(entry) if isinstance(entry, list) else entry)
        if self._require_pending().kind != "orders":
            return self._as_known(self._answer(typed))
        if typed.strip():
            raise InputError(
                "enter nothing to go on, or say whose orders change, as in `NAME: attack FOE`"
            )
        return self._say(WentOn(GM.id))

    def enter(self, line: str) -> list[Event]:
        """Take a line as the prompt does: an answer, an option's number, or `[NAME:] ORDERS`."""
        who, text = read_line(line, self._require_pending(), self._menus, lambda: self.known)
        return self.answer(text) if who is None else self.order(who, text)

    def order(self, who: str, orders: str) -> list[Event]:
        """Give a fighter one of the `actions` and any target, as in `attack gnoll 2`; or `none`.

        Orders answer its questions until the target is out of the fight. A move or an amount, such
        as `move north 20`, `toward Ivo` or `raise 5`, is carried out once.
        """
        pending, story = self._require_pending(), self.story
        fighter = story[who]
        if fighter.side not in self._table.seating.control:
            raise InputError(f"{fighter.name} is played by the tactics, and takes no orders")
        return self._say(read_orders(orders, fighter, story.board, self._menus, pending.options))

    def auto(self, *, dice: bool = False) -> list[Event]:
        """Leave this round's other choices to orders and tactics, and with `dice` its rolls too."""
        pending = self._require_pending()
        if not dice and self._book.went_on and self._book.went_on.auto:
            raise InputError(
                f"the tactics have this round already, and only {pending.kind} are left"
            )
        return self._say(WentOn(GM.id, auto=True, dice=dice))

    def seed_lots(self) -> None:
        """From now on, let the seed draw lots, as for turn order, even if dice are typed in."""
        self._table = changed(self._table, asks_for_lots=False)
        self._advance()

    def advise(
        self,
        *,
        fights: int | None = None,
        seed: int = 0,
        progress: Callable[[int, int], None] | None = None,
    ) -> Advice:
        """The chances of each option of the pending choice, from what its chooser knows.

        Each is tried in so many `fights`: by default up to 200, and fewer if options are many.
        """
        pending = self._require_pending()
        assert self._slot
        return advise(self._log, pending, self._slot, fights, seed, progress)

    def correct(self, who: str, what: str, value: Any) -> list[Event]:
        """The GM sets one of the `corrections` on a combatant. Returns the events that followed."""
        return self._correct(who, what, value, "set")

    def adjust(self, who: str, what: str, by: int) -> list[Event]:
        """The GM raises or lowers a figure such as `hp`, no further than `correct` would allow."""
        return self._correct(who, what, by, "add")

    def add(
        self,
        what: str | Mapping[str, Any],
        side: str,
        *,
        at: Cell | str | None = None,
        bestiary: str | Path | None = None,
    ) -> list[Event]:
        """The GM adds creatures by name (`2 gnolls`), by a stat block, or by an encounter's keys.

        They join `side` at once, as near as may be to `at` or else to its first member. A name may
        be in the `bestiary` file, which the log will not need. It warns of all that is not played.
        """
        self._require_pending()
        given = {} if at is None else {"at": at}
        summons, doubts = read_summons(self._log, self.story.board, what, side, given, bestiary)
        events = self._say(summons)
        for doubt in doubts:
            warnings.warn(doubt, AffrayWarning, stacklevel=2)
        return events

    def note(self, text: str) -> list[Event]:
        """The GM writes a line into the story, for everyone to read."""
        self._require_pending()
        return self._say(read_note(text))

    def undo(self) -> Event:
        """Take back the last entry or correction, and all that followed it.

        Returns that event, or the Undone if it was a secret that is not `known`.
        """
        entries = self._entries_in(self._log.events)
        if not entries:
            raise InputError("there is nothing to undo")
        last = entries[-1]
        self._take_back(last, f"Everything from event {last.seq} on is taken back.")
        undone = self._log.lines[-1]
        self._catch_up()
        return last if self._as_known([last]) else undone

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
        entered = sum(event.seq >= parting.seq for event in self._entries_in(begun))
        reason = f"Under today's rules the round goes otherwise from event {parting.seq}"
        self._take_back(parting, f"{reason}.")
        kept = len(self._entries_in(self._advance(recalled=begun)))
        notice = (
            f"{reason}. Of the entries since, {kept} are kept and {max(0, entered - kept)} undone"
        )
        lines = [f"{log.name}: {notice}.", *tell_corrected(changes_by_rule(log.revisions))]
        warnings.warn("\n".join(lines), AffrayWarning, stacklevel=4)

    def _entries_in(self, events: Sequence[Event]) -> list[Event]:
        """Those that a person was asked for or made unasked, which are what can be undone."""
        table = self._table
        everyone = {event.who for event in self._log.events if isinstance(event, Joined)}
        entries: list[Event] = []
        seeded_round = 0  # Hit points are rolled from the seed, before anyone is asked anything.
        for event in events:
            if isinstance(event, WentOn) and event.dice:
                seeded_round = event.round
            is_asked = table.seating.dice == "ask" and event.round != seeded_round
            if isinstance(event, Rolled):
                is_entry = event.given or (is_asked and bool(event.faces))
            elif isinstance(event, Drawn):
                is_seeded = not table.asks_for_lots and are_lots(event.cards, everyone)
                is_entry = event.given or (is_asked and not is_seeded)
            elif isinstance(event, Declared):
                is_entry = event.given and not event.ordered
            else:
                is_entry = isinstance(event, Corrected | Interjection)
            if is_entry:
                entries.append(event)
        return entries

    def _require_pending(self) -> Pending:
        if self.pending is None:
            raise InputError("the fight is over; undo the last entry to go on")
        return self.pending

    @property
    def _menus(self) -> Menus:
        return self._book.menus

    @property
    def _players(self) -> Sequence[Combatant]:
        return players_of(self.story.board, self._table.seating)

    def _as_known(self, events: Sequence[Event]) -> list[Event]:
        return known_to(self._players, events)

    def _correct(self, who: str, what: str, value: Any, mode: CorrectionMode) -> list[Event]:
        self._require_pending()
        corrections = corrections_of(self._log)
        return self._say(read_correction(corrections, self.story[who].id, what, value, mode))

    def _say(self, said: CorrectionRequest | Interjection) -> list[Event]:
        # An entry made in the middle of a GM's change is put off, and so gives no events.
        if events := self._advance(said=said):
            return self._as_known(events)
        raise InputError("answer this first: it is part of the GM's last change")

    def _advance(
        self,
        entry: str | None = None,
        said: CorrectionRequest | Interjection | None = None,
        recalled: Sequence[Event] = (),
    ) -> list[Event]:
        log, table, self._run = self._log, self._table, None
        if log.result is not None:
            self.pending = None
            return []
        stages = log.stages_with(said.traits or () if isinstance(said, Summoned) else ())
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

    def _answer(self, entry: str) -> list[Event]:
        run, self._run = self._run, None
        if run is None or not run.sitting.can_go_on:
            return self._advance(entry=entry)
        kept = len(run.journal.events)
        run.sitting.go_on(entry)
        return self._keep(run, run.journal.events[kept:])

    def _keep(self, run: "_Run", events: list[Event]) -> list[Event]:
        """Only once the events are on disk does the fight stand where the rules have stopped."""
        self._commit(events)
        paused = run.sitting.paused
        self.pending, self._slot = (paused.pending, paused.slot) if paused else (None, None)
        self._run, self._book = run, run.book.copy()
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


def log_of(fight: LiveFight) -> Log:
    """The engine's side of a live fight, for the command."""
    return fight._log  # noqa: SLF001


class _Run(NamedTuple):
    """The rules as they wait, with the journal and the orders that they keep up to date."""

    sitting: PausableRun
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
    seating = Seating(controlled(control, stage.encounter), dice)
    header = replace(make_header(stage, choose_seed(seed), 0), seating=seating)
    if path:
        write_whole(path, encode_log(header, ()))
    begun = Log(str(path or "the fight"), header, stage.rulebook.sources)
    begun.path = path
    return LiveFight(begun, path, seating)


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
    sides = seating.control if control is None else controlled(control, opened.encounter)
    cut_back(Path(log), len(torn))
    return LiveFight(opened, Path(log), Seating(sides, dice or seating.dice))


def controlled(control: Sequence[str] | None, encounter: Encounter) -> tuple[str, ...]:
    """The sides that were named, as the encounter spells them. None stands for all."""
    if control is None:
        return encounter.sides
    sides = []
    for typed in [control] if isinstance(control, str) else control:
        if side := match(typed, encounter.sides):
            sides.append(side)
        elif fold(typed) != GM.id:
            raise InputError(f"there is no side {quoted(typed)}; {suggest(typed, encounter.sides)}")
    return tuple(sides)

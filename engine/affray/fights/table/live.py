"""`LiveFight`: the entries that people can make at the table, and what they may see."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from affray.core.corrections import CorrectionMode, CorrectionRequest
from affray.core.errors import AffrayWarning, InputError
from affray.core.model.combatants import GM, Combatant
from affray.core.model.events import Event
from affray.core.model.field import Cell
from affray.core.model.interjections import Interjection, WentOn
from affray.core.model.questions import option_key
from affray.fights.replay.verify import corrections_of
from affray.fights.table.advice import Advice, advise
from affray.fights.table.improvising import read_note, read_summons
from affray.fights.table.orders import Menus, OrderBook, read_orders
from affray.fights.table.pending import Pending
from affray.fights.table.runner import Runner
from affray.fights.table.status import Status, StoryCache, everyone_in, players_of
from affray.fights.table.typed_lines import read_line
from affray.log.header import Seating
from affray.log.log import Log
from affray.log.story import Story, known_to
from affray.rulebook.corrections import read_correction


class LiveFight:
    """Made by `play` or `resume`.

    A method that returns events has made one entry: it is on disk, `undo` takes it back, and the
    events are all that followed, as far as they are `known`. One that raises has changed nothing.
    """

    def __init__(self, log: Log, path: Path | None, seating: Seating) -> None:
        self._log, self._seating, self._stories = log, seating, StoryCache(log)
        self._runner = Runner(log, path, seating)
        self._runner.catch_up()

    @property
    def pending(self) -> Pending | None:
        """What it waits for, or None once it is over."""
        return self._runner.pending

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
        book = self._runner.book if self.pending else OrderBook(self._menus)
        return everyone_in(self.known, book, self._seating)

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
            return self._as_known(self._runner.answer(typed))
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
        if fighter.side not in self._seating.control:
            raise InputError(f"{fighter.name} is played by the tactics, and takes no orders")
        return self._say(read_orders(orders, fighter, story.board, self._menus, pending.options))

    def auto(self, *, dice: bool = False) -> list[Event]:
        """Leave this round's other choices to orders and tactics, and with `dice` its rolls too."""
        pending = self._require_pending()
        if not dice and self._runner.book.went_on and self._runner.book.went_on.auto:
            raise InputError(
                f"the tactics have this round already, and only {pending.kind} are left"
            )
        return self._say(WentOn(GM.id, auto=True, dice=dice))

    def seed_lots(self) -> None:
        """From now on, let the seed draw lots, as for turn order, even if dice are typed in.

        It also deals the hidden cards of the sides that people do not play.
        """
        self._runner.seed_lots()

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
        assert self._runner.slot
        return advise(self._log, pending, self._runner.slot, fights, seed, progress)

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
        last, undone = self._runner.undo()
        self._runner.catch_up()
        return last if self._as_known([last]) else undone

    def _require_pending(self) -> Pending:
        if self.pending is None:
            raise InputError("the fight is over; undo the last entry to go on")
        return self.pending

    @property
    def _menus(self) -> Menus:
        return self._runner.book.menus

    @property
    def _players(self) -> Sequence[Combatant]:
        return players_of(self.story.board, self._seating)

    def _as_known(self, events: Sequence[Event]) -> list[Event]:
        return known_to(self._players, events)

    def _correct(self, who: str, what: str, value: Any, mode: CorrectionMode) -> list[Event]:
        self._require_pending()
        corrections = corrections_of(self._log)
        return self._say(read_correction(corrections, self.story[who].id, what, value, mode))

    def _say(self, said: CorrectionRequest | Interjection) -> list[Event]:
        # An entry made in the middle of a GM's change is put off, and so gives no events.
        if events := self._runner.advance(said=said):
            return self._as_known(events)
        raise InputError("answer this first: it is part of the GM's last change")


def log_of(fight: LiveFight) -> Log:
    """The engine's side of a live fight, for the command."""
    return fight._log  # noqa: SLF001

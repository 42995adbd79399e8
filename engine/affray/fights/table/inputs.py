"""Inputs from people at a table: what is in the log already, then one typed entry, then a pause."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from affray.core.corrections import CorrectionRequest
from affray.core.errors import InputError, ScriptError
from affray.core.fight import Fight
from affray.core.inputs import Seeded, Slot, Supplied
from affray.core.model.combatants import GM, Combatant, Party, Side, may_know
from affray.core.model.dice import Dice, throw
from affray.core.model.events import Event, RoundBegan
from affray.core.model.interjections import Interjection
from affray.core.model.questions import Choice, find_option, option_key, option_label
from affray.core.model.rng import Keys
from affray.core.model.scene import Picture
from affray.core.model.state import Board
from affray.core.names import listing
from affray.core.recording.roll_purposes import describe_roll
from affray.core.referee import Referee
from affray.fights.replay.playback import Playback
from affray.fights.replay.script import read_cards, split_entry
from affray.fights.replay.totals import read_roll
from affray.fights.replay.verify import corrections_of
from affray.fights.table.following_orders import CannotObeyError, OrderFollower
from affray.fights.table.orders import OrderBook
from affray.fights.table.pending import Pending, offers_for
from affray.fights.table.status import players_of
from affray.log.header import Seating
from affray.log.log import Log
from affray.log.story import StoryContext

T = TypeVar("T")


class Paused(BaseException):
    """The rules need a person. Not an Exception, so that no rule can swallow it if it is raised."""

    def __init__(self, pending: Pending, slot: Slot) -> None:
        self.pending, self.slot = pending, slot


Wait = Callable[[Paused], str]
"""Gives the entry that a person makes, or raises the Paused to unwind the rules."""


@dataclass(frozen=True, slots=True)
class Table:
    """Who plays a log's fight, and how.

    Unless it `asks_for_lots`, the seed draws those, and any cards that the players may not see.
    """

    log: Log
    seating: Seating
    asks_for_lots: bool = True


class AtTheTable(Playback):
    """`entry` answers the first thing that the log lacks. `said` follows its last event.

    `book` has the orders as the first of the `events` found them, and is kept up to date.
    """

    def __init__(
        self,
        table: Table,
        events: Sequence[Event],
        book: OrderBook,
        wait: Wait,
        entry: str | None = None,
        said: CorrectionRequest | Interjection | None = None,
    ) -> None:
        super().__init__(events, corrections_of(table.log))
        self._table, self._book, self._entry, self._said = table, book, entry, said
        self._wait = wait
        self._last = events[-1].seq if events else 0

    def serve(self, referee: Referee) -> None:
        self._referee, self._trace, self._store = referee, referee.trace, referee.store
        # Asking after an action's targets must leave no mark on the real fight's trace.
        self._fight: Fight = Fight(
            Referee(referee.wiring, referee.store, Keys(0, 0), referee.recruiter)
        )
        self._follower = OrderFollower(
            self._book, self._fight, self._table.seating.control, self._picture
        )

    def answer(self, slot: Slot, who: Party, question: Choice[T], advice: T) -> Supplied[T] | None:
        supplied = super().answer(slot, who, question, advice)
        if supplied is None:
            self._stop_for_orders(slot)
            side = who.side if isinstance(who, Combatant) else who.name
            if not isinstance(who, Combatant | Side) or side in self._table.seating.control:
                supplied = self._from_people(slot, who, question, advice)
        self._follower.see(who, question, supplied or Supplied(advice, given=False))
        return supplied

    def forced(self, slot: Slot, only: object) -> None:
        if slot.purpose in self._book.menus.actions:
            self._follower.see_menu(slot.who, slot.purpose)

    def faces(
        self, slot: Slot, dice: Dice, seeded: Seeded, *, total_will_do: bool
    ) -> Supplied[tuple[int, ...]] | None:
        recorded = super().faces(slot, dice, seeded, total_will_do=total_will_do)
        if not self._is_to_be_typed(slot):
            return recorded

        def pending() -> Pending:
            why = describe_roll(self._trace, slot.who, slot.purpose)
            gap = " " if why.startswith("against") else ", " * bool(why)
            prompt = f"Roll {dice} for {slot.purpose.replace('_', ' ')}{gap}{why}."
            has_a_sum = total_will_do and len(throw(dice, lambda sides: 1)) > 1
            return Pending(
                "dice",
                slot.who,
                slot.purpose,
                prompt,
                {},
                "",
                dice=str(dice),
                sum_will_do=has_a_sum,
            )

        return self._typed(
            slot,
            pending,
            Supplied(throw(dice, seeded()), given=False),
            lambda entry: read_roll(entry, dice, total_will_do=total_will_do),
        )

    def cards(
        self, slot: Slot, deck: Sequence[str], seeded: tuple[str, ...]
    ) -> Supplied[tuple[str, ...]] | None:
        recorded = super().cards(slot, deck, seeded)
        is_left_to_seed = not self._table.asks_for_lots and are_lots(deck, self._store.by_id)
        if not self._is_to_be_typed(slot) or is_left_to_seed:
            return recorded
        prompt = f"Draw {len(seeded)} for {slot.purpose.replace('_', ' ')}."
        return self._typed(
            slot,
            lambda: Pending("cards", slot.who, slot.purpose, prompt, {}, ""),
            Supplied(seeded, given=False),
            lambda entry: Supplied(read_cards(split_entry(entry), deck, len(seeded))),
        )

    def secret_cards(
        self, slot: Slot, deck: Sequence[str], seeded: tuple[str, ...]
    ) -> Supplied[tuple[str, ...]] | None:
        """Nobody can type a card that they may not see, so the seed deals it."""
        players = players_of(self._fight, self._table.seating)
        is_seen = not players or any(may_know((slot.who,), each) for each in players)
        if is_seen or self._table.asks_for_lots:
            return self.cards(slot, deck, seeded)
        recorded = super().cards(slot, deck, seeded)
        self._is_to_be_typed(slot)  # Orders still get their turn first.
        return recorded

    def said_after(self, after: Event) -> Sequence[CorrectionRequest | Interjection]:
        self._book.hear(after)
        if isinstance(after, RoundBegan):
            self._follower.begin_round()
        recorded = super().said_after(after)
        if self._said and after.seq == self._last:
            return [*recorded, self._said]
        return recorded

    def _from_people(self, slot: Slot, who: Party, question: Choice[T], advice: T) -> Supplied[T]:
        unmet = ""
        try:
            is_house_rule = self._trace.depth > 0
            obeyed = self._follower.answer(who, question, advice, of_a_house_rule=is_house_rule)
        except CannotObeyError as failure:
            obeyed, orders = None, failure.orders
            unmet = f"{who.name} cannot follow the orders here: {orders.spell(self._fight)}"
            if orders.seq > self._last and not orders.stand:
                options = listing(map(option_label, question.options))
                raise ScriptError(f"{unmet}. {question.prompt} Choose from {options}") from None
        if obeyed:
            return obeyed
        if self._book.went_on and self._book.went_on.auto:
            return Supplied(advice, given=False)
        return self._typed(
            slot,
            lambda: self._choice(slot, who, question, option_key(advice), unmet),
            Supplied(advice),  # Taking the tactic's advice is a person's choice.
            lambda entry: Supplied(find_option(entry, question.options)),
        )

    def _choice(
        self, slot: Slot, who: Party, question: Choice[Any], default: str, unmet: str
    ) -> Pending:
        menu = self._book.menus.actions.get(slot.purpose, ())
        offers = offers_for(self._fight, who, question, menu, cache(self._picture))
        options = {key: offer.label for key, offer in offers.items()}
        prompt = question.prompt
        return Pending("choice", who.id, slot.purpose, prompt, options, default, offers, unmet)

    def _is_to_be_typed(self, slot: Slot) -> bool:
        """Of the roll or draw that the record has just been searched for."""
        self._follower.see_chance()
        if self.reused:
            return False
        self._stop_for_orders(slot)
        went_on = self._book.went_on
        return self._table.seating.dice == "ask" and not (went_on and went_on.dice)

    def _stop_for_orders(self, slot: Slot) -> None:
        """Without this, a fight in which everyone had orders would run to its end unasked.

        Those who bet in each round, and type its cards, have chances enough already.
        """
        book, seating, everyone = self._book, self._table.seating, self._store.by_id
        concerned = book.unreviewed if seating.dice == "ask" else book.at_the_start
        is_due = not (book.went_on or self._referee.is_mid_correction)
        if is_due and any(everyone[who].side in seating.control for who in concerned):
            raise Paused(Pending("orders", GM.id, "orders", "Any new orders?", {}, ""), slot)

    def _picture(self) -> Picture:
        players = players_of(self._fight, self._table.seating)
        store = self._store.known_to(players) if players else self._store
        return StoryContext(self._table.log, (), None).picture(Board(store))

    def _typed(
        self,
        slot: Slot,
        pending: Callable[[], Pending],
        default: Supplied[T],
        read: Callable[[str], Supplied[T]],
    ) -> Supplied[T]:
        entry, self._entry = self._entry, None
        if entry is None:
            entry = self._wait(Paused(pending(), slot))
            # All that has happened is in the log by now, and nothing more has been said.
            assert self._referee.tape
            self._last, self._said = self._referee.tape.events[-1].seq, None
        try:
            return read(entry) if entry.strip() else default
        except (InputError, ValueError) as error:
            raise ScriptError(str(error)) from None


def are_lots(cards: Sequence[str], ids: Collection[str]) -> bool:
    """A draw of combatants, as for the order of play, needs no real cards."""
    return all(card in ids for card in cards)

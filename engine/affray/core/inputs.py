"""Where answers, dice and cards come from when it is not the tactics and the seed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from affray.core.corrections import CorrectionRequest
from affray.core.model.combatants import Party
from affray.core.model.dice import Dice
from affray.core.model.events import Event
from affray.core.model.interjections import Interjection
from affray.core.model.questions import Choice

if TYPE_CHECKING:
    from affray.core.referee import Referee

T = TypeVar("T")
Seeded = Callable[[], Callable[[int], int]]
"""Starts throwing the dice that the seed gives."""


class Slot(NamedTuple):
    """Which input is wanted: the `nth` (from 0) of its type, party and purpose in a round."""

    round: int
    type: type[Event]
    who: str
    purpose: str
    nth: int


class Supplied(NamedTuple, Generic[T]):
    """An input, and whether the log should show it as given by a person.

    An answer may be `ordered`, and of a roll there may be `only_total`, as in their events.
    """

    value: T
    given: bool = True
    ordered: bool = False
    only_total: bool = False


class Inputs:
    """A source of inputs. Returning None, as these methods do, leaves it to tactic or seed."""

    def serve(self, referee: Referee) -> None:
        """Told of the fight that is about to draw on it."""

    def answer(self, slot: Slot, who: Party, question: Choice[T], advice: T) -> Supplied[T] | None:
        """The answer to a question, where `advice` is what the tactic would say."""
        return None

    def forced(self, slot: Slot, only: object) -> None:
        """Told of a question that was not asked because it had one option."""

    def faces(
        self, slot: Slot, dice: Dice, seeded: Seeded, *, total_will_do: bool
    ) -> Supplied[tuple[int, ...]] | None:
        """The faces of a roll. If `total_will_do`, the rules read no single die of it."""
        return None

    def cards(
        self, slot: Slot, deck: Sequence[str], seeded: tuple[str, ...]
    ) -> Supplied[tuple[str, ...]] | None:
        """The cards of a draw, as many as the seed gave."""
        return None

    def secret_cards(
        self, slot: Slot, deck: Sequence[str], seeded: tuple[str, ...]
    ) -> Supplied[tuple[str, ...]] | None:
        """The cards of a draw that only the one who draws will see."""
        return self.cards(slot, deck, seeded)

    def said_after(self, after: Event) -> Sequence[CorrectionRequest | Interjection]:
        """The GM's corrections, and whatever else is said, straight after this event."""
        return ()

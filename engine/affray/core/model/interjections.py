"""Events for entries that answer no question: orders, notes and added combatants."""

from typing import Any

from msgspec import UNSET, UnsetType

from affray.core.model.events import Event
from affray.core.model.field import Cell
from affray.core.model.state import Board


class Interjection(Event):
    """No rule emits one. Playback puts it back after the event that it followed."""

    who: str


class Ordered(Interjection, tag="affray.ordered"):
    """A fighter's orders: an `action`, at a `target`, with `words` for the questions that follow.

    With no action they are to move toward the target, and with neither they are cancelled. Unless
    they `stand`, they are carried out once.
    """

    action: str = ""
    target: str = ""
    words: tuple[str, ...] = ()
    toward: bool = False
    stand: bool = False
    bookkeeping = True

    def spell(self, board: Board) -> str:
        target = self.target and board.name(self.target)
        parts = (self.action.replace("_", " "), "toward" * self.toward, target, *self.words)
        return " ".join(filter(None, parts))

    def tell(self, board: Board) -> str:
        return f"{board.name(self.who)}'s orders: {self.spell(board) or 'none'}."


class WentOn(Interjection, tag="affray.went_on"):
    """The round goes ahead. With `auto` the tactics finish it, and with `dice` the seed rolls."""

    auto: bool = False
    dice: bool = False
    bookkeeping = True

    def tell(self, board: Board) -> str:
        if not self.auto:
            return "The orders stand."
        return f"The rest of the round is left to the tactics{' and the seed' * self.dice}."


class Summoned(Interjection, tag="affray.summoned"):
    """The GM adds combatants. `keys` describe one in full, so no bestiary is needed again."""

    keys: dict[str, Any]
    side: str
    count: int = 1
    near: Cell | None = None
    traits: tuple[str, ...] | UnsetType = UNSET
    """Those of its traits for which `traits` or `powers` joins the fight."""
    traits_from: int | UnsetType = UNSET
    """The round from whose start it plays, if not the whole fight."""

    def tell(self, board: Board) -> str:
        copies = f" ({self.count})" if self.count > 1 else ""
        return f"The GM adds {self.keys.get('name')}{copies} to {self.side}."


class Remarked(Interjection, tag="affray.remarked"):
    """The GM writes a note."""

    note: str
    says = "The GM notes: {note}"

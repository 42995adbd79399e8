"""Statistics that change in the middle of a fight, as when the GM hands over another weapon."""

from typing import Any

import msgspec

from affray.core.model.codec import from_plain
from affray.core.model.events import Event
from affray.core.model.state import Board, State


class Refitted(Event, tag="affray.refitted"):
    """Some fields of a combatant have new values, which are in `stats` as plain data."""

    who: str
    stats: dict[str, Any]
    bookkeeping = True

    def apply(self, state: State) -> None:
        kinds = {each.name: each.type for each in msgspec.structs.fields(state[self.who])}
        changes = {name: from_plain(value, kinds[name]) for name, value in self.stats.items()}
        state.update(self.who, **changes)

    def tell(self, board: Board) -> str:
        names = ", ".join(name.replace("_", " ") for name in self.stats)
        return f"{board.name(self.who)} has new statistics: {names}."

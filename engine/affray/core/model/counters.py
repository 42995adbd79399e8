"""Counters: how many uses of something each combatant has left, in the fight or in the round."""

from msgspec import UNSET, UnsetType

from affray.core.model.events import Event
from affray.core.model.state import Board, State, store_of


class Counted(Event, tag="affray.counted"):
    """A combatant has `left` uses of a counter: for this round only, if it is `per_round`."""

    who: str
    counter: str
    left: int
    per_round: bool = False
    plugin: str | UnsetType = UNSET
    """Whose counter it is, since two plugins may use one name."""

    def tell(self, board: Board) -> str:
        return f"{board.name(self.who)}'s {self.counter.replace('_', ' ')}: {self.left} left."

    def apply(self, state: State) -> None:
        only_in = state.round if self.per_round else None
        counts = store_of(state).counts
        # One that names no plugin, as in the first release's logs, sets every counter of its name.
        others = counts.get((self.who, self.counter), {}) if self.plugin else {}
        counts[self.who, self.counter] = {**others, self.plugin or "": (self.left, only_in)}

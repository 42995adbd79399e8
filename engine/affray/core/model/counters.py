"""Counters: how many uses of something each combatant has left, in the fight or in the round."""

from affray.core.model.events import Event
from affray.core.model.state import Board, State, store_of


class Counted(Event, tag="affray.counted"):
    """A combatant has `left` uses of a counter: for this round only, if it is `per_round`."""

    who: str
    counter: str
    left: int
    per_round: bool = False

    def tell(self, board: Board) -> str:
        return f"{board.name(self.who)}'s {self.counter.replace('_', ' ')}: {self.left} left."

    def apply(self, state: State) -> None:
        only_in = state.round if self.per_round else None
        store_of(state).counts[self.who, self.counter] = (self.left, only_in)

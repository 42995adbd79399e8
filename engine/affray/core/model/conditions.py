"""The events that begin and end a condition, such as poisoned or stunned."""

from affray.core.model.afflictions import Affliction, Effect
from affray.core.model.events import Event
from affray.core.model.state import Board, State, store_of
from affray.core.names import plural


class Afflicted(Event, tag="affray.afflicted"):
    """A combatant has a condition for the rest of this round and so many more, or else for good."""

    who: str
    condition: str
    rounds: int | None = None
    effects: tuple[Effect, ...] = ()

    def apply(self, state: State) -> None:
        held = store_of(state).afflictions
        own = {each.condition: each for each in held.get(self.who, ())}
        since = own[self.condition].since if self.condition in own else state.round
        until = None if self.rounds is None else state.round + self.rounds
        own[self.condition] = Affliction(self.condition, self.effects, since, until)
        held[self.who] = tuple(own.values())

    def tell(self, board: Board) -> str:
        lasting = f" for {plural(self.rounds, 'round')}" if self.rounds else ""
        if self.rounds == 0:
            lasting = " for the rest of the round"
        return f"{board.name(self.who)} is {self.condition}{lasting}."


class Relieved(Event, tag="affray.relieved"):
    """A condition has run out, or been ended."""

    who: str
    condition: str
    says = "{who} is no longer {condition}."

    def apply(self, state: State) -> None:
        held = store_of(state).afflictions
        others = tuple(each for each in held.pop(self.who, ()) if each.condition != self.condition)
        if others:
            held[self.who] = others

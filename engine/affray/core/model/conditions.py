"""Conditions, such as poisoned or stunned: who has one, for how long, and what it prevents."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from affray.core.model.events import Event
from affray.core.model.records import Record
from affray.core.model.state import Board, State, store_of
from affray.core.names import plural
from affray.core.rules.parts import TURN, Action, Part

Effect = Literal["cannot_act", "cannot_move", "helpless"]


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Condition(Part):
    """Something that a combatant can be for a while. Give it with `fight.afflict`."""

    effects: tuple[Effect, ...]
    each_round: Callable[[Any, Any], object] | None


class Affliction(Record):
    """A condition from round `since`, to the end of round `until` or else for good."""

    condition: str
    effects: tuple[Effect, ...]
    since: int
    until: int | None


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


DO_NOTHING = Action(
    "affray.do_nothing", "affray", "do_nothing", "assumed", "Nothing on the menu can be done.",
    function=lambda fight, act: None, about="actor",
    menu=TURN,
    legal=None, targets=None, asks="", prompt="", attack=False, advised=None, timing="", idle=True,
)  # fmt: skip
"""What a combatant chooses when its conditions rule out every action on a menu."""

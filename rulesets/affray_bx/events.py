"""What happens in this game, besides the kit's attacks, wounds and saves."""

from affray import Board, Event, RoundBegan, Slice, State, Sum, hookimpl
from affray_bx.combatant import Fighter


class Shocks(Slice):
    """The causes of a morale check that a side has faced."""

    faced: tuple[str, ...] = ()


class Surprised(Event, tag="bx.surprised"):
    """A combatant is surprised until the round ends, or is no longer."""

    who: str
    surprised: bool

    def apply(self, state: State) -> None:
        state.update(self.who, surprised=self.surprised)

    def tell(self, board: Board) -> str:
        return f"{board.name(self.who)} is {'surprised' if self.surprised else 'alert'}."


class Committed(Event, tag="bx.committed"):
    """A combatant is bound for the round to a withdrawal, a retreat, a charge or a spell."""

    who: str
    to: str
    says = "{who} means to {to}."

    def apply(self, state: State) -> None:
        state.update(self.who, declared=self.to)


class MoraleChecked(Event, tag="bx.morale_checked"):
    """Those of a side who have this score rolled against it."""

    who: str
    score: Sum
    rolled: int
    faced: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.put(Shocks(self.faced), self.who)

    def tell(self, board: Board) -> str:
        result = "breaks" if self.rolled > self.score.total else "holds"
        roll = f"{self.rolled} against {self.score.total}"
        return f"With {self.faced[-1]}, morale for {board.name(self.who)} {result} ({roll})."


class Broke(Event, tag="bx.broke"):
    """A combatant will fight no more."""

    who: str
    says = "{who} loses heart."

    def apply(self, state: State) -> None:
        state.update(self.who, broken=True)


@hookimpl
def affray_apply_event(event: RoundBegan, state: State[Fighter]) -> None:
    for fighter in state.combatants:
        if fighter.declared or fighter.spent:
            state.update(fighter.id, declared="", disturbed=False, spent=False)

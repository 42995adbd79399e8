"""Events of the round itself: surprise, declarations, initiative and order."""

from affray import Board, Cell, Event, RoundBegan, State
from affray_d3.combatant import Fighter
from affray_d3.state import FRESH_TURN, Clash

_BEFORE_THE_TARGET = {"parry": " for", "fall_back": ", parrying", "overbear": " through"}


def amend_turn(state: State[Fighter], who: str, **changes: object) -> None:
    state.update(who, turn=state[who].turn.replace(**changes))


def start_afresh(event: RoundBegan, state: State[Fighter]) -> None:
    """Whatever lasts a round is over. Those surprised at the outset stay so for their time."""
    for fighter in state.combatants:
        if fighter.turn is not FRESH_TURN:
            state.update(fighter.id, turn=FRESH_TURN)
        if fighter.surprised and event.number > fighter.surprised_through:
            state.update(fighter.id, surprised=False)


class Surprised(Event, tag="d3.surprised"):
    """A fighter can do nothing until the round ends, or is `surprised` no longer.

    A longer surprise lasts `through` the round of that number.
    """

    who: str
    surprised: bool = True
    through: int = 1

    def apply(self, state: State[Fighter]) -> None:
        state.update(self.who, surprised=self.surprised, surprised_through=self.through)

    def tell(self, board: Board[Fighter]) -> str:
        return f"{board.name(self.who)} is {'taken by surprise' if self.surprised else 'alert'}."


class Committed(Event, tag="d3.committed"):
    """A fighter gives its turn to a declared `action`."""

    who: str
    action: str
    target: str = ""
    bookkeeping = True

    def apply(self, state: State[Fighter]) -> None:
        amend_turn(state, self.who, declared=self.action, aim=self.target, spent=True)

    def tell(self, board: Board[Fighter]) -> str:
        link = _BEFORE_THE_TARGET.get(self.action, " at")
        aim = f"{link} {board.name(self.target)}" if self.target not in ("", self.who) else ""
        return f"{board.name(self.who)} has declared: {self.action.replace('_', ' ')}{aim}."


class TurnSpent(Event, tag="d3.turn_spent"):
    """A fighter gives its turn to a free attack, or to something in place of a multi-attack."""

    who: str
    says = "{who} spends the turn on a free attack."
    bookkeeping = True

    def apply(self, state: State[Fighter]) -> None:
        amend_turn(state, self.who, spent=True)


class Balked(Event, tag="d3.balked"):
    """A declared move has become impossible, so the fighter has its turn back, and no parry."""

    who: str
    action: str

    def apply(self, state: State[Fighter]) -> None:
        others = tuple([each for each in state[self.who].turn.parriers if each != self.who])
        amend_turn(state, self.who, declared="", aim="", spent=False, parriers=others)

    def tell(self, board: Board[Fighter]) -> str:
        return f"{board.name(self.who)} finds no way to {self.action.replace('_', ' ')}."


class Parried(Event, tag="d3.parried"):
    """A fighter parries for `target`, which may be itself, against all or `against` one."""

    who: str
    target: str
    against: str = ""

    def apply(self, state: State[Fighter]) -> None:
        amend_turn(state, self.who, parry_against=self.against)
        amend_turn(state, self.target, parriers=(*state[self.target].turn.parriers, self.who))

    def tell(self, board: Board[Fighter]) -> str:
        ward = f" for {board.name(self.target)}" if self.target != self.who else ""
        foe = f" against {board.name(self.against)}" if self.against else ""
        return f"{board.name(self.who)} parries{ward}{foe}."


class ZoneHeld(Event, tag="d3.zone_held"):
    """A fighter controls these squares for the round."""

    who: str
    squares: tuple[Cell, ...]
    bookkeeping = True

    def apply(self, state: State[Fighter]) -> None:
        amend_turn(state, self.who, zone=self.squares)

    def tell(self, board: Board[Fighter]) -> str:
        squares = " and ".join(f"{x},{y}" for x, y in self.squares)
        return f"{board.name(self.who)} guards {squares}."


class InitiativeSet(Event, tag="d3.initiative_set"):
    """Each fighter's initiative for the round."""

    scores: tuple[tuple[str, int], ...]

    def apply(self, state: State[Fighter]) -> None:
        for who, score in self.scores:
            state.update(who, initiative=score)

    def tell(self, board: Board[Fighter]) -> str:
        sides: dict[str, dict[str, int]] = {}
        for who, score in self.scores:
            sides.setdefault(board[who].side, {})[board.name(who)] = score
        told: list[tuple[str, int]] = []
        for side, scores in sides.items():
            shared = set(scores.values())
            if len(shared) == 1:
                told.append((side, shared.pop()))
            else:
                told += scores.items()
        told.sort(key=lambda entry: -entry[1])
        return f"Initiative: {', '.join(f'{name} {score}' for name, score in told)}."


class ClashBegan(Event, tag="d3.clash_began"):
    """These fighters strike at once, so none of them falls until all have struck."""

    fighters: tuple[str, ...]
    simultaneity = "begins"

    def apply(self, state: State[Fighter]) -> None:
        state.put(Clash(self.fighters))

    def tell(self, board: Board[Fighter]) -> str:
        if len(self.fighters) > 2:
            return f"{len(self.fighters)} fighters strike at the same instant."
        return f"{' and '.join(map(board.name, self.fighters))} strike at the same instant."


class ClashEnded(Event, tag="d3.clash_ended"):
    """All have struck, and their wounds take effect."""

    says = "The instant passes."
    simultaneity = "ends"
    bookkeeping = True

    def apply(self, state: State[Fighter]) -> None:
        state.put(Clash())

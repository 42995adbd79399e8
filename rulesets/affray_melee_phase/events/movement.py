"""The events of turning and moving. The engine's own `Moved` changes the hex."""

from affray import Board, Cell, Event, State, Sum
from affray_melee_phase.combatant import Character, Direction
from affray_melee_phase.state import Flight


class Faced(Event, tag="melee-phase.faced"):
    """A character turns on the spot."""

    who: str
    facing: Direction
    says = "{who} faces {facing}."
    bookkeeping = True

    def apply(self, state: State[Character]) -> None:
        state.update(self.who, facing=self.facing)


class Walked(Event, tag="melee-phase.walked"):
    """A move in the Movement Phase, toward `target` if there is one. It follows its `Moved`."""

    who: str
    target: str | None
    to: Cell
    hexes: int
    allowance: Sum

    def tell(self, board: Board[Character]) -> str:
        where = f"toward {board.name(self.target)}" if self.target else f"to {_hex(self.to)}"
        hexes = "hex" if self.hexes == 1 else "hexes"
        return f"{board.name(self.who)} moves {self.hexes} {hexes} {where}."


class Maneuvered(Event, tag="melee-phase.maneuvered"):
    """A Short Move, into Close Quarters with `target` if there is one. It follows its `Moved`."""

    who: str
    target: str | None
    to: Cell

    def tell(self, board: Board[Character]) -> str:
        if self.target:
            return f"{board.name(self.who)} enters Close Quarters with {board.name(self.target)}."
        return f"{board.name(self.who)} Maneuvers to {_hex(self.to)}."


class Bolted(Event, tag="melee-phase.bolted"):
    """A character starts to flee. Any free attacks follow, and then the engine's `Fled`."""

    who: str
    says = "{who} tries to flee."
    bookkeeping = True

    def apply(self, state: State[Character]) -> None:
        state.put(Flight(begun=True), self.who)


class Caught(Event, tag="melee-phase.caught"):
    """A free attack left one who was fleeing unable to move. It may try again later."""

    who: str
    says = "{who} does not get away."

    def apply(self, state: State[Character]) -> None:
        state.drop(Flight, self.who)


def _hex(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"

"""The events that tell of powers, and the little that is remembered of them."""

from affray import Board, Cell, Event, Slice, State, Sum


class LastUse(Slice):
    """The power that a combatant used last, for the map to show until the round ends."""

    power: str = ""
    round: int = 0
    cells: tuple[Cell, ...] = ()


class Used(Event, tag="powers.used"):
    """A spell is cast, an item used or a breath breathed. `cells` are those that it covers."""

    who: str
    power: str
    cells: tuple[Cell, ...] = ()
    says = "{who} uses {power}."

    def apply(self, state: State) -> None:
        state.put(LastUse(self.power, state.round, self.cells), self.who)


class Penalty(Slice):
    """What is added to the save that a combatant is about to make."""

    amount: int = 0


class SingledOut(Event, tag="powers.singled_out"):
    """A spell that could have taken several is bent on one. With a `penalty` of 0 that is over."""

    who: str
    penalty: int
    says = "{who} saves at {penalty:+}."
    bookkeeping = True

    def apply(self, state: State) -> None:
        state.put(Penalty(self.penalty), self.who)


class Thrown(Event, tag="powers.thrown"):
    """The roll to hit with a flask or a boulder."""

    who: str
    target: str
    natural: int
    needed: Sum
    hit: bool

    def tell(self, board: Board) -> str:
        result = "hits" if self.hit else "misses"
        return (
            f"It {result} {board.name(self.target)} ({self.natural}, needing {self.needed.total})."
        )


class Faith(Slice):
    failed: bool = False


class TurningFailed(Event, tag="powers.turning_failed"):
    """A cleric's turning has failed, and cannot be tried again in this fight."""

    who: str
    says = "The undead pay {who} no heed."

    def apply(self, state: State) -> None:
        state.put(Faith(failed=True), self.who)

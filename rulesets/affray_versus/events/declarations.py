"""The events that lead up to a hand: the order, closing, and declared attacks."""

from affray import Board, Event, State
from affray_versus.state import Challenge, Order, Pace, enter_combat


class OrderDrawn(Event, tag="versus.order_drawn"):
    """The order in which fighters move and declare this round."""

    order: tuple[str, ...]
    bookkeeping = True

    def apply(self, state: State) -> None:
        state.put(Order(self.order))

    def tell(self, board: Board) -> str:
        return f"The order is {', '.join(map(board.name, self.order))}."


class Advanced(Event, tag="versus.advanced"):
    """A fighter went toward a foe. The `Moved` before it says where to."""

    who: str
    target: str
    in_range: bool

    def tell(self, board: Board) -> str:
        verb = "closes with" if self.in_range else "heads for"
        return f"{board.name(self.who)} {verb} {board.name(self.target)}."


class Hurried(Event, tag="versus.hurried"):
    """The move just made was of more than a single step, and `paid` is the Sweat that it took."""

    who: str
    squares: int
    paid: int

    def apply(self, state: State) -> None:
        state.put(Pace(hurried=True), self.who)
        if self.paid:
            state.update(self.who, sweat=state[self.who].sweat - self.paid)

    def tell(self, board: Board) -> str:
        cost = f" for {self.paid} Sweat" if self.paid else ""
        name = board.name(self.who)
        return f"{name} has moved {self.squares} squares{cost}, and cannot attack this round."


class Challenged(Event, tag="versus.challenged"):
    """A fighter declared an attack, which puts both in combat."""

    who: str
    target: str
    says = "{who} picks a fight with {target}."
    bookkeeping = True

    def apply(self, state: State) -> None:
        state.put(Challenge(self.target), self.who)
        enter_combat(state, self.who, self.target)


class Postponed(Event, tag="versus.postponed"):
    """The deck has too few cards to seat a declared attack."""

    who: str
    target: str
    says = "{who} cannot get at {target} in the press, and waits."

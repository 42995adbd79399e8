"""The events of a Sucker Punch or Sneak Attack, and of its checks."""

from affray import Board, Event, State, Sum
from affray_versus.combatant import Pool
from affray_versus.state import enter_combat


class Ambushed(Event, tag="versus.ambushed"):
    """A Sucker Punch or Sneak Attack begins, which puts both in combat."""

    who: str
    target: str
    armed: bool

    def apply(self, state: State) -> None:
        enter_combat(state, self.who, self.target)

    def tell(self, board: Board) -> str:
        attack = "a sneak attack" if self.armed else "a sucker punch"
        return f"{board.name(self.who)} tries {attack} on {board.name(self.target)}."


class Unlocked(Event, tag="versus.unlocked"):
    """Life force was spent to reroll dice that were locked."""

    who: str
    pool: Pool
    paid: int

    def apply(self, state: State) -> None:
        state.update(self.who, **{self.pool: getattr(state[self.who], self.pool) - self.paid})

    def tell(self, board: Board) -> str:
        return f"{board.name(self.who)} spends {self.paid} {self.pool.title()} to reroll."


class Cast(Event, tag="versus.cast"):
    """How the casting dice lie after one roll of a check."""

    who: str
    check: str
    faces: tuple[str, ...]
    bookkeeping = True

    def tell(self, board: Board) -> str:
        faces = ", ".join(self.faces).title()
        return f"The dice for {board.name(self.who)}'s {self.check.title()} Check show {faces}."


class Checked(Event, tag="versus.checked"):
    """The score of a finished check."""

    who: str
    check: str
    score: Sum

    def tell(self, board: Board) -> str:
        return f"{board.name(self.who)} scores {self.score.total} for {self.check.title()}."


class Foiled(Event, tag="versus.foiled"):
    """A Sucker Punch or Sneak Attack failed."""

    who: str
    target: str
    says = "{target} sees it coming."

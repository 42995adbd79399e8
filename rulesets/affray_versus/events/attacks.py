"""The events of a round outside its hands: declarations, checks, hits and corrections."""

from typing import Literal

from affray import Board, Event, State, Sum
from affray_versus.combatant import Pool
from affray_versus.state import Challenge, Order, Seat
from affray_versus.tables import Level

Stat = Pool | Literal["injury", "can_step", "surprised", "in_combat"]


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


class Challenged(Event, tag="versus.challenged"):
    """A fighter declared an attack, which puts both in combat."""

    who: str
    target: str
    says = "{who} picks a fight with {target}."
    bookkeeping = True

    def apply(self, state: State) -> None:
        state.put(Challenge(self.target), self.who)
        _enter_combat(state, self.who, self.target)


class Postponed(Event, tag="versus.postponed"):
    """The deck has too few cards to seat a declared attack."""

    who: str
    target: str
    says = "{who} cannot get at {target} in the press, and waits."


class Ambushed(Event, tag="versus.ambushed"):
    """A Sucker Punch or Sneak Attack begins, which puts both in combat."""

    who: str
    target: str
    armed: bool

    def apply(self, state: State) -> None:
        _enter_combat(state, self.who, self.target)

    def tell(self, board: Board) -> str:
        attack = "a sneak attack" if self.armed else "a sucker punch"
        return f"{board.name(self.who)} tries {attack} on {board.name(self.target)}."


class Unlocked(Event, tag="versus.unlocked"):
    """Life force was spent to reroll a die that showed it."""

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


class Hit(Event, tag="versus.hit"):
    """`who` took life force from `target`, with the weapon table's row `weapon`."""

    who: str
    target: str
    weapon: str
    level: Level
    blood: Sum
    tears: Sum

    def apply(self, state: State) -> None:
        target = state[self.target]
        blood, tears = target.blood - self.blood.total, target.tears - self.tears.total
        state.update(self.target, blood=blood, tears=tears)

    def tell(self, board: Board) -> str:
        target = board[self.target]
        pools = (("Blood", self.blood, target.blood), ("Tears", self.tears, target.tears))
        losses = [f"{lost.total} {pool} ({left} left)" for pool, lost, left in pools if lost.total]
        harm = " and ".join(losses) or "no harm done"
        means = f" with {' and '.join(attacks)}" if (attacks := self._attacks(board)) else ""
        return f"{board.name(self.who)} hits {target.name}{means} for {self.level} damage: {harm}."

    def _attacks(self, board: Board) -> list[str]:
        """The names of the attacks that fall to this target when they are dealt round."""
        fighter = board[self.who]
        if not (fighter.routine and fighter.routine.names and self.weapon == fighter.weapon):
            return []
        names, opponents = fighter.routine.names, board.get(Seat, self.who).opponents
        if self.target in opponents:
            names = names[opponents.index(self.target) % len(names) :: len(opponents)]
        return list(dict.fromkeys(names))


class Injured(Event, tag="versus.injured"):
    """A fighter gained Injury levels, which count only after the fight."""

    who: str
    levels: int
    says = "{who}'s Injury level rises by {levels}."
    bookkeeping = True

    def apply(self, state: State) -> None:
        state.update(self.who, injury=state[self.who].injury + self.levels)


class StatSet(Event, tag="versus.stat_set"):
    """A pool or a condition was set outright, as by the GM."""

    who: str
    stat: Stat
    value: int | bool
    says = "{who} now has {stat} = {value}."
    bookkeeping = True

    def apply(self, state: State) -> None:
        state.update(self.who, **{self.stat: self.value})


def _enter_combat(state: State, *ids: str) -> None:
    for each in ids:
        if not state[each].in_combat:
            state.update(each, in_combat=True, surprised=False)

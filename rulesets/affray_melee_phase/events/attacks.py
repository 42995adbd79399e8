"""The events of attacks."""

from typing import Literal

from msgspec import UNSET, UnsetType

from affray import Board, Event, State, Sum
from affray_melee_phase.combatant import Attack, Character, attack_in_use
from affray_melee_phase.events.rounds import begin_attack
from affray_melee_phase.rules.arcs import arc_of
from affray_melee_phase.state import Declaration, Range, RolledAttack, Simultaneous


class StepBegan(Event, tag="melee-phase.step_began"):
    """The attacks that follow are simultaneous."""

    reach: Literal["optimal", "suboptimal"]
    simultaneity = "begins"
    bookkeeping = True

    def apply(self, state: State[Character]) -> None:
        state.put(Simultaneous(open=True))

    def tell(self, board: Board[Character]) -> str:
        return f"Attacks in {self.reach.capitalize()} Reach."


class Missed(Event, tag="melee-phase.missed"):
    """An attack's `result`, which is `roll` + `bonus` - `defense`, was 0 or less."""

    who: str
    target: str
    roll: int
    bonus: Sum
    defense: Sum
    result: int

    def apply(self, state: State[Character]) -> None:
        _await_effect(state, RolledAttack(self.who, self.target, 0, roll=self.roll))

    def tell(self, board: Board[Character]) -> str:
        return f"{_attacker(board, self.who)} misses {_victim(board, self.who, self.target)}."


class Hit(Event, tag="melee-phase.hit"):
    """An attack's `result` was above 0. Its damage takes effect with the rest of its step."""

    who: str
    target: str
    roll: int
    bonus: Sum
    defense: Sum
    result: int
    damage: Sum
    critical: bool | UnsetType = UNSET
    """Given only if it is, and a house rule asks."""

    def apply(self, state: State[Character]) -> None:
        damage = max(0, self.damage.total)
        attack = RolledAttack(self.who, self.target, damage, roll=self.roll, hit=True)
        _await_effect(state, attack.replace(critical=True) if self.critical else attack)

    def tell(self, board: Board[Character]) -> str:
        hit = f"{_attacker(board, self.who)} hits {_victim(board, self.who, self.target)}"
        return f"{hit} for {self.damage.total}." if self.damage.total > 0 else f"{hit}, harmlessly."


class Strayed(Event, tag="melee-phase.strayed"):
    """The attack that has just missed strikes `target`, who stood beside its line."""

    who: str
    target: str
    damage: Sum

    def apply(self, state: State[Character]) -> None:
        damage = max(0, self.damage.total)
        _await_effect(state, RolledAttack(self.who, self.target, damage, stray=True))

    def tell(self, board: Board[Character]) -> str:
        hit = f"The blow strikes {board.name(self.target)} instead"
        return (
            f"{hit}, for {self.damage.total}." if self.damage.total > 0 else f"{hit}, harmlessly."
        )


class Aimed(Event, tag="melee-phase.aimed"):
    """The attack that follows is a shot with this `missile`. With none, the shot is over."""

    who: str
    missile: Attack | None = None
    band: str = ""
    bonus: int = 0
    bookkeeping = True

    def apply(self, state: State[Character]) -> None:
        state.update(self.who, shooting=self.missile)
        state.put(Range(self.band, self.bonus), self.who)

    def tell(self, board: Board[Character]) -> str:
        name = board.name(self.who)
        return f"{name} aims at {self.band}." if self.missile else f"{name}'s shot is over."


class Exposed(Event, tag="melee-phase.exposed"):
    """A `target` in Close Quarters is about to be attacked from outside its hex."""

    who: str
    target: str
    says = "{target} is in Close Quarters, and cannot defend against {who}."


def _await_effect(state: State[Character], attack: RolledAttack) -> None:
    so_far = state.get(Simultaneous)
    state.put(Simultaneous(so_far.open, (*so_far.rolled, attack)))


def _attacker(board: Board[Character], who: str) -> str:
    attack = "shot" if board[who].shooting else attack_in_use(board[who]).name
    return f"{board.name(who)}'s {attack}" if attack else board.name(who)


def _victim(board: Board[Character], who: str, target: str) -> str:
    victim = board[target]
    arc = arc_of(victim.at, victim.facing, board[who].at)
    return victim.name + {"front": "", "flank": " from the flank", "rear": " from behind"}[arc]


class RollsEnded(Event, tag="melee-phase.rolls_ended"):
    """All the simultaneous attacks are rolled. Their effects follow, in the same order."""

    says = "The rolls are made, and any damage takes effect."
    simultaneity = "ends"
    bookkeeping = True

    def apply(self, state: State[Character]) -> None:
        state.put(Simultaneous())


class Harried(Event, tag="melee-phase.harried"):
    """An attack on this character now helps every later one this Turn."""

    who: str
    times: int
    says = "Attacks on {who} this Turn: {times}."
    bookkeeping = True

    def apply(self, state: State[Character]) -> None:
        state.update(self.who, times_attacked=self.times)


class AttackWaited(Event, tag="melee-phase.attack_waited"):
    """An attack cannot reach, and waits for its target to Maneuver."""

    who: str
    target: str
    says = "{who} cannot reach {target} yet."
    bookkeeping = True

    def apply(self, state: State[Character]) -> None:
        state.put(state.get(Declaration, self.who).replace(waiting=True), self.who)


class AttackLapsed(Event, tag="melee-phase.attack_lapsed"):
    """An attack never had its target in reach, and is lost."""

    who: str
    target: str
    says = "{who} cannot reach {target}, and the attack is lost."

    def apply(self, state: State[Character]) -> None:
        _stop_waiting(state, self.who)


class AttackDrawn(Event, tag="melee-phase.attack_drawn"):
    """The target's move draws an attack. For one who leaves it is `free`, or `paid` for with a
    Melee Action. For one who comes in it is a `waiting` one or an `uncommitted` one.
    """

    who: str
    target: str
    using: Literal["free", "paid", "waiting", "uncommitted"]

    def apply(self, state: State[Character]) -> None:
        if self.using == "waiting":
            _stop_waiting(state, self.who)
        elif self.using != "free":
            state.update(self.who, actions_left=max(0, state[self.who].actions_left - 1))
            begin_attack(state, self.who)

    def tell(self, board: Board[Character]) -> str:
        how = "turns to leave" if self.using in ("free", "paid") else "comes in"
        return f"{board.name(self.who)} strikes as {board.name(self.target)} {how}."


def _stop_waiting(state: State[Character], who: str) -> None:
    state.put(state.get(Declaration, who).replace(waiting=False), who)

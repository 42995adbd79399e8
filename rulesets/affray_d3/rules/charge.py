"""Charge, and Overbear."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

from affray import SQUARES, Board, Cell, Choice, Confirm, Field, Fight, Moved
from affray_d3.combatant import Fighter
from affray_d3.events.attacks import StruckFirst
from affray_d3.events.positions import Charged
from affray_d3.events.rounds import Balked
from affray_d3.ground import Path, straight_line
from affray_d3.registry import rules
from affray_d3.rules.attacks import attack_routine, is_ready, next_attack, resolve_attack
from affray_d3.rules.extra_attacks import opens_multi_attack
from affray_d3.rules.initiative import Deed, play
from affray_d3.rules.melees import engage_all, foes_in_range, nearest_foes, opponents
from affray_d3.rules.movement import Move, jostle, travel
from affray_d3.rules.reach import aim, free_squares, open_targets, switch_to, usable_weapons
from affray_d3.rules.subjects import Pairing
from affray_d3.rules.withdrawal import Withdrawal, break_off, choose_way_out, leave

charge_interval = rules.option(
    "charge_interval", 10, "The rounds from one charge until the next.", "printed"
)

_SHORTEST_CHARGE = 3


def is_rested(board: Board[Fighter], fighter: Fighter) -> bool:
    return board.round >= fighter.next_charge and not fighter.surrounded


# Cached because every charger weighs every near foe: it saves about 6% of a fight of `bridge`.
@lru_cache(maxsize=1 << 13)
def _lanes(field: Field, start: Cell, target: Cell, longest: int) -> tuple[Path, ...]:
    """The straight runs to the near side of a target, shortest first, with nobody on the map."""
    if not _SHORTEST_CHARGE <= SQUARES.apart(start, target) <= longest + 1:
        return ()
    away = dist(start, target)
    landings = [cell for cell in SQUARES.touching(field, target) if dist(start, cell) < away]
    landings.sort(key=lambda cell: (SQUARES.apart(start, cell), dist(cell, target)))
    lines = [straight_line(field, start, cell) for cell in landings]
    return tuple(line for line in lines if line and len(line) <= longest)


def _clear_run(board: Board[Fighter], charger: Fighter, target: Fighter) -> Path | None:
    """A straight run with nothing in it, of at most a double move, to a square by the target."""
    for lane in _lanes(board.field, charger.at, target.at, 2 * charger.squares):
        if not any(map(board.occupants, lane)):
            return lane
    return None


def _beyond(board: Board[Fighter], start: Cell, target: Fighter) -> Cell | None:
    """The square on the far side of a target, if it is free."""
    cell = (2 * target.at[0] - start[0], 2 * target.at[1] - start[1])
    return cell if cell in free_squares(board, target.at) else None


def _run_at(board: Board[Fighter], charger: Fighter, target: Fighter, action: str) -> Path | None:
    if not target.standing or target.surrounded:
        return None
    if charger.engaged and target in opponents(board, charger):
        return None
    path = _clear_run(board, charger, target)
    if path and action == "overbear" and not _beyond(board, path[-1], target):
        return None
    return path


def charge_targets(board: Board[Fighter], charger: Fighter, action: str) -> Iterator[Fighter]:
    """The nearest foes outside its own melee at whom a fighter could charge, or overbear."""
    if is_rested(board, charger):
        for foe in nearest_foes(board, charger):
            if _run_at(board, charger, foe, action):
                yield foe


def _set_off(fight: Fight[Fighter], charger: Fighter, target_id: str) -> None:
    fight.emit(Charged(charger.id, target_id, fight.round + fight.option(charge_interval)))


@rules.step()
def run_charge(fight: Fight[Fighter], charger: Fighter) -> None:
    """Run up to twice one's speed, by a clear path, at a foe 3 squares away or more.

    Charging out of a melee draws free attacks as fleeing does. One who is charged first meets
    that charge where it stands, and one whose way is barred may pick another target.
    """
    action, target = charger.turn.declared, fight[charger.turn.aim]
    near = [] if charger.engaged else foes_in_range(fight, charger)
    if oncoming := [each for each in near if each.turn.charged]:
        _set_off(fight, charger, (target if target in oncoming else oncoming[0]).id)
        return
    path = _run_at(fight, charger, target, action)
    if not path and (others := list(charge_targets(fight, charger, action))):
        target = fight.ask(charger, Choice("At whom instead?", others, id="charge_target"))
        path = _run_at(fight, charger, target, action)
    if not path:
        fight.emit(Balked(charger.id, action))
        return
    _set_off(fight, charger, target.id)
    if break_off(fight, Withdrawal(charger, action)):
        fight.run(travel, Move(charger, path))


@rules.step("printed")
def charge_off(fight: Fight[Fighter], charger: Fighter) -> bool:
    """Flee at twice one's speed. It counts as a charge.

    Returns whether there was a way out.
    """
    leaving = Withdrawal(charger, "charge_away")
    way = choose_way_out(fight, leaving)
    if way:
        _set_off(fight, charger, "")
        leave(fight, leaving, way)
    return way is not None


def _length(fight: Fight[Fighter], fighter: Fighter) -> float:
    return usable_weapons(fight, fighter)[0].length


@rules.step()
def meet_charge(fight: Fight[Fighter], pairing: Pairing) -> bool:
    """One who is charged, and has the longer weapon, may use its turn to strike first."""
    defender, charger = pairing.actor, pairing.target
    if defender.turn.spent or not is_ready(fight, defender):
        return False
    if _length(fight, defender) <= _length(fight, charger):
        return False
    if not fight.ask(defender, Confirm(f"Strike {charger.name} first?", id="strike_first")):
        return False
    fight.emit(StruckFirst(defender.id, charger.id))
    if defender.multi_attack:
        opens_multi_attack(fight, defender)
    return True


@rules.step()
def charge_home(fight: Fight[Fighter], pairing: Pairing) -> None:
    """The blow of one who charges, or of one who meets a charge."""
    fighter, target = pairing.actor, pairing.target
    if target in open_targets(fight, fighter):
        switch_to(fight, fighter, target)
    if fighter.turn.declared == "overbear":
        if fighter.target == target.id:
            fight.run(barge_through, pairing)
    elif attack := next_attack(fight, fighter, "charge" if fighter.turn.charged else "melee"):
        fight.run(attack_routine, attack)


@rules.step()
def barge_through(fight: Fight[Fighter], pairing: Pairing) -> None:
    """A hit with an Overbear deals no damage, and carries the charger through the target.

    With nowhere to come out, the charger has its turn back.
    """
    charger, target = pairing.actor, pairing.target
    if not _beyond(fight, charger.at, target):
        fight.emit(Balked(charger.id, "overbear"))
    elif fight.run(resolve_attack, aim(fight, charger, target, "overbear")):
        fight.run(jostle, pairing)
        if charger.standing and (cell := _beyond(fight, charger.at, target)):
            fight.emit(Moved(charger.id, cell, minor=True))


def resolve_charges(fight: Fight[Fighter], chargers: list[Fighter]) -> None:
    """Everyone runs, the melees form, and then the longer weapons strike first."""
    play(fight, [Deed(each, run_charge, each, moves=True) for each in chargers])
    if fight.over or not any(each.turn.charged for each in chargers):
        return
    engage_all(fight)
    blows = []
    for charger in chargers:
        target = fight[charger.turn.aim] if charger.turn.charged else None
        if target and target in opponents(fight, charger):
            blows.append(Pairing(charger, target))
            if fight.run(meet_charge, Pairing(target, charger)):
                blows.append(Pairing(target, charger))
    longest_first = [
        Deed(each.actor, charge_home, each, stage=-_length(fight, each.actor)) for each in blows
    ]
    play(fight, longest_first)

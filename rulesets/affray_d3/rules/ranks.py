"""Line ranks in restricted quarters: who stands behind whom, and stepping up into a gap."""

from affray import SQUARES, Board, Cell, Fight, Moved
from affray_d3.combatant import Fighter
from affray_d3.rules.subjects import Attack
from affray_d3.tables import Weapon


def free_squares(board: Board[Fighter], cell: Cell) -> list[Cell]:
    """The squares beside this one that have neither wall nor creature in them."""
    return board.vacant(SQUARES.touching(board.field, cell))


def is_long(weapon: Weapon) -> bool:
    """Whether it can be used from the second rank."""
    return weapon.length >= 8 and weapon.space <= 2


def long_weapons(fighter: Fighter) -> list[Weapon]:
    return [each for each in (fighter.weapon, fighter.other_mode) if each and is_long(each)]


def _gaps(board: Board[Fighter], attacker: Fighter, target: Fighter) -> list[Cell]:
    if not board.can_move(attacker):
        return []
    beside_target = SQUARES.touching(board.field, target.at)
    return [cell for cell in free_squares(board, attacker.at) if cell in beside_target]


def is_behind_a_rank(board: Board[Fighter], attacker: Fighter, target: Fighter) -> bool:
    """Whether, in restricted quarters, the attacker is not by the target and cannot step up."""
    field = board.field
    apart = field.restricted and target.at not in SQUARES.touching(field, attacker.at)
    return apart and not _gaps(board, attacker, target)


def step_up(fight: Fight[Fighter], attack: Attack) -> None:
    """In restricted quarters, a short weapon means stepping into the gap before the target."""
    fighter, target = attack.actor, attack.target
    if not (fight.field.restricted and fighter.standing and target.standing and target.hp):
        return
    if target.at in SQUARES.touching(fight.field, fighter.at) or is_long(attack.weapon):
        return
    if gaps := _gaps(fight, fighter, target):
        fight.emit(Moved(fighter.id, gaps[0], minor=True))

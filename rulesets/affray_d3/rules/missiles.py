"""Bows and thrown weapons, and where they land in a melee."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

from affray import Board, Fight
from affray_d3.combatant import Fighter
from affray_d3.events.attacks import WeaponLost
from affray_d3.ground import feet_between, in_sight
from affray_d3.registry import rules
from affray_d3.rules.attacks import resolve_attack
from affray_d3.rules.melees import melee_of, nearest_foes
from affray_d3.rules.subjects import Attack, Pairing
from affray_d3.tables import Weapon, sizes


def foes_in_sight(board: Board[Fighter], fighter: Fighter, feet: int) -> Iterator[Fighter]:
    """The nearest foes within this range who are not behind a wall."""
    for foe in nearest_foes(board, fighter):
        if feet_between(fighter.at, foe.at) <= feet and in_sight(board.field, fighter.at, foe.at):
            yield foe


def marks(board: Board[Fighter], fighter: Fighter, weapon: Weapon | None) -> list[Fighter]:
    if weapon is None or weapon.ranges is None:
        return []
    return [foe for foe in foes_in_sight(board, fighter, weapon.ranges[-1]) if foe.hp]


def pick_by_size(
    fight: Fight[Fighter], roller: Fighter, crowd: Sequence[Fighter], purpose: str
) -> Fighter:
    """One of a crowd at random, the larger the likelier. The die counts through them in order."""
    if len(crowd) == 1:
        return crowd[0]
    table = fight.table(sizes)
    totals = list(accumulate([table[each.profile.size].weight for each in crowd]))
    return crowd[bisect_left(totals, fight.roll(roller, f"1d{totals[-1]}", purpose))]


def in_the_way(board: Board[Fighter], shooter: Fighter, target: Fighter) -> list[Fighter]:
    """All whom a missile might strike: the target, its melee, and the shooter's."""
    crowd = (*melee_of(board, shooter).fighters, *melee_of(board, target).fighters, target)
    return [each for each in dict.fromkeys(crowd) if each is not shooter and each.hp]


@rules.step("printed")
def missile_target(fight: Fight[Fighter], pairing: Pairing) -> Fighter:
    """If the shooter or the target is in a melee, a missile may go to anyone there, even allies."""
    crowd = in_the_way(fight, pairing.actor, pairing.target) or [pairing.target]
    return pick_by_size(fight, pairing.actor, crowd, "stray")


@rules.step()
def loose_missile(fight: Fight[Fighter], attack: Attack) -> None:
    """One shot or throw. If the target is gone, it goes to the nearest foe in range."""
    shooter, target = attack.actor, attack.target
    if not (target.standing and target.hp):
        others = marks(fight, shooter, attack.weapon)
        if not others:
            return
        target = others[0]
    if shooter.standing:
        struck = fight.run(missile_target, Pairing(shooter, target))
        if struck is not target:
            fight.note(shooter, f"{shooter.name} aims at {target.name}, but the missile strays.")
        fight.run(resolve_attack, attack.replace(target=struck))


def throw_weapon(fight: Fight[Fighter], thrower: Fighter, target: Fighter) -> None:
    """Throw the weapon in hand, unless nobody is left in its range."""
    if marks(fight, thrower, thrower.weapon):
        weapon, reserve = thrower.weapon, thrower.reserve
        missile = weapon.replace(name=f"thrown {weapon.name}")
        fight.run(loose_missile, Attack(thrower, target, missile, manner="missile"))
        # A house rule may have taken it already, as on a fumble.
        if (thrower.weapon, thrower.reserve) == (weapon, reserve):
            fight.emit(WeaponLost(thrower.id))

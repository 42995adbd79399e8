"""What the words that every rule set shares mean here, where the kit's meaning will not do."""

from dataclasses import replace

from affray import Attack, Fight, Fled, Situation, in_melee, mean_damage
from affray_bx.attacks import give_up, loose, marks
from affray_bx.combatant import Fighter
from affray_bx.movement import turn_tail
from affray_bx.registry import d20, morale, to_hit


def _attack(fight: Fight[Fighter], fighter: Fighter, target: Fighter) -> None:
    """One shot if it has one, or else one blow."""
    if target in marks(fight, fighter, fighter.bow):
        fight.run(loose, Attack(fighter, target, fighter.bow, ranged=True))
    else:
        d20.attack_once(fight, fighter, target)


def _disarm(fight: Fight[Fighter], fighter: Fighter) -> bool:
    held = next((each for each in fighter.blows if each.held), None)
    if fighter.bow and not (held and in_melee(fight, fighter)):
        held = fighter.bow
    if held:
        fight.note(fighter, f"{fighter.name} loses the {held.name}.")
        give_up(fight, fighter, held)
    return held is not None


def _flee(fight: Fight[Fighter], fighter: Fighter) -> None:
    fight.run(turn_tail, fighter)
    if fighter.standing:
        fight.emit(Fled(fighter.id))


def _threat(situation: Situation[Fighter], fighter: Fighter, target: Fighter) -> float:
    """A shot at medium range if it is free to shoot, or else its melee routine."""
    needed = to_hit(situation, fighter, target.ac - target.uses_shield)
    if fighter.bow and not in_melee(situation, fighter):
        needed -= fighter.missile_to_hit + fighter.is_halfling
        return mean_damage(needed, fighter.bow.dice.average)
    total = 0.0
    for blow in fighter.blows:
        damage = blow.dice.average + (0 if blow.whole else fighter.melee_damage)
        total += mean_damage(needed - fighter.melee_to_hit, damage)
    return total


HEALTH = replace(d20.health, flee=_flee)
COMBAT = replace(
    d20.combat,
    attack=_attack,
    disarm=_disarm,
    threat=_threat,
    delays_blows=True,
    is_unaware=lambda _, fighter: fighter.surprised,
    checks_morale=lambda situation: situation.option(morale),
)

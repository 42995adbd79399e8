"""What a round of one fighter's attacks is worth against another, for tactics.

It is reckoned from their statistics alone: from the front, at short range, and with no house rule.
"""

from affray import Situation, mean_damage
from affray_d3.combatant import Fighter
from affray_d3.rules.armor_class import frontal_armor_class
from affray_d3.rules.to_hit import primary_hand_penalty, proficiency_penalty, second_hand_penalty
from affray_d3.tables import Weapon


def threat(situation: Situation[Fighter], fighter: Fighter, target: Fighter) -> float:
    """The mean hit points of its shots if it is free to shoot, or else of its melee routines."""

    def mean(weapon: Weapon, hand_penalty: int = 0) -> float:
        to_hit = weapon.bonus + (min(fighter.reaction - hand_penalty, 0) if hand_penalty else 0)
        damage = weapon.dice_against(target.profile.size).average + weapon.bonus
        if weapon.kind != "bow":
            to_hit += fighter.strength_to_hit
            damage += 0 if weapon.whole_damage else fighter.strength_damage
        if not weapon.proficient:
            to_hit -= situation.option(proficiency_penalty)
        needed = fighter.thac0 - frontal_armor_class(situation, fighter, target, weapon) - to_hit
        return mean_damage(needed, damage)

    if (bow := fighter.bow) and not fighter.engaged:
        return mean(bow) * bow.shots / (2 if bow.reloads else 1)
    weapon, others, routines = fighter.weapon, fighter.other_weapons, 1 + fighter.multi_attack
    if others and (weapon.kind == "natural" or fighter.armed_routine):
        return routines * sum(map(mean, (weapon, *others)))
    awkward = situation.option(primary_hand_penalty) if others or fighter.off_hand else 0
    second = sum(mean(each, situation.option(second_hand_penalty)) for each in others)
    return routines * mean(weapon, awkward) + second

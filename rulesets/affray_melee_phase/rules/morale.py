"""Recovery from a Daze, in the Morale Phase."""

from affray import Fight, Terms, plus
from affray_melee_phase.combatant import Character
from affray_melee_phase.events.conditions import RecoveryRolled
from affray_melee_phase.registry import rules
from affray_melee_phase.rules.dice import Roll, roll_dr

recovery_bonus = rules.value(
    "recovery_bonus",
    Character,
    "What is added to the DR to recover from a Daze.",
    "companion",
    tags=("morale", "level", "wounded"),
)


@rules.step("companion")
def recover(fight: Fight[Character], who: Character) -> None:
    """The Daze ends if a DR and its bonus come to more than 0."""
    bonus = fight.value(recovery_bonus, who)
    roll = fight.run(roll_dr, Roll(who, "recovery", needs=1 - bonus.total))
    fight.emit(RecoveryRolled(who.id, roll, bonus, roll + bonus.total > 0))


@rules.modifier(recovery_bonus, "companion")
def nerve(fight: Fight[Character], who: Character) -> Terms:
    """Morale and half of Level, less 3."""
    return (
        plus(who.morale, "Morale", "morale"),
        plus(who.level // 2, "half of Level", "level"),
        plus(-3, "difficulty"),
    )


@rules.modifier(recovery_bonus, "companion")
def wounded_nerve(fight: Fight[Character], who: Character) -> Terms:
    """-2 if Wounded."""
    return plus(-2, "Wounded", "wounded") if who.wounds else None

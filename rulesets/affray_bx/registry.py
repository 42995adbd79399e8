"""The game's optional rules, our rulings and its tables, and the kit's parts under it."""

from pathlib import Path
from typing import Literal

from affray import D20, Option, Rules, SideInitiative, Situation
from affray_bx.combatant import Armor, Fighter, Monster, Skill, Weapon

rules = Rules("bx")
rules.in_order("surprise", "declaration", "initiative", "turns", "recovery")
rules.in_order("stand", "withdraw", "retreat")
rules.in_order("stay", "advance", "charge", "go", "flee")
rules.in_order("attack", "shoot", "throw", "wait", "no_spell")
rules.in_order("melee_modifiers", "missile_modifiers", "retreating_target", "shared_attack")
rules.in_order("protection", "shield_unused", "small_target")
rules.in_order("weapon_damage", "strength_damage", "impact", "shared_damage")
rules.in_order("wisdom_save", "shared_save")

_TABLES = Path(__file__).parent / "tables"
weapons = rules.table("weapons", Weapon, _TABLES, "Damage, ranges and qualities.", "printed")
armor = rules.table("armor", Armor, _TABLES, "Armour class and base movement rate.", "printed")
monsters = rules.table("monsters", Monster, _TABLES, "THAC0 and saves by hit dice.", "printed")
skills = rules.table("skills", Skill, _TABLES, "The fighter that each skill stands for.")

attack_method = rules.option(
    "attack_method",
    "matrix",
    "The matrix holds THAC0 less armour class between 2 and 20. The THAC0 method does not.",
    "printed",
    kind=Literal["matrix", "thac0"],
)
variable_damage = rules.option(
    "variable_damage", True, "Damage goes by weapon. If off, characters' weapons do 1d6.", "printed"
)
reload = rules.option("reload", False, "A crossbow shoots only every second round.", "printed")
morale = rules.option("morale", True, "Monsters and hirelings check morale.", "printed")
roll_surprise = rules.option(
    "roll_surprise", False, "Sides that are not `aware` roll for surprise.", "printed"
)


def _ruling(name: str, doc: str, *, holds: bool = True) -> Option[bool]:
    return rules.option(name, holds, doc, readings=[not holds])


slow_after_all = _ruling(
    "slow_after_all", "Slow weapons follow every side's turn, and not only that of their own side."
)
ties_spare_spells = _ruling("ties_spare_spells", "A caster whose side tied is not disturbed.")
parting_blows = _ruling("parting_blows", "A retreat draws a free attack.", holds=False)
shoot_into_melee = _ruling("shoot_into_melee", "A foe who is in melee can be shot at.")
check_each_trigger = _ruling(
    "check_each_trigger", "When both causes of a morale check come together, there are two checks."
)


def to_hit(situation: Situation[Fighter], fighter: Fighter, ac: int) -> int:
    """What a d20 and its modifiers must reach."""
    needed = fighter.thac0 - ac
    if 2 <= needed <= 20 or situation.option(attack_method) == "thac0":
        return needed
    return min(max(needed, 2), 20)


d20 = D20(rules, to_hit=to_hit, to_save=lambda fighter, danger: fighter.saves.against(danger))
by_sides = SideInitiative(rules, d20.hit_points)

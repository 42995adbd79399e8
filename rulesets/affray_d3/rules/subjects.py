"""What the steps and modifiers of many rules are given to work on.

Several are made for every blow. None is part of a cycle, so `gc=False` spares the collector.
"""

from typing import Literal

from affray import Record, Sum
from affray_d3.combatant import Fighter
from affray_d3.tables import Facing, Weapon

Manner = Literal["melee", "charge", "overbear", "free", "fleeing", "missile", "area"]
"""How an attack comes about. `fleeing` is a free attack on one who has turned to run."""


class Pairing(Record, gc=False):
    """One fighter doing something to another."""

    actor: Fighter
    target: Fighter


class Attack(Record, gc=False):
    """One blow or missile, before the die is rolled."""

    actor: Fighter
    target: Fighter
    weapon: Weapon
    facing: Facing = "front"
    manner: Manner = "melee"
    iterative: bool = False
    hand: Literal["only", "primary", "second"] = "only"
    back_stab: bool = False


class AttackRoll(Record, gc=False):
    """An attack's d20, and what the die itself has to show."""

    actor: Fighter
    target: Fighter
    attack: Attack
    natural: int
    needed: int


class Hit(Record, gc=False):
    """An attack that has landed. `natural` is its d20, or 0 if it took no roll.

    `damage` is filled in by the time that `deal_damage` runs.
    """

    actor: Fighter
    target: Fighter
    attack: Attack
    natural: int = 0
    damage: Sum = Sum(0)

"""One attack roll against two foes who stand in adjacent hexes."""

from itertools import combinations

import affray_melee_phase as melee
from affray import HEXES, Act, Board, Fight, Rules, hookimpl
from affray_melee_phase import Blow, Character, Roll


def pairs(board: Board[Character], who: Character) -> list[tuple[Character, Character]]:
    foes = sorted(melee.targets_in_reach(board, who), key=lambda foe: foe.name)
    return [(a, b) for a, b in combinations(foes, 2) if HEXES.apart(a.at, b.at) == 1]


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    rules.requires("melee-phase", because="it shares one DR between two hexes")

    @rules.action(melee.melee_action, targets=pairs, attack=True, advised=lambda view: True)
    def cleave(fight: Fight[Character], act: Act[Character]) -> None:
        """Attack both with one DR, and roll damage for each that it hits."""
        foes = [foe for foe in act.target if foe in melee.targets_in_reach(fight, act.actor)]
        if foes:
            fight.note(act.actor, f"{act.actor.name} cleaves.")
            roll = fight.run(melee.roll_dr, Roll(act.actor, "attack"))
            for foe in foes:
                fight.run(melee.strike, Blow(act.actor, foe, roll))

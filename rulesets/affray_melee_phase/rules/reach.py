"""Reach: the distances at which a weapon can strike."""

from typing import Literal

from affray import HEXES, Board, Cell
from affray_melee_phase.combatant import Character
from affray_melee_phase.ground import foes_within, is_clear

Fit = Literal["optimal", "too long", "one short", "too short"]


def weapon_fit(who: Character, cell: Cell) -> Fit:
    """How this character's weapon suits the distance. Too long and one short are Suboptimal."""
    distance = HEXES.apart(who.at, cell)
    if distance == who.reach or distance == who.alt_reach:
        return "optimal"
    if distance < who.reach:
        return "too long"
    return "one short" if distance == who.reach + 1 else "too short"


def foes_in_reach(board: Board[Character], who: Character) -> list[Character]:
    """The unblocked foes for whom this character's weapon is Optimal or too long, in any arc."""
    foes = foes_within(board, who, who.at, who.reach)
    return foes if who.reach < 2 else [foe for foe in foes if is_clear(board, who.at, foe.at)]

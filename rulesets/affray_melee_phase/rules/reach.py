"""Reach: the distances at which a weapon can strike."""

from typing import Literal

from affray import Board, Cell
from affray_melee_phase.combatant import Character
from affray_melee_phase.ground import Foes, apart
from affray_melee_phase.rules.zones import foes_at_hand

Fit = Literal["optimal", "too long", "one short", "too short"]


def weapon_fit(who: Character, cell: Cell) -> Fit:
    """How this character's weapon suits the distance. Too long and one short are Suboptimal."""
    distance = apart(who.at, cell)
    if distance == who.reach or distance == who.alt_reach:
        return "optimal"
    if distance < who.reach:
        return "too long"
    return "one short" if distance == who.reach + 1 else "too short"


def foes_in_reach(board: Board[Character], who: Character) -> Foes:
    """The unblocked foes for whom this character's weapon is Optimal or too long, in any arc."""
    return foes_at_hand(board, who, who.reach)

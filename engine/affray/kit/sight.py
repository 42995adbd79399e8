"""What walls hide."""

from typing import Any

from affray.core.model.combatants import Combatant
from affray.core.model.state import Board
from affray.kit.grid import Grid
from affray.kit.squares import SQUARES


def can_see(board: Board, who: Combatant, target: Any, grid: Grid = SQUARES) -> bool:
    """Whether no wall hides an action's target: a combatant, a cell, or all of a tuple of those.

    Any other target, such as a word or a number, is in sight.
    """
    field = board.field
    if not field.rows:
        return True
    if isinstance(target, Combatant):
        target = target.at
    if not isinstance(target, tuple):
        return True
    if target and isinstance(target[0], int):
        return any(not any(map(field.is_wall, way)) for way in grid.between(who.at, target))
    return all(can_see(board, who, each, grid) for each in target)

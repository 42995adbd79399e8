"""Zones of Control, and Close Quarters."""

from affray import Board, Cell
from affray_melee_phase.combatant import Character, zone_reach
from affray_melee_phase.ground import apart, foes_in_sight, foes_near, is_clear
from affray_melee_phase.rules.arcs import arc_of


def controls(
    board: Board[Character], who: Character, cell: Cell, mover: Character | None = None
) -> bool:
    """Whether a hex is in this character's Zone of Control."""
    return who.standing and _covers(who, cell) and is_clear(board, who.at, cell, mover)


def _covers(who: Character, cell: Cell) -> bool:
    """Whether a hex would be in its Zone of Control if nothing were in the way."""
    return apart(who.at, cell) <= zone_reach(who) and arc_of(who.at, who.facing, cell) == "front"


def controllers(board: Board[Character], who: Character, cell: Cell) -> list[Character]:
    """The foes in whose Zones of Control this character would be, if it stood in this hex."""
    return [foe for foe in foes_near(board, who, cell) if controls(board, foe, cell, who)]


def foes_controlled(board: Board[Character], who: Character) -> list[Character]:
    """The foes in this character's Zone of Control."""
    near = foes_in_sight(board, who, zone_reach(who))
    return [foe for foe in near if who.standing and _covers(who, foe.at)]


def in_close_quarters(board: Board[Character], who: Character) -> bool:
    """Whether this character shares its hex with a foe."""
    return who.standing and any(each.side != who.side for each in board.occupants(who.at))

"""Zones of Control, and Close Quarters."""

from affray import Board, Cell, Option
from affray_melee_phase.combatant import Character, zone_reach
from affray_melee_phase.ground import Foes, apart, foes_in_sight, foes_near, is_clear
from affray_melee_phase.registry import rules
from affray_melee_phase.rules.arcs import arc_of
from affray_melee_phase.state import ZoneArc, Zones

zone_arc: Option[ZoneArc] = rules.option(
    "zone_arc",
    "front",
    "The arcs that a Zone of Control covers: the `front`, the flanks too (`wide`), or `all`.",
    kind=ZoneArc,
    readings=("wide", "all"),
)
_OTHER_ARCS_COVERED = {"front": (), "wide": ("flank",), "all": ("flank", "rear")}


def controls(
    board: Board[Character], who: Character, cell: Cell, mover: Character | None = None
) -> bool:
    """Whether a hex is in this character's Zone of Control. A `mover` will have left its own."""
    if not who.standing or apart(who.at, cell) > zone_reach(who):
        return False
    if cell == who.at:
        return True
    arc = arc_of(who.at, who.facing, cell)
    if arc != "front" and arc not in _OTHER_ARCS_COVERED[board.get(Zones).arc]:
        return False
    for other in board.occupants(who.at):
        if other.side != who.side and other is not mover:
            return False  # One in Close Quarters controls nothing outside its hex.
    return is_clear(board, who.at, cell, mover)


def controllers(board: Board[Character], who: Character, cell: Cell) -> list[Character]:
    """The foes in whose Zones of Control this character would be, if it stood in this hex."""
    return [foe for foe in foes_near(board, who, cell) if controls(board, foe, cell, who)]


def foes_controlled(board: Board[Character], who: Character) -> list[Character]:
    """The foes in this character's Zone of Control."""
    near = foes_in_sight(board, who, zone_reach(who))
    return [foe for foe in near if controls(board, who, foe.at)]


def foes_at_hand(board: Board[Character], who: Character, radius: int) -> Foes:
    """The unblocked foes up to `radius` away. For one in Close Quarters, only that in its hex."""
    near = foes_in_sight(board, who, radius)
    if len(near) > 1 and in_close_quarters(board, who):
        return foes_in_sight(board, who, 0)
    return near


def in_close_quarters(board: Board[Character], who: Character) -> bool:
    """Whether this character shares its hex with a foe."""
    here = board.occupants(who.at)
    return len(here) > 1 and who.standing and any(each.side != who.side for each in here)


def is_shut_off(board: Board[Character], who: Character, other: Character) -> bool:
    """Whether this character is in Close Quarters, and the other is outside its hex."""
    return in_close_quarters(board, who) and other.at != who.at

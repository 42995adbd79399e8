"""What the map and the viewer show."""

from affray import HEXES, Board, Scene, hookimpl
from affray_melee_phase.combatant import DOWNING_WOUNDS, Character
from affray_melee_phase.rules.arcs import neighbour
from affray_melee_phase.rules.zones import foes_controlled, in_close_quarters
from affray_melee_phase.state import Declaration, Turn, is_held, is_surprised


@hookimpl
def affray_draw_scene(board: Board[Character], scene: Scene) -> None:
    scene.tiling = HEXES.tiling
    if active := board.get(Turn).active:
        scene.note(f"Active Side: {active}")
    for who in board.combatants:
        scene.gauge(who, "Health", DOWNING_WOUNDS - who.wounds, DOWNING_WOUNDS)
        if who.standing:
            _draw_standing(board, scene, who)
        elif who.wounds == DOWNING_WOUNDS:
            scene.tag(who, "downed")


def _draw_standing(board: Board[Character], scene: Scene, who: Character) -> None:
    scene.gauge(who, "Melee Actions", who.actions_left, max(1, who.actions, who.actions_left))
    if who.stamina:
        scene.tag(who, f"stamina {who.stamina}")
    scene.face(who, neighbour(who.at, who.facing))
    conditions = {
        "surprised": is_surprised(board, who),
        "dazed": who.dazed,
        "wounded": who.wounds > 0,
        "held": is_held(board, who),
        "defending": board.get(Declaration, who.id).defending,
        "close quarters": in_close_quarters(board, who),
    }
    for condition, holds in conditions.items():
        if holds:
            scene.tag(who, condition)
    for foe in foes_controlled(board, who):
        scene.link(who, foe)

"""What the map and the viewer show."""

from collections.abc import Iterator

from affray import Board, Scene, hookimpl
from affray_d3.combatant import Fighter

_DOING = {
    "charge": "charging",
    "overbear": "charging",
    "parry": "parrying",
    "cast": "casting",
    "fall_back": "falling back",
}


@hookimpl
def affray_draw_scene(board: Board[Fighter], scene: Scene) -> None:
    for fighter in board.combatants:
        scene.gauge(fighter, "hp", fighter.hp, fighter.max_hp)
        if not fighter.standing:
            continue
        for tag in _tags(board, fighter):
            scene.tag(fighter, tag)
        if fighter.target:
            scene.link(fighter, board[fighter.target])
        watched = fighter.watching or fighter.target or fighter.turn.aim or fighter.turn.entering
        if watched and board[watched].standing and board[watched].at != fighter.at:
            scene.face(fighter, board[watched].at)


def _tags(board: Board[Fighter], fighter: Fighter) -> Iterator[str]:
    turn = fighter.turn
    conditions = {
        "surprised": fighter.surprised,
        "in melee": fighter.engaged,
        "entering melee": turn.entering
        and fighter.id in board[turn.entering].turn.entrants
        and not fighter.engaged,
        "staying out": turn.staying_out,
        "running": turn.running,
        "surrounded": fighter.surrounded,
        "squeezed": len(board.occupants(fighter.at)) > 1,
        "no shield": fighter.profile.shield and not fighter.shield,
    }
    yield from (tag for tag, holds in conditions.items() if holds)
    if fighter.target and fighter.facing != "front":
        yield f"at {board.name(fighter.target)}'s {fighter.facing}"
    if turn.declared in _DOING:
        yield _DOING[turn.declared]

"""What the map and the viewer show: pools, conditions, cards and wagers."""

from collections.abc import Iterator

from affray import Board, Scene, hookimpl
from affray_versus.combatant import POOLS, Fighter
from affray_versus.state import Challenge, HeldCards, Pot, Seat, opponents_of


@hookimpl
def affray_draw_scene(board: Board, scene: Scene) -> None:
    for fighter in board.combatants:
        for pool in POOLS:
            scene.gauge(
                fighter, pool.title(), getattr(fighter, pool), getattr(fighter, f"max_{pool}")
            )
        for tag in _tags(fighter, board.get(Seat, fighter.id)):
            scene.tag(fighter, tag)
        _draw_seat(board, scene, fighter)
        _draw_engagement(board, scene, fighter)
    _draw_table(board, scene)


def _draw_table(board: Board, scene: Scene) -> None:
    """The round's latest hand. The players of earlier ones keep its shared cards beside them."""
    pots = board.every(Pot)
    if not pots:
        return
    latest = list(pots)[-1]
    if pots[latest].shared:
        label = "Shared" if len(pots) == 1 else f"Shared, opened by {board.name(latest)}"
        scene.cards(None, label, pots[latest].shared)
    for key, seat in board.every(Seat).items():
        if seat.hand == latest:
            note = "withdrew" if seat.withdrew else str(seat.rank or "")
            scene.seat(board[key], note, mark="better hand" if _is_best(board, seat) else "")
        elif seat.rank:
            scene.cards(board[key], "Shared", pots[seat.hand].shared)


def _is_best(board: Board, seat: Seat) -> bool:
    """Whether all the cards are shown, and this hand is better than each that it faces."""
    rivals = [board.get(Seat, each).rank for each in seat.opponents]
    if not (seat.rank and rivals):
        return False
    return all(rival and rival.strength < seat.rank.strength for rival in rivals)


def _tags(fighter: Fighter, seat: Seat) -> Iterator[str]:
    if fighter.drained and not fighter.standing:
        yield "dead" if fighter.dead else "passed out"
    if fighter.surprised:
        yield "surprised"
    if not fighter.can_step:
        yield "cannot step"
    if fighter.injury > 0:
        yield f"injury {fighter.injury}"
    if seat.withdrew:
        yield "withdrew"
    if seat.rank:
        yield seat.rank.name


def _draw_seat(board: Board, scene: Scene, fighter: Fighter) -> None:
    seat, known = board.get(Seat, fighter.id), board.get(HeldCards, fighter.id).cards
    if seat.in_hand or known:
        scene.cards(fighter, "In hand", known, hidden=max(0, seat.in_hand - len(known)))
    if seat.face_up:
        scene.cards(fighter, "Face up", seat.face_up)
    if seat.wager:
        scene.chips(fighter, "Wager", seat.wager)


def _draw_engagement(board: Board, scene: Scene, fighter: Fighter) -> None:
    if not fighter.standing:
        return
    opponents = [each for each in opponents_of(board, fighter) if each.standing]
    for opponent in opponents:
        scene.link(fighter, opponent)
    if target := board.get(Challenge, fighter.id).target:
        scene.face(fighter, board[target].at)
    elif opponents:
        scene.face(fighter, opponents[0].at)

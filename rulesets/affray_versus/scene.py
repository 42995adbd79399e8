"""What the map and the viewer show: pools, conditions, cards and wagers."""

from collections.abc import Iterator

from affray import Board, Scene
from affray_versus.combatant import POOLS, Fighter
from affray_versus.state import Challenge, HeldCards, Pot, Seat, opponents_of


def draw(board: Board, scene: Scene) -> None:
    for fighter in board.combatants:
        for pool in POOLS:
            scene.gauge(
                fighter, pool.title(), getattr(fighter, pool), getattr(fighter, f"max_{pool}")
            )
        for tag in _tags(fighter, board.get(Seat, fighter.id)):
            scene.tag(fighter, tag)
        _draw_seat(board, scene, fighter)
        _draw_engagement(board, scene, fighter)
    _draw_shared_cards(board, scene)


def _draw_shared_cards(board: Board, scene: Scene) -> None:
    """While a hand is being bet on, only its own; otherwise those of all this round's hands."""
    pots = board.every(Pot)
    seats = board.every(Seat).values()
    in_play = [seat.hand for seat in seats if seat.opponents and pots[seat.hand].betting]
    for opener, pot in pots.items():
        if pot.shared and (not in_play or opener in in_play):
            label = "Shared" if len(pots) == 1 else f"Shared, opened by {board.name(opener)}"
            scene.cards(None, label, pot.shared)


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

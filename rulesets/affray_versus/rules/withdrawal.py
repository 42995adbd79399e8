"""Leaving a hand before the showdown, and the refunds that follow."""

from affray import Act, Cell, Fell, Fight, Fled, Moved
from affray_versus.combatant import Fighter
from affray_versus.events.hands import Parted, Refunded, Withdrew
from affray_versus.ground import foes_beside, free_squares, in_range
from affray_versus.registry import rules
from affray_versus.rules.movement import able_to_step
from affray_versus.rules.wagers import bet, hold
from affray_versus.state import Seat, opponents_of, pot_of


@rules.step("printed")
def room_to_withdraw(fight: Fight, fighter: Fighter) -> list[Cell]:
    """Withdrawing takes a step action, onto an empty square that no foe is touching."""
    if not fight.run(able_to_step, fighter):
        return []
    squares = free_squares(fight, fighter.at)
    return [cell for cell in squares if not any(foes_beside(fight, fighter.side, cell))]


@rules.action(
    bet,
    "printed",
    targets=lambda fight, fighter: fight.run(room_to_withdraw, fighter),
    asks="step_to",
    prompt="To which square?",
)
def withdraw(fight: Fight, act: Act[Fighter]) -> None:
    """Step out of the hand unhurt, losing the buy-in and every bet."""
    fighter, opponents = act.actor, opponents_of(fight, act.actor)
    if not opponents or act.target not in free_squares(fight, fighter.at):
        # The GM has changed the field since the square was picked.
        fight.run(hold, Act(hold, fighter))
        return
    fight.emit(Withdrew(fighter.id, fight.get(Seat, fighter.id).wager))
    if fighter.standing and not fight.occupants(act.target):
        fight.emit(Moved(fighter.id, act.target, minor=True))
    for opponent in opponents:
        fight.run(refund_disengaged, opponent)


@rules.step("printed")
def refund_disengaged(fight: Fight, fighter: Fighter) -> None:
    """One who is left with nobody to fight gets back the wager, but not the buy-in."""
    seat = fight.get(Seat, fighter.id)
    if fighter.standing and seat.wager and not seat.opponents:
        fight.emit(Refunded(fighter.id, seat.wager))


@rules.on(Moved)
def part_when_moved(fight: Fight, event: Moved) -> None:
    """A pair that is put out of melee range in the middle of a hand is no longer engaged."""
    _part(fight, fight[event.who])


@rules.on(Fell)
def part_when_fallen(fight: Fight, event: Fell) -> None:
    """One who falls in the middle of a hand is out of it."""
    _part(fight, fight[event.who])


@rules.on(Fled)
def part_when_fled(fight: Fight, event: Fled) -> None:
    """One who flees in the middle of a hand is out of it."""
    _part(fight, fight[event.who])


def _part(fight: Fight, fighter: Fighter) -> None:
    for opponent in opponents_of(fight, fighter):
        if pot_of(fight, fighter).betting and not in_range(fight, fighter, opponent):
            fight.emit(Parted(fighter.id, opponent.id))
            fight.run(refund_disengaged, opponent)
            fight.run(refund_disengaged, fighter)

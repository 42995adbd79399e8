"""The Grapple, which holds a foe who is in Close Quarters."""

from typing import Annotated, Literal

from msgspec import Meta

from affray import Act, Board, Fight, Record, Terms, plus
from affray_melee_phase.combatant import Character
from affray_melee_phase.events.conditions import Dazed, Grappled, Held
from affray_melee_phase.registry import rules
from affray_melee_phase.rules.actions import melee_action
from affray_melee_phase.rules.dice import Roll, roll_dr
from affray_melee_phase.rules.groups import foes_in_group
from affray_melee_phase.rules.zones import foes_at_hand, in_close_quarters


class Grip(Record):
    """One character's attempt to Grapple another."""

    actor: Character
    target: Character


grapple_effect = rules.option(
    "grapple_effect",
    "hold",
    "What a Grapple that succeeds does to its target: `hold` it, or `daze` it.",
    kind=Literal["hold", "daze"],
    readings=("daze",),
)
grapple_turns = rules.option(
    "grapple_turns",
    1,
    "For how many Turns after the present one a Grapple holds.",
    kind=Annotated[int, Meta(ge=0, le=100)],
    readings=(2,),
)
grapple_bonus = rules.value(
    "grapple_bonus", Grip, "What is added to a Grapple's DR.", tags=("vigor",)
)


def grapple_targets(board: Board[Character], who: Character) -> list[Character]:
    """A foe in the same hex is in Close Quarters too, so one test covers both printed cases."""
    group, adjacent = foes_in_group(board, who), foes_at_hand(board, who, 1)
    return [foe for foe in adjacent if foe in group and in_close_quarters(board, foe)]


@rules.action(melee_action, "printed", targets=grapple_targets, prompt="Grapple whom?")
def grapple(fight: Fight[Character], act: Act[Character]) -> None:
    """Grapple the foe in Close Quarters, or an adjacent foe who is in Close Quarters."""
    if act.target in grapple_targets(fight, act.actor):
        fight.run(resolve_grapple, Grip(act.actor, act.target))
    elif act.target.standing:
        fight.note(act.actor, f"{act.target.name} is out of {act.actor.name}'s grasp.")


@rules.step()
def resolve_grapple(fight: Fight[Character], grip: Grip) -> None:
    """If DR + Vigor - the target's Vigor is above 0, the option `grapple_effect` befalls it."""
    bonus = fight.value(grapple_bonus, grip)
    roll = fight.run(roll_dr, Roll(grip.actor, "grapple", needs=1 - bonus.total))
    success = roll + bonus.total > 0
    fight.emit(Grappled(grip.actor.id, grip.target.id, roll, bonus, success))
    if not success:
        return
    if fight.option(grapple_effect) == "hold":
        fight.emit(Held(grip.target.id, fight.round + fight.option(grapple_turns)))
    elif not grip.target.dazed:
        fight.emit(Dazed(grip.target.id))


@rules.modifier(grapple_bonus)
def vigor_against_vigor(fight: Fight[Character], grip: Grip) -> Terms:
    """The grappler's Vigor, less the target's."""
    return plus(grip.actor.vigor, "Vigor", "vigor"), plus(-grip.target.vigor, "target's Vigor")

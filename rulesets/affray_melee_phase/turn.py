"""The start of the fight and of each Turn: the Active Side, surprise and Melee Actions."""

from affray import GM, CannotStageError, Fight, Side, Terms, at_most, plus
from affray_melee_phase.character import Character
from affray_melee_phase.events.moves import Faced
from affray_melee_phase.events.rounds import ActionsChanged, TurnBegan
from affray_melee_phase.hexes import direction_to
from affray_melee_phase.reach import nearest_foe
from affray_melee_phase.registry import rules
from affray_melee_phase.state import Turn, is_surprised

melee_actions = rules.value(
    "melee_actions", Character, "How many Melee Actions a character has this Turn.", "printed"
)


@rules.opening()
def take_the_field(fight: Fight[Character]) -> None:
    """There must be two sides. Everyone starts facing the nearest foe, unless given a facing."""
    if len(fight.sides) != 2:
        names = ", ".join(side.name for side in fight.sides)
        raise CannotStageError(
            "melee-phase is a game for two sides, one Active and one Passive, "
            f"and this encounter has {len(fight.sides)}: {names}"
        )
    for who in fight.standing:
        if who.faces_foe_at_start and (foe := nearest_foe(fight, who)):
            fight.emit(Faced(who.id, direction_to(who.at, foe.at)))


@rules.phase()
def begin_turn(fight: Fight[Character]) -> None:
    """One side becomes Active and the other Passive, and everyone gets its Melee Actions."""
    active = fight.run(choose_active_side, fight.get(Turn))
    first, second = fight.sides
    fight.emit(TurnBegan(active.name, (second if active == first else first).name))
    for who in fight.standing:
        if not who.dazed and (actions := fight.value(melee_actions, who)).total != who.actions:
            fight.emit(ActionsChanged(who.id, actions))


@rules.step()
def choose_active_side(fight: Fight[Character], last_turn: Turn) -> Side:
    """The sides swap each Turn. A d6 picks the first Active Side, unless one side is surprised."""
    if last_turn.passive:
        return fight.side(last_turn.passive)
    alert = [
        side
        for side in fight.sides
        if not all(is_surprised(fight, who) for who in fight.members(side.name))
    ]
    if len(alert) == 1:
        return alert[0]
    return fight.sides[0 if fight.roll(GM, "1d6", "first_active") <= 3 else 1]


@rules.modifier(melee_actions, "printed")
def usual_actions(fight: Fight[Character], who: Character) -> Terms:
    """Most characters have one Melee Action, and some have more."""
    return plus(who.actions, "Melee Actions")


@rules.modifier(melee_actions)
def odd_turn(fight: Fight[Character], who: Character) -> Terms:
    """Three attacks in two rounds, and the like, are made up on the odd Turns."""
    extra = who.odd_turn_actions
    return plus(extra, "odd Turn") if extra and fight.round % 2 else None


@rules.modifier(melee_actions)
def surprise(fight: Fight[Character], who: Character) -> Terms:
    """The surprised have no Melee Actions in the first Turn."""
    return at_most(0, "surprised") if is_surprised(fight, who) else None

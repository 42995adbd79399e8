"""What can be declared before initiative is rolled. Each takes effect once all have declared."""

from affray import Act, Fight
from affray_d3.combatant import Fighter
from affray_d3.events.rounds import Balked, Committed, Parried
from affray_d3.registry import rules
from affray_d3.rules.charge import charge_off
from affray_d3.rules.facing import low_intelligence
from affray_d3.rules.lanes import charge_targets, is_rested
from affray_d3.rules.melees import in_range_of, nearest, opponents
from affray_d3.rules.spells import spell_targets
from affray_d3.rules.withdrawal import Withdrawal, can_leave, withdraw

declare = rules.menu(
    "declare",
    "What do you declare?",
    "printed",
    secret=True,
    before_main=True,
    declared_first=["spell"],
)


def _commit(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    target_id = act.target.id if isinstance(act.target, Fighter) else ""
    fight.emit(Committed(act.actor.id, act.action.name, target_id))


def _can_parry(fight: Fight[Fighter], fighter: Fighter) -> bool:
    in_hand = (fighter.weapon, *fighter.other_weapons)
    is_armed = any(each.kind in ("manufactured", "improvised") for each in in_hand)
    return is_armed and fighter.profile.intelligence >= fight.option(low_intelligence)


def _wards(fight: Fight[Fighter], fighter: Fighter) -> list[Fighter]:
    around = in_range_of(fight, fighter.at) if fighter.engaged else []
    allies = [each for each in around if each.side == fighter.side and each.engaged]
    return [fighter, *[each for each in allies if each is not fighter]]


def foes_to_parry(fight: Fight[Fighter], fighter: Fighter) -> list[Fighter | str]:
    foes = nearest(fighter.at, opponents(fight, fighter)) if _can_parry(fight, fighter) else []
    return [*sorted(foes, key=lambda each: each.target != fighter.id), "nobody"]


@rules.action(declare, idle=True)
def nothing(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Declare nothing, and choose what to do when one's initiative comes."""


@rules.action(
    declare,
    "printed",
    legal=lambda fight, me: any(charge_targets(fight, me, "charge")),
    targets=lambda fight, me: list(charge_targets(fight, me, "charge")),
    prompt="At whom?",
    attack=True,
    moves=True,
)
def charge(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Run at a foe and attack in the same round, once in ten rounds."""
    _commit(fight, act)


@rules.action(
    declare, "companion", legal=_can_parry, targets=_wards, asks="parry_for", prompt="For whom?"
)
def parry(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Give up attacking, to make one's own armour class or a nearby ally's 2 better.

    It takes Low Intelligence, and a manufactured or improvised weapon.
    """
    _commit(fight, act)
    fight.emit(Parried(act.actor.id, act.target.id))


@rules.action(declare, targets=spell_targets, prompt="At whom?", attack=True)
def cast(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Begin a spell. A wound or a jostle before it goes off spoils it."""
    _commit(fight, act)
    fight.note(act.actor, f"{act.actor.name} begins a spell.")


@rules.action(
    declare,
    "printed",
    legal=lambda fight, me: me.engaged and can_leave(fight, me, "fall_back"),
    targets=foes_to_parry,
    asks="parry_against",
    prompt="Whom do you parry as you go?",
    moves=True,
)
def fall_back(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Back out of melee at up to half speed before anyone acts, parrying one opponent."""
    _commit(fight, act)
    if isinstance(act.target, Fighter):
        fight.emit(Parried(act.actor.id, act.actor.id, act.target.id))


@rules.action(
    declare,
    "printed",
    legal=lambda fight, me: me.engaged and can_leave(fight, me, "flee"),
    moves=True,
)
def flee(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Turn and run from melee at full speed before anyone acts."""
    _commit(fight, act)


@rules.action(
    declare,
    "printed",
    legal=lambda fight, me: (
        me.engaged and is_rested(fight, me) and can_leave(fight, me, "charge_away")
    ),
    moves=True,
)
def charge_away(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Flee from melee at a charger's speed, at the price of a charge."""
    _commit(fight, act)


@rules.action(
    declare,
    "printed",
    legal=lambda fight, me: any(charge_targets(fight, me, "overbear")),
    targets=lambda fight, me: list(charge_targets(fight, me, "overbear")),
    asks="charge_target",
    prompt="Through whom?",
    attack=True,
    moves=True,
)
def overbear(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Overbear, or Rush: charge through a foe's square instead of wounding it."""
    _commit(fight, act)


@rules.action(
    declare,
    "companion",
    legal=lambda fight, me: me.weapon.ranges and any(charge_targets(fight, me, "charge_and_throw")),
    targets=lambda fight, me: list(charge_targets(fight, me, "charge_and_throw")),
    asks="charge_target",
    prompt="At whom?",
    attack=True,
    moves=True,
)
def charge_and_throw(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Charge, and end by throwing the weapon in hand."""
    _commit(fight, act)


@rules.step("printed")
def leave_as_declared(fight: Fight[Fighter], fighter: Fighter) -> None:
    """Carry out a declared retreat. One who finds no way out has its turn back."""
    action = fighter.turn.declared
    if action == "charge_away":
        found_a_way = fight.run(charge_off, fighter)
    else:
        found_a_way = fight.run(withdraw, Withdrawal(fighter, action))
    if not found_a_way:
        fight.emit(Balked(fighter.id, action))

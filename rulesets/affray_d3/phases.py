"""The round, from first to last."""

from itertools import count, groupby
from operator import attrgetter

from affray import Fight, Fled
from affray_d3.charging import charge_off, resolve_charges
from affray_d3.declarations import declare
from affray_d3.events.turns import Balked, InitiativeSet, Surprised, ZoneHeld
from affray_d3.extra_attacks import (
    can_attack,
    iterative_routine,
    opens_multi_attack,
    primary_routine,
)
from affray_d3.facing import assign_facing
from affray_d3.fighter import Fighter
from affray_d3.leaving import Withdrawal, has_escaped, withdraw
from affray_d3.melees import engage_all
from affray_d3.order import Deed, play, roll_initiative
from affray_d3.reach import choose_target
from affray_d3.rulebook import d3
from affray_d3.turns import choose_deed
from affray_d3.zones import choose_zone

_INITIATIVE = attrgetter("initiative")


@d3.opening()
def surprise(fight: Fight[Fighter]) -> None:
    """The surprised do nothing in the first round."""
    for fighter in fight.standing:
        if fighter.profile.surprised:
            fight.emit(Surprised(fighter.id))


@d3.phase()
def square_off(fight: Fight[Fighter]) -> None:
    """Everyone in a melee picks an opponent."""
    for fighter in fight.standing:
        if fighter.engaged:
            fight.run(choose_target, fighter)


@d3.phase("printed")
def declaration(fight: Fight[Fighter]) -> None:
    """All declare in secret, choose their zones and share out the places round each defender."""
    acts = [
        fight.choose(each, declare)
        for each in fight.standing
        if each.standing and not each.surprised
    ]
    zones = _choose_zones(fight) if fight.field.restricted else ()
    for defender in {each.target: None for each in fight.standing if each.facing != "front"}:
        fight.run(assign_facing, fight[defender])
    for zone in zones:
        fight.emit(zone)
    for act in acts:
        if act.actor.standing:
            fight.run(act.action, act)


def _choose_zones(fight: Fight[Fighter]) -> list[ZoneHeld]:
    """A zone matters only while some foe is outside the melee."""
    roaming = {each.side for each in fight.standing if not each.engaged}
    return [
        ZoneHeld(each.id, zone)
        for each in fight.standing
        if each.standing and not each.surprised and roaming - {each.side}
        if (zone := fight.run(choose_zone, each))
    ]


@d3.phase("companion")
def initiative(fight: Fight[Fighter]) -> None:
    """Each side rolls for initiative."""
    scores: dict[str, int] = {}
    for side in fight.sides:
        if fight.members(side.name):
            scores |= fight.run(roll_initiative, side)
    fight.emit(InitiativeSet(tuple(scores.items())))


@d3.phase("companion")
def withdrawals(fight: Fight[Fighter]) -> None:
    """Those who declared that they fall back or flee do so."""
    leavers = [each for each in fight.standing if each.turn.declared in ("fall_back", "flee")]
    if leavers:
        play(fight, [Deed(each, leave_as_declared, each, moves=True) for each in leavers])


@d3.step("printed")
def leave_as_declared(fight: Fight[Fighter], fighter: Fighter) -> None:
    """Carry out a declared retreat. One who finds no way out has its turn back."""
    action = fighter.turn.declared
    if action == "charge_away":
        found_a_way = fight.run(charge_off, fighter)
    else:
        found_a_way = fight.run(withdraw, Withdrawal(fighter, action))
    if not found_a_way:
        fight.emit(Balked(fighter.id, action))


@d3.phase("companion")
def charges(fight: Fight[Fighter]) -> None:
    """Those who declared a charge make it."""
    declared = [each for each in fight.standing if each.turn.declared]
    if declared:
        leavers = [each for each in declared if each.turn.declared == "charge_away"]
        play(fight, [Deed(each, leave_as_declared, each, moves=True) for each in leavers])
        chargers = [each for each in declared if each.turn.declared in ("charge", "overbear")]
        resolve_charges(fight, chargers)


@d3.phase("companion")
def multi_attacks(fight: Fight[Fighter]) -> None:
    """Those who use multi-attack make their primary routines, ahead of everyone else."""
    able = [each for each in fight.standing if each.multi_attack and not each.turn.spent]
    if able:
        using = [
            each for each in able if can_attack(fight, each) and opens_multi_attack(fight, each)
        ]
        play(fight, [Deed(each, primary_routine, each) for each in using])


@d3.phase("companion")
def group_turns(fight: Fight[Fighter]) -> None:
    """From the highest initiative down, each group has its missiles, melee and then movement."""
    for _, group in groupby(sorted(fight.standing, key=_INITIATIVE, reverse=True), _INITIATIVE):
        if not fight.over:
            play(fight, [deed for each in group if (deed := choose_deed(fight, each))])


@d3.phase()
def iterative_attacks(fight: Fight[Fighter]) -> None:
    """Everyone's first iterative routine, then everyone's second."""
    for made in count():
        due = [each for each in fight.standing if each.turn.iteratives > made]
        if not due:
            return
        play(fight, [Deed(each, iterative_routine, each) for each in due])


@d3.phase("printed")
def engagement(fight: Fight[Fighter]) -> None:
    """Entrants who are still in range become engaged, and runners who have got away are gone."""
    engage_all(fight)
    runners = [each for each in fight.standing if each.turn.running and not each.engaged]
    if runners:
        for runner in [each for each in runners if fight.run(has_escaped, each)]:
            if runner.standing:
                fight.emit(Fled(runner.id))

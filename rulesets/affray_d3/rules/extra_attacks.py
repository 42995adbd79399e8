"""More than one routine in a round: multi-attack, and fast weapons against slow."""

from math import floor
from typing import Literal

from affray import Confirm, Fight, Option
from affray_d3.combatant import Fighter
from affray_d3.events.attacks import Outpaced
from affray_d3.registry import rules
from affray_d3.rules.attacks import attack_routine, next_attack, resolve_attack
from affray_d3.rules.initiative import weapon_speed
from affray_d3.rules.reach import can_fight, open_targets, usable_weapons
from affray_d3.rules.subjects import Attack

fast_weapon: Option[str] = rules.option(
    "fast_weapon",
    "printed",
    "When a third strike is gained: against a speed of 10 (printed), at a difference of 10 "
    "(difference), or no extra strikes at all (off).",
    "printed",
    kind=Literal["printed", "difference", "off"],
    readings=("difference",),
)
half_attack: Option[str] = rules.option(
    "half_attack",
    "odd",
    "The rounds, odd or even, on which multi-attack's half a routine falls.",
    kind=Literal["odd", "even"],
    readings=("even",),
)


def can_attack(fight: Fight[Fighter], fighter: Fighter) -> bool:
    """Whether a fighter has anyone to strike in melee."""
    if not fighter.engaged or not fight.run(can_fight, fighter):
        return False
    if fighter.target and not fight.field.restricted:
        return True
    return bool(open_targets(fight, fighter))


@rules.step("companion")
def count_iteratives(fight: Fight[Fighter], fighter: Fighter) -> int:
    """The routines that multi-attack adds this round. A half is one every other round.

    Which rounds is ours: see `half_attack`.
    """
    whole = floor(fighter.multi_attack)
    if whole == fighter.multi_attack:
        return whole
    this_round = "odd" if fight.round % 2 else "even"
    return whole + 1 if this_round == fight.option(half_attack) else whole


def multi_attack_offer(fight: Fight[Fighter], fighter: Fighter) -> int:
    """Ask a fighter who could multi-attack this round. Returns the iteratives that it takes up."""
    iteratives = fight.run(count_iteratives, fighter)
    if not iteratives or not fight.ask(fighter, Confirm("Use multi-attack?", id="multi_attack")):
        return 0
    return iteratives


@rules.step("printed")
def primary_routine(fight: Fight[Fighter], fighter: Fighter) -> None:
    """A fighter's own attack for the round, with any extra strike that a fast weapon gains."""
    attack = next_attack(fight, fighter)
    if attack is None:
        return
    tied = fighter.initiative == attack.target.initiative
    strikes = fight.run(fast_weapon_strikes, attack) if tied else 1
    if strikes > 1:
        fight.emit(Outpaced(fighter.id, attack.target.id, strikes))
        hand = "primary" if fighter.other_weapons and not fighter.armed_routine else "only"
        fight.run(resolve_attack, attack.replace(hand=hand))
    fight.run(attack_routine, attack)


@rules.step("companion")
def iterative_routine(fight: Fight[Fighter], fighter: Fighter) -> None:
    """A further routine at the end of the round, which may go to another target."""
    if attack := next_attack(fight, fighter, iterative=True):
        fight.run(attack_routine, attack)


@rules.step("printed")
def fast_weapon_strikes(fight: Fight[Fighter], attack: Attack) -> int:
    """On tied initiative a weapon that is 5 faster, or twice as fast, strikes twice.

    It strikes three times if the other's speed is also 10 or more, or five times its own.
    """
    fighter, other = attack.actor, attack.target
    fast, slow = weapon_speed(fight, fighter), weapon_speed(fight, other)
    reading = fight.option(fast_weapon)
    if fast >= slow or (slow - fast < 5 and slow < 2 * fast) or reading == "off":
        return 1
    if not attack.weapon.proficient or _is_exempt(fight, fighter) or _is_exempt(fight, other):
        return 1
    sluggishness = slow if reading == "printed" else slow - fast
    return 3 if sluggishness >= 10 or slow >= 5 * fast else 2


def _is_exempt(fight: Fight[Fighter], fighter: Fighter) -> bool:
    return (
        usable_weapons(fight, fighter)[0].kind not in ("manufactured", "improvised")
        or fighter.turn.charged
        or fighter.turn.multi_attack
        or (fighter.profile.size == "large" and not fighter.huge_weapon)
    )

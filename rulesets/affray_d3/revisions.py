"""The corrections to these rules, and how each shows where an older log parts from them."""

from math import prod

from affray import Declared, Event, Fell, Moved, Noted, Rolled
from affray_d3.events.attacks import Attacked, Damaged, MultiAttacked, SpellCast
from affray_d3.events.positions import Charged, Faced, Regrouped, Targeted, WalkedIn
from affray_d3.events.rounds import Balked
from affray_d3.registry import rules


def _asks(event: Event | None, *questions: str) -> bool:
    return isinstance(event, Declared) and event.question in questions


def _only_in(one: Event | None, other: Event | None, *questions: str) -> bool:
    """Whether `one` answers such a question, and `other` is not the same party answering it."""
    if not (isinstance(one, Declared) and one.question in questions):
        return False
    return not (
        isinstance(other, Declared) and (other.who, other.question) == (one.who, one.question)
    )


def _no_longer_declares(logged: Event | None, expected: Event | None, action: str) -> bool:
    if not (
        isinstance(logged, Declared) and (logged.question, logged.answer) == ("declare", action)
    ):
        return False
    return not (
        isinstance(expected, Declared) and (expected.who, expected.answer) == (logged.who, action)
    )


def _rolls_place(event: Event | None) -> bool:
    return isinstance(event, Rolled) and event.purpose == "place"


def _fills_rear(event: Event | None) -> bool:
    if isinstance(event, Faced):
        return any(facing == "rear" for _, facing in event.attackers)
    return _asks(event, "rear_attacker") or _rolls_place(event)


@rules.revision(1, "charges")
def bystanders_enter(logged: Event | None, expected: Event | None) -> bool:
    """A charge engages the charger and its target. Others in range fight from the next round."""
    if not (isinstance(logged, Regrouped) and logged.rule == "d3.charges"):
        return _only_in(logged, expected, "stay_out")
    if not isinstance(expected, Regrouped):
        return True
    now, then = ({who for melee in each.melees for who in melee} for each in (expected, logged))
    return now < then


@rules.revision(1, "charge")
def through_an_ally(logged: Event | None, expected: Event | None) -> bool:
    """A charge may cross the square of an ally who is not engaged."""
    if isinstance(logged, Charged) and isinstance(expected, Charged):
        return logged.who == expected.who and logged.target != expected.target
    was_barred = isinstance(logged, Balked) or _asks(logged, "charge_target")
    goes_ahead = was_barred and isinstance(expected, Charged)
    return goes_ahead or _only_in(expected, logged, "charge_target")


@rules.revision(1, "charge_past")
def past_a_melee(logged: Event | None, expected: Event | None) -> bool:
    """A charger who passes within 10 feet of a melee draws its free attacks."""
    return (
        isinstance(logged, Moved) and isinstance(expected, Noted) and expected.rule == "d3.travel"
    )


@rules.revision(1, "pass_melee")
def leavers_are_caught(logged: Event | None, expected: Event | None) -> bool:
    """One who leaves a melee and passes another is caught in it, unless the GM rules otherwise."""
    return _only_in(expected, logged, "caught_in_melee")


@rules.revision(1, "follow")
def any_entrant_follows(logged: Event | None, expected: Event | None) -> bool:
    """Any move that ends in range of a foe is entering melee, and gives the right to follow it."""
    if isinstance(expected, WalkedIn):
        return not isinstance(logged, WalkedIn)
    return _only_in(expected, logged, "follow") or _only_in(logged, expected, "follow")


@rules.revision(1, "travel")
def entrants_are_not_struck(logged: Event | None, expected: Event | None) -> bool:
    """A zone of control gives no free attack on one who is entering its melee, or by an entrant."""
    return _only_in(logged, expected, "free_attack") or (
        _asks(logged, "weapon") and isinstance(expected, Moved)
    )


@rules.revision(1, "hold_zone")
def zones_are_no_action(logged: Event | None, expected: Event | None) -> bool:
    """A guard keeps its zone of control whatever it has declared."""
    return isinstance(logged, Moved) and _asks(expected, "free_attack", "weapon")


@rules.revision(1, "parry")
def parry_needs_wits_and_weapon(logged: Event | None, expected: Event | None) -> bool:
    """A parry needs Low Intelligence, and a manufactured or improvised weapon."""
    # One who is left with nothing to declare is no longer asked.
    return (
        _no_longer_declares(logged, expected, "parry")
        or (
            _no_longer_declares(logged, expected, "nothing")
            and _only_in(logged, expected, "declare")
        )
        or _only_in(logged, expected, "parry_against")
    )


@rules.revision(1, "assign_facing")
def behind_the_surprised(logged: Event | None, expected: Event | None) -> bool:
    """Even a lone attacker may take the rear of the surprised."""
    return _only_in(expected, logged, "behind_surprised")


@rules.revision(1, "assign_facing")
def rear_by_lot(logged: Event | None, expected: Event | None) -> bool:
    """A rear that opens in the middle of a round goes to an attacker at random."""
    if isinstance(expected, Targeted) and expected.rule == "d3.charges":
        return True
    return isinstance(logged, Targeted) and logged.facing == "rear" and _rolls_place(expected)


@rules.revision(1, "assign_facing")
def second_rank_is_in_front(logged: Event | None, expected: Event | None) -> bool:
    """Those who strike from a second rank are in front, and open no flank or rear."""
    if isinstance(logged, Targeted | Attacked) and isinstance(expected, Targeted | Attacked):
        is_same_pair = (logged.who, logged.target) == (expected.who, expected.target)
        return is_same_pair and logged.facing != expected.facing
    if _asks(expected, "behind_surprised") or even_numbers_only(logged, expected):
        return False
    if isinstance(logged, Faced) or isinstance(expected, Faced):
        return True
    if isinstance(logged, Rolled) and _rolls_place(logged):
        return not (isinstance(expected, Rolled) and expected.dice == logged.dice)
    if isinstance(logged, Declared) and isinstance(expected, Declared):
        was_picked = _asks(logged, "rear_attacker", "flank_attacker")
        if was_picked and logged.answer != expected.answer:
            return True
    questions = ("rear_attacker", "flank_attacker", "use_wall", "unshielded_flank", "back_stab")
    return _only_in(logged, expected, *questions)


@rules.revision(1, "back_to_back")
def even_numbers_only(logged: Event | None, expected: Event | None) -> bool:
    """Only an even number of allies fight back to back."""
    if isinstance(logged, Targeted):
        return logged.facing == "rear flank" and _rolls_place(expected)
    return _fills_rear(expected) and not _fills_rear(logged)


@rules.revision(1, "attack_routine")
def short_weapons_step_up(logged: Event | None, expected: Event | None) -> bool:
    """In restricted quarters, a short second weapon, a free attack or a touch means stepping up."""
    steps = ("d3.attack_routine", "d3.free_attack", "d3.release_spell")
    return isinstance(expected, Moved) and expected.rule in steps and not isinstance(logged, Moved)


@rules.revision(1, "cast")
def no_touch_past_a_rank(logged: Event | None, expected: Event | None) -> bool:
    """A touch spell does not reach past the front rank, whatever the caster holds."""
    return (
        _no_longer_declares(logged, expected, "cast")
        or _only_in(logged, expected, "cast_target")
        or (isinstance(logged, SpellCast) and not isinstance(expected, SpellCast))
    )


@rules.revision(1, "weapon_damage")
def only_dice_are_multiplied(logged: Event | None, expected: Event | None) -> bool:
    """A back stab or a critical hit multiplies the dice of 1d6+3, and not the 3."""
    if not (isinstance(logged, Damaged) and isinstance(expected, Damaged)):
        return False
    terms = expected.damage.terms
    flat = sum(each.amount for each in terms if each.rule == "d3.weapon_damage" and not each.tags)
    factor = prod(each.amount for each in terms if each.operation == "multiply")
    excess = flat * (factor - 1)
    return bool(excess) and logged.damage.total == max(expected.damage.total + excess, 1)


@rules.revision(1, "succumb")
def nobody_fights_on_at_zero(logged: Event | None, expected: Event | None) -> bool:
    """One whom a house rule leaves with 0 hit points or fewer falls."""
    is_fall = isinstance(expected, Fell) and expected.rule == "d3.succumb"
    return is_fall and not (isinstance(logged, Fell) and logged.rule == "d3.succumb")


@rules.revision(1, "multi_attacks")
def house_actions_are_offered(logged: Event | None, expected: Event | None) -> bool:
    """One who uses multi-attack is offered the actions that house rules add to `turn`."""
    return isinstance(logged, MultiAttacked) and _asks(expected, "turn")

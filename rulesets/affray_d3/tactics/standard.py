"""The `standard` tactic: what a sensible player would do."""

from collections.abc import Sequence

from affray import SQUARES, Action, Board, Choice, View
from affray_d3.combatant import Fighter
from affray_d3.ground import is_doorway, melee_range
from affray_d3.registry import rules
from affray_d3.rules.actions import attack, close_in, enter_melee, hold, move, shoot, throw
from affray_d3.rules.declarations import cast, charge, fall_back, nothing, parry
from affray_d3.rules.entry import ways_to_doorways
from affray_d3.rules.lanes import charge_targets, run_at
from affray_d3.rules.melees import MOST_CHOICES, foes_in_range, in_range_of, melee_of, opponents
from affray_d3.rules.missiles import foes_in_sight, in_the_way, marks
from affray_d3.rules.movement import melees_passed
from affray_d3.rules.ranks import free_squares, long_weapons
from affray_d3.rules.spells import in_blast
from affray_d3.state import Melees
from affray_d3.tactics.common import first_legal, has_only_a_bow

_PATIENCE = 5
"""The rounds for which a doorway is held against foes who do not come."""
_SAFE_SHOT = 0.7
"""The share of foes among those whom a missile might strike that makes it worth the risk."""


@rules.tactic("standard", "declare")
def declare_sensibly(view: View[Fighter], question: Choice[Action]) -> Action:
    me = view.me
    if me.spell and cast in question.options and _spell_is_worth_it(view):
        return cast
    if not me.engaged:
        stays_put = _has_only_darts(me) or _has_a_safe_shot(view) or _guards_a_doorway(view)
        is_rash = not stays_put and _has_only_rash_charges(view)
        return first_legal(question, nothing if stays_put or is_rash else charge, nothing)
    if _should_give_way(view):
        return first_legal(question, fall_back, nothing)
    if not me.target and _is_stuck_behind(view) and _ward(view):
        return first_legal(question, parry, nothing)
    return nothing


@rules.tactic("standard", "turn")
def act_sensibly(view: View[Fighter], question: Choice[Action]) -> Action:
    me = view.me
    has_blade = me.engaged and me.target and me.weapon.kind != "fist"
    if not has_blade and _has_a_safe_shot(view) and shoot in question.options:
        return shoot
    if me.engaged:
        return first_legal(question, attack, close_in, hold)
    if _guards_a_doorway(view):
        return first_legal(question, hold if is_doorway(view.field, me.at) else move, hold)
    has_a_spare = me.reserve and me.reserve[0].kind != "fist"
    if has_a_spare and any(_is_safe_shot(view, foe) for foe in marks(view, me, me.weapon)):
        return first_legal(question, throw, enter_melee, hold)
    return first_legal(question, enter_melee, hold)


@rules.tactic("standard", "target")
def gang_up_on_the_weakest(view: View[Fighter], question: Choice[Fighter]) -> Fighter | None:
    foes: Sequence[Fighter] = question.options
    if len(foes) > MOST_CHOICES:
        foes = [each for each in foes_in_range(view, view.me) if each in foes]
    # Fewest hit points first, then most attackers, then the one that it faces already.
    usual = question.default
    return min(foes, key=lambda foe: (foe.hp, -len(foe.attackers), foe is not usual), default=None)


@rules.tactic("standard", "charge_target")
def avoid_longer_weapons(view: View[Fighter], question: Choice[Fighter]) -> Fighter:
    foes = sorted(question.options, key=lambda foe: foe.weapon.length > view.me.weapon.length)
    if _could_be_rash(view):
        return next((foe for foe in foes if not _is_rash_charge(view, foe)), foes[0])
    return foes[0]


@rules.tactic("standard", "follow")
def keep_the_doorway(view: View[Fighter], question: Choice[bool]) -> bool | None:
    return False if is_doorway(view.field, view.me.at) and _guards_a_doorway(view) else None


@rules.tactic("standard", "missile_target")
def spare_allies(view: View[Fighter], question: Choice[Fighter]) -> Fighter:
    return next((foe for foe in question.options if _is_safe_shot(view, foe)), question.options[0])


@rules.tactic("standard", "cast_target")
def catch_most_foes(view: View[Fighter], question: Choice[Fighter]) -> Fighter:
    return max(question.options, key=lambda foe: _blast_worth(view, foe))


@rules.tactic("standard", "parry_for")
def cover_the_front_rank(view: View[Fighter], question: Choice[Fighter]) -> Fighter | None:
    return _ward(view)


def _could_be_rash(view: View[Fighter]) -> bool:
    """A quick test that spares most chargers a look along every lane."""
    return bool(view.get(Melees).groups) or view.me.side in view.survey(_sides_with_spells)


def _sides_with_spells(board: Board[Fighter]) -> set[str]:
    return {each.side for each in board.standing if each.spell}


def _is_rash_charge(view: View[Fighter], target: Fighter) -> bool:
    """Whether the run would draw a melee's free attacks, or jostle an ally who has a spell."""
    path = run_at(view, view.me, target, "charge")
    if not path:
        return False
    jostled = [each for cell in path for each in view.occupants(cell)]
    spoils_a_spell = any(each.spell and each.spell.uses for each in jostled)
    return spoils_a_spell or bool(melees_passed(view, view.me, path, target))


def _has_only_rash_charges(view: View[Fighter]) -> bool:
    return _could_be_rash(view) and all(
        _is_rash_charge(view, foe) for foe in charge_targets(view, view.me, "charge")
    )


def _is_safe_shot(view: View[Fighter], target: Fighter) -> bool:
    crowd = in_the_way(view, view.me, target)
    foes = sum(each.side != view.me.side for each in crowd)
    # With only fists to fall back on, even odds will do.
    cornered = view.me.engaged and view.me.weapon.kind == "fist"
    return foes >= (0.5 if cornered else _SAFE_SHOT) * len(crowd)


def _has_a_safe_shot(view: View[Fighter]) -> bool:
    me = view.me
    return bool(me.bow) and any(_is_safe_shot(view, foe) for foe in marks(view, me, me.bow))


def _blast_worth(view: View[Fighter], target: Fighter) -> int:
    """Foes who may be caught, less twice the allies. A melee that is touched is all at risk."""
    me = view.me
    covered = in_blast(view, target, me.spell.radius) if me.spell and me.spell.radius else []
    at_risk = {other.id: other for each in covered for other in melee_of(view, each).fighters}
    at_risk |= {each.id: each for each in covered}
    return sum(-2 if each.side == me.side else 1 for each in at_risk.values())


def _spell_is_worth_it(view: View[Fighter]) -> bool:
    me = view.me
    if me.spell and me.spell.radius:
        return any(_blast_worth(view, foe) > 0 for foe in foes_in_sight(view, me, me.spell.range))
    if me.spell and me.spell.bolt and not me.engaged:
        return True
    return bool(me.spell and me.spell.damage.highest > me.weapon.damage.highest)


def _guards_a_doorway(view: View[Fighter]) -> bool:
    """The outnumbered make their stand where few can get at them."""
    me, field = view.me, view.field
    if not field.restricted or view.round > _PATIENCE:
        return False
    allies = view.members(me.side)
    if all(len(view.members(side.name)) <= len(allies) for side in view.sides):
        return False
    if any(foe.bow for foe in foes_in_sight(view, me, me.move)):
        return False
    if is_doorway(field, me.at):
        return True
    return len(allies) == 1 and bool(ways_to_doorways(view, me))


def _should_give_way(view: View[Fighter]) -> bool:
    """An archer leaves a lone foe to an ally, and a spent front-ranker lets a fresh one step up."""
    me = view.me
    if has_only_a_bow(me):
        melee = melee_of(view, me).fighters
        has_cover = any(each.side == me.side and not each.bow for each in melee)
        return has_cover and len(opponents(view, me)) == 1 and len(view.foes(me)) > 1
    if not view.field.restricted or me.hp * 4 > me.max_hp or len(me.attackers) != 1:
        return False
    beside = [each for cell in SQUARES.touching(view.field, me.at) for each in view.occupants(cell)]
    return any(each.side == me.side and not each.target and each.hp > 2 * me.hp for each in beside)


def _is_stuck_behind(view: View[Fighter]) -> bool:
    me = view.me
    foes = foes_in_range(view, me)
    near = melee_range(view.field, me.at)
    openings = [cell for foe in foes for cell in free_squares(view, foe.at) if cell in near]
    return bool(foes) and not (me.bow or long_weapons(me) or openings)


def _ward(view: View[Fighter]) -> Fighter | None:
    me = view.me
    allies = [each for each in in_range_of(view, me.at) if each.side == me.side and each.attackers]
    return allies[0] if allies else None


def _has_only_darts(fighter: Fighter) -> bool:
    """Foes are often beyond a dart's range, and a charge would spend the turn on a punch."""
    return fighter.bow is not None and fighter.bow.by_hand and has_only_a_bow(fighter)

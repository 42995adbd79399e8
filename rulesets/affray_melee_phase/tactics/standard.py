"""`standard`, which looks for Optimal Reach, the easiest target and a guarded back."""

from affray import Action, Cell, Choice, View
from affray_melee_phase.combatant import Character, Direction, zone_reach
from affray_melee_phase.ground import Foes, apart, foes_near, foes_within, is_clear, remoteness
from affray_melee_phase.registry import rules
from affray_melee_phase.routes import free_hexes_around, path_to
from affray_melee_phase.rules.actions import attack, defend
from affray_melee_phase.rules.arcs import ARC_BONUS, OPPOSITE, arc_of, neighbour
from affray_melee_phase.rules.groups import foes_in_group, targets_in_reach
from affray_melee_phase.rules.movement import advance, move, stay, usual_pace
from affray_melee_phase.rules.reach import foes_in_reach, weapon_fit
from affray_melee_phase.rules.turn import is_caught_out
from affray_melee_phase.rules.zones import controllers, in_close_quarters, is_shut_off
from affray_melee_phase.state import Declaration, is_harmless
from affray_melee_phase.tactics.shared import adjacent_foes, best_hex, close_in

# Movement


@rules.tactic("standard", "movement")
def find_optimal_reach(view: View[Character], question: Choice[Action]) -> Action:
    me = view.me
    in_reach = foes_in_reach(view, me)
    if _way_behind(view, in_reach):
        return move if move in question.options else stay
    for foe in in_reach:
        if weapon_fit(me, foe.at) == "optimal":
            return stay
    if in_reach or controllers(view, me, me.at) or adjacent_foes(view):
        return move if move in question.options and _safe_step(view) else stay
    return advance if advance in question.options else stay


@rules.tactic("standard", "move_to")
def step_safely(view: View[Character], question: Choice[Cell]) -> Cell | None:
    cell = _way_behind(view, foes_in_reach(view, view.me)) or _safe_step(view)
    return cell if cell in question.options else None


def _way_behind(view: View[Character], in_reach: Foes) -> Cell | None:
    """The hex behind a lone foe who can neither turn nor strike at one who walks round."""
    me = view.me
    if len(in_reach) != 1 or not is_harmless(view, in_reach[0]) or not me.reach:
        return None
    foe = in_reach[0]
    behind = foe.at
    for _ in range(me.alt_reach or me.reach):
        behind = neighbour(behind, OPPOSITE[foe.facing])
    if view.occupants(behind) or not is_clear(view, behind, foe.at, me):
        return None
    near = foes_near(view, me, me.at) + foes_near(view, me, behind)
    if not all(is_harmless(view, each) for each in near):
        return None
    return behind if path_to(view, me, behind, usual_pace(me)) else None


def _safe_step(view: View[Character]) -> Cell | None:
    """A neighbouring hex that suits the weapon better, if leaving this one draws no attack."""
    me = view.me
    for foe in controllers(view, me, me.at):
        if not (is_harmless(view, foe) or is_caught_out(view, foe)):
            return None
    best = best_hex(view, [me.at, *free_hexes_around(view, me.at)], foes_near(view, me, me.at))
    return None if best == me.at else best


# Melee Actions


@rules.tactic("standard", "melee_action")
def weigh_actions(view: View[Character], question: Choice[Action]) -> Action | None:
    if targets := targets_in_reach(view, view.me):
        choice = defend if len(targets) > 1 and _should_defend(view, targets) else attack
    elif _one_short_attackers(view):
        choice = attack
    else:
        return close_in(view, question)
    return choice if choice in question.options else None


def _should_defend(view: View[Character], near: list[Character]) -> bool:
    """Outnumbered by foes who have declared on it, while friends are free to strike at them."""
    me = view.me
    attackers = [foe for foe in near if me.id in view.get(Declaration, foe.id).attacks]
    return len(attackers) > 1 and any(
        friend is not me and not is_harmless(view, friend)
        for foe in attackers
        for friend in controllers(view, foe, foe.at)
    )


def _one_short_attackers(view: View[Character]) -> list[Character]:
    """Foes who have declared on it from just out of reach. The unarmed would rather close in."""
    me = view.me
    if not me.reach or in_close_quarters(view, me):
        return []
    return [
        foe
        for foe in foes_within(view, me, me.at, me.reach + 1)
        if me.id in view.get(Declaration, foe.id).attacks
        and foe in foes_in_group(view, me)
        and is_clear(view, me.at, foe.at)
    ]


@rules.tactic("standard", "target")
def likeliest_to_fall(view: View[Character], question: Choice[Character]) -> Character | None:
    me = view.me

    def difficulty(foe: Character) -> tuple[int, object]:
        guard = foe.vigor + foe.protection // 2
        if not is_shut_off(view, foe, me):
            guard += foe.skill + (foe.shield or foe.defense)
            if view.get(Declaration, foe.id).defending:
                guard += 2
        edge = ARC_BONUS[arc_of(foe.at, foe.facing, me.at)] + foe.times_attacked
        if weapon_fit(me, foe.at) == "optimal":
            edge += 2
        return guard - edge, remoteness(me.at, foe.at)

    targets = targets_in_reach(view, me) or _one_short_attackers(view)
    return targets[0] if len(targets) == 1 else min(targets, key=difficulty, default=None)


@rules.tactic("standard", "face")
def guard_the_back(view: View[Character], question: Choice[Direction]) -> Direction:
    at = view.me.at
    threats = [
        foe
        for foe in question.about
        if apart(at, foe.at) <= zone_reach(foe) and not is_harmless(view, foe)
    ]

    def exposure(facing: Direction) -> tuple[int, bool]:
        bonuses = sum([ARC_BONUS[arc_of(at, facing, foe.at)] for foe in threats])
        return bonuses, facing != question.default

    return min(question.options, key=exposure)


@rules.tactic("standard", "next_roll")
def heaviest_first(view: View[Character], question: Choice[Character]) -> Character:
    """A light blow that follows a Wound is a second Wound. The other way round it is wasted."""
    return max(question.options, key=lambda who: who.damage + who.vigor)

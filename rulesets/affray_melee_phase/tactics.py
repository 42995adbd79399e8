"""How characters with no player choose. `defensive` stays put and Defends by the engine's rule."""

from affray import Action, Cell, Choice, View
from affray_melee_phase.actions import attack, defend, hold
from affray_melee_phase.attacks import ARC_BONUS
from affray_melee_phase.character import Character
from affray_melee_phase.groups import foes_in_group, targets_in_reach
from affray_melee_phase.hexes import OPPOSITE, Direction, arc_of, hexes_apart, neighbour, remoteness
from affray_melee_phase.maneuvers import grapple, maneuver
from affray_melee_phase.moving import advance, move, stay, usual_pace
from affray_melee_phase.reach import (
    closest,
    controllers,
    controls,
    foes_in_reach,
    foes_near,
    foes_within,
    is_clear,
    weapon_fit,
)
from affray_melee_phase.registry import rules
from affray_melee_phase.routes import free_hexes_around, nearest_foe_on_foot, path_to
from affray_melee_phase.state import Declaration

_View = View[Character]
_FIGHTERS = ("standard", "aggressive")

# Movement


@rules.tactic("aggressive", "movement")
def close_until_engaged(view: _View, question: Choice[Action]) -> Action:
    me = view.me
    engaged = foes_in_reach(view, me) or controllers(view, me, me.at) or _adjacent_foes(view)
    return advance if not engaged and advance in question.options else stay


@rules.tactic("standard", "movement")
def find_optimal_reach(view: _View, question: Choice[Action]) -> Action:
    me = view.me
    in_reach = foes_in_reach(view, me)
    if _way_behind(view, in_reach):
        return move if move in question.options else stay
    for foe in in_reach:
        if weapon_fit(me, foe.at) == "optimal":
            return stay
    if in_reach or controllers(view, me, me.at) or _adjacent_foes(view):
        return move if move in question.options and _safe_step(view) else stay
    return advance if advance in question.options else stay


@rules.tactic(_FIGHTERS, "advance_on")
def advance_on_nearest(view: _View, question: Choice[Character]) -> Character | None:
    return nearest_foe_on_foot(view, view.me)


@rules.tactic("standard", "move_to")
def step_safely(view: _View, question: Choice[Cell]) -> Cell | None:
    cell = _way_behind(view, foes_in_reach(view, view.me)) or _safe_step(view)
    return cell if cell in question.options else None


def _adjacent_foes(view: _View) -> list[Character]:
    """Those whom a bare hand can Engage, though it cannot reach them."""
    return [] if view.me.reach else foes_within(view, view.me, view.me.at, 1)


def _way_behind(view: _View, in_reach: list[Character]) -> Cell | None:
    """The hex behind a lone Dazed foe, who can neither turn nor strike at one who walks round."""
    me = view.me
    if len(in_reach) != 1 or not (foe := in_reach[0]).dazed or not me.reach:
        return None
    behind = foe.at
    for _ in range(me.alt_reach or me.reach):
        behind = neighbour(behind, OPPOSITE[foe.facing])
    if view.occupants(behind) or not is_clear(view, behind, foe.at, me):
        return None
    if any(not each.dazed for each in foes_near(view, me, me.at) + foes_near(view, me, behind)):
        return None
    return behind if path_to(view, me, behind, usual_pace(me)) else None


def _safe_step(view: _View) -> Cell | None:
    """A neighbouring hex that suits the weapon better, and draws no attack on the way."""
    me = view.me
    watching = [foe for foe in controllers(view, me, me.at) if not foe.dazed]
    safe = [
        cell
        for cell in free_hexes_around(view, me.at)
        if all(controls(view, foe, cell, me) for foe in watching)
    ]
    best = _best_hex(view, [me.at, *safe], foes_near(view, me, me.at))
    return None if best == me.at else best


def _best_hex(view: _View, cells: list[Cell], foes: list[Character]) -> Cell:
    """The first hex nearest to Optimal Reach of any of the foes."""
    me = view.me

    def misfit(cell: Cell, foe: Character) -> float:
        distance = hexes_apart(cell, foe.at)
        blocked = distance > 1 and not is_clear(view, cell, foe.at, me)
        if distance == me.alt_reach or distance == me.reach:
            return 2 * blocked
        # A weapon that is too long can still attack, so any such hex beats one that is too far.
        return 2 * blocked + (distance - me.reach if distance > me.reach else 0.5)

    return min(cells, key=lambda cell: min([misfit(cell, foe) for foe in foes], default=0))


# Melee Actions


@rules.tactic("aggressive", "melee_action")
def attack_or_close(view: _View, question: Choice[Action]) -> Action | None:
    if targets_in_reach(view, view.me):
        return attack if attack in question.options else None
    return _close_in(view, question)


@rules.tactic("standard", "melee_action")
def weigh_actions(view: _View, question: Choice[Action]) -> Action | None:
    if targets := targets_in_reach(view, view.me):
        choice = defend if len(targets) > 1 and _should_defend(view, targets) else attack
    elif _one_short_attackers(view):
        choice = attack
    else:
        return _close_in(view, question)
    return choice if choice in question.options else None


def _close_in(view: _View, question: Choice[Action]) -> Action | None:
    """Maneuver, unless every adjacent foe's Close Quarters is full."""
    crowded = all(len(view.occupants(foe.at)) > 1 for foe in _adjacent_foes(view))
    wanted = (grapple, maneuver, hold) if crowded else (maneuver, grapple, hold)
    return next((action for action in wanted if action in question.options), None)


def _should_defend(view: _View, near: list[Character]) -> bool:
    """Outnumbered by foes who have declared on it, while friends are free to strike at them."""
    me = view.me
    attackers = [foe for foe in near if me.id in view.get(Declaration, foe.id).attacks]
    return len(attackers) > 1 and any(
        friend is not me and not friend.dazed
        for foe in attackers
        for friend in controllers(view, foe, foe.at)
    )


def _one_short_attackers(view: _View) -> list[Character]:
    """Foes who have declared on it from just out of reach. The unarmed would rather close in."""
    me = view.me
    return [
        foe
        for foe in (foes_within(view, me, me.at, me.reach + 1) if me.reach else ())
        if me.id in view.get(Declaration, foe.id).attacks
        and foe in foes_in_group(view, me)
        and is_clear(view, me.at, foe.at)
    ]


@rules.tactic("aggressive", "target")
def nearest_in_reach(view: _View, question: Choice[Character]) -> Character | None:
    me = view.me
    targets = targets_in_reach(view, me)
    optimal = [foe for foe in targets if weapon_fit(me, foe.at) == "optimal"]
    return closest(me.at, optimal or targets) if targets else None


@rules.tactic("standard", "target")
def likeliest_to_fall(view: _View, question: Choice[Character]) -> Character | None:
    me = view.me

    def difficulty(foe: Character) -> tuple[int, object]:
        guard = foe.vigor + foe.skill + (foe.shield or foe.defense) + foe.protection // 2
        guard += 2 * view.get(Declaration, foe.id).defending
        edge = ARC_BONUS[arc_of(foe.at, foe.facing, me.at)] + foe.times_attacked
        edge += 2 * (weapon_fit(me, foe.at) == "optimal")
        return guard - edge, remoteness(me.at, foe.at)

    targets = targets_in_reach(view, me) or _one_short_attackers(view)
    return targets[0] if len(targets) == 1 else min(targets, key=difficulty, default=None)


@rules.tactic(_FIGHTERS, "maneuver_to")
def maneuver_into_reach(view: _View, question: Choice[Cell]) -> Cell:
    me = view.me
    # The first option is to stay, which is best if a foe has come into reach meanwhile.
    foes = foes_near(view, me, me.at) or list(foes_in_group(view, me))
    return _best_hex(view, list(question.options), foes)


@rules.tactic("standard", "face")
def guard_the_back(view: _View, question: Choice[Direction]) -> Direction:
    at = view.me.at
    threats = [
        foe
        for foe in question.about
        if not foe.dazed and hexes_apart(at, foe.at) <= (foe.reach or 1)
    ]

    def exposure(facing: Direction) -> tuple[int, bool]:
        bonuses = sum([ARC_BONUS[arc_of(at, facing, foe.at)] for foe in threats])
        return bonuses, facing != question.default

    return min(question.options, key=exposure)


@rules.tactic("standard", "next_roll")
def heaviest_first(view: _View, question: Choice[Character]) -> Character:
    """A light blow that follows a Wound is a second Wound. The other way round it is wasted."""
    return max(question.options, key=lambda who: who.damage + who.vigor)


@rules.tactic("aggressive", "extend")
def press_luck(view: _View, question: Choice[bool]) -> bool:
    return True


@rules.tactic("defensive", "free_attack", "drawn_attack")
def let_them_pass(view: _View, question: Choice[bool]) -> bool:
    return False

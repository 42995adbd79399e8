"""How those with no player fight. The kit's default tactic picks their targets."""

from affray import Action, Choice, View, add_badly_hurt, add_default_tactic
from affray_bx.actions import attack, no_spell, shoot, throw, wait
from affray_bx.attacks import marks, throwable
from affray_bx.combatant import Fighter
from affray_bx.movement import advance, charge, flee, retreat, stand, stay
from affray_bx.registry import rules

add_default_tactic(rules, near=["target", "advance_target"], far=["mark", "charge_target"])
_is_badly_hurt = add_badly_hurt(rules)


@rules.tactic(["standard", "aggressive"], "declare")
def stand_and_fight(view: View[Fighter], question: Choice[Action]) -> Action:
    return stand


@rules.tactic("standard", "move")
def keep_behind(view: View[Fighter], question: Choice[Action]) -> Action | None:
    """A magic-user leaves melee to any friend of another class who is fit for it."""

    def is_frail(fighter: Fighter) -> bool:
        return fighter.profile.block.classes == ("magic-user",)

    def is_fit(fighter: Fighter) -> bool:
        return not (is_frail(fighter) or fighter.broken) and view.can_move(fighter)

    return stay if is_frail(view.me) and any(map(is_fit, view.members(view.me.side))) else None


@rules.tactic(["standard", "aggressive"], "move")
def close_or_shoot(view: View[Fighter], question: Choice[Action]) -> Action:
    me = view.me
    if charge in question.options:
        return charge
    if me.bow and (view.round < me.loaded_in or marks(view, me, me.bow)):
        return stay
    return advance if advance in question.options else stay


@rules.tactic(["standard", "aggressive"], "turn")
def strike_or_shoot(view: View[Fighter], question: Choice[Action]) -> Action:
    """Only a spare weapon is thrown."""
    options, me = question.options, view.me
    if attack in options:
        return attack
    if shoot in options:
        return shoot
    if len(me.spares) > 1 and throwable(me) in me.spares and throw in options:
        return throw
    return wait if wait in options else no_spell


@rules.tactic("cautious", "declare", "move")
def leave_when_hurt(view: View[Fighter], question: Choice[Action]) -> Action | None:
    way_out = retreat if question.id == "declare" else flee
    return way_out if _is_badly_hurt(view) and way_out in question.options else None

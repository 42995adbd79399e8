"""The `aggressive` and `defensive` tactics."""

from affray import Action, Choice, View
from affray_d3.combatant import Fighter
from affray_d3.registry import rules
from affray_d3.rules.actions import attack, close_in, enter_melee, hold, shoot
from affray_d3.rules.declarations import charge, nothing, parry
from affray_d3.tactics.common import first_legal, has_only_a_bow


@rules.tactic("aggressive", "declare")
def charge_if_able(view: View[Fighter], question: Choice[Action]) -> Action:
    return charge if not view.me.engaged and charge in question.options else nothing


@rules.tactic("aggressive", "turn")
def attack_or_close(view: View[Fighter], question: Choice[Action]) -> Action:
    me = view.me
    if not me.engaged:
        return first_legal(question, enter_melee, hold)
    if me.bow and has_only_a_bow(me) and shoot in question.options:
        return shoot
    return attack if attack in question.options else first_legal(question, close_in, hold)


@rules.tactic("aggressive", "multi_attack", "strike_first")
def keep_the_turn_for_a_bow(view: View[Fighter], question: Choice[bool]) -> bool:
    return not has_only_a_bow(view.me)


@rules.tactic("aggressive", "stay_out")
@rules.tactic("defensive", "free_attack", "strike_first", "multi_attack")
def decline(view: View[Fighter], question: Choice[bool]) -> bool:
    return False


@rules.tactic("defensive", "declare")
def parry_in_melee(view: View[Fighter], question: Choice[Action]) -> Action:
    return first_legal(question, parry if view.me.engaged else nothing, nothing)


@rules.tactic("defensive", "turn")
def stand_fast(view: View[Fighter], question: Choice[Action]) -> Action:
    return first_legal(question, hold)

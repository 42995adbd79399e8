"""What more than one tactic asks."""

from affray import Action, Choice
from affray_d3.combatant import Fighter


def first_legal(question: Choice[Action], *actions: Action) -> Action:
    for action in actions:
        if action in question.options:
            return action
    return next(iter(question.options))


def has_only_a_bow(fighter: Fighter) -> bool:
    return fighter.bow is not None and fighter.weapon.kind == "fist"

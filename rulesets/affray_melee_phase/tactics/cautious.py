"""`cautious`, which plays as `standard` does until it is badly hurt."""

from affray import add_cautious_tactic
from affray_melee_phase.registry import rules
from affray_melee_phase.rules.movement import flee_cautiously

add_cautious_tactic(rules, "movement", flee_cautiously)

"""`cautious`, which plays as `standard` does until it is badly hurt."""

from affray import add_cautious_tactic
from affray_versus.registry import rules
from affray_versus.rules.declarations import flee_cautiously

add_cautious_tactic(rules, "declare", flee_cautiously)

"""The collector that every other module declares its rules on, and the order of those rules."""

from affray import Rules

rules = Rules("d3")

# Before the first round.
rules.in_order("begin_engaged", "surprise")

# The phases of a round.
rules.in_order(
    "square_off",
    "declaration",
    "initiative",
    "withdrawals",
    "charges",
    "multi_attacks",
    "group_turns",
    "iterative_attacks",
    "engagement",
)

# The menus `declare` and `turn`. The first legal action is the default.
rules.in_order(
    "nothing",
    "charge",
    "parry",
    "cast",
    "fall_back",
    "flee",
    "charge_away",
    "overbear",
    "charge_and_throw",
)
rules.in_order(
    "attack", "shoot", "enter_melee", "close_in", "hold", "throw", "move", "back_away", "run_away"
)

# The terms of `attack_bonus`.
rules.in_order(
    "strength_to_hit",
    "magic_to_hit",
    "proficiency",
    "handedness",
    "from_behind",
    "helpless_target",
    "momentum",
    "missile_range",
    "shared_attack",
    "shared_defense",
)

# The terms of `armor_class`.
rules.in_order(
    "protection",
    "defense_by_type",
    "contact",
    "exposure",
    "parrying",
    "recklessness",
    "worst_armor_class",
)

# The terms of `damage`.
rules.in_order(
    "weapon_damage",
    "strength_damage",
    "magic_damage",
    "back_stab_damage",
    "shared_damage",
    "least_damage",
)

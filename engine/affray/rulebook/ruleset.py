"""What makes a plugin a rule set."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct

from affray.core.model.combat import Combat
from affray.core.model.combatants import Combatant
from affray.core.model.health import Health
from affray.rulebook.sheet import Sheet


class NoOverrides(Struct, frozen=True):
    """For a rule set whose table in an encounter has no keys."""


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Returned by `affray_describe_ruleset`.

    `muster` makes a `combatant` from a Sheet. `overrides` is the Struct that the rule set's table
    in an encounter is read into; all of its fields need defaults. `unit` is its word for a round.
    With `health`, house rules that hurt, heal and react to hits work in it too, and with `combat`
    those about attacks. `caveat` is a
    sentence that comparisons print under its win rates, such as a known weakness of its tactics.
    """

    combatant: type[Combatant]
    muster: Callable[[Sheet], Combatant]
    overrides: type[Struct] = NoOverrides
    unit: str = "round"
    health: Health | None = None
    caveat: str = ""
    combat: Combat = field(default_factory=Combat)

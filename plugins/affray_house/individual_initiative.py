"""Each combatant rolls its own initiative."""

from affray import Fight, Rules, Side, hookimpl
from affray_d3 import roll_initiative


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    rules.requires("d3", because="it replaces that game's roll of initiative by side")

    @rules.replace(roll_initiative)
    def roll_each(fight: Fight, side: Side) -> dict[str, int]:
        """Every member of a side rolls a d6 of its own."""
        return {each.id: fight.roll(each, "1d6", "initiative") for each in fight.members(side.name)}

"""Give up your shield to cancel one hit."""

from affray import Confirm, Fight, Proceed, Rules, hookimpl
from affray_d3 import Hit, ShieldLost, deal_damage


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    @rules.wrap(deal_damage)
    def splinter(fight: Fight, hit: Hit, proceed: Proceed[Hit, None]) -> None:
        """One who is hit may let the shield take the blow, and lose it."""
        if hit.target.shield and fight.ask(
            hit.target, Confirm("Give up the shield?", default=True)
        ):
            fight.emit(ShieldLost(hit.target.id))
        else:
            proceed(fight, hit)

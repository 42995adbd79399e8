"""A shield can stop one hit outright, and breaks in doing so."""

from affray import Confirm, Fight, Proceed, Rules, hookimpl
from affray_d3 import Hit, ShieldLost, deal_damage

SACRIFICE = Confirm("Let the shield take this blow, and break?", id="give_up_the_shield")


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    @rules.wrap(deal_damage)
    def splinter(fight: Fight, hit: Hit, proceed: Proceed[Hit, None]) -> None:
        """One who is hit may lose the shield instead of the hit points."""
        bearer = hit.target
        if not (bearer.shield and fight.ask(bearer, SACRIFICE)):
            return proceed(fight, hit)
        return fight.emit(ShieldLost(bearer.id))

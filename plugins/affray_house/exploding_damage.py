"""A weapon's damage die that shows its highest face is rolled again and added."""

from affray import Dice, Fight, Proceed, Rules, hookimpl
from affray_d3 import Hit, damage_dice


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    @rules.wrap(damage_dice)
    def explode(fight: Fight, hit: Hit, proceed: Proceed[Hit, Dice]) -> Dice:
        """Weapon dice explode. Those of spells do not."""
        dice = proceed(fight, hit)
        return dice if hit.attack.weapon.kind == "spell" else dice.exploding()

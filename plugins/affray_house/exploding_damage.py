"""A weapon's damage die that shows its highest face is rolled again and added."""

from affray import Dice, Fight, Proceed, Rules, WeaponDice, hookimpl


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    rules.needs("weapon_dice", "dice for a hit's damage")

    @rules.wrap("weapon_dice")
    def explode(fight: Fight, roll: WeaponDice, proceed: Proceed[WeaponDice, Dice]) -> Dice:
        """Weapon dice explode. Those of spells do not."""
        return proceed(fight, roll).exploding()

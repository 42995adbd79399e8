"""Healing potions: a turn spent drinking one gives back 2d4+2 hit points."""

from affray import TURN, Act, Combatant, Dice, Fight, Rules, hookimpl


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    heals = rules.option("heals", Dice("2d4+2"), "The hit points that a potion gives back.")
    potions = rules.counter("potions", rules.stat("carried", 1, "How many potions it has."))

    def can_drink(fight: Fight, who: Combatant) -> bool:
        is_beast = any(strike.kind == "natural" for strike in who.profile.block.strikes)
        return not is_beast and fight.left(who, potions) > 0 and fight.health(who) < 1

    @rules.action(
        TURN,
        legal=can_drink,
        advised=lambda view: view.health(view.me) <= 0.5,
    )
    def drink(fight: Fight, act: Act) -> None:
        """Drink a potion, unless it is a beast that bites or claws. Tactics do at half health."""
        if act.actor.standing and fight.left(act.actor, potions):
            fight.note(act.actor, f"{act.actor.name} drinks a potion.")
            fight.spend(act.actor, potions)
            fight.heal(act.actor, fight.option(heals), "potion")

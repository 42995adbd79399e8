"""Healing potions: a turn spent drinking one gives back 2d4+2 hit points."""

from affray import TURN, Act, Dice, Fight, Rules, hookimpl


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    heals = rules.option("heals", Dice("2d4+2"), "The hit points that a potion gives back.")
    potions = rules.counter("potions", rules.stat("carried", 1, "How many potions it has."))

    @rules.action(
        TURN,
        legal=lambda fight, who: fight.left(who, potions) and fight.health(who) < 1,
        advised=lambda view: view.health(view.me) <= 0.5,
    )
    def drink(fight: Fight, act: Act) -> None:
        """Drink a potion. The tactics do so at half health."""
        if act.actor.standing and fight.spend(act.actor, potions):
            fight.note(act.actor, f"{act.actor.name} drinks a potion.")
            fight.heal(act.actor, fight.option(heals), "potion")

"""Creatures' traits: regeneration, poison, paralysis, and being fearless. It joins in by itself."""

from affray import Combatant, Fell, Fight, Landed, Rules, Trait, hookimpl


def carries(fight: Fight, hit: Landed, trait: Trait) -> bool:
    """Whether a hit has the trait. If only some of a creature's attacks do, it must be one."""
    strikes = [each for each in hit.actor.profile.block.strikes if trait.figure_in(each.effects)]
    is_one = not strikes or any(strike.name in hit.weapon for strike in strikes)
    return hit.target.standing and is_one and bool(fight.trait(hit.actor, trait))


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    regenerates = rules.trait("regenerates", also=["regenerate", "regeneration"], usual=3)
    poison = rules.trait("poison", also=["poisonous", "venom", "venomous"])
    paralysis = rules.trait("paralysis", also=["paralyzation", "paralyses", "paralyzes"])
    rules.trait("fearless", "Nothing frightens anyone, except under the house rule morale.")
    deadly = rules.option("deadly", True, "Poison kills. If off, it wounds.", readings=[False])
    rounds = rules.option("paralysis_rounds", 10, "How long paralysis lasts.", readings=[2])
    paralysed = rules.condition("paralysed", "It is helpless.", helpless=True)
    poisoned = rules.condition("poisoned", each_round=lambda fight, who: fight.hurt(who, "1d4"))

    @rules.phase_per_combatant()
    def regenerate(fight: Fight, who: Combatant) -> None:
        """At the end of each round, one that is still standing gets back so many hit points."""
        fight.heal(who, fight.trait(who, regenerates))

    @rules.on_hit()
    def envenom(fight: Fight, hit: Landed) -> None:
        """One who fails to save dies, or else loses 1d4 hit points in each of three rounds."""
        if carries(fight, hit, poison) and not fight.saves(hit.target, "poison"):
            if fight.option(deadly):
                fight.emit(Fell(hit.target.id, text=f"{hit.target.name} dies of the poison."))
            else:
                fight.afflict(hit.target, poisoned, 3)

    @rules.on_hit()
    def paralyse(fight: Fight, hit: Landed) -> None:
        """One who fails to save is helpless."""
        is_new = carries(fight, hit, paralysis) and not fight.has(hit.target, paralysed)
        if is_new and not fight.saves(hit.target, "paralysis"):
            fight.afflict(hit.target, paralysed, fight.option(rounds))

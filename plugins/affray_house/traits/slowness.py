"""The zombie, which always strikes last."""

from affray import Combatant, Fight, Rules


def declare(rules: Rules) -> None:
    if not rules.combat.delays_blows:
        return
    strikes_last = rules.trait("strikes last", also=["always last"])
    slow = rules.condition("slow", "It strikes after everyone else.", last=True)

    @rules.phase_per_combatant(first=True)
    def lag(fight: Fight, who: Combatant) -> None:
        """It always loses the initiative, and strikes even after slow weapons."""
        if fight.trait(who, strikes_last):
            fight.afflict(who, slow)

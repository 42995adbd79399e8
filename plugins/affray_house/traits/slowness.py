"""The zombie, which always strikes last."""

from affray import Fight, RoundBegan, Rules


def declare(rules: Rules) -> None:
    if not rules.combat.delays_blows:
        return
    strikes_last = rules.trait("strikes last", also=["always last"])
    slow = rules.condition("slow", "It strikes after everyone else.", last=True)

    @rules.on(RoundBegan)
    def lag(fight: Fight, event: RoundBegan) -> None:
        """It always loses the initiative, and strikes even after slow weapons."""
        for who in fight.standing:
            if fight.trait(who, strikes_last):
                fight.afflict(who, slow)

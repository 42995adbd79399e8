"""Each hit lands somewhere: one on the head may stun, and one on a leg may lame."""

from affray import Fight, Landed, Rules, hookimpl

_PLACES = ("head", "body", "body", "body", "arm", "leg")


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    stunned = rules.condition("stunned", "It cannot act.", cannot_act=True)
    lamed = rules.condition("lamed", "It cannot move.", cannot_move=True)

    @rules.on_hit()
    def locate(fight: Fight, hit: Landed) -> None:
        """Roll a d6. Unless the target saves, a 1 stuns it for a round, and a 6 lames it for 2."""
        if not hit.target.standing:
            return
        place = _PLACES[fight.roll(hit.actor, "1d6", "location") - 1]
        if place in ("head", "leg") and not fight.saves(hit.target, "injury"):
            fight.note(hit.target, f"The blow catches {hit.target.name} on the {place}.")
            condition, rounds = (stunned, 1) if place == "head" else (lamed, 2)
            fight.afflict(hit.target, condition, rounds)

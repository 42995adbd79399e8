"""A shield can stop one hit outright, and breaks in doing so."""

from affray import HARM, Confirm, Fight, Harm, Rules, Term, Terms, hookimpl

SACRIFICE = Confirm("Let the shield take this blow, and break?", id="give_up_the_shield")


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    rules.needs("lose_shield", "shields")

    @rules.modifier(HARM)
    def splinter(fight: Fight, harm: Harm) -> Terms:
        """One who is hit may lose the shield instead of the hit points."""
        bearer = harm.target
        if not (harm.weapon and fight.has_shield(bearer) and fight.ask(bearer, SACRIFICE)):
            return None
        fight.lose_shield(bearer)
        return Term(0, "splintered shield", ("blocked",), "at_most")

    rules.revision(1, "splinter", "A hit that the shield stops is logged, as having no effect.")

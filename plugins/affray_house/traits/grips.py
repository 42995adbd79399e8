"""Getting hold of a victim: a bear's hug, and clinging to drain blood."""

import re

from affray import Combatant, Event, Fight, Landed, Rules, Slice, State
from affray_house.traits.defences import Defences

_CLAW = re.compile("claw|paw|talon")


class LastClaw(Slice):
    target: str = ""
    round: int = 0


class Clawed(Event, tag="traits.clawed"):
    """One claw has caught the target. With no target, both have, and the hug is spent."""

    who: str
    target: str
    says = "{who} has struck with a claw."
    bookkeeping = True

    def apply(self, state: State) -> None:
        state.put(LastClaw(self.target, state.round), self.who)


def declare(rules: Rules, harm: Defences) -> None:
    hugs = rules.trait("hugs", also=["hug", "bear hug"])
    drains = rules.trait("drains blood", also=["blood drain", "blood sucking"])

    @harm.rides_on_hits(hugs)
    def hug(fight: Fight, hit: Landed) -> None:
        """Both claws hitting one victim in a round add 2d8, with no roll to hit."""
        who, target = hit.actor, hit.target
        names = {each.name for each in who.profile.block.strikes}
        if not (_CLAW.search(hit.weapon) or names == {""}):
            return
        # In some games one hit is the whole routine.
        is_whole = len(names) > 1 and all(name in hit.weapon for name in names)
        is_second = is_whole or fight.get(LastClaw, who.id) == LastClaw(target.id, fight.round)
        fight.emit(Clawed(who.id, "" if is_second else target.id))
        if is_second:
            fight.note(who, f"{who.name} hugs {target.name}.")
            fight.hurt(target, fight.roll(who, "2d8", "hug"), "hug", by=who)

    def suck(fight: Fight, who: Combatant) -> None:
        strikes = who.profile.block.strikes
        sucking = [each for each in strikes if drains.figure_in(each.effects)] or strikes
        dice = next(
            (each.damage for each in sucking if each.damage and not each.is_harmless), "1d3"
        )
        if victim := fight.giver(who, clinging):
            fight.note(who, f"{who.name} drains blood from {victim.name}.")
            fight.hurt(victim, fight.roll(who, dice, "blood"), "blood", by=who)

    clinging = rules.condition(
        "clinging",
        "It does nothing but drain its victim, each round, until one of them falls.",
        cannot_act=True,
        each_round=suck,
        ends_with_giver=True,
    )

    @harm.rides_on_hits(drains)
    def cling(fight: Fight, hit: Landed) -> None:
        """After a hit it clings, and does that damage in each later round with no roll to hit."""
        if hit.actor.standing:
            fight.afflict(hit.actor, clinging, by=hit.target)

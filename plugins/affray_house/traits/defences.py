"""What does a creature no harm, or half, and so which hits can carry a poison or the like."""

from collections.abc import Callable

from affray import (
    HARM,
    Combatant,
    Fight,
    Harm,
    Landed,
    Outcome,
    Rules,
    Situation,
    Terms,
    Trait,
    times,
)
from affray_house.natures import hit_dice, is_a_defence, nature_of, share_taken
from affray_house.traits.strikes import is_shot, melee_weapons, only_touches

_MIGHTY = 5
Rider = Callable[[Fight, Landed], None]


class Defences:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._monsters_harm = rules.option(
            "monsters_harm",
            False,
            "What only silver or magic can hurt is also hurt by its like, and by monsters of 5 hit "
            "dice or more.",
            readings=[True],
        )
        rules.trait("undead", "Immune to poison, paralysis, sleep, hold, charm and fear.")
        if HARM not in rules.combat.values:
            return
        rules.plays(is_a_defence)

        @rules.modifier(HARM)
        def resist(fight: Fight, harm: Harm) -> Terms:
            """A creature takes none or half of some kinds of harm. A mere touch does none."""
            if harm.weapon and only_touches(harm.actor):
                return times(0, "a touch")
            if not (harm.weapon or harm.kinds):
                return None
            share = self._share(fight, harm.actor, harm.target, harm.kinds)
            return None if share == 1 else times(share, "half damage" if share else "immune")

        @rules.weighs_threat
        def resisted(now: Situation, who: Combatant, target: Combatant, threat: float) -> float:
            if not self.has_any(target):
                return threat
            weapons = melee_weapons(now, who)
            shares = [self.share(now, who, target, each) for each in weapons]
            best = sum(shares) / len(shares)
            if now.distance(who, target) > 5:
                carried = (who.profile.weapon, *who.profile.sidearms)
                shot = [each for each in carried if is_shot(now, who, each)]
                best = max([best, *(self.share(now, who, target, each) for each in shot)])
            return threat * best

    def has_any(self, who: Combatant) -> bool:
        """Whether any weapon might do it less than full harm."""
        return bool(who.profile.block.traits) and nature_of(who.profile.block.traits).resists_blows

    def share(self, now: Situation, who: Combatant, target: Combatant, weapon: str) -> float:
        """How much of a hit with this weapon the target takes."""
        return self._share(now, who, target, now.kinds_of(who, weapon))

    def _share(
        self, now: Situation, who: Combatant | None, target: Combatant, kinds: frozenset[str]
    ) -> float:
        if not target.profile.block.traits:
            return 1
        if who and now.option(self._monsters_harm) and _is_uncanny(who):
            kinds |= {"magic", "+1"}
        return share_taken(target, kinds)

    def rides_on_hits(self, trait: Trait, *, wounding: bool = True) -> Callable[[Rider], None]:
        """`function(fight, hit)` runs after each hit that carries the trait to one who stands.

        One that is not for `wounding` hits concerns only a creature that does no damage.
        """

        def declare(rider: Rider) -> None:
            hears_attacks = self._rules.combat.reports_attacks

            def on_a_wound(fight: Fight, hit: Landed) -> None:
                if self._carries(fight, hit, trait) and not (
                    hears_attacks and only_touches(hit.actor)
                ):
                    rider(fight, hit)

            def on_a_touch(fight: Fight, attack: Outcome) -> None:
                """A hit that does no damage still has its effect."""
                if attack.hit and only_touches(attack.actor):
                    hit = Landed(attack.actor, attack.target, attack.weapon)
                    if self._carries(fight, hit, trait):
                        rider(fight, hit)

            on_a_wound.__name__, on_a_wound.__doc__ = rider.__name__, rider.__doc__
            on_a_touch.__name__ = f"{rider.__name__}_by_touch"
            if wounding or not hears_attacks:
                self._rules.on_hit()(on_a_wound)
            # Some games report a hit only if it wounds.
            if hears_attacks:
                self._rules.on_attack()(on_a_touch)

        return declare

    def _carries(self, fight: Fight, hit: Landed, trait: Trait) -> bool:
        """If only some of a creature's attacks have the trait, it must be one of those."""
        if not (hit.target.standing and fight.trait(hit.actor, trait)):
            return False
        strikes = [
            each for each in hit.actor.profile.block.strikes if trait.figure_in(each.effects)
        ]
        is_one = not strikes or any(strike.name in hit.weapon for strike in strikes)
        return is_one and self.share(fight, hit.actor, hit.target, hit.weapon) > 0


def _is_uncanny(who: Combatant) -> bool:
    block = who.profile.block
    is_mighty = block.hd is not None and not block.classes and hit_dice(who)[0] >= _MIGHTY
    return is_mighty or bool(nature_of(block.traits).only)

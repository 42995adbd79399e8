"""A rule set small enough to read at a glance, for testing the engine apart from any real one.

Each round everyone picks an action, then all act in order. A strike hits on a d6 of 4 or more.
"""

from affray import Combatant, Event, Fell, Record, Rules, RuleSet, Slice, Sum, hookimpl, plus

skirmish = Rules("skirmish")
needed = skirmish.option("needed", 4, "The roll that hits.")
turn = skirmish.menu("turn", "What do you do?")


class Brawler(Combatant):
    health: int


class Overrides(Record):
    health: int | None = None


class Blow(Record):
    actor: Brawler
    target: Brawler


class Omen(Slice):
    card: str = ""


class Foresaw(Event, tag="skirmish.foresaw"):
    who: str
    card: str
    says = "{who} foresees the {card}."

    def apply(self, state):
        state.put(Omen(self.card), self.who)


class Missed(Event, tag="skirmish.missed"):
    who: str
    target: str
    says = "{who} misses {target}."


class Hurt(Event, tag="skirmish.hurt"):
    who: str
    damage: Sum
    health: int
    says = "{who} takes {damage.total}."

    def apply(self, state):
        state.update(self.who, health=self.health)


damage = skirmish.value("damage", Blow)


@skirmish.modifier(damage)
def weapon(fight, blow):
    return plus(fight.roll(blow.actor, "1d4", "damage"), "weapon", "dice")


@skirmish.step(about="target")
def wound(fight, blow) -> None:
    dealt = fight.value(damage, blow)
    fight.emit(Hurt(blow.target.id, dealt, blow.target.health - dealt.total))
    if blow.target.health <= 0:
        fight.emit(Fell(blow.target.id))


@skirmish.step()
def hits(fight, blow) -> bool:
    return fight.roll(blow.actor, "1d6", "attack") >= fight.option(needed)


@skirmish.step()
def swing(fight, blow) -> None:
    if fight.run(hits, blow):
        fight.run(wound, blow)
    else:
        fight.emit(Missed(blow.actor.id, blow.target.id))


@skirmish.action(turn, targets=lambda fight, me: fight.foes(me), asks="target", attack=True)
def strike(fight, act):
    fight.run(swing, Blow(act.actor, act.target))


@skirmish.action(turn)
def pray(fight, act):
    (card,) = fight.draw(act.actor, ["Sun", "Moon", "Star"], 1, "omen", secret=True)
    fight.emit(Foresaw(act.actor.id, card, audience=(act.actor.id,)))


@skirmish.phase_per_combatant()
def act(fight, brawler):
    chosen = fight.choose(brawler, turn)
    fight.run(chosen.action, chosen)


@skirmish.correction("health", int)
def correct_health(fight, who, health):
    fight.emit(Hurt(who.id, Sum(who.health - health), health))


@hookimpl
def affray_describe_ruleset():
    return RuleSet(Brawler, lambda sheet: Brawler(sheet.stat("health", 6, "everyone")), Overrides)


@hookimpl
def affray_register_events():
    return [Foresaw, Missed, Hurt]


@hookimpl
def affray_register_rules(rules):
    rules.include(skirmish)

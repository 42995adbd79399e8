"""Why each line came out as it did, and what each roll needs, for people who read or play."""

from affray import Declared, Fell, Fight, Noted, Rolled, Save, Sum, Why, at_least, at_most, plus
from affray_d3.combatant import Fighter
from affray_d3.events.attacks import (
    Attacked,
    Damaged,
    HitPointsSet,
    MultiAttacked,
    SpellCast,
    SpellLost,
)
from affray_d3.events.positions import Charged, Withdrew
from affray_d3.events.rounds import ClashBegan, Committed, InitiativeSet
from affray_d3.health import SAVE_BELOW_THAC0, make_save, needed_to_save, save_bonus
from affray_d3.registry import rules
from affray_d3.rules.armor_class import armor_class
from affray_d3.rules.attacks import (
    is_hit,
    natural_rolls,
    needed_to_hit,
    resolve_attack,
    roll_attack,
)
from affray_d3.rules.damage import succumb
from affray_d3.rules.spells import release_spell
from affray_d3.rules.subjects import Attack, AttackRoll
from affray_d3.rules.to_hit import attack_bonus


@rules.explains(Attacked)
def why_attacked(why: Why[Fighter], event: Attacked) -> None:
    attacker, target = why[event.who], why[event.target]
    why.number("The roll", event.natural, why.rolls(roll_attack, gave=event.natural))
    needed = [
        plus(attacker.thac0, f"{attacker.name}'s THAC0, the roll that hits armour class 0"),
        plus(-event.armor_class.total, f"armour class {event.armor_class.total}"),
    ]
    if event.bonus.terms:
        needed.append(plus(-event.bonus.total, f"attack bonus {event.bonus.total:+}"))
    why.number("Needed", Sum(event.needed, tuple(needed)))
    why.number(f"{target.name}'s armour class, where lower is harder to hit", event.armor_class)
    if event.bonus.terms:
        why.number("Attack bonus", event.bonus)
    why.verdict(f"{attacker.name} rolled {event.natural} and needed {event.needed} or more.")
    why.verdict(_outcome(why, event))
    _link_orders(why, event)


def _outcome(why: Why[Fighter], event: Attacked) -> str:
    outcome = "hits" if event.hit else "misses"
    if event.hit == (event.natural >= event.needed):
        return f"So it {outcome}."
    if why.option(natural_rolls) and event.natural == (20 if event.hit else 1):
        return f"But a {event.natural} always {outcome}."
    return f"But a house rule says that it {outcome}."


def _link_orders(why: Why[Fighter], event: Attacked) -> None:
    """The choices of earlier phases that led to an attack. A free attack follows from none."""
    if event.manner in ("free", "fleeing"):
        return
    _link_declaration(why, event)
    picked = [each for each in why.earlier(Declared, event.who) if each.answer == event.target]
    why.because(*picked[-1:])
    if (attack := why.subject(resolve_attack)) and attack.iterative:
        why.because(*why.earlier(MultiAttacked, event.who))


def _link_declaration(why: Why[Fighter], event: Attacked | Charged | SpellCast | Withdrew) -> None:
    """What was declared before initiative is carried out in a later phase."""
    for committed in why.earlier(Committed, event.who)[-1:]:
        answers = [each for each in why.earlier(Declared, event.who) if each.seq < committed.seq]
        for answer in (committed.action, committed.target):
            why.because(*[each for each in answers if each.answer == answer][-1:])


rules.explains(Charged)(_link_declaration)
rules.explains(SpellCast)(_link_declaration)
rules.explains(Withdrew)(_link_declaration)


@rules.prompts(roll_attack, "attack")
def what_hits(fight: Fight[Fighter], attack: Attack) -> str:
    bonus, against = fight.value(attack_bonus, attack), fight.value(armor_class, attack)
    needed = needed_to_hit(attack.actor, against, bonus)
    rolls = (AttackRoll(attack.actor, attack.target, attack, face, needed) for face in range(1, 21))
    least = next((roll.natural for roll in rolls if fight.run(is_hit, roll)), needed)
    return f"needing {least} or more"


@rules.explains(Damaged)
def why_damaged(why: Why[Fighter], event: Damaged) -> None:
    why.number("Damage", event.damage)
    why.verdict(
        f"The damage comes off {why.name(event.who)}'s hit points, which leaves {event.hp}."
    )
    why.because(*why.earlier(Attacked, event.attacker, during=resolve_attack)[:1])
    why.because(*why.earlier(SpellCast, event.attacker, during=release_spell))


@rules.explains(Fell, by=succumb)
def why_fallen(why: Why[Fighter], event: Fell) -> None:
    why.verdict(f"{why.name(event.who)} has no hit points left.")
    losses: list[Damaged | HitPointsSet]
    losses = [*why.earlier(Damaged, event.who), *why.earlier(HitPointsSet, event.who)]
    why.because(*sorted((each for each in losses if each.hp <= 0), key=lambda each: each.seq)[:1])


@rules.explains(SpellLost, by=succumb)
def why_spoiled(why: Why[Fighter], event: SpellLost) -> None:
    why.verdict("A caster who is hurt before the spell goes off loses it.")
    why.because(*why.earlier(Damaged, event.who)[-1:])


@rules.explains(InitiativeSet)
def why_first(why: Why[Fighter], event: InitiativeSet) -> None:
    why.verdict("The higher initiative acts first. On a tie, the faster weapon does.")


@rules.explains(ClashBegan)
def why_at_once(why: Why[Fighter], event: ClashBegan) -> None:
    why.verdict("Neither initiative nor weapon speed parts them, so nobody falls until all strike.")
    why.because(*why.earlier(InitiativeSet)[-1:])


@rules.explains(Noted, by=make_save)
def why_saved(why: Why[Fighter], event: Noted) -> None:
    who, bonus = why[event.who], why.value(save_bonus)
    roll, needed = why.earlier(Rolled, who.id, during=make_save)[0], needed_to_save(who, bonus)
    terms = (
        plus(who.thac0, f"{who.name}'s THAC0"),
        plus(-SAVE_BELOW_THAC0, "for a save, which the game lacks, so this is assumed"),
        *([plus(-bonus.total, f"save bonus {bonus.total:+}")] if bonus.terms else []),
        at_least(2, "a 1 always fails"),
        at_most(20, "a 20 always saves"),
    )
    why.number("The roll", roll.total, [roll])
    why.number("Needed", Sum(needed, terms))
    if bonus.terms:
        why.number("Save bonus", bonus)
    why.verdict(f"{who.name} rolled {roll.total} and needed {needed} or more.")


@rules.prompts(make_save, "save")
def what_saves(fight: Fight[Fighter], save: Save[Fighter]) -> str:
    return f"needing {needed_to_save(save.actor, fight.value(save_bonus, save))} or more"

"""Damage, and what it does to the one who takes it."""

from contextvars import ContextVar
from functools import lru_cache

from affray import Dice, Event, Fell, Fight, Rose, Spoiled, Terms, WeaponDice, at_least, plus, times
from affray_d3.combatant import Fighter
from affray_d3.events.attacks import Damaged, HitPointsSet, SpellLost
from affray_d3.events.rounds import Committed
from affray_d3.registry import rules
from affray_d3.rules.subjects import Hit
from affray_d3.state import Clash

damage = rules.value(
    "damage", Hit, "The hit points that a hit takes.", "printed", tags=["dice", "strength", "magic"]
)

# Those whose fall a call further up the stack is about to settle, once house rules' triggers have
# had their say. It is empty between wounds, and so is no part of a fight's state.
_being_settled: ContextVar[tuple[str, ...]] = ContextVar("being_settled", default=())

_LEAST = at_least(1, "a hit deals at least 1")


@rules.step()
def damage_dice(fight: Fight[Fighter], hit: Hit) -> Dice:
    """The dice that a hit rolls: the weapon's, against a target of this size."""
    return hit.attack.weapon.dice_against(hit.target.profile.size)


@rules.step()
def weapon_dice(fight: Fight[Fighter], roll: WeaponDice) -> Dice:
    """The damage dice of a weapon, but not of a spell, for a house rule of any game to change."""
    return roll.dice


@rules.modifier(damage)
def weapon_damage(fight: Fight[Fighter], hit: Hit) -> Terms:
    """The roll of the damage dice.

    What the dice show is a term tagged `dice`. The 3 of 1d6+3 is another, so that whatever
    multiplies the dice leaves it alone.
    """
    dice, name = fight.run(damage_dice, hit), hit.attack.weapon.name
    if hit.attack.weapon.kind != "spell":
        dice = fight.run(weapon_dice, WeaponDice(hit.actor, hit.target, dice))
    rolled, flat = fight.roll(hit.actor, dice, "damage"), _flat_part(str(dice))
    shown = plus(rolled - flat, name, "dice")
    return (shown, plus(flat, f"flat part of {dice}")) if flat else shown


@lru_cache(maxsize=256)
def _flat_part(notation: str) -> int:
    """What is left of a roll if every die shows nothing."""
    return Dice(notation).roll(lambda sides: 0)


@rules.modifier(damage, "printed")
def strength_damage(fight: Fight[Fighter], hit: Hit) -> Terms:
    """Strength adds to the damage of a melee attack, unless a stat block's figure counts it."""
    bonus, attack = hit.actor.strength_damage, hit.attack
    if bonus and attack.manner != "missile" and attack.weapon.kind != "spell":
        return None if attack.weapon.whole_damage else plus(bonus, "Strength", "strength")
    return None


@rules.modifier(damage)
def magic_damage(fight: Fight[Fighter], hit: Hit) -> Terms:
    """A magic weapon adds its bonus."""
    bonus = hit.attack.weapon.bonus
    return plus(bonus, "magic weapon", "magic") if bonus else None


@rules.modifier(damage)
def back_stab_damage(fight: Fight[Fighter], hit: Hit) -> Terms:
    """A back stab multiplies the dice by the attacker's `backstab`."""
    return times(hit.actor.backstab, "back stab", only="dice") if hit.attack.back_stab else None


@rules.modifier(damage)
def least_damage(fight: Fight[Fighter], hit: Hit) -> Terms:
    """Every hit deals at least 1, unless it is printed as doing none."""
    return None if str(hit.attack.weapon.damage) == "0" else _LEAST


@rules.step(about="target")
def deal_damage(fight: Fight[Fighter], hit: Hit) -> None:
    """The target loses the hit's damage. Unless it is striking at that instant, it succumbs."""
    target = hit.target
    if not target.standing:
        return
    left = max(target.hp - hit.damage.total, 0)
    loss = Damaged(target.id, hit.actor.id, hit.damage, left)
    if not hit.damage.total:
        fight.emit(loss.replace(text=f"It does no damage to {target.name}."))
    elif left and not target.turn.declared:
        fight.emit(loss)  # Most wounds leave nothing to settle.
    else:
        wound(fight, target, loss)


def wound(fight: Fight[Fighter], fighter: Fighter, loss: Event | None = None) -> None:
    """Emit a loss of hit points, if that is still to do, and have the fighter succumb to it."""
    token = _being_settled.set((*_being_settled.get(), fighter.id))
    try:
        if loss is not None:
            fight.emit(loss)
        has_effect = fighter.hp <= 0 or fighter.turn.declared
        if has_effect and fighter.id not in fight.get(Clash).fighters:
            fight.run(succumb, fighter)
    finally:
        _being_settled.reset(token)


@rules.on(Damaged)
def fall_when_damaged(fight: Fight[Fighter], event: Damaged) -> None:
    """Damage that comes from no hit also fells one whom it leaves with no hit points."""
    if event.hp <= 0:
        _settle(fight, fight[event.who])


@rules.on(HitPointsSet)
def fall_when_drained(fight: Fight[Fighter], event: HitPointsSet) -> None:
    """One whose hit points are set to 0 or fewer succumbs."""
    _settle(fight, fight[event.who])


def _settle(fight: Fight[Fighter], fighter: Fighter) -> None:
    if fighter.hp <= 0 and fighter.standing and fighter.id not in _being_settled.get():
        wound(fight, fighter)


@rules.step()
def succumb(fight: Fight[Fighter], fighter: Fighter) -> None:
    """A fighter falls at 0 hit points, and short of that a wound spoils a declared spell."""
    if fighter.hp <= 0 and fighter.standing:
        fight.emit(Fell(fighter.id))
    elif fighter.turn.declared:
        break_concentration(fight, fighter)


def break_concentration(fight: Fight[Fighter], fighter: Fighter) -> None:
    if fighter.turn.declared == "cast" and fighter.standing:
        fight.emit(SpellLost(fighter.id))
    elif fighter.turn.has_house_spell and fighter.standing:
        spell, text = fighter.turn.declared, f"{fighter.name} loses concentration."
        fight.emit(Committed(fighter.id, "", text=text))
        fight.emit(Spoiled(fighter.id, spell))


@rules.on(Rose)
def revive(fight: Fight[Fighter], event: Rose) -> None:
    """One who is brought back into the fight has at least 1 hit point."""
    if fight[event.who].hp <= 0:
        fight.emit(HitPointsSet(event.who, 1))

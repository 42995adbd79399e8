"""What a combatant does with its turn. House rules' actions for `TURN` join these.

An action's `timing` is `movement`, `missile`, `spell` or `melee` (the default). A spell is declared
before initiative, and is aimed when it is cast.
"""

from functools import partial

from affray import (
    Act,
    Action,
    Attack,
    AttackRolled,
    Fight,
    SaveRolled,
    Spoiled,
    Wounded,
    can_see,
)
from affray_bx.attacks import loose, marks, strike, throwable, within_reach
from affray_bx.combatant import Fighter
from affray_bx.events import Committed
from affray_bx.registry import rules

turn = rules.menu("turn", "What do you do?", "printed", main=True, declared_first=["spell"])


@rules.action(turn, "printed", targets=within_reach, asks="target", prompt="At whom?", attack=True)
def attack(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Attack a foe within 5 feet."""
    fighter = act.actor
    manner = "charge" if fighter.declared == "charge" else ""
    fight.run(strike, Attack(fighter, act.target, fighter.blows[0], manner=manner))


_missile = partial(
    rules.action, turn, "printed", asks="mark", prompt="At whom?", attack=True, timing="missile"
)


@_missile(targets=lambda fight, me: marks(fight, me, me.bow))
def shoot(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Use a missile weapon."""
    fight.run(loose, Attack(act.actor, act.target, act.actor.bow, ranged=True))


@_missile(targets=lambda fight, me: marks(fight, me, throwable(me)))
def throw(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Throw a dagger, a hand axe or a spear."""
    fight.run(loose, Attack(act.actor, act.target, throwable(act.actor), ranged=True))


@rules.action(turn, idle=True)
def wait(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Do nothing."""


@rules.action(turn, idle=True, timing="spell")
def no_spell(fight: Fight[Fighter], act: Act[Fighter]) -> None:
    """Declare no spell, and choose what to do when the side's turn comes."""


@rules.step("printed")
def declare_spell(fight: Fight[Fighter], fighter: Fighter) -> None:
    """A spell is declared before initiative. Its caster must see the target, and only casts."""
    is_in_sight = partial(can_see, fight, fighter)

    def is_castable(action: Action) -> bool:
        if action.timing != "spell":
            return False
        return not action.targets or any(map(is_in_sight, action.targets(fight, fighter)))

    spell = fight.pick(fighter, turn, is_castable)
    if not spell.idle:
        fight.emit(Committed(fighter.id, spell.id, text=f"{fighter.name} begins a spell."))


@rules.on(AttackRolled | Wounded | SaveRolled, "printed")
def disturb(fight: Fight[Fighter], event: AttackRolled | Wounded | SaveRolled) -> None:
    """A caster who is hit, hurt or fails a save before its turn loses the spell, which is spent."""
    if isinstance(event, AttackRolled):
        caster, is_shaken = fight[event.target], event.hit
    else:
        caster, is_shaken = fight[event.who], isinstance(event, Wounded) or not event.saved
    if is_shaken and caster.is_casting and not (caster.disturbed or caster.spent):
        fight.refit(caster, disturbed=True)
        fight.emit(Spoiled(caster.id, caster.declared))


@rules.step("printed")
def cast(fight: Fight[Fighter], fighter: Fighter) -> None:
    """The spell that was declared goes off, at a target that its caster can see."""
    spell = next(each for each in fight.actions(turn) if each.id == fighter.declared)
    is_legal = not spell.legal or spell.legal(fight, fighter)
    if is_legal and (act := fight.aim(fighter, spell, partial(can_see, fight, fighter))):
        fight.run(spell, act)
    elif fight.foes(fighter):
        fight.note(fighter, f"{fighter.name} finds no use for the spell.")

"""Events of attack and injury."""

from msgspec.structs import asdict

from affray import Board, Event, Record, Slice, State, Sum
from affray_d3.combatant import Fighter
from affray_d3.events.rounds import amend_turn
from affray_d3.rules.subjects import Manner
from affray_d3.tables import NATURAL_WEAPON, Facing, Weapon

_FROM = {
    "front": "",
    "flank": " on the flank",
    "unshielded flank": " on the unshielded flank",
    "rear flank": " on the rear flank",
    "rear": " from behind",
}


class Attacked(Event, tag="d3.attacked"):
    """An attack roll: the d20 showed `natural`, and had to show `needed`."""

    who: str
    target: str
    weapon: str
    manner: Manner
    facing: Facing
    natural: int
    bonus: Sum
    armor_class: Sum
    needed: int
    hit: bool

    def tell(self, board: Board[Fighter]) -> str:
        who, target = board.name(self.who), board.name(self.target)
        if self.manner == "overbear":
            return f"{who} {'barges through' if self.hit else 'fails to barge through'} {target}."
        if self.weapon != NATURAL_WEAPON:
            who += f"'s {self.weapon}"
        free = "Free attack: " if self.manner in ("free", "fleeing") else ""
        blow = f"{who} {'hits' if self.hit else 'misses'} {target}{_FROM[self.facing]}"
        return f"{free}{blow}{self._why_this_weapon(board[self.who])}."

    def _why_this_weapon(self, fighter: Fighter) -> str:
        in_hand = [each.name for each in (fighter.weapon, *fighter.other_weapons)]
        if self.weapon in in_hand or all(each.name != self.weapon for each in fighter.reserve):
            return ""
        return f" (no room for the {fighter.weapon.name})"


class Damaged(Event, tag="d3.damaged"):
    """A fighter takes damage from `attacker`, and has `hp` left."""

    who: str
    attacker: str
    damage: Sum
    hp: int
    says = "{who} takes {damage.total} damage ({hp} hp left)."

    def apply(self, state: State[Fighter]) -> None:
        state.update(self.who, hp=self.hp)


class HitPointsSet(Event, tag="d3.hit_points_set"):
    """A fighter's hit points change by something other than a hit, such as healing."""

    who: str
    hp: int
    says = "{who} has {hp} hp."

    def apply(self, state: State[Fighter]) -> None:
        state.update(self.who, hp=self.hp, max_hp=max(self.hp, state[self.who].max_hp))


class ShieldLost(Event, tag="d3.shield_lost"):
    """A shield is gone, and its magic and Armor Defense with it."""

    who: str
    says = "{who}'s shield is lost."

    def apply(self, state: State[Fighter]) -> None:
        state.update(self.who, shield=False)


class ShieldGained(Event, tag="d3.shield_gained"):
    """A fighter has a shield again, or for the first time."""

    who: str
    says = "{who} takes up a shield."

    def apply(self, state: State[Fighter]) -> None:
        state.update(self.who, shield=True)


class Arms(Record):
    """What a fighter has in hand and in reserve."""

    weapon: Weapon
    other_mode: Weapon | None
    other_weapons: tuple[Weapon, ...]
    reserve: tuple[Weapon, ...]
    off_hand: bool


class LostWeapons(Slice):
    """How a fighter was armed `before` each loss that it has not made good, the latest last."""

    before: tuple[Arms, ...] = ()


def _arms_of(fighter: Fighter) -> Arms:
    return Arms(*[getattr(fighter, name) for name in Arms.__struct_fields__])


class WeaponLost(Event, tag="d3.weapon_lost"):
    """The weapon in hand is gone. That leaves the second weapon, a sidearm, or fists."""

    who: str

    def apply(self, state: State[Fighter]) -> None:
        fighter = state[self.who]
        if fighter.weapon.kind in ("natural", "fist"):
            return
        state.put(
            LostWeapons((*state.get(LostWeapons, self.who).before, _arms_of(fighter))), self.who
        )
        state.update(self.who, other_mode=None)
        if fighter.other_weapons and not fighter.armed_routine:
            state.update(self.who, weapon=fighter.other_weapons[0], other_weapons=(), off_hand=True)
        else:
            drawn, reserve = fighter.reserve[0], fighter.reserve[1:]
            rest = tuple(
                each if each.kind == "natural" else drawn for each in fighter.other_weapons
            )
            state.update(
                self.who, weapon=drawn, other_weapons=rest, reserve=reserve, off_hand=False
            )

    def tell(self, board: Board[Fighter]) -> str:
        weapon = board[self.who].weapon
        left = "has no weapon left" if weapon.kind == "fist" else f"now wields the {weapon.name}"
        return f"{board.name(self.who)} {left}."


class WeaponRegained(Event, tag="d3.weapon_regained"):
    """A fighter has the weapon that it last lost or threw back in hand, if there is one."""

    who: str

    def apply(self, state: State[Fighter]) -> None:
        if before := state.get(LostWeapons, self.who).before:
            state.update(self.who, **asdict(before[-1]))
            state.put(LostWeapons(before[:-1]), self.who)

    def tell(self, board: Board[Fighter]) -> str:
        return f"{board.name(self.who)} has the {board[self.who].weapon.name} in hand."


class MultiAttacked(Event, tag="d3.multi_attacked"):
    """A fighter gives its turn to a primary routine now, and `iteratives` more at the end."""

    who: str
    iteratives: int
    says = "{who} opens a multi-attack."
    bookkeeping = True

    def apply(self, state: State[Fighter]) -> None:
        amend_turn(state, self.who, multi_attack=True, iteratives=self.iteratives, spent=True)


class Outpaced(Event, tag="d3.outpaced"):
    """A fast weapon gains `strikes` against a slow one. A third comes with the iteratives."""

    who: str
    target: str
    strikes: int
    says = "{who}'s faster weapon gains {strikes} strikes against {target}."

    def apply(self, state: State[Fighter]) -> None:
        amend_turn(state, self.who, iteratives=self.strikes - 2)


class StruckFirst(Event, tag="d3.struck_first"):
    """A fighter gives its turn to meeting the charge of `target` with a longer weapon."""

    who: str
    target: str
    says = "{who} meets {target}'s charge with the longer weapon."

    def apply(self, state: State[Fighter]) -> None:
        amend_turn(state, self.who, spent=True)


class BackStabbed(Event, tag="d3.back_stabbed"):
    """A fighter's next attack is its one back stab of the round."""

    who: str
    target: str
    says = "{who} tries to stab {target} in the back."

    def apply(self, state: State[Fighter]) -> None:
        amend_turn(state, self.who, back_stabbed=True)


def _use_spell(state: State[Fighter], who: str) -> None:
    if spell := state[who].spell:
        state.update(who, spell=spell.replace(uses=spell.uses - 1))
    amend_turn(state, who, declared="")


class SpellCast(Event, tag="d3.spell_cast"):
    """A declared spell goes off."""

    who: str
    target: str
    says = "{who} casts a spell at {target}."

    def apply(self, state: State[Fighter]) -> None:
        _use_spell(state, self.who)
        state.update(self.who, watching=self.target)


class SpellLost(Event, tag="d3.spell_lost"):
    """A caster's concentration is broken, and the spell is wasted."""

    who: str
    says = "{who} loses concentration, and the spell with it."

    def apply(self, state: State[Fighter]) -> None:
        _use_spell(state, self.who)

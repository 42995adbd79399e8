"""A character's statistics and condition."""

from typing import Annotated, Literal

from msgspec import Meta

from affray import Combatant, Missile, Record

DOWNING_WOUNDS = 2
ORDINARY_VIGOR = 2
Stamina = Annotated[int, Meta(ge=0, le=100_000)]
Direction = Literal["east", "west", "southeast", "northwest", "southwest", "northeast"]


class Attack(Record):
    """One attack of a routine. `name` is empty if it has none."""

    name: str
    damage: int
    ap: int


class Character(Combatant, kw_only=True):
    """`attack`, `defense`, `damage` and `ap` are the weapon's. A second Wound is being Downed."""

    vigor: int
    finesse: int
    skill: int
    evasion: int
    level: int
    morale: int
    actions: int
    armed: bool
    reach: int
    alt_reach: int | None
    attack: int
    defense: int
    damage: int
    ap: int
    protection: int
    helmet: int
    shield: int
    facing: Direction
    faces_foe_at_start: bool

    wounds: int = 0
    dazed: bool = False
    held_through: int = -1
    """The last Turn for which a Grapple holds it."""
    actions_left: int = 0
    """Its uncommitted Melee Actions."""
    times_attacked: int = 0
    """In the finished steps of this Turn."""

    frailty: int = 0
    stamina: int = 0
    """The damage that it can still shrug off."""
    odd_turn_actions: int = 0
    routine: tuple[Attack, ...] = ()
    """A stat block's attacks, which it makes in turn. With none, it always uses its weapon."""
    attacks_begun: int = 0
    """The Melee Actions spent on its routine this Turn."""
    stamina_lost: int = 0
    """What healing can give back."""
    odd_hp: int = 0
    """Hit points that house rules gave, or below 0 took, and that make no whole Wound yet."""

    missiles: tuple[Missile, ...] = ()
    aim: int = 0
    """What it adds to a shot, in place of Vigor and the weapon's attack."""
    loaded_in: int = 0
    """The first Turn in which it can shoot again."""
    shooting: Attack | None = None
    """The missile that is in the air."""

    @property
    def max_stamina(self) -> int:
        """Its Stamina when it has lost none."""
        return self.stamina + self.stamina_lost


def zone_reach(who: Character) -> int:
    """How far its Zone of Control spreads. Even a bare hand, with Reach 0, controls one hex."""
    return who.reach or 1


def attack_in_use(who: Character) -> Attack:
    """The attack that it last spent a Melee Action on this Turn, or else its first."""
    if who.shooting:
        return who.shooting
    if not who.routine:
        return Attack("", who.damage, who.ap)
    return who.routine[max(0, who.attacks_begun - 1) % len(who.routine)]

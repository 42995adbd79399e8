"""A combatant, and the rows of the tables from which one is made."""

from typing import Annotated, Literal

from msgspec import Meta

from affray import Blow, DescendingAC, Record, Saves, Warrior

Feet = Annotated[int, Meta(ge=0, le=3000)]
Cover = Literal[0, 1, 2, 3, 4, "full"]


class Weapon(Blow):
    """One with `ranges` is thrown or, if it is not for `melee`, shot."""

    melee: bool = True
    ranges: tuple[Feet, Feet, Feet] | None = None
    slow: bool = False
    two_handed: bool = False
    braces: bool = False
    couched: bool = False
    reloads: bool = False
    like: str = ""
    whole: bool = False
    """Whether its dice are a stat block's figure, to which Strength adds nothing."""


class Armor(Record):
    ac: DescendingAC
    move: Feet


class Skill(Record):
    level: Annotated[int, Meta(ge=0)]
    hp: Annotated[int, Meta(ge=1)]


class Monster(Record):
    thac0: int
    saves: Saves | None = None


class Fighter(Warrior, kw_only=True):
    """`move` is the base rate. The four modifiers are those of its ability scores."""

    blows: tuple[Weapon, ...]
    bow: Weapon | None
    spares: tuple[Weapon, ...]
    saves: Saves
    move: int
    melee_to_hit: int
    melee_damage: int
    missile_to_hit: int
    magic_save: int
    morale: int | None
    morale_bonus: int = 0
    cover: Cover = 0
    mounted: bool = False
    charges: bool = False
    aware: bool = False
    surprised: bool = False
    broken: bool = False
    running: bool = False
    loaded_in: int = 0
    """The round in which its crossbow can next shoot."""

    # These last until the round ends.
    declared: str = ""
    """`withdraw`, `retreat`, `charge`, or the id of a spell."""
    disturbed: bool = False
    spent: bool = False

    @property
    def rate(self) -> int:
        """Feet a round."""
        return self.move // 3

    @property
    def uses_shield(self) -> bool:
        return self.shield and not self.blows[0].two_handed

    @property
    def is_halfling(self) -> bool:
        return "halfling" in self.profile.block.classes

    @property
    def is_casting(self) -> bool:
        return "." in self.declared

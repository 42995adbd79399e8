"""Who takes part in a fight: combatants, their sides, and the GM."""

from typing import Literal, final

from msgspec import Struct

from affray.core.model.field import Cell
from affray.core.model.records import Record
from affray.core.model.stat_block import StatBlock
from affray.core.names import fold

Skill = Literal["novice", "trained", "veteran", "master"]
Size = Literal["small", "medium", "large"]


class Profile(Struct, frozen=True, kw_only=True):
    """What the encounter says of a combatant, in terms that belong to no rule set."""

    skill: Skill = "trained"
    strength: int = 10
    dexterity: int = 10
    intelligence: int = 10
    size: Size = "medium"
    weapon: str = "unarmed"
    armor: str = "none"
    shield: bool = False
    surprised: bool = False
    tactic: str = "standard"
    sidearms: tuple[str, ...] = ()
    block: StatBlock = StatBlock()

    @property
    def constitution(self) -> int:
        """The block's score, or else 10."""
        return self.block.constitution or 10

    @property
    def wisdom(self) -> int:
        """The block's score, or else 10."""
        return self.block.wisdom or 10

    @property
    def rank(self) -> Literal["front", "back"]:
        """The block's, or else the back for a magic-user and one with a bow or sling in hand."""
        classes = self.block.classes
        is_frail = "magic-user" in classes and "fighter" not in classes
        shoots = self.weapon.endswith(("bow", "sling"))
        return self.block.rank or ("back" if is_frail or shoots else "front")

    @property
    def is_character(self) -> bool:
        """Whether it is a player character: one with a class and no morale score."""
        return bool(self.block.classes) and self.block.morale is None


class Combatant(Record, eq=False, kw_only=True):
    """One fighter, always up to date. Rules read it; only an event's reducer can change it.

    A rule set subclasses this with its own statistics. The engine fills in the fields here.
    """

    id: str = ""
    name: str = ""
    side: str = ""
    profile: Profile = Profile()
    at: Cell = (0, 0)
    standing: bool = True
    fled: bool = False


@final
class Side(Struct, frozen=True):
    """A side as a whole, for the rolls and choices that it makes together."""

    id: str
    name: str


@final
class GameMaster(Struct, frozen=True):
    """The referee, who makes the rulings and the rolls that belong to nobody else."""

    id: str = "gm"
    name: str = "The GM"


GM = GameMaster()
Party = Combatant | Side | GameMaster


def side_id(name: str) -> str:
    """No combatant's id holds a colon, so a side's id can stand wherever a combatant's can."""
    return f"side:{name}"


def may_know(audience: tuple[str, ...] | None, combatant: Combatant) -> bool:
    return audience is None or combatant.id in audience or side_id(combatant.side) in audience


def answers_to(combatant_id: str, name: str, typed: str) -> bool:
    """`Orc 2 (red)` also answers to `Orc 2`, and the copy `Orc 2` to `Orc`."""
    plain = name.partition(" (")[0]
    stem, _, number = plain.rpartition(" ")
    is_copy = number.isdigit() and plain == name
    names = (combatant_id, name, plain, stem if is_copy else plain)
    return typed == name or (bool(fold(typed)) and fold(typed) in map(fold, names))

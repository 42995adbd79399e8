"""Those who fight with a d20: their figures, their attacks, and the events of their rolls."""

from typing import Any

from affray.core.model.combat import Swing
from affray.core.model.dice import Dice
from affray.core.model.events import Event
from affray.core.model.records import Record
from affray.core.model.state import Board
from affray.core.model.terms import Sum
from affray.encounter.catalogue import is_missile
from affray.kit.hit_points import AtOnceBegan, AtOnceEnded, Healed, Mortal, Wounded
from affray.rulebook.sheet import Sheet


class Blow(Record, omit_defaults=True):
    """One attack of a routine, such as a sword or a claw. One that is `held` can be lost."""

    name: str = ""
    dice: Dice = Dice("1d6")
    held: bool = True


FISTS = Blow("unarmed", Dice("1d2"), held=False)


class Warrior(Mortal):
    """`ac` is descending, and leaves out the shield. `save` is what a d20 must reach."""

    thac0: int
    ac: int
    blows: tuple[Blow, ...]
    shield: bool = False
    save: int = 14


def blows_of(sheet: Sheet, usual: Dice | str) -> tuple[Blow, ...]:
    """The stat block's routine, or else one blow of its weapon, which does the `usual` damage.

    Blows are for melee, so an archer uses its first sidearm that will serve, or else its fists.
    """
    carried = [
        sheet.item("weapon", each) for each in (sheet.profile.weapon, *sheet.profile.sidearms)
    ]
    name = next((each.name for each in carried if each and not is_missile(each)), FISTS.name)
    if is_missile(sheet.item("weapon")):
        sheet.assume("weapon", name, f"it cannot strike with its {sheet.profile.weapon}")
    weapon = FISTS if name == FISTS.name else Blow(name, Dice(str(usual)))
    blows = [
        Blow(each.name or "attack", each.damage or weapon.dice, each.kind == "held")
        for each in sheet.block.strikes
    ] or [weapon]
    sheet.stat("attacks", ", ".join(f"{each.name} {each.dice}" for each in blows))
    return tuple(blows)


class Attack(Record):
    """The subject of `resolve_attack`, `attack_bonus` and `armor_class`.

    `manner` is a rule set's own word for a special attack, such as `charge`.
    """

    actor: Any
    target: Any
    blow: Any
    ranged: bool = False
    manner: str = ""

    @property
    def swing(self) -> Swing:
        """The same attack, as house rules for every game know it."""
        return Swing(self.actor, self.target, self.blow.name, self.ranged)


class Hit(Attack):
    """The subject of `damage`. `natural` is the face of the d20, or 0 if it took no roll."""

    natural: int = 0


class AttackRolled(Event, tag="kit.attack_rolled"):
    """An attack was made. `needed` is the face of the d20 that would hit, 1s and 20s aside."""

    who: str
    target: str
    weapon: str
    ranged: bool
    natural: int
    needed: int
    hit: bool
    bonus: Sum
    armor_class: Sum

    def tell(self, board: Board) -> str:
        verb, means = "hits" if self.hit else "misses", "" if self.weapon == FISTS.name else "with "
        roll = f"{self.natural}, needing {self.needed}" if self.natural else "helpless"
        who, target = board.name(self.who), board.name(self.target)
        return f"{who} {verb} {target} {means}{self.weapon} ({roll})."


class SaveRolled(Event, tag="kit.save_rolled"):
    """A saving throw was made. `needed` is the face of the d20 that would save."""

    who: str
    against: str
    natural: int
    needed: int
    saved: bool
    bonus: Sum

    def tell(self, board: Board) -> str:
        verb = "saves" if self.saved else "fails a save"
        roll = f"{self.natural}, needing {self.needed}"
        return f"{board.name(self.who)} {verb} against {self.against} ({roll})."


KIT_EVENTS = (Wounded, Healed, AtOnceBegan, AtOnceEnded, AttackRolled, SaveRolled)
"""The events of `add_hit_points` and `add_d20`, to return from `affray_register_events`."""

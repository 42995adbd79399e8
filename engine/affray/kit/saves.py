"""Saving throws. Each game rolls its own in a step that takes a `Save`."""

from collections.abc import Callable
from typing import Generic

from msgspec.structs import astuple

from affray.core.fight import Fight
from affray.core.model.classes import class_figures
from affray.core.model.records import Record
from affray.core.model.state import C
from affray.core.model.terms import Term, plus
from affray.core.rules.parts import Step
from affray.rulebook.sheet import Sheet


class Save(Record, Generic[C]):
    """An attempt to resist something, such as `poison`."""

    actor: C
    against: str


def class_save_bonus(save: Save[C], level: int | None) -> list[Term]:
    """How much better its class saves than a fighter of `level`, in points of a d20.

    It is for a game whose own saves are a fighter's. With no difference there is no term.
    """
    block = save.actor.profile.block
    if block.by_class is None or level is None:
        return []
    usual = class_figures(["fighter"], level).saves.against(save.against)
    bonus = usual - block.by_class.saves.against(save.against)
    return [plus(bonus, "/".join(block.classes), "class")] if bonus else []


def note_class_saves(sheet: Sheet, level: int | None) -> None:
    """Put on the sheet what `class_save_bonus` will give, if anything."""
    if sheet.block.by_class is None or level is None:
        return
    usual, own = class_figures(["fighter"], level).saves, sheet.block.by_class.saves
    if usual != own:
        bonuses = "/".join(f"{a - b:+}" for a, b in zip(astuple(usual), astuple(own), strict=True))
        why = "its class's bonus on a d20 against death, wands, paralysis, breath and spells"
        sheet.assume("saves", bonuses, why)


def saving_by(step: Step[Save[C], bool]) -> Callable[[Fight[C], C, str], bool]:
    """The `save` of a `Health`, for a game whose `step` rolls a `Save`."""
    return lambda fight, who, against: fight.run(step, Save(who, against))

"""Saving throws. Each game rolls its own in a step that takes a `Save`."""

from collections.abc import Callable
from typing import Generic

from affray.core.fight import Fight
from affray.core.model.records import Record
from affray.core.model.state import C
from affray.core.rules.parts import Step


class Save(Record, Generic[C]):
    """An attempt to resist something, such as `poison`."""

    actor: C
    against: str


def saving_by(step: Step[Save[C], bool]) -> Callable[[Fight[C], C, str], bool]:
    """The `save` of a `Health`, for a game whose `step` rolls a `Save`."""
    return lambda fight, who, against: fight.run(step, Save(who, against))

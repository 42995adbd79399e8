"""A condition as the state holds it: what it prevents, and for how long."""

from typing import Literal

from affray.core.model.records import Record

Effect = Literal["cannot_act", "cannot_move", "helpless"]


class Affliction(Record):
    """A condition from round `since`, to the end of round `until` or else for good."""

    condition: str
    effects: tuple[Effect, ...]
    since: int
    until: int | None

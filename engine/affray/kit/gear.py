"""What a rule set needs to let the GM change someone's weapon or armour."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from affray.core.fight import Fight
from affray.core.model.state import C

GearName = Annotated[str, Meta(min_length=1, max_length=200)]
"""The type of a correction that names a weapon or an armour."""
DescendingAC = Annotated[int, Meta(ge=-20, le=10)]
"""The type of a correction that gives an armour class, where lower is better."""


def refit_like(fight: Fight[C], who: C, model: C, fields: Iterable[str]) -> None:
    """Give `who` the profile and these `fields` of a `model` that `fight.with_gear` made."""
    fight.refit(who, profile=model.profile, **{name: getattr(model, name) for name in fields})

"""What the GM can set by hand during play."""

from typing import Annotated

from msgspec import Meta

from affray import Fell, Fight
from affray_d3.combatant import Fighter
from affray_d3.events.attacks import HitPointsSet, ShieldGained, ShieldLost
from affray_d3.events.rounds import Surprised
from affray_d3.registry import rules


@rules.correction("hp", Annotated[int, Meta(ge=0, le=1_000_000)])
def correct_hp(fight: Fight[Fighter], fighter: Fighter, hp: int) -> None:
    """Set hit points. At 0 the fighter falls; to raise the fallen, correct `standing` too."""
    fight.emit(HitPointsSet(fighter.id, hp, minor=True))
    if fighter.standing and not fighter.hp:
        fight.emit(Fell(fighter.id))


@rules.correction("shield", bool)
def correct_shield(fight: Fight[Fighter], fighter: Fighter, shield: bool) -> None:
    """Give a fighter a shield, or take it away."""
    fight.emit((ShieldGained if shield else ShieldLost)(fighter.id, minor=True))


@rules.correction("surprised", bool)
def correct_surprised(fight: Fight[Fighter], fighter: Fighter, surprised: bool) -> None:
    """Make a fighter surprised until the round ends, or alert."""
    fight.emit(Surprised(fighter.id, surprised, minor=True))

"""What a rule set says of health, so that one house rule can hurt and heal under all of them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from affray.core.model.records import Record


@dataclass(frozen=True, slots=True)
class Health:
    """Amounts are old-school hit points, of which a trained fighter has 8. Each game converts them.

    - `share(who)`: how healthy, from 1 down to the 0 at which it falls.
    - `hurt(fight, who, amount)`: harm that no armour stops. It fells one who has had enough.
    - `heal(fight, who, amount)`: never beyond full health.
    - `save(fight, who, against)`: roll to resist something, such as `poison`.
    - `flee(fight, who)`: leave the fight as this game has it, at whatever price.

    A rule set that supplies this also calls `fight.report_hit` after each hit has taken effect.
    """

    share: Callable[[Any], float]
    hurt: Callable[[Any, Any, int], None]
    heal: Callable[[Any, Any, int], None]
    save: Callable[[Any, Any, str], bool]
    flee: Callable[[Any, Any], None]


class Landed(Record):
    """A hit, in any rule set, that has just taken effect. `weapon` is what it was made with."""

    actor: Any
    target: Any
    weapon: str

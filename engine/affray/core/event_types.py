"""The event types that every fight has, whatever its rules."""

from affray.core import events
from affray.core.arrivals import Awaited
from affray.core.conditions import Afflicted, Relieved
from affray.core.counters import Counted
from affray.core.interjections import Ordered, Remarked, Summoned, WentOn
from affray.core.refits import Refitted

CORE_EVENTS: tuple[type[events.Event], ...] = (
    events.FightBegan, events.Joined, Awaited, events.RoundBegan, *events.INPUT_EVENTS,
    events.Moved, events.Fell, events.Fled, events.Rose, Afflicted, Relieved, Counted,
    events.Noted, events.Corrected, events.Undone, events.FightEnded,
    Refitted, Ordered, WentOn, Summoned, Remarked,
)  # fmt: skip

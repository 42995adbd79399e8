"""What every branch of a log needs: the part of the original that it keeps, and its header."""

from collections.abc import Sequence

from affray.core.errors import InputError
from affray.core.events import Event
from affray.log.log import Log


def require_round(log: Log, number: int) -> None:
    if not 1 <= number <= max(log.last_round, 1):
        raise InputError(f"{log.name} has no round {number}; it ends in round {log.last_round}")


def without_gaps(events: Sequence[Event]) -> list[Event]:
    """Close the gaps that undoing left."""
    numbers: dict[int | None, int] = {event.seq: seq for seq, event in enumerate(events, start=1)}
    return [each.replace(seq=numbers[each.seq], cause=numbers.get(each.cause)) for each in events]

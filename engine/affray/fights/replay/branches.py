"""What a branch takes from its original: the earlier events, and the record of earlier changes."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from affray.core.errors import InputError
from affray.core.model.events import Declared, Drawn, Event
from affray.core.recording.references import renumbered
from affray.fights.replay.commands import Input
from affray.log.header import Change
from affray.log.log import Log


def require_round(log: Log, number: int) -> None:
    if not 1 <= number <= max(log.last_round, 1):
        raise InputError(f"{log.name} has no round {number}; it ends in round {log.last_round}")


def new_numbers(events: Sequence[Event]) -> dict[int, int]:
    """Each event's `seq` once the gaps that undoing left are closed."""
    return {event.seq: seq for seq, event in enumerate(events, start=1)}


def without_gaps(events: Sequence[Event]) -> list[Event]:
    numbers = new_numbers(events)
    return [renumbered(event, numbers) for event in events]


def changes_carried(old: Log, numbers: Mapping[int, int]) -> list[Change]:
    """The original's own changes, less any to an input that has no new number in the branch."""
    return [
        replace(change, seq=numbers[change.seq]) if change.seq else change
        for change in old.header.all_changes
        if not change.seq or change.seq in numbers
    ]


def with_new_rules(changes: Sequence[Change], old: Log, rules: str, start: int) -> list[Change]:
    """The new rules hold to the end, so they replace any that were to come."""
    was = next(
        loaded.chapter.rules for loaded in old.chapters if start <= loaded.chapter.last_round
    )
    if rules == was:
        return [each for each in changes if each.what != "rules" or each.round <= start]
    kept = [each for each in changes if each.what != "rules" or each.round < start]
    return [*kept, Change("rules", start, was=was, now=rules)]


def with_new_input(
    changes: Sequence[Change], old: Input, new: Input, labels: Mapping[str, str]
) -> list[Change]:
    """An input that is changed again is still told as changed from what it was at first."""
    was = next((each.was for each in changes if each.seq == new.seq), _in_words(old, labels))
    now = _in_words(new, labels)
    others = [each for each in changes if each.seq != new.seq]
    return others if was == now else [*others, Change("input", new.round, new.seq, was, now)]


def _in_words(event: Input, labels: Mapping[str, str]) -> str:
    if isinstance(event, Declared):
        return labels.get(event.answer, event.answer)
    if isinstance(event, Drawn):
        return " ".join(event.cards)
    if event.only_total or event.faces == (event.total,):
        return str(event.total)
    return f"{event.total} ({', '.join(map(str, event.faces))})"

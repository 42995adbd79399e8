"""Judging a log again by the rules."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from affray.core.errors import AffrayWarning, ScriptError
from affray.core.model.codec import from_plain, to_plain
from affray.core.model.combatants import Combatant
from affray.core.model.conditions import Afflicted, Relieved
from affray.core.model.counters import Counted
from affray.core.model.events import Drawn, Event, Joined, Rolled
from affray.core.model.store import Store
from affray.core.recording.recorder import Journal
from affray.core.rules.parts import Correction
from affray.fights.replay.playback import Playback
from affray.fights.rounds import fight_on
from affray.log.lines import event_data
from affray.log.log import Log
from affray.log.revisions import changes_by_rule
from affray.log.story import LogLike, open_log
from affray.rulebook.stage import Stage

# How an event was told and credited may improve from release to release; what happened may not.
TELLING = frozenset({"text", "rule", "cause", "minor", "terms", "explained_by"})


@dataclass(frozen=True, slots=True)
class Verdict:
    """What `verify` found. It is true if the log holds.

    At a fault, `seq` is the first event that differs, `logged` what the log has there and
    `expected` what the rules give; either is None where its side has ended. `changed` names the
    plugins whose code is not what the log was fought with. `given` counts the rolls and draws that
    were typed in, which can only be checked for being possible. `corrected` says how each
    rule has changed since the log was written. One of those may explain the fault, or none.
    """

    ok: bool
    events: int
    finished: bool
    given: int
    changed: tuple[str, ...]
    seq: int | None = None
    logged: Event | None = None
    expected: Event | None = None
    corrected: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self.ok

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "ok": self.ok,
            "events": self.events,
            "finished": self.finished,
            "given": self.given,
            "changed": list(self.changed),
            "seq": self.seq,
            "logged": self.logged and event_data(self.logged),
            "expected": self.expected and event_data(self.expected),
            "corrected": dict(self.corrected),
        }


def verify(log: LogLike, *, plugins: Sequence[str | Path] = ()) -> Verdict:
    """Run the rules again on the log's declarations and dice, and compare every event."""
    opened = open_log(log, plugins)
    for source in opened.onlookers:
        message = f"the log was not fought with {source.name}, so it takes no part"
        warnings.warn(message, AffrayWarning, stacklevel=2)
    verdict = judge(opened)
    # A fight at the table may simply not be over yet. Any other log has lost its ending.
    if verdict.logged is None and opened.header.seating and not verdict.finished:
        return Verdict(True, verdict.events, False, verdict.given, verdict.changed)
    return verdict


def judge(log: Log, first_round: int = 0, stages: Sequence[tuple[Stage, int]] = ()) -> Verdict:
    """The rounds before `first_round` are taken as logged. `stages` stand in for the log's own."""
    stages = stages or log.stages
    before = [event for event in log.events if event.round < first_round]
    events, header = log.events[len(before) :], log.header
    journal = _Comparing(events, TELLING if log.changed else ())
    inputs = Playback(events, corrections_of(log), trust=False)
    expected = None
    try:
        fight_on(stages, log.store_after(before), header.seed, header.fight, journal, inputs)
    except _Differs as differs:
        expected = differs.expected
    except ScriptError:
        journal.matched -= 1  # The last event was a correction that the rules refuse.
    logged = events[journal.matched] if journal.matched < len(events) else None
    at_fault = logged or expected
    return Verdict(
        ok=at_fault is None,
        events=len(events),
        finished=log.result is not None,
        given=sum(event.given for event in events if isinstance(event, Rolled | Drawn)),
        changed=tuple(sorted(log.changed)),
        seq=at_fault.seq if at_fault else None,
        logged=logged,
        expected=expected,
        corrected=changes_by_rule(log.revisions) if logged else {},
    )


def corrections_of(log: Log) -> dict[str, Correction]:
    return {
        name: correction
        for stage, _ in log.stages
        for name, correction in stage.rulebook.wiring.corrections.items()
    }


def differences(
    one: Event, other: Event, ignoring: Collection[str] = ()
) -> dict[str, tuple[Any, Any]]:
    """The fields in which two events differ, with both values."""
    if one == other:
        return {}
    first, second = (_without(event_data(event), ignoring) for event in (one, other))
    return {
        key: (first.get(key), second.get(key))
        for key in first | second
        if first.get(key) != second.get(key)
    }


def _without(data: Any, keys: Collection[str]) -> Any:
    if isinstance(data, dict):
        kept = {key: _without(value, keys) for key, value in data.items() if key not in keys}
        if kept.keys() == {"total", "terms"} and isinstance(kept["terms"], list):
            kept["terms"].sort(key=repr)  # The order of a number's terms makes no difference.
        return kept
    return [_without(item, keys) for item in data] if isinstance(data, list) else data


class _Differs(BaseException):
    """Not an Exception, so that no rule's `except` can swallow it."""

    def __init__(self, expected: Event) -> None:
        self.expected = expected


class _Comparing(Journal):
    def __init__(self, events: Sequence[Event], ignoring: Collection[str]) -> None:
        super().__init__(events)
        self.matched = 0
        self._ignoring = ignoring

    def next_seq(self) -> int:
        if self.matched < len(self.events):
            return self.events[self.matched].seq
        return self.events[-1].seq + 1 if self.events else 1

    def add(self, event: Event, store: Store) -> bool:
        if self.matched == len(self.events):
            raise _Differs(event)
        logged = _up_to_date(self.events[self.matched], store)
        # The first release recorded no explanations.
        told = event if logged.explained_by else event.replace(explained_by=msgspec.UNSET)
        # Nor did it say whose a condition or counter was.
        if isinstance(told, Afflicted | Relieved | Counted) and not getattr(logged, "plugin", ""):
            told = told.replace(plugin=msgspec.UNSET)
        if differences(logged, told, self._ignoring):
            raise _Differs(event)
        self.matched += 1
        return False


def _up_to_date(logged: Event, store: Store) -> Event:
    """Statistics that combatants have gained since the log was written take their defaults."""
    if not isinstance(logged, Joined):
        return logged
    try:
        whole = to_plain(from_plain(logged.stats, store.combatant_type))
    except msgspec.ValidationError:
        return logged
    own = {key: value for key, value in whole.items() if key not in Combatant.__struct_fields__}
    return logged.replace(stats=logged.stats | own)

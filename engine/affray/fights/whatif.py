"""What if: the same fight judged again under other rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from affray.core.errors import InputError
from affray.core.events import INPUT_EVENTS, Event
from affray.core.state import Store
from affray.fights.forks import Fork
from affray.fights.playback import Playback
from affray.fights.rounds import CheckedJournal, fight_on
from affray.fights.verify import TELLING, differences, judge
from affray.log.header import Chapter, make_header
from affray.log.lines import event_data
from affray.log.log import Log
from affray.log.storage import require_writable
from affray.log.story import LogLike, Story, open_log, tell
from affray.rulebook.plugins.sources import resolve_spec
from affray.rulebook.stage import Stage
from affray.rulebook.traits import with_traits

_BESIDE_THE_POINT = TELLING | {"seq", "given"}


@dataclass(frozen=True, slots=True)
class Branch:
    """A fight as it was (`original`) and as it would have been (`story`).

    `fresh` has the `seq` of each declaration, roll and draw that the original did not supply.
    `difference` is the first pair of events, old and new, that differ, or None if none do. If not
    `same_ruleset`, only the encounter was kept, and there is no such pair. `corrected` is as in a
    Verdict: if there are any, the original would go otherwise today even under its own rules.
    """

    original: Story
    story: Story
    from_round: int
    same_ruleset: bool
    fresh: frozenset[int]
    difference: tuple[Event | None, Event | None] | None
    corrected: Mapping[str, str] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints: the branch's result, with the original's beside it."""
        old, new = self.difference or (None, None)
        pair = {"original": old and event_data(old), "branch": new and event_data(new)}
        return self.story.to_json() | {
            "original": self.original.to_json(),
            "from_round": self.from_round,
            "same_ruleset": self.same_ruleset,
            "fresh": sorted(self.fresh),
            "first_difference": self.difference and pair,
            "corrected": dict(self.corrected),
        }


def whatif(
    log: LogLike,
    rules: str,
    *,
    round: int = 1,
    plugins: Sequence[str | Path] = (),
    save: str | Path | None = None,
    force: bool = False,
) -> Branch:
    """Judge a fight again under `rules` from the start of `round`, reusing what still fits."""
    if save is not None:
        require_writable(Path(save), force=force)
    old, stage = open_under(log, rules, plugins)
    if not 1 <= round <= max(old.last_round, 1):
        raise InputError(f"{old.name} has no round {round}; it ends in round {old.last_round}")
    same_ruleset = stage.rulebook.name == old.header.plugins[0].name
    if round > 1:
        require_same_ruleset(old, stage)
    kept = _renumbered(old.through(round - 1)) if round > 1 else []
    header = make_header(stage, old.header.seed, old.header.fight)
    header = replace(header, earlier=_chapters_before(old, round))
    playback = Playback(
        [event for event in old.events if same_ruleset and event.round >= round],
        stage.rulebook.wiring.corrections,
    )
    journal = _Marking(kept, playback)
    store = Fork.after(old, round - 1).start if kept else stage.empty_store()
    fight_on(
        [(stage, old.encounter.max_rounds)], store, header.seed, header.fight, journal, playback
    )
    loose = [each for each in old.loose if each not in old.onlookers]
    new = Log("the branch", header, [*stage.rulebook.sources, *(loose if kept else ())])
    new.extend(journal.events)
    story = Story(new, new.events, store)
    if save is not None:
        story.save(save, force=force)
    difference = _first_difference(old.events, new.events) if same_ruleset else None
    corrected: Mapping[str, str] = {}
    if same_ruleset and old.changed and not old.missing and old.revisions:
        corrected = judge(old, round if round > 1 else 0).corrected
    fresh = frozenset(journal.fresh)
    return Branch(tell(old, old.events), story, round, same_ruleset, fresh, difference, corrected)


def open_under(log: LogLike, rules: str, plugins: Sequence[str | Path]) -> tuple[Log, Stage]:
    """A log and its encounter under other rules. A loose plugin in those needs no naming twice."""
    sources = resolve_spec(rules)
    opened = open_log(log, plugins)
    if needed := [each.path for each in sources if each.path and each.name in opened.missing]:
        opened = open_log(log, [*plugins, *needed])
    return opened, Stage(opened.encounter, with_traits(opened.encounter, sources))


def require_same_ruleset(log: Log, stage: Stage) -> None:
    fought_under = log.header.plugins[0].name
    if stage.rulebook.name != fought_under:
        raise InputError(
            f"{stage.rulebook.name} cannot take over a {fought_under} fight midway; "
            "start from the beginning, which keeps only the encounter"
        )


def _chapters_before(log: Log, first_round: int) -> tuple[Chapter, ...]:
    chapters: list[Chapter] = []
    for era in log.eras:
        if (chapters[-1].last_round if chapters else 0) < first_round - 1:
            last_round = min(era.chapter.last_round, first_round - 1)
            chapters.append(replace(era.chapter, last_round=last_round))
    return tuple(chapters)


def _renumbered(events: Sequence[Event]) -> list[Event]:
    """Close the gaps that undoing left."""
    numbers: dict[int | None, int] = {event.seq: seq for seq, event in enumerate(events, start=1)}
    return [each.replace(seq=numbers[each.seq], cause=numbers.get(each.cause)) for each in events]


def _first_difference(
    old: Sequence[Event], new: Sequence[Event]
) -> tuple[Event | None, Event | None] | None:
    """The first in the narration, or failing that the first among the rolls and declarations."""
    for with_minor in (False, True):
        told = ([each for each in events if with_minor or not each.minor] for events in (old, new))
        for was, now in zip_longest(*told):
            if was is None or now is None or differences(was, now, _BESIDE_THE_POINT):
                return was, now
    return None


class _Marking(CheckedJournal):
    def __init__(self, events: Sequence[Event], playback: Playback) -> None:
        super().__init__(events)
        self._playback = playback
        self.fresh: list[int] = []

    def add(self, event: Event, store: Store) -> bool:
        if isinstance(event, INPUT_EVENTS) and event.round and not self._playback.reused:
            self.fresh.append(event.seq)
        return super().add(event, store)

"""One checked fight: played with a log, read back, replayed, and played again without a log."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256

from affray.core.errors import AffrayError
from affray.core.events import Event
from affray.core.inputs import Inputs
from affray.core.state import Store
from affray.fights.lookahead import attend
from affray.fights.rounds import CheckedJournal
from affray.fights.run import record
from affray.log.header import make_header
from affray.log.lines import encode_event
from affray.log.reader import EventReader
from affray.log.story import Story, telling_of
from affray.rulebook.plugins.blame import blaming
from affray.rulebook.stage import Stage


@dataclass(slots=True)
class Probe:
    """`fingerprint` is equal for equal logs. `faults` has a message by kind of fault."""

    fingerprint: str = ""
    finished: bool = True
    fired: dict[str, int] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    tags: dict[str, tuple[set[str], set[str]]] = field(default_factory=dict)


class _Snapshots(CheckedJournal):
    def __init__(self) -> None:
        super().__init__()
        self.states: list[str] = []

    def add(self, event: Event, store: Store) -> bool:
        self.states.append(store.snapshot())
        return super().add(event, store)


def probe(stage: Stage, seed: int, number: int, *, replay: bool = True) -> Probe:
    """Checking the `replay` after every event is most of the work, and need be done only once."""
    journal = _Snapshots() if replay else CheckedJournal()
    try:
        story, referee = record(stage, make_header(stage, seed, number), Inputs(), journal)
        lines = [encode_event(event) for event in story.events]
        found = Probe(sha256(b"".join(lines)).hexdigest(), story.outcome != "unfinished")
        found.fired = dict(referee.trace.fired)
        found.tags = referee.trace.tags
        if (health := stage.rulebook.ruleset.health) and (
            spent := [each.name for each in referee.store.standing if health.share(each) <= 0]
        ):
            found.faults["undead"] = (
                f"{spent[0]} was left standing with no health; use fight.hurt, which fells"
            )
        if isinstance(journal, _Snapshots):
            found.faults.update(_replay_faults(story, lines, journal.states))
        logged_state = referee.store.snapshot()
        with blaming(stage.homes, "in a fight with no log"):
            unlogged = stage.fight_out(stage.keys(seed, number), attend=attend)
        if unlogged.store.snapshot() != logged_state:
            found.faults["unlogged"] = (
                "a fight goes differently without a log; a rule may be reading an event's seq, "
                "round, rule, cause or text"
            )
    except AffrayError as error:
        kind = "unloggable" if "would not survive the log" in str(error) else "crash"
        return Probe(faults={kind: str(error)})
    return found


def _replay_faults(story: Story, lines: list[bytes], live: list[str]) -> Iterator[tuple[str, str]]:
    log = telling_of(story).log
    store = log.empty_store()
    for event, state in zip(log.apply(EventReader(log).read(lines), store), live, strict=True):
        if store.snapshot() != state:
            yield (
                "replay",
                (
                    f"replay differs from the live fight after event {event.seq} ({event.type}); "
                    "state must change only in a reducer, and only from what its event holds"
                ),
            )
            return

"""One checked fight: played with a log, read back, replayed, and played again without a log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from affray.core.errors import AffrayError
from affray.core.inputs import Inputs
from affray.core.model.events import Event
from affray.core.model.store import Store
from affray.fights.replay.lookahead import enable_lookahead
from affray.fights.rounds import CheckedJournal
from affray.fights.run import record
from affray.log.header import make_header
from affray.log.lines import encode_event
from affray.log.reader import EventReader
from affray.log.story import Story, context_of
from affray.rulebook.plugins.blame import blaming
from affray.rulebook.plugins.sources import PluginSource
from affray.rulebook.stage import Stage, load_encounter


@dataclass(frozen=True, slots=True)
class Series:
    """Fights to play in turn, each a number and an encounter's data.

    Unless `thorough`, each is only played, for its fingerprint.
    """

    sources: Sequence[PluginSource]
    seed: int
    fights: Sequence[tuple[int, dict[str, Any]]]
    thorough: bool = True


@dataclass(slots=True)
class Probe:
    """`fingerprint` is equal for equal logs, and empty if the fight could not be played out.

    `faults` has a message by kind of fault.
    """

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


def probe_each(series: Series) -> Iterator[Probe]:
    """As far as the first fight that cannot be played out."""
    for number, encounter in series.fights:
        found = _probe(series, number, encounter)
        yield found
        if not found.fingerprint:
            return


def _probe(series: Series, number: int, encounter: dict[str, Any]) -> Probe:
    seed, journal = series.seed, _Snapshots() if series.thorough else CheckedJournal()
    try:
        stage = Stage(load_encounter(encounter), series.sources)
        story, referee = record(stage, make_header(stage, seed, number), Inputs(), journal)
        lines = [encode_event(event) for event in story.events]
        found = Probe(sha256(b"".join(lines)).hexdigest(), story.outcome != "unfinished")
        if not isinstance(journal, _Snapshots):
            return found
        found.fired = dict(referee.trace.fired)
        found.tags = referee.trace.tags
        if (health := stage.rulebook.ruleset.health) and (
            spent := [each.name for each in referee.store.standing if health.share(each) <= 0]
        ):
            found.faults["undead"] = (
                f"{spent[0]} was left standing with no health; use fight.hurt, which fells"
            )
        found.faults.update(_replay_faults(story, lines, journal.states))
        logged_state = referee.store.snapshot()
        with blaming(stage.homes, "in a fight with no log"):
            unlogged = stage.fight_out(stage.keys(seed, number), look_ahead=enable_lookahead)
        if unlogged.store.snapshot() != logged_state:
            found.faults["unlogged"] = (
                "a fight goes differently without a log; a rule may be reading an event's seq, "
                "round, rule, cause or text"
            )
    except AffrayError as error:
        kind = "unloggable" if "would not survive the log" in str(error) else "crash"
        return Probe(faults={kind: str(error)})
    return found


def stuck(series: Series, seconds: int, frames: Sequence[tuple[str, int]]) -> Probe:
    """For a fight that was given up. `frames` are the files and lines it was at, deepest first."""
    loose = {source.path for source in series.sources if source.origin == "file"}
    at = (f" ({Path(file).name}, line {line})" for file, line in frames if file in loose)
    message = f"a fight was still running after {seconds} seconds, so a rule may loop for ever"
    return Probe(faults={"endless": message + next(at, "")})


def _replay_faults(story: Story, lines: list[bytes], live: list[str]) -> Iterator[tuple[str, str]]:
    log = context_of(story).log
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

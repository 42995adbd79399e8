"""A fight as it can be told: whole or up to a round, to the GM or to one combatant."""

import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from affray.core.errors import AffrayWarning, InputError
from affray.core.model.combatants import Combatant, may_know, side_id
from affray.core.model.events import Event, FightEnded, RoundBegan
from affray.core.model.records import Record
from affray.core.model.scene import Picture, Scene, picture_of
from affray.core.model.state import Board, store_of
from affray.core.model.store import Outcome, Store
from affray.core.names import match
from affray.encounter.model import find_combatant
from affray.log.lines import encode_event, encode_log
from affray.log.log import Log
from affray.log.reader import read_log
from affray.log.storage import require_writable, write_whole

E = TypeVar("E", bound=Event)


class StoryContext(Record):
    """The log behind a Story, its `viewers` (none for the GM), and how the fight ended."""

    log: Log
    viewers: tuple[Combatant, ...]
    ending: FightEnded | None

    @property
    def known_to(self) -> str:
        """The name of the viewer or of their side, if there are any."""
        if not self.viewers:
            return ""
        return self.viewers[0].name if len(self.viewers) == 1 else self.viewers[0].side

    @property
    def unit(self) -> str:
        began = (event for event in self.log.events if isinstance(event, RoundBegan))
        return next((event.unit for event in began), "round")

    @property
    def changes(self) -> dict[int, str]:
        """Where a branch was changed: a sentence for each such event that is told, by its `seq`."""
        changes, said = self.log.header.all_changes, dict[int, str]()
        for event in known_to(self.viewers, self.log.events) if changes else ():
            begins = event.round if isinstance(event, RoundBegan) else None
            here = [
                change.sentence
                for change in changes
                if (change.seq == event.seq if change.seq else change.round == begins)
            ]
            if here:
                said[event.seq] = " ".join(here)
        return said

    def picture(self, board: Board) -> Picture:
        """What the plugins draw of one of the story's boards."""
        scene = Scene(board.combatants)
        loaded = next(
            loaded for loaded in self.log.chapters if board.round <= loaded.chapter.last_round
        )
        loaded.plugins.call_all("affray_draw_scene", board=board, scene=scene)
        drawers = [plugin for plugin, _ in loaded.plugins.implementations("affray_draw_scene")]
        if self.log.header.plugins[0].name not in drawers:
            _draw_plain_statistics(board, scene)
        _draw_conditions_and_counters(board, scene)
        return picture_of(scene)


class Story:
    """The `events` of a fight, and the `board` they lead to. `story["Aldra"]` is a combatant."""

    def __init__(
        self, log: Log, events: Sequence[Event], store: Store, viewers: Sequence[Combatant] = ()
    ) -> None:
        ending = events[-1] if events and isinstance(events[-1], FightEnded) else None
        self._context = StoryContext(log, tuple(viewers), ending)
        self.events: tuple[Event, ...] = tuple(events)
        self.board: Board = Board(store)

    def __getitem__(self, name: str) -> Any:
        return find_combatant(name, self.board.combatants)

    @property
    def name(self) -> str:
        """The encounter's name."""
        return str(self._context.log.header.encounter.get("name", ""))

    @property
    def rules(self) -> str:
        """The rule spec that it was fought under."""
        return self._context.log.header.rules

    @property
    def seed(self) -> int | None:
        """None in one combatant's telling, since the seed would give every secret away."""
        return None if self._context.viewers else self._context.log.header.seed

    @property
    def outcome(self) -> Outcome:
        """`win`, `draw` or `unfinished`."""
        return self._context.ending.outcome if self._context.ending else "unfinished"

    @property
    def winner(self) -> str | None:
        """The side that won, if one did."""
        return self._context.ending.winner if self._context.ending else None

    @property
    def rounds(self) -> int:
        """How many rounds were begun."""
        return self.board.round

    def of(self, kind: type[E]) -> list[E]:
        """The events of one type, or of a union of types."""
        # By tag, since a loose plugin that is also imported has two classes for each event.
        tags = {each.__struct_config__.tag for each in get_args(kind) or (kind,)}
        events: Sequence[Any] = self.events
        return [event for event in events if event.type in tags or isinstance(event, kind)]

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        ending = self._context.ending
        standing = set(ending.standing if ending else (each.id for each in self.board.standing))
        return {
            "outcome": self.outcome,
            "winner": self.winner,
            "rounds": self.rounds,
            "combatants": [
                {
                    "id": each.id,
                    "name": each.name,
                    "side": each.side,
                    "standing": each.id in standing,
                }
                for each in self.board.combatants
            ],
            "rules": self.rules,
            "seed": self.seed,
        }

    def save(self, path: str | Path, *, force: bool = False) -> None:
        """Write the whole log behind this story, secrets included."""
        require_writable(Path(path), force=force)
        log = self._context.log
        write_whole(Path(path), encode_log(log.header, map(encode_event, log.lines)))
        log.path = log.path or Path(path)

    def moments(self) -> Iterator[tuple[Event, Board]]:
        """Each event with the board just after it. The board moves on, so read it as you go."""
        store = self._context.log.empty_store()
        board: Board = Board(store)
        return ((event, board) for event in self._context.log.apply(self.events, store))


def context_of(story: Story) -> StoryContext:
    """The engine's side of a story, which is not public."""
    return story._context  # noqa: SLF001


def _draw_conditions_and_counters(board: Board, scene: Scene) -> None:
    store = store_of(board)
    for key, afflictions in store.afflictions.items():
        for held in afflictions if board[key].standing else ():
            scene.effect(board[key], held.condition)
    for (key, counter), by_plugin in store.counts.items():
        for left, only_in in by_plugin.values():
            if board[key].standing and only_in in (None, board.round):
                scene.tag(board[key], f"{counter.replace('_', ' ')} {left}")


def _draw_plain_statistics(board: Board, scene: Scene) -> None:
    """For a rule set that draws nothing: its numbers and flags, by their field names."""
    for combatant in board.combatants:
        for name in combatant.__struct_fields__:
            value, label = getattr(combatant, name), name.replace("_", " ")
            if name in Combatant.__struct_fields__ or value is False:
                continue
            if isinstance(value, int | float | str):
                scene.tag(combatant, label if value is True else f"{label} {value}")


LogLike = Story | str | Path


def open_log(log: LogLike, plugins: Sequence[str | Path] = ()) -> Log:
    return context_of(log).log if isinstance(log, Story) else read_log(Path(log), plugins)[0]


def replay(
    log: LogLike,
    *,
    round: int | None = None,
    viewer: str | None = None,
    plugins: Sequence[str | Path] = (),
) -> Story:
    """Retell a log through the reducers and observers alone, up to the end of `round`.

    With a `viewer`, the story has only what that combatant or side could know. `plugins` are the
    loose `.py` files that it was fought with, and any further observers.
    """
    opened = open_log(log, plugins)
    for plugin, why in opened.missing.items():
        message = (
            f"the log was fought with {plugin}, {why}. Its events are told as they were stored"
        )
        warnings.warn(message, AffrayWarning, stacklevel=2)
    events = opened.events if round is None else opened.through(round)
    viewers = [] if viewer is None else _viewers_called(viewer, opened)
    return tell(opened, events, viewers, observed=True)


def _viewers_called(name: str, log: Log) -> Sequence[Combatant]:
    """One combatant, or failing that the whole of a side."""
    everyone = log.store_after(log.events).by_id.values()
    side = match(name.removeprefix(side_id("")), {each.side: None for each in everyone})
    try:
        return [find_combatant(name, everyone)]
    except InputError:
        if side is None:
            raise
        return [each for each in everyone if each.side == side]


def tell(
    log: Log, events: Sequence[Event], viewers: Sequence[Combatant] = (), *, observed: bool = False
) -> Story:
    store = log.empty_store()
    return Story(
        log, list(log.apply(known_to(viewers, events), store, observed=observed)), store, viewers
    )


def known_to(viewers: Sequence[Combatant], events: Sequence[Event]) -> list[Event]:
    """The events that any of the viewers may know. With no viewers, all: that is the GM."""
    return [
        event
        for event in events
        if not viewers or any(may_know(event.audience, viewer) for viewer in viewers)
    ]

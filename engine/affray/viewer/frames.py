"""What the field looks like at every step, kept as changes."""

from collections import defaultdict
from collections.abc import Iterable
from math import ceil

from msgspec import Struct, structs

from affray.core.model.events import Event
from affray.core.model.scene import Picture, Tiling
from affray.core.model.state import Board
from affray.log.story import Story, context_of
from affray.viewer.steps import opening_length

_MOST_TOKENS_DRAWN = 150_000


class Track(Struct, array_like=True):
    """One thing over time: it takes each of `values` at the matching one of `steps`."""

    steps: list[int]
    values: list[object]


class Tracks(dict[str, Track]):
    def note(self, step: int, **values: object) -> None:
        for name, value in values.items():
            track = self.get(name)
            if track is None:
                if value:
                    self[name] = Track([step], [value])
            elif track.values[-1] != value:
                track.steps.append(step)
                track.values.append(value)


class Film(Struct):
    """The scene is drawn again after every `stride` changes; places are always up to date."""

    combatants: list[Tracks]
    table: Tracks
    stride: int
    tiling: Tiling = Tiling()


def film_of(story: Story) -> Film:
    """A scene takes as long to draw as it has combatants, so a battle gets fewer than a duel."""
    events, cast = story.events, story.board.combatants
    changing = _types_that_change_the_board(story)
    changes = sum(type(event) in changing for event in events)
    stride = max(1, ceil(changes * len(cast) / _MOST_TOKENS_DRAWN))
    film = Film([Tracks() for _ in cast], Tracks(), stride)
    undrawn = 0
    first = 1 - opening_length(events)
    for step, (event, board) in enumerate(story.moments(), start=first):
        if step < 0:
            continue
        if not step or type(event) in changing:
            undrawn += 1
            _note_places(film, step, board)
        is_a_pause = step == 0 or _ends_a_round(events, step - first)
        if undrawn >= stride or (undrawn and is_a_pause):
            undrawn = 0
            _note_scene(film, step, context_of(story).picture(board))
    return film


def _types_that_change_the_board(story: Story) -> set[type[Event]]:
    reducers = (
        each
        for loaded in context_of(story).log.chapters
        for each in loaded.listeners.reducers.items()
    )
    return {kind for kind, functions in reducers if functions}


def _ends_a_round(events: tuple[Event, ...], index: int) -> bool:
    return index + 1 == len(events) or events[index + 1].round > events[index].round


def _note_places(film: Film, step: int, board: Board) -> None:
    for tracks, each in zip(film.combatants, board.combatants, strict=False):
        out = "" if each.standing else "fled" if each.fled else "fallen"
        tracks.note(step, at=each.at, out=out)


def _note_scene(film: Film, step: int, picture: Picture) -> None:
    film.tiling = picture.tiling
    film.table.note(step, cards=picture.cards, notes=picture.notes, areas=picture.areas)
    links = _links_by_combatant(picture.links, picture.tokens)
    for tracks, (key, token) in zip(film.combatants, picture.tokens.items(), strict=False):
        tracks.note(step, links=links[key], **structs.asdict(token))


def _links_by_combatant(
    links: Iterable[tuple[str, str]], ids: Iterable[str]
) -> defaultdict[str, list[int]]:
    places = {key: index for index, key in enumerate(ids)}
    linked: defaultdict[str, list[int]] = defaultdict(list)
    for one, other in links:
        linked[one].append(places[other])
        linked[other].append(places[one])
    return linked

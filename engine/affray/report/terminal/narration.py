"""A fight told round by round."""

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING

from affray.core.model.events import Event, FightEnded, Joined, RoundBegan
from affray.core.model.state import Board
from affray.core.names import listing
from affray.log.story import Story, context_of
from affray.report.captions import story_details
from affray.report.terminal.screen import Screen, style_of, text

if TYPE_CHECKING:
    from affray.report.terminal.reasons import Reasons


def print_story(
    screen: Screen,
    story: Story,
    *,
    explain: bool = False,
    maps: bool = False,
    go_on: Callable[[], bool] = lambda: True,
) -> None:
    """`go_on` is asked between rounds, and may wait for a key."""
    print_title(screen, story)
    following = [*story.events[1:], None]
    reasons, changes = _reasons(story) if explain else None, context_of(story).changes
    for (event, board), upcoming in zip(story.moments(), following, strict=False):
        if not isinstance(event, FightEnded):
            told = event.replace(minor=False) if event.seq in changes else event
            print_events(screen, [told], explain=reasons)
        if event.seq in changes:
            screen.say(changes[event.seq], indent=4, style="yellow")
        stops_here = upcoming is None and not context_of(story).ending
        if isinstance(upcoming, RoundBegan | FightEnded) or stops_here:
            if maps:
                _print_map(screen, story, board)
            if isinstance(upcoming, RoundBegan) and not go_on():
                return
    print_ending(screen, story)


def _reasons(story: Story) -> "Reasons":
    from affray.report.terminal.reasons import Reasons  # Plain narration does not wait for it.

    return Reasons(story)


def _print_map(screen: Screen, story: Story, board: Board) -> None:
    from affray.report.terminal.maps import print_map  # Plain narration does not wait for it.

    print_map(screen, board, context_of(story).picture(board))


def print_title(screen: Screen, story: Story) -> None:
    screen.say(text(story.name, "bold"), f" ({', '.join(story_details(story))})")
    later = {each.who for each in story.of(Joined) if each.round}
    for side in story.board.sides:
        members = [each for each in story.board.combatants if each.side == side.name]
        names = listing(each.name + " (later)" * (each.id in later) for each in members)
        screen.say(f"{side.name}: {names}", indent=2)


def print_ending(screen: Screen, story: Story) -> None:
    stopped = f"The story stops here, in {context_of(story).unit} {story.rounds}."
    ending = context_of(story).ending
    screen.heading(ending.text if ending else stopped)
    if standing := _standing(story.board):
        screen.say(f"Standing: {standing}.")


def _standing(board: Board) -> str:
    return listing(each.name for each in board.standing)


def print_events(
    screen: Screen,
    events: Iterable[Event],
    *,
    explain: "Reasons | None" = None,
    fresh: Collection[int] = (),
) -> None:
    """Inputs in `fresh` are marked as new, and shown even if they are minor."""
    for event in events:
        if isinstance(event, RoundBegan | FightEnded):
            screen.heading(event.text)
            continue
        mark = "(new) " if event.seq in fresh else ""
        if explain:
            explain.print(screen, event, mark)
        elif mark or not event.minor:
            screen.say(text(mark, "yellow"), text(event.text, style_of(event)), indent=2)

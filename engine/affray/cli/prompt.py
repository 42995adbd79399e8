"""The conversation at the table: show a question, read a line, act on it."""

import sys
from collections.abc import Sequence

from rich.columns import Columns

from affray.cli.output import progress_bar
from affray.core.errors import InputError
from affray.core.events import Event
from affray.core.parties import Combatant
from affray.fights.live import LiveFight, table_of
from affray.fights.table_inputs import Pending
from affray.log.story import Story, known_to, tell, telling_of
from affray.report.terminal.maps import print_map
from affray.report.terminal.narration import print_events, print_title
from affray.report.terminal.screen import Screen, text
from affray.report.terminal.studies import print_odds
from affray.study.odds import odds

_COMMANDS = {
    "undo": "take back the last entry; the seed's dice will fall the same way again",
    "map": "draw the field",
    "odds": "each side's chances from here",
    "set": "correct something as the GM: set WHO WHAT VALUE",
    "help": "this list",
    "quit": "stop for now; everything is saved",
}
_FIGHTS_FOR_ODDS = 400


class Prompt:
    def __init__(self, fight: LiveFight, screen: Screen) -> None:
        self._fight, self._screen = fight, screen
        story = fight.story
        self._board = story.board
        self._log, seating = table_of(fight)
        players = [each for each in story.board.combatants if each.side in seating.control]
        # Those who play some of the sides are not shown the secrets of the rest.
        self._viewers: Sequence[Combatant] = (
            players if len(players) < len(story.board.combatants) else ()
        )

    def run(self) -> None:
        """Until the fight is over, the players quit, or the input ends."""
        print_title(self._screen, self._fight.story)
        self._screen.say(
            "Enter takes the default. Also: " + ", ".join(_COMMANDS) + ".", style="dim"
        )
        self._narrate(self._log.events)
        while (pending := self._fight.pending) or self._last_word():
            try:
                if pending and not self._act(pending, self._ask(pending)):
                    return
            except InputError as error:
                self._screen.say(str(error), indent=2, style="red")
            except (EOFError, KeyboardInterrupt):
                return

    def _last_word(self) -> bool:
        """A slip of the finger may be what ended the fight, so it can still be undone."""
        if not sys.stdin.isatty():
            return False
        try:
            if input("Enter to finish, or undo > ").strip().lower() != "undo":
                return False
            self._undo()
        except (EOFError, KeyboardInterrupt, InputError):
            return False
        return True

    def _ask(self, pending: Pending) -> str:
        self._screen.say()
        self._screen.say(text(f"{self._board.name(pending.who)}: ", "bold"), pending.prompt)
        numbers = _numbers(pending)
        entries = [
            text(f"{number:>2} " if numbers else "", "cyan")
            + text(label, "bold" if key == pending.default else "")
            for number, (key, label) in enumerate(pending.options.items(), start=1)
        ]
        if entries:
            self._screen.console.print(Columns(entries, padding=(0, 3)))
        default = pending.options.get(pending.default, "let the seed decide")
        entry = input(f"[{text(default).plain}] > ").strip()
        if not sys.stdin.isatty():
            self._screen.say(entry)
        return numbers.get(entry, entry)

    def _act(self, pending: Pending, entry: str) -> bool:
        """Returns whether to go on. An option wins over a command, which a slash can force."""
        command, *words = entry.removeprefix("/").split() or [""]
        match "" if entry in pending.options else command.lower():
            case "quit" | "exit" | "q":
                return False
            case "undo":
                self._undo()
            case "map":
                story = self._known()
                print_map(self._screen, story.board, telling_of(story).picture(story.board))
            case "odds":
                with progress_bar() as progress:
                    chances = odds(self._known(), fights=_FIGHTS_FOR_ODDS, progress=progress)
                print_odds(self._screen, chances)
            case "set":
                self._correct(words)
            case "help" | "?":
                corrections = [
                    (f"set WHO {name}", doc) for name, doc in self._fight.corrections.items()
                ]
                self._screen.table(["", ""], [*_COMMANDS.items(), *corrections])
            case _:
                self._narrate(self._fight.answer(entry))
        return True

    def _known(self) -> Story:
        return tell(self._log, self._log.events, self._viewers)

    def _undo(self) -> None:
        self._screen.say(f"Undone: {self._fight.undo().text}", indent=2, style="yellow")

    def _correct(self, words: list[str]) -> None:
        """A name may have spaces, so the line is split at the word that names a correction."""
        known = self._fight.corrections
        at = next(
            (index for index in range(len(words) - 2, 0, -1) if words[index].lower() in known), 0
        )
        if not at:
            raise InputError(f"write set WHO WHAT VALUE, where WHAT is one of {', '.join(known)}")
        self._narrate(
            self._fight.correct(" ".join(words[:at]), words[at], " ".join(words[at + 1 :]))
        )

    def _narrate(self, events: Sequence[Event]) -> None:
        print_events(self._screen, known_to(self._viewers, events))


def _numbers(pending: Pending) -> dict[str, str]:
    """Options by their number in the list, unless they are numbers themselves, such as wagers."""
    if any(key.lstrip("-").isdigit() for key in pending.options):
        return {}
    return {str(number): key for number, key in enumerate(pending.options, start=1)}

"""The conversation at the table: show a question, read a line, act on it."""

import sys
from collections.abc import Sequence

from affray.cli.at_the_table import print_advice, print_orders, print_question, print_status
from affray.cli.gm_lines import add_someone, set_something
from affray.cli.output import showing_progress
from affray.core.errors import AffrayError, InputError
from affray.core.model.dice import Dice
from affray.core.model.events import Event
from affray.core.model.interjections import Ordered, WentOn
from affray.fights.replay.totals import bonus_of
from affray.fights.table.live import LiveFight
from affray.fights.table.pending import Pending
from affray.log.story import context_of
from affray.report.terminal.maps import print_map
from affray.report.terminal.narration import print_events, print_title
from affray.report.terminal.reports import print_report
from affray.report.terminal.screen import Screen, text
from affray.study.odds import odds

_ORDERS = {
    "attack FOE": "give orders, which stand until the foe is out; any action will do",
    "NAME: attack FOE": "give them to anyone, at any prompt; NAME: none cancels them",
    "toward NAME": "move toward someone, once",
}
_COMMANDS = {
    "auto": "leave the rest of the round to the tactics; auto all leaves the dice to the seed too",
    "advise": "the chances of each option",
    "odds": "each side's chances from here",
    "status": "everyone's health, conditions and orders",
    "map": "draw the field",
    "undo": "take back the last entry; the seed's dice will fall the same way again",
    "set": "correct something as the GM: set WHO WHAT VALUE; +3 or -3 adds to a number",
    "add": "add WHAT for SIDE [at X,Y] [from FILE]: a creature, a stat block or key=value pairs",
    "note": "write a line into the log: note TEXT",
    "help": "this list",
    "quit": "stop for now; everything is saved",
}
_FIGHTS_FOR_ODDS = 400


class Prompt:
    def __init__(self, fight: LiveFight, screen: Screen) -> None:
        self._fight, self._screen = fight, screen
        self._known = fight.known

    def run(self) -> None:
        """Until the fight is over, the players quit, or the input ends."""
        print_title(self._screen, self._known)
        self._screen.say(
            "Enter takes the default, and `attack FOE` gives standing orders. "
            f"Also: {', '.join(_COMMANDS)}.",
            style="dim",
        )
        print_events(self._screen, self._known.events)
        while (pending := self._fight.pending) or self._last_word():
            try:
                if pending and not self._act(pending, self._ask(pending)):
                    return
            except InputError as error:
                self._refuse(error)
            except (EOFError, KeyboardInterrupt):
                return

    def _refuse(self, error: AffrayError) -> None:
        for line in str(error).splitlines():
            self._screen.say(line, indent=2, style="red")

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
        if pending.kind == "orders":
            print_orders(self._screen, self._fight.status)
            self._screen.say(pending.prompt, text(" To change some: NAME: ORDERS", "dim"))
        else:
            print_question(self._screen, self._known.board.name(pending.who), pending)
        if pending.sum_will_do:
            bonus = bonus_of(Dice(pending.dice))
            before = f", before the {bonus:+}" if bonus else ""
            self._screen.say(f"Each die, or their sum{before}.", style="dim")
        usual = "go on" if pending.kind == "orders" else "let the seed decide"
        entry = input(f"[{text(pending.options.get(pending.default, usual)).plain}] > ").strip()
        if not sys.stdin.isatty():
            self._screen.say(entry)
        return entry

    def _act(self, pending: Pending, entry: str) -> bool:
        """Returns whether to go on. An option wins over a command, which a slash can force."""
        fight, screen = self._fight, self._screen
        command, *words = entry.removeprefix("/").split() or [""]
        is_an_answer = entry in pending.options or (
            command in pending.options and not entry.startswith("/")
        )
        match "" if is_an_answer else command.lower():
            case "quit" | "exit" | "q":
                return False
            case "undo":
                self._undo()
            case "auto":
                if words not in ([], ["all"]):
                    raise InputError("write auto, or auto all to leave the dice to the seed too")
                self._narrate(fight.auto(dice=bool(words)))
            case "status":
                print_status(screen, fight.status)
            case "map":
                board = self._known.board
                print_map(screen, board, context_of(self._known).picture(board))
            case "odds":
                with showing_progress() as callbacks:
                    chances = odds(
                        self._known, fights=_FIGHTS_FOR_ODDS, progress=callbacks.get("progress")
                    )
                print_report(screen, chances.report())
            case "advise" | "advice":
                with showing_progress() as callbacks:
                    advice = fight.advise(progress=callbacks.get("progress"))
                print_advice(screen, advice, pending)
            case "set":
                self._set(words)
            case "add":
                self._narrate(add_someone(fight, words))
            case "note":
                self._narrate(fight.note(" ".join(words)))
            case "help" | "?":
                self._help()
            case _:
                self._narrate(fight.enter(entry))
        return True

    def _help(self) -> None:
        corrections = [(f"set WHO {name}", doc) for name, doc in self._fight.corrections.items()]
        self._screen.table(["", ""], [*_ORDERS.items(), *_COMMANDS.items(), *corrections])
        actions = ", ".join(name.replace("_", " ") for name in self._fight.actions)
        self._screen.say(f"The actions are {actions}.")

    def _undo(self) -> None:
        self._screen.say(f"Undone: {self._fight.undo().text}", indent=2, style="yellow")
        self._known = self._fight.known

    def _set(self, words: list[str]) -> None:
        before = {each.who: each for each in self._fight.status}
        who, events = set_something(self._fight, words)
        self._narrate(events)
        was = before[self._known[who].id]
        now = next(each for each in self._fight.status if each.who == was.who)
        if not now.standing and not was.standing and now.gauges > was.gauges:
            hint = f"{now.name} is still out of the fight. To stand them up: set {who} standing yes"
            self._screen.say(hint, indent=2, style="yellow")

    def _narrate(self, events: Sequence[Event]) -> None:
        self._known = self._fight.known
        for event in events:
            if isinstance(event, Ordered) or (isinstance(event, WentOn) and event.auto):
                self._screen.say(event.text, indent=2, style="dim")
            else:
                print_events(self._screen, [event])

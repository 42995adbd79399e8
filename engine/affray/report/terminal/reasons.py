"""`--explain`: each event with its number, its rule, and all that decided it."""

from affray.core.model.events import Event
from affray.core.model.explanations import Working
from affray.fights.replay.commands import whatif_command
from affray.log.story import Story, context_of
from affray.report.explanations import explanation_of, plain_numbers_in, spell_term
from affray.report.terminal.screen import Screen, style_of, text


class Reasons:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._known = {event.seq: event for event in story.events}
        # Gaps in the numbers would show one combatant where the others' secrets are.
        self._numbered = not context_of(story).viewers

    def print(self, screen: Screen, event: Event, mark: str = "") -> None:
        line = text(self._number(event), "cyan") + text(event.text, style_of(event))
        screen.say(text(mark, "yellow"), line, text(f"  [{event.rule}]", "dim cyan"), indent=2)
        explanation = explanation_of(event, self._known)
        if explanation.verdict:
            screen.say(explanation.verdict, indent=6)
        elif explanation.numbers and not event.explained_by and (own := plain_numbers_in(event)):
            screen.say(own, indent=6, style="dim")
        for working in explanation.numbers:
            self._print_working(screen, working, event.rule)
        for seq in explanation.because if not event.minor else ():
            screen.say(f"from {self._cited(seq)}", indent=6, style="dim")
        if command := whatif_command(self._story, event, folders=True):
            screen.say(f"to change it: {command}", indent=6, style="dim")

    def _print_working(self, screen: Screen, working: Working, rule: str) -> None:
        screen.say(f"{working.name} = {working.total}", indent=6, style="dim")
        shown: tuple[int, ...] = ()
        for term in working.terms:
            dropped = ", which does not count" if term.suppressed else ""
            line = text(f"{spell_term(term):>4}  {term.label}{dropped}", "dim")
            screen.say(line, text(f"  [{term.rule or rule}]", "dim cyan"), indent=8)
            for seq in term.rolls if term.rolls != shown else ():
                screen.say(f"from {self._cited(seq)}", indent=14, style="dim")
            shown = term.rolls

    def _number(self, event: Event) -> str:
        return f"#{event.seq} " if self._numbered else ""

    def _cited(self, seq: int) -> str:
        return self._number(self._known[seq]) + self._known[seq].text

"""What `verify` and `whatif` found, in the terminal."""

from collections.abc import Mapping

from affray.core.events import Event, RoundBegan
from affray.core.names import listing, plural, quoted
from affray.fights.verify import Verdict, differences
from affray.fights.whatif import Branch
from affray.log.story import telling_of
from affray.report.terminal.narration import print_events
from affray.report.terminal.screen import Screen, text


def print_verdict(screen: Screen, verdict: Verdict) -> None:
    if verdict.ok:
        so_far = "" if verdict.finished else " so far; the fight is not over"
        screen.say(
            text("OK", "bold green"),
            f": {plural(verdict.events, 'event')} follow from the rules{so_far}.",
        )
        if verdict.given:
            screen.say(f"Rolls and draws given at the table, and taken on trust: {verdict.given}.")
    else:
        _print_fault(screen, verdict)
    if verdict.changed:
        screen.say(f"The code of {listing(verdict.changed)} has changed since the log was written.")


def _print_fault(screen: Screen, verdict: Verdict) -> None:
    logged, expected = verdict.logged, verdict.expected
    finding = text("Differs", "bold yellow") if verdict.corrected else text("Fault", "bold red")
    screen.say(finding, f" at event {verdict.seq} (line {(verdict.seq or 0) + 1}).")
    _print_corrected(screen, verdict.corrected)
    screen.say(f"The log has:    {logged.text if logged else 'nothing; it ends early'}", indent=2)
    screen.say(f"The rules give: {expected.text if expected else 'no such event'}", indent=2)
    if logged and expected and logged.type == expected.type:
        for field, (was, now) in differences(logged, expected, {"text"}).items():
            screen.say(f"{field} is {quoted(was)}, and should be {quoted(now)}", indent=4)


def _print_corrected(screen: Screen, corrected: Mapping[str, str]) -> None:
    for rule, change in corrected.items():
        screen.say(f"The rule {rule} was corrected after this log was written. {change}")


def print_branch(screen: Screen, branch: Branch, *, explain: bool = False) -> None:
    original, story = branch.original, branch.story
    unit = telling_of(story).unit
    start = f" from {unit} {branch.from_round}" if branch.from_round > 1 else ""
    screen.say(text(story.name, "bold"), f": {story.rules}{start}, in place of {original.rules}")
    _print_corrected(screen, branch.corrected)
    if branch.corrected:
        screen.say("So this fight would go otherwise today, even under its own rule spec.")
    if not branch.same_ruleset:
        screen.say("This is another rule set, so only the encounter is kept: it is a new fight.")
        print_events(screen, [each for each in story.events if each.round][:-1], explain=explain)
    elif branch.difference is None:
        screen.say("Nothing differs: it is the same fight.")
    else:
        was, now = branch.difference
        first = now or story.events[-1]
        screen.heading(f"First difference, in {unit} {min(first.round, (was or first).round)}")
        screen.say("Was: ", _spell(was), indent=2)
        screen.say("Now: ", _spell(now), indent=2)
        screen.heading("From there (a choice or roll marked new is not from the log)")
        later = [
            each for each in story.events[:-1] if each.seq >= first.seq or each.seq in branch.fresh
        ]
        print_events(screen, later, explain=explain, fresh=branch.fresh)
    screen.heading("Endings")
    for label, each in (("Was", original), ("Now", story)):
        last = telling_of(each).ending
        ending = last.text if last else "The log stops before the end."
        standing = listing(combatant.name for combatant in each.board.standing) or "nobody"
        screen.say(f"{label}: {ending} Standing: {standing}.", indent=2)


def _spell(event: Event | None) -> str:
    if event is None or isinstance(event, RoundBegan):
        return "nothing more happened"
    return f"{event.text}  [{event.rule}]"

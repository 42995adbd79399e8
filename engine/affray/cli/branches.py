"""What `whatif` found, in the terminal."""

from affray.core.model.events import Event, RoundBegan
from affray.log.story import context_of
from affray.report.terminal.narration import print_events
from affray.report.terminal.reasons import Reasons
from affray.report.terminal.reports import print_report
from affray.report.terminal.screen import Screen, text
from affray.report.terminal.verdicts import print_corrected
from affray.study.alternatives import ending_of
from affray.study.whatif import Branch


def print_branch(screen: Screen, branch: Branch, *, explain: bool = False) -> None:
    screen.say(text(branch.story.name, "bold"), f": {_what_is_otherwise(branch)}")
    if branch.altered:
        _print_pair(screen, *branch.altered)
    print_corrected(screen, branch.corrected)
    if branch.corrected:
        screen.say("So this fight would go otherwise today, even under its own rule spec.")
    reasons = Reasons(branch.story) if explain else None
    if explain and context_of(branch.story).log.path is None:
        screen.say(
            "The numbers below are the branch's own; LOG is the file that --log would write."
        )
    if not branch.same_ruleset:
        screen.say("This is another rule set, so only the encounter is kept: it is a new fight.")
        events = [each for each in branch.story.events if each.round]
        print_events(screen, events[:-1], explain=reasons)
    elif branch.difference is None:
        screen.say("Nothing differs: it is the same fight.")
        if branch.altered:
            screen.say("That is the value that it had already; give --set another.")
    elif branch.difference == branch.altered:
        screen.say("That changes no line of the narration: the fight goes as it did.")
    else:
        _print_parting(screen, branch, *branch.difference, reasons)
    _print_endings(screen, branch)
    if branch.chances:
        screen.say()
        print_report(screen, branch.chances.report(), details=True)


def _what_is_otherwise(branch: Branch) -> str:
    context = context_of(branch.story)
    was, now = branch.original.rules, branch.story.rules
    if branch.altered is None:
        start = f" from {context.unit} {branch.from_round}" if branch.from_round > 1 else ""
        return f"{now}{start}, in place of {was}"
    old = branch.altered[0]
    changed = f"event {old.seq} changed, in {context.unit} {old.round}"
    if was == now:
        return changed
    earlier = context.log.header.earlier
    start = f" from {context.unit} {earlier[-1].last_round + 1}" if earlier else ""
    return f"{now}{start}, in place of {was}, and {changed}"


def _print_parting(
    screen: Screen, branch: Branch, was: Event | None, now: Event | None, reasons: Reasons | None
) -> None:
    events, unit = branch.story.events, context_of(branch.story).unit
    first = now or events[-1]
    screen.heading(f"First difference, in {unit} {min(first.round, (was or first).round)}")
    _print_pair(screen, was, now)
    screen.heading("From there (a choice or roll marked new is not from the log)")
    later = [each for each in events[:-1] if each.seq >= first.seq or each.seq in branch.fresh]
    print_events(screen, later, explain=reasons, fresh=branch.fresh)


def _print_endings(screen: Screen, branch: Branch) -> None:
    screen.heading("Endings")
    for label, each in (("Was", branch.original), ("Now", branch.story)):
        ending, standing = ending_of(each)
        screen.say(f"{label}: {ending} {standing}", indent=2)


def _print_pair(screen: Screen, was: Event | None, now: Event | None) -> None:
    screen.say("Was: ", _spell(was), indent=2)
    screen.say("Now: ", _spell(now), indent=2)


def _spell(event: Event | None) -> str:
    if event is None or isinstance(event, RoundBegan):
        return "nothing more happened"
    return f"{event.text}  [{event.rule}]"

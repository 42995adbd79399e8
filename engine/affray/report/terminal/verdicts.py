"""What `verify` found, in the terminal."""

from collections.abc import Mapping

from affray.core.names import listing, plural, quoted
from affray.fights.replay.verify import Verdict, differences
from affray.log.revisions import tell_corrected
from affray.report.terminal.screen import Screen, text


def print_verdict(screen: Screen, verdict: Verdict) -> None:
    if verdict.ok:
        so_far = "" if verdict.finished else " so far; the fight is not over"
        screen.say(
            text("OK", "bold green"),
            f": {plural(verdict.events, 'event')} follow from the rules{so_far}.",
        )
        if verdict.given:
            screen.say(f"Rolls and draws that a person gave, taken on trust: {verdict.given}.")
    else:
        _print_fault(screen, verdict)
    if verdict.changed:
        screen.say(f"The code of {listing(verdict.changed)} has changed since the log was written.")


def _print_fault(screen: Screen, verdict: Verdict) -> None:
    logged, expected = verdict.logged, verdict.expected
    finding = text("Differs", "bold yellow") if verdict.corrected else text("Fault", "bold red")
    screen.say(finding, f" at event {verdict.seq} (line {(verdict.seq or 0) + 1}).")
    screen.say(f"The log has:    {logged.text if logged else 'nothing; it ends early'}", indent=2)
    screen.say(f"The rules give: {expected.text if expected else 'no such event'}", indent=2)
    if logged and expected and logged.type == expected.type:
        for field, (was, now) in differences(logged, expected, {"text"}).items():
            _print_field(screen, field, was, now)
    print_corrected(screen, verdict.corrected)


def _print_field(screen: Screen, field: str, was: object, now: object) -> None:
    """Of a table, such as a combatant's statistics, only the keys that differ."""
    if isinstance(was, dict) and isinstance(now, dict):
        for key in was | now:
            _print_field(screen, f"{field}.{key}", was.get(key), now.get(key))
    elif was != now:
        screen.say(f"{field} is {quoted(was)}, and should be {quoted(now)}", indent=4)


def print_corrected(screen: Screen, corrected: Mapping[str, str]) -> None:
    for sentence in tell_corrected(corrected):
        screen.say(sentence)

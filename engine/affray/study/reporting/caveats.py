"""What a reader must know before trusting a study's figures."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from affray.core.names import in_prose, listing
from affray.report.document import Notes
from affray.rulebook.muster import LEFT_OUT, PLAYED
from affray.study.reporting.figures import in_words
from affray.study.results import Note, Result

_MOST_ABILITIES_NAMED = 3
_LEFT_OUT = re.compile(r"Left out for (.+?): (.+)\.")
_DECIDES_HARM = re.compile(
    r"(?i)(?:hit|hurt|harmed|damaged) only|only (?:be )?(?:hit|hurt|harmed|damaged)|invulnerab"
    r"|incorporeal|insubstantial|weapons? (?:\w+ )?to hit|damage immunity"
    r"|(?:immun\w+ to|unharmed by|no damage from) .*(?:weapon|attack|damage)"
)


def unplayed_defences(warnings: Iterable[str]) -> Iterator[str]:
    """For a headline: what was left out that decides who can hurt whom."""
    for found in filter(None, map(_LEFT_OUT.fullmatch, warnings)):
        if deciding := list(filter(_DECIDES_HARM.search, found[2].split("; "))):
            yield (
                f"These odds may be far out. Not played for {found[1]}, though it decides who can "
                f"hurt whom: {'; '.join(deciding)}."
            )


def notes(title: str, lines: Iterable[str], *, detail: bool = False) -> list[Notes]:
    """A block of sentences without repeats, or no block if there are none."""
    said = tuple(dict.fromkeys(lines))
    return [Notes(said, title=title, detail=detail)] if said else []


def doubts_about(warnings: Iterable[str], left_out: Mapping[str, str] | None = None) -> list[Notes]:
    missing = [f"{spec} is left out: {why}" for spec, why in (left_out or {}).items()]
    return [each.replace(doubt=True) for each in notes("Warnings", [*missing, *warnings])]


def stopped_early(things: str, error: str | None) -> str:
    """The first line of a partial report's headline."""
    cause = f"stopped by an error ({error}), so " if error else ""
    return f"PARTIAL: {cause}these are only the {things} finished so far."


def worth_knowing(results: Sequence[Result]) -> Iterator[str]:
    """What each rule set ignores, what it says of its own odds, and the traits that are played."""
    for result in results:
        ignored = [in_words(note.name) for note in result.notes if _is_lost(note, result)]
        if ignored:
            yield f"{result.ruleset} ignores {in_prose(list(dict.fromkeys(ignored)))} here."
        if result.caveat:
            yield result.caveat
    bearers: dict[str, dict[str, None]] = {}
    notes = (note for result in results for note in result.notes)
    for note in (note for note in notes if PLAYED in note.why):
        bearers.setdefault(note.why, {}).update(dict.fromkeys(note.who))
    if len(bearers) <= _MOST_ABILITIES_NAMED:
        yield from (f"{listing(who)}: {why}." for why, who in bearers.items())
    else:
        everyone = dict.fromkeys(name for who in bearers.values() for name in who)
        yield f"The spells, items and abilities of {listing(everyone)} are played."


def _is_lost(note: Note, result: Result) -> bool:
    """A house rule may play what the rule set ignores, as `morale` does. Traits have a warning."""
    is_played = note.in_armor_class or note.name in result.house_rules
    return note.origin == "ignored" and LEFT_OUT not in note.why and not is_played


def assumptions(results: Iterable[Result]) -> Iterator[str]:
    """Each thing that a rule set assumed or ignored in this encounter, and why."""
    for result in results:
        for note in result.notes:
            if note.origin != "derived":
                what = f"{note.origin} {in_words(note.name)} ({listing(note.who)})"
                yield f"{result.ruleset} {what}: {note.why.rstrip('.')}."

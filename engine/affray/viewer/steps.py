"""A story as the steps that the viewer moves through, each with what decided it.

Steps refer to each other by position, never by `seq`, whose gaps would show where secrets were.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from affray.core.model import explanations
from affray.core.model.events import (
    Declared,
    Drawn,
    Event,
    Fell,
    FightEnded,
    Fled,
    Rolled,
    RoundBegan,
)
from affray.fights.replay.commands import as_typed, can_be_changed, whatif_command
from affray.log.story import Story, context_of
from affray.report.explanations import explanation_of, plain_numbers_in, spell_term

Kind = Literal["line", "round", "ending", "exit", "roll", "declaration"]


class TermLine(Struct, frozen=True, omit_defaults=True):
    effect: str
    label: str
    rule: str
    suppressed: bool = False
    rolls: tuple[int, ...] = ()


class Working(Struct, frozen=True):
    name: str
    total: int
    terms: tuple[TermLine, ...]


class WhatIf(Struct):
    """How to change a roll, draw or choice. One combatant's telling has none, and so no `seq`."""

    seq: int
    value: str
    command: str


class Step(Struct, omit_defaults=True):
    """`who` and `target` count combatants, `sums` workings, and `because` and `during` steps.

    `during` is the step that began the run of simultaneous ones that this is in, and may be itself.
    A step is `untied` if it was logged before dice were tied to lines.
    """

    text: str
    rule: str
    kind: Kind = "line"
    minor: bool = False
    who: int | None = None
    target: int | None = None
    verdict: str = ""
    figures: str = ""
    sums: tuple[int, ...] = ()
    because: tuple[int, ...] = ()
    untied: bool = False
    during: int | None = None
    change: str = ""
    dice: str = ""
    faces: tuple[int, ...] = ()
    total: int | None = None
    cards: tuple[str, ...] = ()
    given: bool = False
    whatif: WhatIf | None = None


def opening_length(events: Iterable[Event]) -> int:
    """How many events make up the first step, in which everyone takes the field."""
    return sum(1 for _ in takewhile(lambda event: event.minor and not event.round, events))


def tell_steps(story: Story) -> tuple[list[Step], list[Working]]:
    """The steps, and each distinct working that they show."""
    events = story.events[opening_length(story.events) :]
    known = {event.seq: event for event in events}
    places = {seq: index for index, seq in enumerate(known, start=1)}
    cast = {each.id: index for index, each in enumerate(story.board.combatants)}
    drawn = {card for event in events for card in _own_cards(event)}
    changes, untied = context_of(story).changes, _untied_rounds(events)
    steps = [Step("The sides take the field.", "affray")]
    workings: dict[Working, int] = {}
    for event in events:
        why = explanation_of(event, known)
        sums = [_working(each, event, places) for each in why.numbers]
        target = event.answer if isinstance(event, Declared) else _party(event, "target")
        step = Step(
            event.text,
            event.rule,
            _kind(event),
            minor=event.minor and event.seq not in changes,
            who=cast.get(_party(event, "who")),
            target=cast.get(target),
            verdict=why.verdict,
            figures=plain_numbers_in(event) if sums and not why.verdict else "",
            sums=tuple(workings.setdefault(each, len(workings)) for each in sums),
            because=tuple(places[seq] for seq in why.because),
            untied=event.round in untied,
            change=changes.get(event.seq, ""),
            cards=_cards_named(event, drawn),
            given=isinstance(event, Rolled | Drawn) and event.given,
            whatif=_whatif(story, event),
        )
        if isinstance(event, Rolled):
            step.dice, step.total = event.dice, event.total
            step.faces = () if event.only_total else event.faces
        steps.append(step)
    _bracket_the_simultaneous(steps, events)
    return steps, list(workings)


def _field(event: Event, name: str) -> object:
    # An event whose plugin is missing keeps its fields in `data`.
    fields = getattr(event, "data", None)
    return fields.get(name) if isinstance(fields, dict) else getattr(event, name, None)


def _party(event: Event, role: str) -> str:
    party = _field(event, role)
    return party if isinstance(party, str) else ""


def _own_cards(event: Event) -> tuple[str, ...]:
    cards = _field(event, "cards")
    listed = cards if isinstance(cards, list | tuple) else ()
    return tuple(card for card in listed if isinstance(card, str))


def _cards_named(event: Event, drawn: set[str]) -> tuple[str, ...]:
    """A line with `cards` may name earlier ones too, as a hand shown names those face up."""
    own = _own_cards(event)
    if isinstance(event, Drawn) or _field(event, "cards") is None:
        return own
    words = (word.strip(".,:;") for word in event.text.split())
    named = tuple(word for word in words if word in drawn)
    return named if set(own) <= set(named) else own


def _kind(event: Event) -> Kind:
    match event:
        case RoundBegan():
            return "round"
        case FightEnded():
            return "ending"
        case Fell() | Fled():
            return "exit"
        case Rolled() | Drawn():
            return "roll"
    return "declaration" if event.kind == "declaration" else "line"


def _working(number: explanations.Working, event: Event, places: Mapping[int, int]) -> Working:
    terms = (
        TermLine(
            spell_term(term),
            term.label,
            term.rule or event.rule,
            term.suppressed,
            tuple(places[seq] for seq in term.rolls),
        )
        for term in number.terms
    )
    return Working(number.name, number.total, tuple(terms))


def _whatif(story: Story, event: Event) -> WhatIf | None:
    if can_be_changed(event) and (command := whatif_command(story, event)):
        return WhatIf(event.seq, as_typed(event), command)
    return None


def _untied_rounds(events: Sequence[Event]) -> set[int]:
    """Those with dice or cards, before any that explains a line. An old log may be played on."""
    first = next((event.round for event in events if event.explained_by), None)
    thrown = {event.round for event in events if isinstance(event, Rolled | Drawn) and event.round}
    return {each for each in thrown if first is None or each < first}


def _bracket_the_simultaneous(steps: Sequence[Step], events: Sequence[Event]) -> None:
    """The step that names a run is told whenever something in the run is."""
    began = None
    for index, event in enumerate(events, start=1):
        if event.simultaneity == "begins":
            began = index
        elif event.simultaneity == "ends" or isinstance(event, RoundBegan | FightEnded):
            began = None
        steps[index].during = began
        if began and not steps[index].minor:
            steps[began].minor = False

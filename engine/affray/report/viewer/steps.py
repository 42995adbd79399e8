"""A story as the steps that the viewer moves through, each with its working.

Steps refer to each other by position, never by `seq`, whose gaps would show where secrets were.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from affray.core.events import Declared, Drawn, Event, Fell, FightEnded, Fled, Rolled, RoundBegan
from affray.core.explanations import Working as Recorded
from affray.log.story import Story
from affray.report.explanations import explanation_of, spell_term

Kind = Literal["line", "round", "ending", "exit", "roll", "declaration"]
_MOST_ROLLS_LISTED = 12


class TermLine(Struct, frozen=True, omit_defaults=True):
    effect: str
    label: str
    rule: str
    suppressed: bool = False


class Working(Struct, frozen=True):
    name: str
    total: int
    terms: tuple[TermLine, ...]


class Step(Struct, omit_defaults=True):
    """`who` and `target` count combatants, `sums` workings, and the other numbers steps."""

    text: str
    rule: str
    kind: Kind = "line"
    minor: bool = False
    who: int | None = None
    target: int | None = None
    cause: int | None = None
    sums: tuple[int, ...] = ()
    rolls: tuple[int, ...] = ()
    led_to: int | None = None
    faces: tuple[int, ...] = ()
    cards: tuple[str, ...] = ()
    given: bool = False


def opening_length(events: Iterable[Event]) -> int:
    """How many events make up the first step, in which everyone takes the field."""
    return sum(1 for _ in takewhile(lambda event: event.minor and not event.round, events))


def tell_steps(story: Story) -> tuple[list[Step], list[Working]]:
    """The steps, and each distinct working that they show."""
    places = {each.id: index for index, each in enumerate(story.board.combatants)}
    steps = [Step("The sides take the field.", "affray")]
    causes: dict[int | None, int] = {}
    workings: dict[Working, int] = {}
    for event in story.events[opening_length(story.events) :]:
        target = event.answer if isinstance(event, Declared) else _party(event, "target")
        sums = [_working(each, event) for each in explanation_of(event, {}).numbers]
        step = Step(
            event.text,
            event.rule,
            _kind(event),
            event.minor,
            who=places.get(_party(event, "who")),
            target=places.get(target),
            cause=causes.get(event.cause),
            sums=tuple(workings.setdefault(each, len(workings)) for each in sums),
            faces=event.faces if isinstance(event, Rolled) else (),
            cards=event.cards if isinstance(event, Drawn) else (),
            given=isinstance(event, Rolled | Drawn) and event.given,
        )
        if not isinstance(event, RoundBegan):
            causes[event.seq] = len(steps)
        steps.append(step)
    _attribute_rolls(steps)
    return steps, list(workings)


def _party(event: Event, role: str) -> str:
    # An event whose plugin is missing keeps its fields in `data`.
    fields = getattr(event, "data", None)
    party = fields.get(role) if isinstance(fields, dict) else getattr(event, role, None)
    return party if isinstance(party, str) else ""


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


def _working(number: Recorded, event: Event) -> Working:
    terms = (
        TermLine(spell_term(term), term.label, term.rule or event.rule, term.suppressed)
        for term in number.terms
    )
    return Working(number.name, number.total, tuple(terms))


def _attribute_rolls(steps: Sequence[Step]) -> None:
    """A line rests on the rolls made for its cause since that cause's last line.

    With no new ones, what befalls that line's target rests on its rolls, as a wound does on the
    blow's. Rolls that have no cause, such as initiative, can lead only to the very next line.
    """
    waiting: defaultdict[int | None, list[int]] = defaultdict(list)
    told: dict[tuple[int | None, int | None], tuple[int, ...]] = {}
    for index, step in enumerate(steps):
        if step.kind == "roll":
            waiting[step.cause].append(index)
        elif step.kind in ("line", "exit") and (step.sums or not step.minor):
            fresh = waiting[step.cause]
            step.rolls = tuple(fresh[-_MOST_ROLLS_LISTED:]) or told.get((step.cause, step.who), ())
            for roll in fresh:
                steps[roll].led_to = steps[roll].led_to or index
            if step.cause is not None and not step.minor:
                told[step.cause, step.who if step.target is None else step.target] = step.rolls
                fresh.clear()
        if not step.minor:
            waiting.pop(None, None)

"""Finds the earlier events that caused an event, from the tree of rule calls."""

from collections.abc import Iterator

from affray.core.model.combatants import GM, Combatant, side_id
from affray.core.model.events import INPUT_EVENTS, Declared, Event
from affray.core.model.health import Landed
from affray.core.model.store import Store
from affray.core.recording.calls import Call, Calls, party_of
from affray.core.rules.parts import Act, Action, Modifier


def causes_of(event: Event, store: Store, calls: Calls, by_house_rule: bool) -> list[Event]:
    return [*_occasion(calls), *_lead_up(event, store, calls.current, by_house_rule)]


def _occasion(calls: Calls) -> list[Event]:
    """The choice of the action in progress, or else what set off the reaction that is running."""
    for call in calls.current.chain():
        if isinstance(call.part, Action):
            return _choosing_of(call.subject, calls)
        if call.part is None and isinstance(call.subject, Event):
            return [call.subject]
        if call.part is None and isinstance(call.subject, Landed) and call.parent:
            return _telling_of(call.subject, call.parent, calls)
    return []


def _choosing_of(act: Act, calls: Calls) -> list[Event]:
    """The actor's latest answer that names this action, and its answer as to the target."""
    answers = [each for each in calls.events_of(act.actor.id) if isinstance(each, Declared)]
    for index in reversed(range(len(answers))):
        if answers[index].answer == act.action.name:
            chosen, *aimed = answers[index : index + 2]
            return [chosen, *(each for each in aimed if each.question == act.action.asks)]
    return []


def _telling_of(hit: Landed, reporter: Call, calls: Calls) -> list[Event]:
    """The lines about a hit. Where two blows fell on one target, which it was is not known."""
    for call in reporter.chain():
        lines = [
            each
            for each in calls.events_of(hit.actor.id, call.after)
            if party_of(each, "target") == hit.target.id and not each.minor
        ]
        if lines:
            return lines if len(set(map(type, lines))) == len(lines) else []
    return []


def _lead_up(event: Event, store: Store, call: Call, by_house_rule: bool) -> Iterator[Event]:
    """What the rule has asked and rolled since its last line, for those whom this event concerns.

    A house rule is a short tale, so its last line counts too, such as a save that failed.
    """
    who, concerned = party_of(event), _concerned(event, store, call)
    for item in reversed(call.items):
        if isinstance(item, Call) and (item.part is None or isinstance(item.part, Modifier)):
            continue
        events = list(item.events()) if isinstance(item, Call) else [item]
        lines = [each for each in events if not isinstance(each, INPUT_EVENTS)]
        if not lines:
            yield from (each for each in events if not who or party_of(each) in concerned)
        elif any(party_of(each) != who for each in lines):
            return
        elif told := [each for each in lines if not each.minor]:
            if by_house_rule:
                yield told[-1]
            if item is told[-1] or not by_house_rule:
                return


def _concerned(event: Event, store: Store, call: Call) -> set[str]:
    parties = {GM.id, party_of(event), party_of(event, "target")}
    for role in ("actor", "target"):
        if isinstance(party := getattr(call.subject, role, None), Combatant):
            parties.add(party.id)
    if combatant := store.by_id.get(party_of(event)):
        parties.add(side_id(combatant.side))
    return parties

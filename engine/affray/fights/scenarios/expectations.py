"""Checking a fight against its scenario's `expect` tables."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from affray.core.errors import InputError
from affray.core.model.codec import to_plain
from affray.core.model.events import Event
from affray.core.model.questions import find_option, option_key
from affray.core.model.state import store_of
from affray.core.names import fold, listing, suggest
from affray.encounter.model import Encounter
from affray.fights.replay.script import Script
from affray.fights.scenarios.scenario import Scenario, find_party
from affray.log.lines import event_data
from affray.log.story import Story, context_of, tell
from affray.reading.places import Place


def unmet_expectations(scenario: Scenario, story: Story, script: Script) -> Iterator[str]:
    for number, (table, place) in enumerate(scenario.rounds, start=1):
        for key in [key for key in table if fold(key) == "expect"]:
            if number > story.rounds:
                yield f"{place}: the fight was over before this round"
                return
            so_far = tell(context_of(story).log, context_of(story).log.through(number))
            yield from _Expectations(so_far, script, scenario.encounter).unmet(
                table[key], place / key
            )


class _Expectations:
    """`story` runs to the end of the round in question. Each method yields what does not hold."""

    def __init__(self, story: Story, script: Script, encounter: Encounter) -> None:
        self._story, self._script, self._encounter = story, script, encounter
        self._events = [event for event in story.events if event.round == story.rounds]
        self._types: dict[str, type[Event]] = {
            str(kind.__struct_config__.tag): kind
            for kind in context_of(story).log.chapters[0].listeners.reducers
        }

    def unmet(self, expect: Mapping[str, Any], place: Place) -> Iterator[str]:
        for key, wanted in expect.items():
            try:
                yield from (f"{place / key}: {fault}" for fault in self._check(key, wanted))
            except InputError as error:
                yield f"{place / key}: {error}"

    def _check(self, key: str, wanted: Any) -> Iterator[str]:
        match key:
            case "outcome" | "winner":
                if (actual := getattr(self._story, key)) != wanted:
                    yield f"expected {wanted!r}, and it is {actual!r}"
            case "events":
                yield from self._in_order(_tables(wanted))
            case "absent":
                for pattern in _tables(wanted):
                    for event in self._matching(pattern):
                        yield f"expected no {pattern}, and there is: {event.text}"
            case "offered" | "barred":
                yield from self._options(_tables(wanted)[0], offered=key == "offered")
            case _:
                yield from self._combatant(key, _tables(wanted)[0])

    def _matching(self, pattern: Mapping[str, Any]) -> list[Event]:
        """A misspelt type or field is a fault, or an `absent` could never fail."""
        kind = self._types.get(str(pattern.get("type", "")))
        if kind is None:
            hint = suggest(str(pattern.get("type", "")), self._types)
            raise InputError(f"{dict(pattern)} needs the type of an event; {hint}")
        for name in pattern.keys() - {"type", *kind.__struct_encode_fields__}:
            raise InputError(
                f"{pattern['type']} has no {name!r}; {suggest(name, kind.__struct_encode_fields__)}"
            )
        ids = {
            key: find_party(pattern[key], self._encounter, self._story.board.combatants)
            for key in ("who", "target")
            if isinstance(pattern.get(key), str)
        }
        return [event for event in self._events if _fits({**pattern, **ids}, event_data(event))]

    def _in_order(self, patterns: Sequence[Mapping[str, Any]]) -> Iterator[str]:
        last = 0
        for pattern in patterns:
            matching = self._matching(pattern)
            if found := next((event for event in matching if event.seq > last), None):
                last = found.seq
            elif matching:
                yield f"{dict(pattern)} came too early, or too few times"
            else:
                near = [event_data(each) for each in self._events if each.type == pattern["type"]]
                seen = [
                    {key: _plainly(data[key]) for key in pattern if key != "type"} for data in near
                ]
                yield f"no event fits {dict(pattern)}; those of its type have {seen}"

    def _options(self, table: Mapping[str, Any], *, offered: bool) -> Iterator[str]:
        for name, questions in table.items():
            who = find_party(name, self._encounter, self._story.board.combatants)
            for question, listed in _tables(questions)[0].items():
                options = self._script.offered.get((self._story.rounds, who, fold(question)))
                if options is None:
                    raise InputError(f"{name} was not asked {question!r} in this round")
                for typed in listed if isinstance(listed, list) else [listed]:
                    if _is_among(typed, options) != offered:
                        every = listing(map(option_key, options))
                        verb = "lacks" if offered else "has"
                        yield f"{name}'s {question} {verb} {typed!r}: {every}"

    def _combatant(self, name: str, fields: Mapping[str, Any]) -> Iterator[str]:
        combatant = self._story[name]
        tags = context_of(self._story).picture(self._story.board).tokens[combatant.id].tags
        store = store_of(self._story.board)
        kept = {
            "tags": tags,
            "conditions": [each.condition for each in store.afflictions.get(combatant.id, ())],
            "counters": {
                f"{plugin}.{name}" if plugin and len(owners) > 1 else name: left
                for (key, name), owners in store.counts.items()
                if key == combatant.id
                for plugin, (left, _) in owners.items()
            },
        }
        actual = kept | to_plain(combatant)
        for field, wanted in fields.items():
            if field not in actual:
                yield f"there is no {field!r}; {suggest(field, actual)}"
            elif not _fits(wanted, actual[field]):
                yield f"expected {field} to be {wanted!r}, and it is {actual[field]!r}"


def _tables(value: object) -> list[Mapping[str, Any]]:
    tables: list[Any] = value if isinstance(value, list) else [value]
    if not tables or not all(isinstance(each, Mapping) for each in tables):
        raise InputError(f"expected one table or more, not {value!r}")
    return tables


def _is_among(typed: object, options: Sequence[Any]) -> bool:
    try:
        find_option(typed, options)
    except InputError:
        return False
    return True


def _plainly(actual: Any) -> Any:
    """A Sum stands for its total."""
    return actual["total"] if isinstance(actual, dict) and "terms" in actual else actual


def _fits(wanted: Any, actual: Any) -> bool:
    if isinstance(wanted, Mapping):
        return isinstance(actual, dict) and all(
            key in actual and _fits(value, actual[key]) for key, value in wanted.items()
        )
    if isinstance(wanted, list | tuple):
        return (
            isinstance(actual, list)
            and len(wanted) == len(actual)
            and all(map(_fits, wanted, actual))
        )
    return bool(wanted == _plainly(actual))

"""Resolving, once per event type, which plugins apply it and which observe it."""

import inspect
import typing
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from affray.core.errors import PluginError
from affray.core.events import CORE_EVENTS, STAMPS, Event, UnknownEvent
from affray.core.parties import Combatant
from affray.core.wiring import Listeners
from affray.rulebook.plugins.loader import Plugins

Listener = Callable[[Any, Any], None]


def compile_listeners(plugins: Plugins) -> Listeners:
    kinds: list[type[Event]] = [*_event_types(plugins), UnknownEvent]
    appliers = list(_listening(plugins, "affray_apply_event"))
    observers = list(_listening(plugins, "affray_observe_event"))
    ruleset = next(filter(None, map(plugins.ruleset, plugins.by_name)), None)
    return Listeners(
        ruleset.combatant if ruleset else Combatant,
        {
            kind: (() if kind.apply is Event.apply else (kind.apply,)) + _who_hears(kind, appliers)
            for kind in kinds
        },
        {kind: _who_hears(kind, observers) for kind in kinds},
    )


def _who_hears(kind: type, listening: list[tuple[Any, Listener]]) -> tuple[Listener, ...]:
    return tuple(listener for wanted, listener in listening if issubclass(kind, wanted))


def _event_types(plugins: Plugins) -> list[type[Event]]:
    owners = {kind.__struct_config__.tag: ("the engine", kind) for kind in CORE_EVENTS}
    for plugin in plugins.by_name:
        for kind in _registered_by(plugins, plugin):
            _check_event_type(kind, plugin)
            tag = kind.__struct_config__.tag
            owner, first = owners.setdefault(tag, (plugin, kind))
            if first is not kind:
                raise PluginError(f"{owner} and {plugin} both have an event tagged {tag!r}")
    return [kind for _, kind in owners.values()]


def _registered_by(plugins: Plugins, plugin: str) -> Iterator[Any]:
    for result in plugins.call("affray_register_events", plugin):
        for item in [result] if isinstance(result, type | ModuleType) else result:
            if not isinstance(item, ModuleType):
                yield item
                continue
            for each in vars(item).values():
                if _is_event_type(each) and each.__module__ == item.__name__:
                    yield each


def _is_event_type(candidate: object) -> bool:
    return isinstance(candidate, type) and issubclass(candidate, Event)


def _check_event_type(kind: Any, plugin: str) -> None:
    if not _is_event_type(kind):
        raise PluginError(f"{plugin}: affray_register_events returned {kind!r}, not an Event type")
    name, tag = kind.__name__, kind.__struct_config__.tag
    if not isinstance(tag, str) or "." not in tag:
        raise PluginError(
            f"{plugin}: the event {name} needs a lasting name for the log, "
            f'as in class {name}(Event, tag="{plugin}.{name.lower()}")'
        )
    if clash := sorted(STAMPS.intersection(inspect.get_annotations(kind))):
        raise PluginError(f"{plugin}: every event has a field {clash[0]!r}; rename that of {name}")


def _listening(plugins: Plugins, hook: str) -> Iterator[tuple[Any, Listener]]:
    """Each implementation with the event types that it wants.

    A call through pluggy costs more than most reducers do, so the functions are called directly.
    """
    for plugin, function, arguments in plugins.implementations(hook):
        annotation = inspect.get_annotations(function).get("event", Event)
        try:
            wanted = (
                eval(annotation, function.__globals__) if type(annotation) is str else annotation
            )
        except NameError as error:
            raise PluginError(f"{plugin}: the type of {hook}'s event: {error}") from error
        kinds = typing.get_args(wanted) or (wanted,)
        yield kinds if all(map(_is_event_type, kinds)) else Event, _positional(function, arguments)


def _positional(function: Callable[..., None], arguments: tuple[str, ...]) -> Listener:
    if len(arguments) == 2 and arguments[0] == "event":
        return function
    return lambda event, board: function(
        *[event if each == "event" else board for each in arguments]
    )

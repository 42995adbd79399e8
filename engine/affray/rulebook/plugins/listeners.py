"""Resolving, once per event type, which plugins apply it and which observe it."""

import inspect
import typing
from collections.abc import Callable, Iterator
from types import ModuleType, SimpleNamespace
from typing import Any

import pluggy

from affray.core.errors import PluginError
from affray.core.model.combatants import Combatant
from affray.core.model.event_types import CORE_EVENTS
from affray.core.model.events import STAMPS, Event, UnknownEvent
from affray.core.rules.wiring import Listeners, Observer, Reducer
from affray.rulebook.plugins.hooks import new_manager
from affray.rulebook.plugins.loader import Plugins
from affray.rulebook.plugins.signatures import annotations_of


def compile_listeners(plugins: Plugins) -> Listeners:
    kinds: list[type[Event]] = [*_event_types(plugins), UnknownEvent]
    appliers = _callers(plugins, "affray_apply_event", kinds)
    observers = _callers(plugins, "affray_observe_event", kinds)
    ruleset = next(filter(None, map(plugins.ruleset, plugins.by_name)), None)
    return Listeners(
        ruleset.combatant if ruleset else Combatant,
        {kind: _reducers(kind, appliers[kind]) for kind in kinds},
        {kind: _batch_reducers(kind, appliers[kind]) for kind in kinds},
        {kind: _observer(observers[kind]) for kind in kinds},
    )


def _reducers(kind: type[Event], hook: pluggy.HookCaller | None) -> tuple[Reducer, ...]:
    reducers: list[Reducer] = [] if kind.apply is Event.apply else [kind.apply]
    if hook:
        reducers.append(lambda event, state: hook(event=event, state=state))
    return tuple(reducers)


def _batch_reducers(kind: type[Event], hook: pluggy.HookCaller | None) -> tuple[Reducer, ...]:
    """pluggy has nothing to arrange for one ordinary function, which can be called as it is."""
    match hook.get_hookimpls() if hook else []:
        case [only] if only.argnames == ("event", "state") and not (
            only.wrapper or only.hookwrapper
        ):
            return (*_reducers(kind, None), only.function)
    return _reducers(kind, hook)


def _observer(hook: pluggy.HookCaller | None) -> Observer | None:
    return (lambda event, board: hook(event=event, board=board)) if hook else None


def _callers(
    plugins: Plugins, hook: str, kinds: list[type[Event]]
) -> dict[type[Event], pluggy.HookCaller | None]:
    """For each event type, pluggy's caller of just those who want it, or None if nobody does.

    pluggy leaves out whole plugins, and one plugin may listen twice, for different events. So each
    function is registered as a plugin by itself: last first, which is how pluggy calls them.
    """
    functions = plugins.implementations(hook)
    if not functions:
        return dict.fromkeys(kinds)
    manager = new_manager()
    wants: dict[_Listener, tuple[type[Event], ...]] = {}
    for plugin, function in reversed(functions):
        listener = _Listener(**{hook: function})
        manager.register(listener, f"{plugin}.{function.__name__}.{len(wants)}")
        wants[listener] = _wanted_events(plugin, hook, function)

    def caller(kind: type[Event]) -> pluggy.HookCaller | None:
        deaf = [listener for listener, wanted in wants.items() if not issubclass(kind, wanted)]
        return manager.subset_hook_caller(hook, deaf) if len(deaf) < len(wants) else None

    return {kind: caller(kind) for kind in kinds}


class _Listener(SimpleNamespace):
    """pluggy keeps plugins in sets and compares them, so each must be only itself."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


def _wanted_events(plugin: str, hook: str, function: Callable[..., Any]) -> tuple[type[Event], ...]:
    """Only `event`'s annotation is evaluated, since the others may name types never imported."""
    annotation = annotations_of(function).get("event", Event)
    holder = SimpleNamespace(__annotations__={"event": annotation})
    try:
        wanted = typing.get_type_hints(holder, inspect.unwrap(function).__globals__)["event"]
    except NameError as error:
        raise PluginError(f"{plugin}: the type of {hook}'s event: {error}") from error
    kinds = tuple(each for each in typing.get_args(wanted) or (wanted,) if each is not type(None))
    return kinds if all(map(_is_event_type, kinds)) else (Event,)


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
    if kind.__struct_config__.array_like or kind.__struct_config__.tag_field != "type":
        raise PluginError(f"{plugin}: the event {name} cannot set array_like or tag_field")
    if clash := sorted(STAMPS.intersection(annotations_of(kind))):
        raise PluginError(f"{plugin}: every event has a field {clash[0]!r}; rename that of {name}")

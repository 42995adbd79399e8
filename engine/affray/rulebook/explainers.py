"""Gathering what the spec's plugins have to say of their events and rolls."""

from collections.abc import Callable

from affray.core.errors import PluginError
from affray.core.model.events import Event
from affray.core.rules.parts import Part, Step
from affray.rulebook.registry import Registry


def compile_explainers(
    registry: Registry,
) -> dict[type[Event], tuple[tuple[str, Callable[..., None]], ...]]:
    by_kind: dict[type[Event], tuple[tuple[str, Callable[..., None]], ...]] = {}
    for plugin, declared in registry.declared.items():
        for each in declared.explainers:
            if not (isinstance(each.kind, type) and issubclass(each.kind, Event)):
                raise PluginError(f"{plugin}: rules.explains takes a type of event first")
            rule = registry.find(each.by, plugin, Part).id if each.by else ""
            by_kind[each.kind] = (*by_kind.get(each.kind, ()), (rule, each.function))
    return by_kind


def compile_prompts(registry: Registry) -> dict[tuple[Part | None, str], Callable[..., str]]:
    """A house rule's prompt takes the place of the rule set's."""
    return {
        (registry.find(each.step, plugin, Step), each.purpose): each.function
        for plugin, declared in registry.declared.items()
        for each in declared.prompts
    }

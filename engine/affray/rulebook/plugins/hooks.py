"""The hooks that a plugin may implement. An implementation takes only the arguments it needs."""

import os
import sys
from collections.abc import Iterable
from types import FunctionType, MethodType, ModuleType
from typing import Any

import pluggy

from affray.core.model.events import Event
from affray.core.model.scene import Scene
from affray.core.model.state import Board, State
from affray.rulebook.rules import Rules
from affray.rulebook.ruleset import RuleSet

PROJECT = "affray"
hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)


@_hookspec
def affray_register_rules(rules: Rules) -> None:
    """Declare phases, actions, steps, options, tables and tactics, and patch those of others."""


@_hookspec
def affray_register_events() -> Iterable[type[Event] | ModuleType]:
    """Return the plugin's event types, or modules of them. Each one's `apply` is its reducer."""
    return ()


@_hookspec
def affray_apply_event(event: Event, state: State) -> None:
    """A further reducer, for keeping a slice in step with other plugins' events.

    Annotate `event` with the types that you want, and only those will reach you.
    """


@_hookspec
def affray_observe_event(event: Event, board: Board) -> None:
    """Hear each event after it is applied, live and in replay. The annotation filters likewise."""


@_hookspec
def affray_draw_scene(board: Board, scene: Scene) -> None:
    """Say what the map and the viewer should show of this moment."""


@_hookspec
def affray_describe_ruleset() -> RuleSet | None:
    """Make this plugin a rule set: say how it turns an encounter's combatants into its own."""


_FUNCTIONS = (FunctionType, MethodType, staticmethod, classmethod)


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> "pluggy.HookimplOpts | None":
        """pluggy is slow to find that a name is no function, and a rule set exports hundreds."""
        if name in vars(plugin) and not isinstance(vars(plugin)[name], _FUNCTIONS):
            return None
        return super().parse_hookimpl_opts(plugin, name)

    def parse_hookspec_opts(self, module_or_class: Any, name: str) -> "pluggy.HookspecOpts | None":
        is_ours = name.startswith(f"{PROJECT}_")
        return super().parse_hookspec_opts(module_or_class, name) if is_ours else None


def new_manager() -> pluggy.PluginManager:
    """With AFFRAY_TRACE_HOOKS set, it writes pluggy's trace of every call to standard error."""
    manager = _Manager(PROJECT)
    manager.add_hookspecs(sys.modules[__name__])
    if os.environ.get("AFFRAY_TRACE_HOOKS"):
        manager.trace.root.setwriter(sys.stderr.write)
        manager.enable_tracing()
    return manager

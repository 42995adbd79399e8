"""What a rule set has that can be patched, and what a patch can use, as a list to search."""

import inspect
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from affray.core.fight import Fight
from affray.rulebook.compiler import compile_spec
from affray.rulebook.descriptions import describe, field_types
from affray.rulebook.outline import Node, outline

_GROUPS = {
    "value": "Values, to add a bonus to",
    "event": "Events, to react to",
    "step": "Steps, to wrap or replace",
    "phase": "Phases of the round",
    "menu": "Menus, to add an action to",
    "action": "Actions",
    "modifier": "Modifiers that it has already",
    "option": "Options",
    "table": "Tables",
    "call": "What a rule can ask and do",
}
_OTHERS = "Its other rules"


class Entry(Struct):
    id: str
    name: str
    kind: str
    doc: str


def groups(ruleset: str) -> dict[str, list[Entry]]:
    """By heading, those most often patched first. Rules come in the order of a round."""
    found: dict[str, list[Entry]] = {heading: [] for heading in (*_GROUPS.values(), _OTHERS)}
    for entry in {each.id: each for each in _entries(ruleset)}.values():
        found[_GROUPS.get(entry.kind, _OTHERS)].append(entry)
    return {heading: entries for heading, entries in found.items() if entries}


def details(ruleset: str, key: str) -> dict[str, Any]:
    """A Description, with the `code` that the rule set has for it and its `combatant`'s fields."""
    if call := _calls().get(key):
        _, *parameters = inspect.signature(call).parameters.values()
        bare = (each.replace(annotation=each.empty) for each in parameters)
        return {"usage": f"{key}{inspect.Signature(list(bare))}"}
    rulebook, found = compile_spec(ruleset), describe(ruleset, key).to_json()
    if function := getattr(rulebook.registry.parts.get(key), "function", None):
        with suppress(OSError, TypeError):
            found["code"] = textwrap.dedent(inspect.getsource(function))
    return found | {"combatant": field_types(rulebook.ruleset.combatant)}


def _entries(ruleset: str) -> Iterator[Entry]:
    tree = outline(ruleset)
    for node in _flattened([*tree.round, *tree.others]):
        yield Entry(node.id, node.id.rpartition(".")[2], node.kind, node.doc)
    for kind, settings in (("option", tree.options), ("table", tree.tables)):
        yield from (Entry(each.id, each.id.rpartition(".")[2], kind, each.doc) for each in settings)
    tags = (str(kind.__struct_config__.tag) for kind in compile_spec(ruleset).wiring.reactions)
    for tag in sorted(tags, key=lambda tag: tag not in tree.events):  # The rule set's own first.
        event = describe(ruleset, tag)
        yield Entry(event.id, event.subject, event.kind, event.doc)
    for key, call in _calls().items():
        yield Entry(key, key, "call", " ".join((inspect.getdoc(call) or "").split()))


def _calls() -> dict[str, Callable[..., Any]]:
    methods = inspect.getmembers(Fight, inspect.isfunction)
    return {f"fight.{name}": method for name, method in methods if not name.startswith("_")}


def _flattened(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from _flattened(node.children)

"""What a rule set has that can be patched, as a flat list to search."""

import inspect
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from affray.rulebook.compiler import compile_spec
from affray.rulebook.descriptions import describe
from affray.rulebook.outline import Node, outline


class Entry(Struct):
    """`group` is the phase in which it first comes up, or else what sort of thing it is."""

    id: str
    name: str
    kind: str
    group: str
    doc: str


def entries(ruleset: str) -> list[Entry]:
    tree = outline(ruleset)
    found: dict[str, Entry] = {}

    def add(group: str, key: str, kind: str, doc: str, name: str = "") -> None:
        found.setdefault(key, Entry(key, name or key.rpartition(".")[2], kind, group, doc))

    for phase in tree.round:
        for node in _flattened([phase]):
            add(phase.id.rpartition(".")[2].replace("_", " "), node.id, node.kind, node.doc)
    for node in _flattened(tree.others):
        add("other rules", node.id, node.kind, node.doc)
    for kind in compile_spec(ruleset).wiring.reactions:
        event = describe(ruleset, str(kind.__struct_config__.tag))
        add("events", event.id, event.kind, event.doc, event.subject)
    for option in tree.options:
        add("options", option.id, "option", option.doc)
    for table in tree.tables:
        add("tables", table.id, "table", table.doc)
    return list(found.values())


def code_of(ruleset: str, key: str) -> str:
    """How the rule set itself writes a rule, if it is a function whose source is at hand."""
    part = compile_spec(ruleset).registry.parts.get(key)
    if function := getattr(part, "function", None):
        with suppress(OSError, TypeError):
            return textwrap.dedent(inspect.getsource(function))
    return ""


def _flattened(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from _flattened(node.children)

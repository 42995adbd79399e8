"""Describing what is installed, and what one rule spec compiles to."""

import dis
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any, get_args

from affray.core.errors import AffrayError
from affray.core.model.codec import to_plain
from affray.core.model.records import Record
from affray.core.rules.parts import Action, Menu, Modifier, Option, Part, Step, Table, Value
from affray.encounter.examples import example_paths
from affray.reading.coerce import literal_choices
from affray.rulebook.compiler import Rulebook, compile_spec
from affray.rulebook.declarations import Patch, PlacedPhase, RowsOption
from affray.rulebook.json_records import JsonRecord
from affray.rulebook.plugins.loader import load
from affray.rulebook.plugins.sources import HOUSE_RULES, RULESETS, installed, resolve
from affray.rulebook.plugins.spec import SpecItem
from affray.rulebook.stage import load_encounter
from affray.rulebook.tactics import LOOKAHEAD


class Listing(Record):
    """A house rule has the `rulesets` that it fits, and a broken plugin has an `error`."""

    name: str
    about: str = ""
    rulesets: tuple[str, ...] = ()
    error: str | None = None


class Inventory(JsonRecord):
    rulesets: tuple[Listing, ...]
    house_rules: tuple[Listing, ...]
    examples: tuple[Listing, ...]


class Node(Record):
    """A rule, with the patches on it and the rules that it uses. Each is spelt out only once."""

    id: str
    kind: str
    plugin: str
    source: str
    doc: str
    children: tuple["Node", ...] = ()


class SettingLine(Record):
    """An option with its value, or a table with its row names, and who changed it."""

    id: str
    source: str
    doc: str
    value: Any
    choices: tuple[Any, ...]
    changed_by: tuple[str, ...]
    readings: tuple[Any, ...] = ()
    """The other plausible values of a ruling."""


class Outline(JsonRecord):
    """A compiled rule spec. `others` are triggers, corrections, and rules no phase names."""

    rules: str
    ruleset: str
    about: str
    unit: str
    round: tuple[Node, ...]
    others: tuple[Node, ...]
    options: tuple[SettingLine, ...]
    tables: tuple[SettingLine, ...]
    tactics: tuple[str, ...]
    events: tuple[str, ...]


def inventory() -> Inventory:
    """The installed rule sets, house rules and example encounters."""
    examples = [Listing(name, load_encounter(path).about) for name, path in example_paths().items()]
    return Inventory(
        tuple(_listing(name, RULESETS) for name in installed(RULESETS)),
        tuple(_listing(name, HOUSE_RULES) for name in installed(HOUSE_RULES)),
        tuple(examples),
    )


def _listing(name: str, group: str) -> Listing:
    try:
        about = load(resolve(SpecItem(name, {}), group)).about
    except AffrayError as error:
        return Listing(name, error=str(error))
    fits = []
    for ruleset in installed(RULESETS) if group == HOUSE_RULES else ():
        with suppress(AffrayError):
            compile_spec(f"{ruleset}+{name}")
            fits.append(ruleset)
    return Listing(name, about, tuple(fits))


def outline(rules: str) -> Outline:
    """The round that a rule spec compiles to, with each patch and its owner."""
    rulebook = compile_spec(rules)
    registry, wiring, tree = rulebook.registry, rulebook.wiring, _Tree(rulebook)
    phases = tuple(tree.node(phase) for phase in (*wiring.openings, *wiring.phases))
    unreached = (
        part
        for part in (*rulebook.ruleset.combat.values, *registry.parts.values())
        if part not in tree.shown
    )
    return Outline(
        rules=rules,
        ruleset=rulebook.name,
        about=rulebook.plugins.by_name[rulebook.name].about,
        unit=wiring.unit,
        round=phases,
        others=tuple(tree.node(part) for part in unreached if not isinstance(part, Option | Table)),
        options=tuple(_setting(rulebook, option) for option in registry.of(Option)),
        tables=tuple(_setting(rulebook, table) for table in registry.of(Table)),
        tactics=tuple(dict.fromkeys([*wiring.tactics, LOOKAHEAD])),
        events=tuple(
            tag
            for kind in wiring.reactions
            if not (tag := str(kind.__struct_config__.tag)).startswith("affray.")
        ),
    )


def _setting(rulebook: Rulebook, part: Option[Any] | Table[Any]) -> SettingLine:
    value = rulebook.settings.values[part]
    changers = {by: None for (what, *_), by in rulebook.settings.changed_by.items() if what is part}
    if isinstance(part, RowsOption):
        value = f"{len(value)} rows" if value else None
    choices = literal_choices(part.type) if isinstance(part, Option) else ()
    plain = list(value) if isinstance(part, Table) else to_plain(value)
    readings = tuple(to_plain(part.readings)) if isinstance(part, Option) else ()
    return SettingLine(part.id, part.source, part.doc, plain, choices, tuple(changers), readings)


class _Tree:
    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self.shown: set[Part] = set()

    def node(self, part: Part) -> Node:
        is_new = part not in self.shown
        self.shown.add(part)
        children = tuple(map(self.node, self._children(part))) if is_new else ()
        return Node(part.id, kind_of(part), part.plugin, part.source, part.doc, children)

    def _children(self, part: Part) -> list[Part]:
        registry, patches = self._rulebook.registry, self._rulebook.patcher.on.get(part, [])
        if isinstance(part, Menu):
            return [action for action in registry.of(Action) if registry.menu_of(action) is part]
        if isinstance(part, Value):
            return [
                modifier
                for modifier in registry.of(Modifier)
                if registry.find(modifier.value, modifier.plugin, Value) is part
            ]
        if any(patch.kind in ("replace", "disable") for patch in patches):
            return list(patches)
        functions = [getattr(part, name, None) for name in ("legal", "targets", "function")]
        used = [each for function in functions for each in _parts_named_in(function, set())]
        known = [each for each in used if registry.parts.get(each.id) is each and each is not part]
        return [*patches, *dict.fromkeys(known)]


def kind_of(part: Part) -> str:
    if isinstance(part, Patch) and part.kind == "on":
        kinds: Any = get_args(part.target) or [part.target]
        tags = (each if isinstance(each, str) else each.__struct_config__.tag for each in kinds)
        return f"on {' or '.join(tags)}"
    if isinstance(part, Patch):
        return part.kind.replace("_", " ")
    if isinstance(part, PlacedPhase):
        return "opening" if part.opening else "phase"
    return type(part).__name__.lower()


def _parts_named_in(function: object, visited: set[object]) -> Iterator[Part]:
    """The steps, menus and values that a function names, itself or through its plain helpers.

    Reading this off the code keeps the tree true with nothing for an author to maintain.
    """
    if not isinstance(function, FunctionType) or function in visited:
        return
    visited.add(function)
    package = function.__module__.partition(".")[0]
    named = _globals_used(function.__code__, function.__globals__)
    for each in [*named, *inspect.getclosurevars(function).nonlocals.values()]:
        if isinstance(each, Step | Menu | Value) and not isinstance(each, Action):
            yield each
        elif getattr(each, "__module__", "").partition(".")[0] == package:
            yield from _parts_named_in(each, visited)


def _globals_used(code: CodeType, scope: dict[str, Any]) -> Iterator[object]:
    """Each global that the code reads, and each attribute that it reads from a module."""
    latest = None
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            latest = scope.get(instruction.argval)
        elif instruction.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(latest, ModuleType):
            latest = getattr(latest, instruction.argval, None)
        elif instruction.opname != "EXTENDED_ARG":
            latest = None
        if latest is not None:
            yield latest
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_used(constant, scope)

"""The public surface, read off the code: python tests/release/surface.py records it.

It rewrites fixtures/public-api.txt and docs/reference.md, so that a review shows each change.
"""

import dataclasses
import importlib
import inspect
import re
from pathlib import Path

import msgspec

import affray
import affray.testing
from affray.cli.app import COMMANDS, app
from affray.core.model.event_types import CORE_EVENTS
from affray.core.model.events import STAMPS
from affray.rulebook.compiler import compile_spec
from affray.rulebook.descriptions import field_types
from affray.rulebook.outline import Inventory, Outline
from affray.rulebook.plugins import hooks
from affray.rulebook.plugins.loader import HOOK_NAMES
from affray.study.bestiary import Creatures
from affray.study.sheets import Sheets

ROOT = Path(__file__).parents[2]
RECORD = ROOT / "fixtures" / "public-api.txt"
REFERENCE = ROOT / "docs" / "reference.md"
RULESETS = {
    "d3": "affray_d3",
    "melee-phase": "affray_melee_phase",
    "versus": "affray_versus",
    "bx": "affray_bx",
}


def members(kind):
    """The public methods and properties that a class has from Affray."""
    own = [base for base in reversed(kind.__mro__) if base.__module__.startswith("affray")]
    return {
        name: member
        for base in own
        for name, member in vars(base).items()
        if not name.startswith("_") and (inspect.isfunction(member) or isinstance(member, property))
    }


def fields(kind):
    if dataclasses.is_dataclass(kind):
        return [each.name for each in dataclasses.fields(kind) if not each.name.startswith("_")]
    return list(getattr(kind, "__struct_fields__", ()))


def attributes(kind):
    """What an instance has that is no field: a public slot, or one that `__init__` sets."""
    own = [base for base in kind.__mro__ if base.__module__.startswith("affray")]
    source = "".join(inspect.getsource(base) for base in own)
    slots = [name for base in own for name in vars(base).get("__slots__", ())]
    assigned = re.findall(r"\bself\.([a-z]\w*)(?::[^=\n]+)? = ", source)
    return sorted({name for name in [*slots, *assigned] if name[0] != "_"} - set(fields(kind)))


def returned_types():
    """Each class of Affray's that a public function or method is annotated as returning."""
    things = [getattr(each, name) for each in (affray, affray.testing) for name in each.__all__]
    methods = [each for kind in filter(inspect.isclass, things) for each in members(kind).values()]
    found = set()
    for function in [*things, *(getattr(each, "fget", each) for each in methods)]:
        if inspect.isfunction(function):
            words = re.findall(r"\w+", str(function.__annotations__.get("return")))
            named = [function.__globals__.get(word) for word in words]
            found.update(filter(inspect.isclass, named))
    return {kind for kind in found if kind.__module__.startswith("affray")}


def own_fields(event):
    return [name for name in fields(event) if name not in STAMPS]


def arguments(function):
    """Names and defaults, without annotations."""
    if not inspect.isfunction(function):
        return ""
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    text = str(signature.replace(parameters=bare, return_annotation=signature.empty))
    return re.sub(r"=(\{.*\}|\w+Path\('.'\))", "=...", text)


def rulebooks():
    house_rules = affray.inventory().house_rules
    for ruleset in RULESETS:
        fitting = [each.name for each in house_rules if ruleset in each.rulesets]
        yield compile_spec("+".join([ruleset, *fitting]))


def _callable_entries(name, function):
    yield name
    parameters = (
        inspect.signature(function).parameters.values() if inspect.isfunction(function) else ()
    )
    for position, each in enumerate(each for each in parameters if each.name != "self"):
        yield f"{name}({each.name})" + ("" if each.kind is each.KEYWORD_ONLY else f" at {position}")


def _module_entries(module):
    for name in module.__all__:
        thing = getattr(module, name)
        yield from _callable_entries(f"{module.__name__}.{name}", thing)
        if inspect.isclass(thing) and thing.__module__.startswith("affray"):
            is_event = issubclass(thing, affray.Event) and thing is not affray.Event
            yield from (
                f"{module.__name__}.{name}.{each}"
                for each in (own_fields(thing) if is_event else fields(thing) + attributes(thing))
            )
            for key, member in members(thing).items():
                if not is_event and (key != "replace" or thing in (affray.Record, affray.Rules)):
                    yield from _callable_entries(f"{module.__name__}.{name}.{key}", member)


def _json_entries(result):
    """Keys that are data, such as the names of sides, are left out by starting from the types."""
    for kind, schema in msgspec.json.schema_components([result])[1].items():
        yield from (f"json {kind}.{key}" for key in schema["properties"])


def entries():
    """One line for each thing that a program, plugin or script may depend on."""
    found = set()
    for module in ("affray", "affray.testing", *RULESETS.values()):
        found.update(_module_entries(importlib.import_module(module)))
    for name in HOOK_NAMES:
        found.update(_callable_entries(f"hook {name}", getattr(hooks, name)))
    for command in COMMANDS:
        flags = [
            name
            for each in app[command].assemble_argument_collection(
                default_parameter=app.default_parameter
            )
            for name in each.names
        ]
        found.update(
            f"command {command} {flag}".strip() for flag in ["", *flags] if not flag.isupper()
        )
    for result in (
        affray.Comparison,
        affray.Sweep,
        affray.Odds,
        Sheets,
        Creatures,
        Inventory,
        Outline,
        affray.Description,
        affray.testing.Report,
    ):
        found.update(_json_entries(result))
    story = affray.run("duel", seed=1)
    for result in (story, affray.verify(story), affray.whatif(story, "d3")):
        found.update(f"json {type(result).__name__}.{key}" for key in result.to_json())
    for rulebook in rulebooks():
        found.update(f"rule {key}" for key in rulebook.registry.parts)
        for event in rulebook.wiring.reactions:
            found.update(
                f"event {event.__struct_config__.tag} {name}" for name in own_fields(event)
            )
    return found


# What a house-rule author needs first, by task.
ESSENTIALS = {
    "Declare a rule": (
        "rules.on_hit rules.on rules.modifier rules.before rules.after rules.wrap rules.replace "
        "rules.disable rules.phase rules.phase_per_combatant rules.action rules.tactic"
    ),
    "Declare its data": "rules.option rules.stat rules.condition rules.counter",
    "Read the fight": (
        "fight.round fight.standing fight.foes fight.health fight.option fight.stat fight.has "
        "fight.left"
    ),
    "Make things happen": (
        "fight.roll fight.ask fight.hurt fight.heal fight.saves fight.flee fight.afflict "
        "fight.spend fight.note fight.emit"
    ),
    "Change a number, from a modifier": "plus times exactly at_least at_most without",
}


def summary(thing):
    has_own_doc = not inspect.isclass(thing) or vars(thing).get("__doc__")
    doc = (inspect.getdoc(thing) or "") if has_own_doc else ""
    return " ".join(doc.split())


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines
    )


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def typed(kind):
    """Each field with its type. A dataclass's are only named."""
    types = field_types(kind)
    return "; ".join(f"`{name}`: {types[name]}" for name in types) or code(own_fields(kind))


def _essentials():
    owners = {"rules": affray.Rules, "fight": affray.Fight, "": affray}
    yield "## Start here\n"
    yield (
        "A house rule is a function `affray_register_rules(rules)`, marked `@hookimpl`. The rules\n"
        "that it declares each get a `fight`. These names are enough for most; the sections below\n"
        "have every argument. To see them in use, read the [tutorial](tutorial.md) and the\n"
        "[recipes](recipes.md).\n"
    )
    for task, names in ESSENTIALS.items():
        rows = []
        for name in names.split():
            owner, _, member = name.rpartition(".")
            first_paragraph = inspect.getdoc(getattr(owners[owner], member)).partition("\n\n")[0]
            rows.append((f"`{name}`", " ".join(first_paragraph.split())))
        yield table((task, "Does"), rows)


def _member_table(kind, besides=None):
    skipped = members(besides) if besides else {}
    rows = [
        (f"`{name}{arguments(member)}`", summary(member))
        for name, member in members(kind).items()
        if name not in skipped
    ]
    return table(("Member", "Does"), rows)


def _event_table(events):
    rows = [
        (
            f"`{each.__struct_config__.tag}`",
            f"`{each.__name__}`",
            typed(each),
            summary(each),
        )
        for each in events
    ]
    return table(("Type", "Class", "Fields", "Means"), rows)


def _signature(part):
    if isinstance(part, affray.Value):
        return f"`{part.subject.__name__}`" + (f"; tags {code(part.tags)}" if part.tags else "")
    *_, subject, result = (
        re.sub(r"<class '|'>|\w+\.(?!\.)", "", str(each))
        for each in inspect.get_annotations(part.function).values()
    )
    return f"`{subject}`" + ("" if result == "None" else f" to `{result}`")


def _ruleset_section(name, module):
    rulebook = compile_spec(name)
    parts = rulebook.registry.of
    steps = [part for part in parts(affray.Step) if not isinstance(part, affray.Action)]
    only_named = {
        "Phases": affray.Phase,
        "Menus": affray.Menu,
        "Actions": affray.Action,
        "Modifiers": affray.Modifier,
        "Options": affray.Option,
        "Tables": affray.Table,
    }
    events = [
        each for each in rulebook.wiring.reactions if each.__module__.startswith(module.__name__)
    ]
    exported = [getattr(module, each) for each in module.__all__]
    records = [
        each for each in exported if inspect.isclass(each) and fields(each) and each not in events
    ]
    helpers = [each for each in exported if inspect.isfunction(each)]
    yield f"## {name}\n\nImport these from `{module.__name__}`. An id is `{name}.` and the name.\n"
    for heading, listed in (("Step", steps), ("Value", parts(affray.Value))):
        rows = [(f"`{part.name}`", _signature(part), part.doc) for part in listed]
        yield table((heading, "Takes", "Does"), rows)
    yield f"`affray rules {name} NAME` describes each of these, with code to start from.\n"
    yield table(
        ("Kind", "Names"),
        [(label, code(part.name for part in parts(kind))) for label, kind in only_named.items()],
    )
    yield table(
        ("Type", "Fields", "Is"),
        [(f"`{each.__name__}`", typed(each), summary(each)) for each in records],
    )
    if helpers:
        yield table(
            ("Helper", "Does"),
            [(f"`{each.__name__}{arguments(each)}`", summary(each)) for each in helpers],
        )
    yield _event_table(events)


def _sections():
    yield "# Reference\n"
    yield "Generated from the code by `python tests/release/surface.py`.\n"
    yield from _essentials()
    yield "## Hooks\n"
    specs = [getattr(hooks, name) for name in HOOK_NAMES]
    yield table(
        ("Hook", "Does"), [(f"`{each.__name__}{arguments(each)}`", summary(each)) for each in specs]
    )
    names = "Rules Board Fight View State Field Sheet Scene Dice Story LiveFight"
    for kind in (getattr(affray, name) for name in names.split()):
        besides = affray.Board if affray.Board in kind.__mro__[1:] else None
        extra = " It has all that a `Board` has." if besides else ""
        if kind is affray.View:
            besides = affray.Situation
            shared = [name for name in members(besides) if name not in members(affray.Board)]
            extra += f" Like a `Fight`, it also has {code(shared)}."
        yield f"## {kind.__name__}\n\n{summary(kind)}{extra}\n"
        yield _member_table(kind, besides)
    yield "## Functions\n"
    functions = [
        (f"`{module.__name__}.{name}{arguments(thing)}`", summary(thing))
        for module in (affray, affray.testing)
        for name in module.__all__
        if inspect.isfunction(thing := getattr(module, name))
    ]
    yield table(("Function", "Does"), functions)
    yield "## Types\n"
    types = (
        affray.Combatant,
        affray.Profile,
        affray.StatBlock,
        affray.Strike,
        affray.Choice,
        affray.Confirm,
        affray.Landed,
        affray.Health,
        affray.Grid,
        affray.Act,
        affray.Sum,
        affray.Field,
        affray.RuleSet,
        affray.Pending,
        affray.Verdict,
        affray.Branch,
    )
    yield table(
        ("Type", "Fields", "Is"),
        [(f"`{each.__name__}`", typed(each), summary(each)) for each in types],
    )
    yield f"## The engine's events\n\n{summary(affray.Event)}\n"
    yield _event_table(CORE_EVENTS)
    for name, module in RULESETS.items():
        yield from _ruleset_section(name, importlib.import_module(module))


def reference():
    return "\n".join(_sections())


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in sorted(entries())))
    REFERENCE.write_text(reference())

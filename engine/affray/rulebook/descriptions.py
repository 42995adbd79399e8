"""One rule or event as a reference gives it: its subject's fields, and a patch to start from."""

import sys
import types
import typing
from typing import Any, Literal

from affray.core.errors import InputError
from affray.core.model.codec import to_plain
from affray.core.model.events import STAMPS, Event
from affray.core.names import match, quoted, suggest
from affray.core.rules.parts import (
    Act,
    Action,
    Menu,
    Modifier,
    Option,
    Part,
    Phase,
    Step,
    Table,
    Value,
)
from affray.rulebook.compiler import Rulebook, compile_spec
from affray.rulebook.declarations import PlacedPhase
from affray.rulebook.json_records import JsonRecord
from affray.rulebook.outline import kind_of
from affray.rulebook.patches import OUTSIDE_THE_ROUNDS
from affray.rulebook.plugins.loader import LOOSE_PREFIX


class Description(JsonRecord):
    """`fields` has the type of each field of the `subject`, and `example` is a whole plugin."""

    id: str
    kind: str
    source: str
    doc: str
    subject: str
    fields: dict[str, str]
    result: str
    tags: tuple[str, ...]
    example: str


def describe(rules: str, name: str) -> Description:
    """One rule or event of a rule spec, by its name or its id."""
    rulebook = compile_spec(rules)
    known: dict[str, Any] = {kind.__name__: kind for kind in rulebook.wiring.reactions}
    known |= {str(kind.__struct_config__.tag): kind for kind in rulebook.wiring.reactions}
    known |= {part.name: part for part in reversed(rulebook.registry.parts.values())}
    known |= rulebook.registry.parts
    found = match(name, sorted(known, key=lambda each: not each.islower()))
    if found is None:
        raise InputError(f"{rules} has no rule or event {quoted(name)}; {suggest(name, known)}")
    thing = known[found]
    return _of_part(thing, rulebook) if isinstance(thing, Part) else _of_event(thing)


def spell_type(kind: Any) -> str:
    """A type as an author would say it, with the allowed values where they can be listed."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Annotated:
        return spell_type(arguments[0])
    if origin is Literal:
        return " or ".join(map(repr, arguments))
    if origin in (typing.Union, types.UnionType):
        return " or ".join(map(spell_type, arguments))
    if origin is not None and arguments:
        return f"{spell_type(origin)}[{', '.join(map(spell_type, arguments))}]"
    plain = {type(None): "None", Ellipsis: "..."}
    return plain[kind] if kind in plain else getattr(kind, "__name__", str(kind))


def field_types(kind: Any) -> dict[str, str]:
    """Of a Struct. An event's stamps are left out."""
    names = getattr(kind, "__struct_fields__", ())
    hints = _hints(kind)
    skipped = STAMPS if isinstance(kind, type) and issubclass(kind, Event) else ()
    return {name: spell_type(hints.get(name, Any)) for name in names if name not in skipped}


def _hints(thing: Any) -> dict[str, Any]:
    try:
        return typing.get_type_hints(thing)
    except (NameError, TypeError):
        return {}  # A plugin's annotations are its own business.


def _of_event(kind: type[Event]) -> Description:
    doc = " ".join((kind.__doc__ or "").split())
    tag = str(kind.__struct_config__.tag)
    named, imports = kind.__name__, f"from {_home(kind)} import {kind.__name__}"
    if kind.__module__.startswith(LOOSE_PREFIX):
        named, imports = repr(tag), ""
    example = _plugin(f"@rules.on({named})\ndef react(fight, event):\n    ...", imports)
    if kind in OUTSIDE_THE_ROUNDS:
        example = ""  # No trigger can follow it.
    return Description(tag, "event", "", doc, kind.__name__, field_types(kind), "", (), example)


def _of_part(part: Part, rulebook: Rulebook) -> Description:
    subject, result = _subject_and_result(part)
    value = part.value if isinstance(part, Modifier) else part
    return Description(
        id=part.id,
        kind=kind_of(part),
        source=part.source,
        doc=part.doc,
        subject="" if subject is None else spell_type(subject),
        fields=field_types(typing.get_origin(subject) or subject),
        result="" if result in (None, type(None)) else spell_type(result),
        tags=value.tags if isinstance(value, Value) else (),
        example=_example(part, rulebook),
    )


def _subject_and_result(part: Part) -> tuple[Any, Any]:
    match part:
        case Action():
            return Act, None
        case Step():
            hints = _hints(part.function)
            result = hints.pop("return", None)
            return next(reversed(hints.values()), None), result
        case Value():
            return part.subject, None
        case Modifier():
            return part.value.subject, None
        case Table():
            return part.row, None
        case Option():
            return None, part.type
    return None, None


def _example(part: Part, rulebook: Rulebook) -> str:
    name = repr(part.id)
    match part:
        case Action() | Modifier():
            return _plugin(f"rules.disable({name})")
        case Step():
            body = "    return proceed(fight, subject)"
            return _plugin(f"@rules.wrap({name})\ndef patch(fight, subject, proceed):\n{body}")
        case PlacedPhase(opening=True):
            return _plugin("@rules.opening()\ndef my_opening(fight):\n    ...")
        case Phase():
            return _plugin(f"@rules.phase(before={name})\ndef my_phase(fight):\n    ...")
        case Value():
            patch = (
                f'@rules.modifier({name})\ndef bonus(fight, subject):\n    return plus(1, "why")'
            )
            return _plugin(patch, "from affray import plus")
        case Menu():
            patch = f"@rules.action({name}, advised=lambda view: True)\ndef shout(fight, act):\n"
            return _plugin(f'{patch}    fight.note(act.actor, "A shout.")')
        case Table():
            row, cells = next(iter(rulebook.settings.values[part].items()))
            cell, value = next(iter(to_plain(cells).items()))
            return _plugin(f"rules.set_cells({name}, {row!r}, {cell}={value!r})")
        case Option() if part.default != ():
            value = to_plain(part.readings[0] if part.readings else part.default)
            return _plugin(f"rules.set_option({name}, {value!r})")
    return ""


def _home(kind: type) -> str:
    """The package that it can be imported from."""
    package = kind.__module__.partition(".")[0]
    is_exported = getattr(sys.modules[package], kind.__name__, None) is kind
    return package if is_exported else kind.__module__


def _plugin(patch: str, imports: str = "") -> str:
    body = "\n".join(f"    {line}" for line in patch.split("\n"))
    top = "\n".join(filter(None, ["from affray import hookimpl", imports]))
    return f"{top}\n\n\n@hookimpl\ndef affray_register_rules(rules):\n{body}\n"

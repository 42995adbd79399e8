"""The form for a list of rule specs, made out of their rulebooks."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, Literal

from msgspec import Struct

from affray.core import limits
from affray.core.errors import AffrayError
from affray.core.model.codec import to_plain
from affray.core.model.questions import option_key
from affray.core.names import match
from affray.core.rules.parts import Option
from affray.encounter.model import lineup_of
from affray.reading.coerce import coerce, literal_choices
from affray.reading.places import Place, Problems
from affray.rulebook.compiler import Rulebook, compile_spec
from affray.rulebook.declarations import RowsOption
from affray.rulebook.plugins.sources import installed_rulesets, loose_name
from affray.rulebook.plugins.spec import SpecItem, spell_spec
from affray.rulebook.stage import load_encounter
from affray.web.api.comparing.offers import Offer
from affray.web.api.comparing.specs import (
    file_of,
    is_as_written,
    items_of,
    label_of,
    name_of,
    specs_of,
    unlabelled,
)
from affray.web.jobs import Job

_CONFINERS = {"side": "Only for this side.", "who": "Only for those with this name."}
_EVERYONE = "everyone"


class Field(Struct):
    """An option. Values are as a spec spells them, and `value` is empty if the spec gives none."""

    name: str
    doc: str
    kind: Literal["choice", "text", "file"]
    default: str = ""
    choices: Sequence[str] = ()
    readings: Sequence[str] = ()
    value: str = ""
    problem: str | None = None


class Rule(Struct):
    """A house rule's tick. `nth` counts its earlier listings in the same spec."""

    name: str
    about: str
    on: bool = False
    nth: int = 0
    fields: Sequence[Field] = ()


class Version(Struct):
    """`fields` are the system's own options. Its `problem` is one that no field has."""

    spec: str
    fields: Sequence[Field]
    rules: Sequence[Rule]
    problem: str | None


class System(Struct):
    """`blank` is the form from which a new version starts. A system that is not `on` has none."""

    name: str
    about: str
    problem: str | None
    on: bool = False
    as_written: bool = False
    versions: Sequence[Version] = ()
    blank: Version | None = None
    specs: Sequence[str] = ()


class Labelled(Struct):
    label: str
    spec: str


class Form(Struct):
    """`unreadable` has the error of each spec that cannot be parsed, and so has no system."""

    specs: list[str]
    labelled: list[Labelled]
    systems: list[System]
    unreadable: dict[str, str]
    sides: Sequence[str]
    most_fights: int = limits.FIGHTS


def form(job: Job, *, encounter: Any, specs: list[str], offered: list[Offer]) -> Form:
    """`offered` is what `offers` gave. That is slow to work out, so the page keeps it."""
    confiners = _confiners(encounter)
    specs = specs or installed_rulesets()
    named = [name_of(items[0]) for spec in specs if (items := items_of(spec))]
    systems = {each.name: each for each in offered if each.is_system}
    names = dict.fromkeys([*installed_rulesets(), *systems, *named])
    unreadable = {spec: _problem(spec) or "" for spec in specs if not items_of(spec)}
    forms = [
        _system(systems.get(name, Offer(name, "")), specs_of(name, specs), offered, confiners)
        for name in names
    ]
    labelled = [Labelled(label_of(spec), unlabelled(spec)) for spec in specs]
    return Form(specs, labelled, forms, unreadable, confiners["side"])


def _confiners(encounter: Any) -> dict[str, Sequence[str]]:
    """What `side=` and `who=` can be. The form outlasts an encounter that is half edited."""
    with suppress(AffrayError):
        if isinstance(encounter, dict):
            loaded = load_encounter(encounter)
            names = dict.fromkeys(each.entry.name for each in lineup_of(loaded).recruits)
            return {"side": loaded.sides, "who": list(names)}
    return {"side": (), "who": ()}


def _system(
    system: Offer, specs: list[str], offered: list[Offer], confiners: dict[str, Sequence[str]]
) -> System:
    if not specs:
        return System(system.name, system.about, system.error)
    abouts = {each.name: each.about for each in offered}
    fitting = [
        each.name
        for each in offered
        if not each.is_system and (each.fits is None or loose_name(system.name) in each.fits)
    ]

    def version(spec: str) -> Version:
        first, *others = items_of(spec)
        problem = _problem(spec)
        ticked: list[Rule] = []
        seen = Counter[str]()
        for position, item in enumerate(others):
            name, fields = name_of(item), _house_fields([first, *others], position + 1, confiners)
            if problem:
                _blame(fields, [SpecItem(first.name, {})], item)
            ticked.append(Rule(name, abouts.get(name, ""), True, seen[name], fields))
            seen[name] += 1
        unticked = [Rule(name, abouts[name]) for name in fitting if name not in seen]
        # Ticking one does not move it.
        order = list(dict.fromkeys([*fitting, *seen]))
        rules = sorted([*ticked, *unticked], key=lambda rule: order.index(rule.name))
        rulebook = _without_options([first, *others]) or _without_options([first])
        own = _filled(option_fields(rulebook, first), first)
        if problem:
            _blame(own, [], first)
        shown = [each.problem for each in chain(own, *(rule.fields for rule in ticked))]
        return Version(spec, own, rules, None if problem in shown else problem)

    blank = version(spell_spec([SpecItem(system.name, {})]))
    versions = [version(spec) for spec in specs if not is_as_written(spec)]
    as_written = len(versions) < len(specs)
    as_written_first = sorted(specs, key=is_as_written, reverse=True)
    return System(
        system.name, system.about, None, True, as_written, versions, blank, as_written_first
    )


def _problem(spec: str) -> str | None:
    try:
        compile_spec(unlabelled(spec))
    except AffrayError as error:
        return str(error)
    return None


def _blame(fields: list[Field], before: list[SpecItem], item: SpecItem) -> None:
    """Give each field the error that its value causes by itself."""

    def problem_with(options: dict[str, str]) -> str | None:
        return _problem(spell_spec([*before, SpecItem(item.name, options)]))

    if problem_with({}) is None:
        for field in fields:
            field.problem = problem_with({field.name: field.value}) if field.value else None


def _without_options(items: Sequence[SpecItem]) -> Rulebook | None:
    """So that a wrong value does not take away the field in which to mend it."""
    bare = {name_of(item): SpecItem(item.name, {}) for item in items}
    with suppress(AffrayError):
        return compile_spec(spell_spec(bare.values()))
    return None


def _house_fields(
    items: list[SpecItem], position: int, confiners: dict[str, Sequence[str]]
) -> list[Field]:
    system, item = SpecItem(items[0].name, {}), items[position]
    rulebook = _without_options(items) or _without_options([system, item])
    fields = option_fields(rulebook, item)
    for key, choices in confiners.items():
        # The compiler refuses to confine a rule that is about the fight as a whole.
        confined = spell_spec([system, SpecItem(item.name, {key: "anyone"})])
        is_its_own = any(each.name == key for _, each in fields)
        if rulebook and not is_its_own and not _problem(confined):
            fields.append((None, Field(key, _CONFINERS[key], "choice", _EVERYONE, choices)))
    return _filled(fields, item)


def option_fields(
    rulebook: Rulebook | None, item: SpecItem
) -> list[tuple[Option[Any] | None, Field]]:
    """An empty field for each of one plugin's options."""
    if rulebook is None:
        return []
    plugin = loose_name(name_of(item))
    own = [each for each in rulebook.registry.of(Option) if each.plugin == plugin]
    return [(each, _field(each, rulebook.settings.values[each])) for each in own]


def _field(option: Option[Any], default: object) -> Field:
    if isinstance(option, RowsOption):
        return Field(option.name, option.doc, "file", "none")
    choices = (True, False) if option.type is bool else literal_choices(option.type)
    others = [_spell(each) for each in choices if each != default]
    readings = [_spell(each) for each in option.readings]
    kind: Literal["choice", "text"] = "choice" if choices else "text"
    return Field(option.name, option.doc, kind, _spell(default), others, readings)


def _spell(value: object) -> str:
    plain = to_plain(value)
    if isinstance(plain, list):
        return ", ".join(map(_spell, plain))
    return "" if plain is None else option_key(plain)


def _filled(fields: list[tuple[Option[Any] | None, Field]], item: SpecItem) -> list[Field]:
    """An option that the plugin lacks gets a field too, so that it can be seen and emptied."""
    by_name = {field.name: (option, field) for option, field in fields}
    for key, typed in item.options.items():
        option, field = by_name.setdefault(
            match(key, by_name) or key, (None, Field(key, "", "text"))
        )
        field.value = f"./{file_of(typed)}" if field.kind == "file" else typed
        if option and field.kind == "choice":
            read = coerce(typed, option.type, Place(key), Problems())
            field.value = typed if read is None else _spell(read)
    return [field for _, field in by_name.values()]

"""What each tick and option of the form does to a list of rule specs.

The form shows a system as it is written, and its *versions*: the specs that add to it, numbered
from 0. An edit spells again only the spec that it concerns, so any other is kept as it was typed.
"""

from pathlib import PurePosixPath

from affray.core.errors import InputError
from affray.core.names import fold, match, quoted
from affray.rulebook.plugins.sources import (
    HOUSE_RULES,
    RULESETS,
    installed,
    installed_rulesets,
)
from affray.rulebook.plugins.spec import SpecItem, parse_spec, spell_spec, split_label
from affray.web.jobs import Job


def label_of(spec: str) -> str:
    """A label that is refused stays in the spec, so that the study says what is wrong with it."""
    try:
        return split_label(spec)[0]
    except InputError:
        return ""


def unlabelled(spec: str) -> str:
    return split_label(spec)[1] if label_of(spec) else spec


def with_label(label: str, spec: str) -> str:
    return f"{label}={spec}" if label else spec


def items_of(spec: str) -> list[SpecItem]:
    """There are none if it cannot be read."""
    try:
        return parse_spec(unlabelled(spec))
    except InputError:
        return []


def file_of(typed: str) -> str:
    """`./rule.py` and `rule.py` are one file."""
    return PurePosixPath(typed).as_posix()


def name_of(item: SpecItem) -> str:
    """The one spelling by which the form knows a plugin."""
    if item.name.lower().endswith((".py", ".toml")):
        return f"./{file_of(item.name)}"
    return match(item.name, [*installed(RULESETS), *installed(HOUSE_RULES)]) or item.name


def specs_of(system: str, specs: list[str]) -> list[str]:
    return [spec for spec in specs if (items := items_of(spec)) and name_of(items[0]) == system]


def is_as_written(spec: str) -> bool:
    first, *others = items_of(spec)
    return not (others or first.options)


def files_named(job: Job, *, specs: list[str], among: list[str]) -> list[str]:
    """Those of these files that the specs name, as a plugin or as an option's value."""
    items = [item for spec in specs for item in items_of(spec)]
    named = {file_of(word) for item in items for word in (item.name, *item.options.values())}
    return [name for name in among if name in named]


def tick_system(job: Job, *, specs: list[str], system: str, on: bool) -> list[str]:
    specs = specs or installed_rulesets()
    own = specs_of(system, specs)
    if on:
        return specs if own else [*specs, _as_written(system)]
    return [spec for spec in specs if spec not in own] or specs


def tick_as_written(job: Job, *, specs: list[str], system: str, on: bool) -> list[str]:
    """It goes before the system's versions, so that they are measured from it."""
    specs = specs or installed_rulesets()
    versions = [spec for spec in specs_of(system, specs) if not is_as_written(spec)]
    if not versions:
        return specs
    specs = [spec for spec in specs if spec in versions or not specs_of(system, [spec])]
    if on:
        specs.insert(specs.index(versions[0]), _as_written(system))
    return specs


def tick_rule(
    job: Job, *, specs: list[str], system: str, version: int, rule: str, on: bool, nth: int = 0
) -> list[str]:
    """`nth` tells apart the listings of a house rule that a spec has more than once."""
    specs, at = _with_version(specs, system, version)
    items = items_of(specs[at])
    position = _position(items, rule, nth)
    if on and position is None:
        items.append(SpecItem(rule, {}))
    elif not on and position:
        del items[position]
    return _replacing(specs, at, items)


def set_option(
    job: Job,
    *,
    specs: list[str],
    system: str,
    version: int,
    plugin: str,
    option: str,
    value: str,
    nth: int = 0,
) -> list[str]:
    """With an empty `value`, the option goes back to its default."""
    specs, at = _with_version(specs, system, version)
    items = items_of(specs[at])
    if (position := _position(items, plugin, nth)) is not None:
        name, options = items[position]
        others = {key: each for key, each in options.items() if fold(key) != fold(option)}
        items[position] = SpecItem(name, others | ({option: value} if value.strip() else {}))
    return _replacing(specs, at, items)


def set_label(job: Job, *, specs: list[str], at: int, label: str) -> list[str]:
    """With an empty `label`, the spec at this place in the list goes by its own name."""
    specs, label = specs or installed_rulesets(), label.strip()
    if 0 <= at < len(specs):
        spec = unlabelled(specs[at])
        specs[at] = with_label(label, spec)
        if split_label(specs[at]) != (label, spec):
            raise InputError(f"{quoted(label)} cannot be a label; leave out its punctuation")
    return specs


def including(job: Job, *, specs: list[str], spec: str) -> list[str]:
    specs = specs or installed_rulesets()
    return specs if spec in map(unlabelled, specs) else [*specs, spec]


def with_and_without(job: Job, *, specs: list[str], spec: str, rule: str) -> list[str]:
    """The specs, led by this one without a house rule and then with it."""
    listed = {unlabelled(each): each for each in specs or installed_rulesets()}
    pair = [spec, spell_spec([*parse_spec(spec), SpecItem(rule, {})])]
    return [*(listed.pop(each, each) for each in pair), *listed.values()]


def _as_written(system: str) -> str:
    return spell_spec([SpecItem(system, {})])


def _position(items: list[SpecItem], name: str, nth: int) -> int | None:
    found = [position for position, item in enumerate(items) if name_of(item) == name]
    return found[nth] if 0 <= nth < len(found) else None


def _with_version(specs: list[str], system: str, version: int) -> tuple[list[str], int]:
    """The specs, and where this version is among them. One that is not there yet is begun."""
    specs = specs or installed_rulesets()
    own = specs_of(system, specs)
    versions = [at for at, spec in enumerate(specs) if spec in own and not is_as_written(spec)]
    if 0 <= version < len(versions):
        return list(specs), versions[version]
    # Only specs of the first one's rule set are paired with it, so this system goes first.
    return [*own, _as_written(system), *(spec for spec in specs if spec not in own)], len(own)


def _replacing(specs: list[str], at: int, items: list[SpecItem]) -> list[str]:
    specs[at] = spec = with_label(label_of(specs[at]), spell_spec(items))
    if items_of(spec) != items:
        raise InputError("a rule spec cannot hold that value; leave out its quotation marks")
    namesakes = specs_of(name_of(items[0]), specs)
    if is_as_written(spec) and sum(map(is_as_written, namesakes)) > 1:
        del specs[at]
    return specs

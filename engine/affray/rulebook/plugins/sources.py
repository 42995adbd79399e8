"""Finding plugins, and describing each as plain data that a log or a worker can be given."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import metadata, resources
from pathlib import Path
from typing import Literal

from msgspec import Struct

from affray.core.errors import InputError, PluginError
from affray.core.names import match, quoted, suggest
from affray.reading.text import read_text
from affray.rulebook.plugins.spec import SpecItem, parse_spec

RULESETS = "affray.rulesets"
HOUSE_RULES = "affray.house_rules"
DEFAULT_RULES = "d3"


class PluginSource(Struct, frozen=True):
    """One plugin of a rule spec, whole.

    `text` is the content of a loose `.py` (`file`) or `.toml` (`data`) plugin. `files` has the
    content of each file that an option names; those not yet read are looked for in `folder`.
    """

    name: str
    origin: Literal["installed", "file", "data"]
    options: Mapping[str, str] = {}
    text: str = ""
    path: str = ""
    files: Mapping[str, str] = {}
    folder: str | None = None


@cache
def _entry_points() -> Mapping[str, metadata.EntryPoints]:
    """Finding them reads a file of every installed package, so it is done once for both groups."""
    found = metadata.entry_points()
    return {group: found.select(group=group) for group in (RULESETS, HOUSE_RULES)}


@cache
def installed(group: str) -> Mapping[str, tuple[metadata.EntryPoint, ...]]:
    """Entry points by name. Nothing is imported, so a broken plugin harms only its own users."""
    found: dict[str, dict[str, metadata.EntryPoint]] = {}
    for point in _entry_points()[group]:
        found.setdefault(point.name, {})[point.value] = point
    return {name: tuple(found[name].values()) for name in sorted(found)}


def installed_rulesets() -> list[str]:
    """The default first, which makes it the baseline of a comparison, and `bx` last."""
    return sorted(installed(RULESETS), key=lambda name: (name != DEFAULT_RULES, name == "bx"))


def entry_point(name: str) -> metadata.EntryPoint | None:
    points = installed(RULESETS).get(name, ()) + installed(HOUSE_RULES).get(name, ())
    if len(points) > 1:
        rivals = " and ".join(point.value for point in points)
        raise PluginError(f"two installed plugins are called {name}: {rivals}; uninstall one")
    return points[0] if points else None


def resolve_spec(spec: str, folder: Path | None = None) -> tuple[PluginSource, ...]:
    """The plugins that a spec names. Relative paths start from `folder`."""
    first, *rest = parse_spec(spec)
    return (
        resolve(first, RULESETS, folder),
        *(resolve(item, HOUSE_RULES, folder) for item in rest),
    )


def labels_of(sources: Sequence[PluginSource]) -> list[str]:
    """What each goes by in one spec: its name, with `#2` and so on if it is listed again."""
    names = [source.name for source in sources]
    counts = [names[: index + 1].count(name) for index, name in enumerate(names)]
    return [name if n == 1 else f"{name}#{n}" for name, n in zip(names, counts, strict=True)]


def base_name(label: str) -> str:
    return re.sub(r"#\d+$", "", label)


def is_loose_code(name: str) -> bool:
    return name.lower().endswith(".py")


def loose_name(file: str) -> str:
    """`affray_brawl.py` is `brawl`, so that a plugin is the same whether loose or installed."""
    return Path(file).stem.removeprefix("affray_")


@cache
def is_shipped(plugin: str) -> bool:
    """Whether it is one of the plugins that come with Affray."""
    points = installed(RULESETS).get(plugin) or installed(HOUSE_RULES).get(plugin, ())
    return any(point.dist and point.dist.name == "affray" for point in points)


def resolve(item: SpecItem, group: str, folder: Path | None = None) -> PluginSource:
    base = os.fspath(folder or "")
    if item.name.lower().endswith((".py", ".toml")):
        path = Path(base, os.path.expanduser(item.name))  # noqa: PTH111 - this one cannot raise
        origin: Literal["file", "data"] = "file" if is_loose_code(item.name) else "data"
        return PluginSource(
            loose_name(item.name), origin, item.options, read_text(path), str(path), {}, base
        )
    name = match(item.name, [*installed(RULESETS), *installed(HOUSE_RULES)])
    point = entry_point(name) if name else None
    if name is None or point is None:
        kind = "rule set" if group == RULESETS else "house rule"
        hint = suggest(item.name, installed(group))
        if "/" in item.name or Path(base, f"{item.name[:200]}.py").is_file():
            hint = "a file's name must end in .py or .toml"
        raise InputError(f"unknown {kind} {quoted(item.name)}; {hint}")
    if point.attr and point.attr.endswith(".toml"):
        try:
            text = resources.files(point.module).joinpath(point.attr).read_text("utf-8")
        except (ImportError, OSError) as error:
            raise PluginError(f"the installed plugin {name} would not load: {error}") from error
        return PluginSource(name, "data", item.options, text, folder=base)
    return PluginSource(name, "installed", item.options, folder=base)

"""Which systems and house rules the form offers. Looking at a loose file runs none of its code."""

import ast
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from affray.core.errors import AffrayError
from affray.rulebook.compiler import compile_sources
from affray.rulebook.outline import inventory
from affray.rulebook.plugins.loader import HOOK_NAMES, load
from affray.rulebook.plugins.sources import (
    RULESETS,
    PluginSource,
    installed,
    is_loose_code,
    loose_name,
)
from affray.rulebook.traits import JOINERS
from affray.web.jobs import Job


class Offer(Struct):
    """A house rule `fits` the rule sets named, or with None, any that it has not been tried on."""

    name: str
    about: str
    is_system: bool = False
    fits: Sequence[str] | None = None
    error: str | None = None


def offers(job: Job, *, loose: dict[str, str]) -> list[Offer]:
    """What is installed, and the plugins among these texts, which are by their files' names."""
    own = (
        _code(name, text) if is_loose_code(name) else _data(name, text)
        for name, text in loose.items()
    )
    return [*_installed(), *filter(None, own)]


@cache
def _installed() -> list[Offer]:
    found = inventory()
    systems = [Offer(each.name, each.about, True, error=each.error) for each in found.rulesets]
    return systems + [
        Offer(each.name, each.about, fits=_unless_all(each.rulesets), error=each.error)
        for each in found.house_rules
        if each.name not in JOINERS  # Ticking one would change nothing.
    ]


def _unless_all(rulesets: Sequence[str]) -> Sequence[str] | None:
    return None if set(rulesets) == set(installed(RULESETS)) else rulesets


def _data(name: str, text: str) -> Offer | None:
    if not name.lower().endswith(".toml") or not text.strip():
        return None
    source = PluginSource(loose_name(name), "data", text=text, path=name)
    try:
        about = load(source).about
    except AffrayError:
        return None  # An encounter, say, or a table.
    fits = []
    for ruleset in installed(RULESETS):
        try:
            compile_sources([PluginSource(ruleset, "installed"), source])
        except AffrayError:
            continue
        fits.append(ruleset)
    return Offer(f"./{name}", about, fits=_unless_all(fits))


def _code(name: str, text: str) -> Offer | None:
    if not any(hook in text for hook in HOOK_NAMES):
        return None
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Offer(f"./{name}", "")  # Ticking it shows the error, at its line.
    about = " ".join((ast.get_docstring(tree) or "").partition("\n\n")[0].split())
    functions = {each.name for each in tree.body if isinstance(each, ast.FunctionDef)}
    is_system = "affray_describe_ruleset" in functions
    return Offer(f"./{name}", about, is_system, list(_rulesets_named(tree)) or None)


def _rulesets_named(tree: ast.Module) -> Iterator[str]:
    """Those that the code imports, or gives to `rules.requires`."""
    by_module = {points[0].module: name for name, points in installed(RULESETS).items()}
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(module=str(module)) | ast.alias(name=module) if module in by_module:
                yield by_module[module]
            case ast.Call(func=ast.Attribute(attr="requires"), args=names):
                yield from (str(each.value) for each in names if isinstance(each, ast.Constant))

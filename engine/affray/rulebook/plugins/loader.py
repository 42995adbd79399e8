"""Turning a plugin's source into a module, and registering it with pluggy."""

import builtins
import linecache
import sys
import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from hashlib import sha256
from importlib.metadata import Distribution
from pathlib import Path
from types import ModuleType
from typing import Any

import pluggy

from affray.core.diagnostics import Diagnostics
from affray.core.errors import InputError, PluginError
from affray.core.model.records import Record
from affray.core.names import fold, suggest
from affray.encounter.entries import Systems
from affray.rulebook.plugins import hooks
from affray.rulebook.plugins.blame import blaming, describe_failure
from affray.rulebook.plugins.data_rules import data_plugin
from affray.rulebook.plugins.sources import (
    RULESETS,
    PluginSource,
    base_name,
    entry_point,
    installed,
    labels_of,
)
from affray.rulebook.ruleset import RuleSet

HOOK_NAMES = tuple(name for name in vars(hooks) if name.startswith("affray_"))
LOOSE_PREFIX = "_affray_loose_"
_RUNNING_LOOSE_CODE = threading.RLock()


class Plugin(Record):
    """A loaded plugin. `home` is its file, or its package's folder."""

    source: PluginSource
    module: ModuleType
    version: str
    home: str

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def about(self) -> str:
        return " ".join((self.module.__doc__ or "").strip().partition("\n\n")[0].split())

    @property
    def digest(self) -> str:
        if self.source.origin == "installed":
            return digest_files(Path(self.home))
        return _digest(self.source.text)


@cache
def digest_files(home: Path) -> str:
    """Once per process, like the import: a later edit on disk is not the code that is running."""
    files = [home] if home.is_file() else [*home.rglob("*.py"), *home.rglob("*.toml")]
    texts = (path.read_text("utf-8", "replace") for path in sorted(files, key=Path.as_posix))
    return _digest("\0".join(texts))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def load(source: PluginSource, game: PluginSource | None = None) -> Plugin:
    """`game` is the first plugin of its spec, which a loose file may import."""
    Diagnostics(plugin=source.name).debug("loading plugin", origin=source.origin)
    if source.origin == "data":
        return Plugin(source, data_plugin(source), "", source.path or source.name)
    if source.origin == "file":
        module = _run_loose_file(source, game)
        return Plugin(source, module, str(getattr(module, "__version__", "")), source.path)
    point = entry_point(source.name)
    if point is None:
        raise PluginError(f"the plugin {source.name} is not installed")
    try:
        module = point.load()
    except (Exception, SystemExit) as error:
        cause = describe_failure(error)
        raise PluginError(f"the installed plugin {source.name} would not load: {cause}") from error
    if not isinstance(module, ModuleType):
        raise PluginError(f"the entry point of {source.name} must name a module, not {point.value}")
    file = Path(module.__file__ or source.name)
    home = file.parent if file.name == "__init__.py" else file
    return Plugin(source, module, _version_of(point.dist) if point.dist else "", str(home))


@cache
def _version_of(package: Distribution) -> str:
    """Asking parses all of the package's metadata, its README included."""
    return package.version


def _other_loose_file(source: PluginSource, game: PluginSource | None) -> PluginSource | None:
    return game if game and game.origin == "file" and game.name != source.name else None


def _loose_module_name(source: PluginSource, game: PluginSource | None) -> str:
    """A house rule is run afresh for each version of a loose game, whose parts it may hold."""
    files = filter(None, (source, _other_loose_file(source, game)))
    return LOOSE_PREFIX + _digest("".join(each.path + each.text for each in files))


def _builtins_that_import(game: PluginSource) -> dict[str, Any]:
    """With these, `import brawl` and `import affray_brawl` give the loose game that is in play.

    `sys.modules` would not do, since two games of one name may be compared in one process.
    """
    module, name = _run_loose_file(game, None), game.name.replace("-", "_")

    def find(wanted: str, *arguments: Any, **keywords: Any) -> ModuleType:
        is_the_game = wanted in (name, f"affray_{name}")
        return module if is_the_game else builtins.__import__(wanted, *arguments, **keywords)

    return vars(builtins) | {"__import__": find}


def adopt_if_imported(source: PluginSource, game: PluginSource) -> None:
    """Use the module that a test has imported from this file, so that both see the same classes."""
    path = Path(source.path)
    imported = sys.modules.get(path.stem)
    if imported and Path(getattr(imported, "__file__", None) or "").resolve() == path.resolve():
        sys.modules.setdefault(_loose_module_name(source, game), imported)


def _run_loose_file(source: PluginSource, game: PluginSource | None) -> ModuleType:
    # Compiled from text under a name made of its content: the import system would run stale
    # bytecode after a quick edit, and a worker on another machine has no file at all.
    name = _loose_module_name(source, game)
    lines = source.text.splitlines(keepends=True)
    linecache.cache[source.path] = (len(source.text), None, lines, source.path)
    # Another thread must not find the module before its code has run.
    with _RUNNING_LOOSE_CODE:
        if name not in sys.modules:
            module = ModuleType(name)
            module.__file__ = source.path
            if importable := _other_loose_file(source, game):
                vars(module)["__builtins__"] = _builtins_that_import(importable)
            sys.modules[name] = module
            try:
                with blaming({source.path: source.name}, "while loading"):
                    exec(compile(source.text, source.path, "exec", dont_inherit=True), vars(module))
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]


class Plugins:
    """The plugins of one spec, in its order, registered with a pluggy manager of their own."""

    def __init__(self, sources: Sequence[PluginSource]) -> None:
        self._manager = hooks.new_manager()
        self.by_name: dict[str, Plugin] = {}
        for label, source in zip(labels_of(sources), sources, strict=True):
            if source.name == hooks.PROJECT or not _may_share(source, sources):
                raise InputError(
                    f"the plugin {source.name} is listed twice; drop one, rename the file, or "
                    "give each a side= or who= of its own"
                )
            self.by_name[label] = plugin = load(source, sources[0])
            self._check_hooks(plugin)
        firsts = [plugin for label, plugin in self.by_name.items() if label == plugin.name]
        # pluggy calls the last registered first, and hooks are to run in the order of the spec.
        for plugin in reversed(firsts):
            self._register(plugin)
        self.homes = {plugin.home: plugin.name for plugin in firsts}

    def implementations(self, hook: str) -> list[tuple[str, Callable[..., Any]]]:
        """Each function that implements a hook, with its plugin's name, in the spec's order."""
        order = list(self.by_name)
        found = getattr(self._manager.hook, hook).get_hookimpls()
        found.sort(key=lambda each: order.index(each.plugin_name))
        return [(each.plugin_name, each.function) for each in found]

    def has_other_hooks(self, plugin: str) -> bool:
        """Whether it does anything besides registering rules, such as observing events."""
        callers = self._manager.get_hookcallers(self.by_name[plugin].module) or ()
        return any(each.name != "affray_register_rules" for each in callers)

    def call_all(self, hook: str, **arguments: object) -> None:
        with blaming(self.homes, f"in {hook}"):
            getattr(self._manager.hook, hook)(**arguments)

    def call(self, hook: str, plugin: str, **arguments: object) -> list[Any]:
        """Call a hook on one plugin, so that its results and its failures are known as its own."""
        others = [each.module for each in self.by_name.values() if each.name != base_name(plugin)]
        with blaming(self.homes, f"in {hook}"):
            results: list[Any] = self._manager.subset_hook_caller(hook, others)(**arguments)
        return results

    def ruleset(self, plugin: str) -> RuleSet | None:
        return next(iter(self.call("affray_describe_ruleset", plugin)), None)

    def _register(self, plugin: Plugin) -> None:
        try:
            self._manager.register(plugin.module, plugin.name)
        except (pluggy.PluginValidationError, ValueError) as error:
            raise PluginError(f"{plugin.name}: {' '.join(str(error).split())}") from error

    def _check_hooks(self, plugin: Plugin) -> None:
        """pluggy says nothing of a misspelt or unmarked hook, and the rule would just not run."""
        found = False
        for name, function in vars(plugin.module).items():
            marks = self._manager.parse_hookimpl_opts(plugin.module, name)
            hook = (marks.get("specname") if marks else None) or name
            if marks is None and not (name.startswith("affray_") and callable(function)):
                continue
            if hook not in HOOK_NAMES and not (marks and marks.get("optionalhook")):
                raise PluginError(
                    f"{plugin.name}: {hook} is not a hook; {suggest(hook, HOOK_NAMES)}"
                )
            if marks is None:
                raise PluginError(f"{plugin.name}: {name} needs @hookimpl on the line above it")
            found = True
        if not found:
            raise PluginError(
                f"{plugin.name} implements no hook; it needs a function such as "
                "affray_register_rules, with @hookimpl on the line above it"
            )


def _may_share(source: PluginSource, sources: Sequence[PluginSource]) -> bool:
    """One house rule may be listed again, for other combatants."""
    namesakes = [each for each in sources if each.name == source.name]
    return len(namesakes) == 1 or all(
        each.text == source.text and {"side", "who"} & set(map(fold, each.options))
        for each in namesakes
    )


def installed_systems() -> Systems:
    return {name: partial(_overrides_of, name) for name in installed(RULESETS)}


@cache
def _overrides_of(name: str) -> type | None:
    try:
        ruleset = Plugins([PluginSource(name, "installed")]).ruleset(name)
    except PluginError:
        return None  # Only those who fight under it need to hear that it is broken.
    return ruleset.overrides if ruleset else None

"""Every part that a spec's plugins declared, checked for clashes and looked up by id."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, get_args

from affray.core.errors import PluginError, PluginMissingError
from affray.core.model.events import Event
from affray.core.names import match, nearest, suggest
from affray.core.rules.parts import TURN, Action, Menu, Part, Table
from affray.core.rules.vocabulary import SHARED_VALUES
from affray.rulebook.declarations import Declarations, Patch
from affray.rulebook.plugins.sources import HOUSE_RULES, RULESETS, installed

P = TypeVar("P", bound=Part)


class Registry:
    def __init__(self, declared: Mapping[str, Declarations]) -> None:
        self.declared = declared
        self.ruleset = next(iter(declared))
        self.parts: dict[str, Part] = {}
        for plugin, rules in declared.items():
            meant_for = [self._as_known(name) for name in rules.meant_for]
            if meant_for and self.ruleset not in meant_for:
                raise self._wrong_ruleset(plugin, *meant_for, because=rules.because)
            for part in _in_order(rules):
                if (rival := self.parts.setdefault(part.id, part)) is not part:
                    first, second = (
                        "function" if hasattr(each, "function") else type(each).__name__.lower()
                        for each in (rival, part)
                    )
                    raise PluginError(
                        f"{plugin} declares {part.id} twice (as {first} and as {second}). Options, "
                        "counters, conditions and functions each need a name of their own"
                    )
        for plugin, rules in declared.items():
            for revision in rules.revisions:
                if revision.rule not in self.parts:
                    hint = suggest(revision.rule, self.parts)
                    raise PluginError(f"{plugin} has a revision of no such rule; {hint}")

    def of(self, kind: type[P]) -> list[P]:
        return [part for part in self.parts.values() if isinstance(part, kind)]

    def find(self, wanted: object, asker: str, *kinds: type[P]) -> P:
        """The part that `asker` means by a handle, an id, or a name in the rule set."""
        noun = " or ".join(kind.__name__.lower() for kind in kinds)
        if not isinstance(wanted, Part | str):
            raise PluginError(f"{asker} names {wanted!r}, which is not a {noun}")
        key = wanted if isinstance(wanted, str) else wanted.id
        shared = {name: each for each in SHARED_VALUES for name in (each.id, each.name.upper())}
        if isinstance(exact := shared.get(key), kinds):
            return exact
        if "." not in key:
            # A table that bears its house rule's name, as `powers` does, needs no more.
            is_theirs = f"{self.ruleset}.{key}" not in self.parts and key in installed(HOUSE_RULES)
            key = f"{key if is_theirs and Table in kinds else self.ruleset}.{key}"
        if isinstance(own := self.parts.get(key), kinds):
            return own
        candidates = {name: part for name, part in self.parts.items() if isinstance(part, kinds)}
        if found := match(key, candidates):
            return candidates[found]
        if key in self.parts:
            raise PluginError(f"{asker} takes {key} for a {noun}, and it is not one")
        self.require_plugin(key.rpartition(".")[0], asker)
        raise PluginError(f"{asker} names the unknown {noun} {key!r}; {suggest(key, candidates)}")

    def events_of(self, trigger: Patch, kinds: Iterable[type[Event]]) -> list[Any]:
        """What a trigger is on: a type of event, a union, or the tag of one of these `kinds`."""
        tags = {str(kind.__struct_config__.tag): kind for kind in kinds}
        wanted = trigger.target
        if isinstance(wanted, str):
            return [
                tags.get(wanted)
                or tags.get(f"{self.ruleset}.{wanted}")
                or tags.get(f"affray.{wanted}", wanted)
            ]
        return list(get_args(wanted)) or [wanted]

    def menu_of(self, action: Action) -> Menu:
        if action.menu is not TURN:
            return self.find(action.menu, action.plugin, Menu)
        menus = [menu for menu in self.of(Menu) if menu.plugin == self.ruleset]
        mains = [menu for menu in menus if menu.main] or menus
        mains = [each for each in menus if action.timing in each.declared_first] or mains
        if len(mains) != 1:
            raise PluginError(f"{action.id} is for TURN, and {self.ruleset} has no main menu")
        return mains[0]

    def require_plugin(self, plugin: str, asker: str) -> None:
        """Refuse a rule that builds on an installed plugin that the spec does not name."""
        plugin = self._as_known(plugin)
        if plugin in self.declared:
            return
        if plugin in installed(RULESETS):
            raise self._wrong_ruleset(asker, plugin)
        if plugin in installed(HOUSE_RULES):
            error = PluginMissingError(
                f"{asker} builds on {plugin}; add +{plugin} to the rule spec"
            )
            error.plugin = plugin
            raise error

    def _as_known(self, plugin: str) -> str:
        """`Melee Phase` is `melee-phase`, as it is in a rule spec."""
        known = [*self.declared, *installed(RULESETS), *installed(HOUSE_RULES)]
        return match(plugin, known) or plugin

    def _wrong_ruleset(self, plugin: str, *right: str, because: str = "") -> PluginError:
        remedy = f"start the rule spec with {right[0]}"
        known = [self.ruleset, *installed(RULESETS)]
        if right[0] not in known and (close := nearest(right[0], known)):
            remedy = f"did you mean {close!r}?"
        why = f", because {because}" if because else ""
        return PluginError(
            f"{plugin} is a house rule for {' or '.join(right)}, not for {self.ruleset}{why}; "
            + remedy
        )


def _in_order(rules: Declarations) -> list[Part]:
    """The parts that `in_order` names trade places, and the rest stay where they are."""
    parts = list(rules.parts)
    for names in rules.orders:
        places = {part.id.removeprefix(f"{rules.name}."): at for at, part in enumerate(parts)}
        for name in names:
            if name not in places or names.count(name) > 1:
                fault = (
                    "twice" if name in places else f"but has no such rule; {suggest(name, places)}"
                )
                raise PluginError(f"{rules.name} puts {name!r} in order {fault}")
        ordered = [parts[places[name]] for name in names]
        for at, part in zip(sorted(places[name] for name in names), ordered, strict=True):
            parts[at] = part
    return parts

"""What all the methods of `Rules` share: making a part, and recording it."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from affray.core.errors import RuleError
from affray.core.fight import Fight
from affray.core.model.combat import Combat
from affray.core.rules.parts import (
    Part,
    Source,
)
from affray.rulebook.declarations import (
    Declarations,
)

P = TypeVar("P", bound=Part)
PhaseFunction = Callable[[Fight], None]


class BaseRules:
    def __init__(self, name: str, ruleset: str = "", combat: Combat | None = None) -> None:
        self.combat = combat or Combat()
        """The rule set's words, so that a plugin can declare only what the game can play."""
        self.name = name
        self.ruleset = ruleset or name
        self._declared = Declarations(name)

    def _decorator(self, part: type[P], source: Source, /, **details: Any) -> Callable[[Any], P]:
        self._check_source(source)

        def register(function: Any) -> P:
            suffix = ""
            if isinstance(function, Part):
                # Decorators are stacked. Each makes a rule of its own: `name`, `name_2` and so on.
                function = getattr(function, "function", function)
                made = sum(
                    getattr(each, "function", 0) is function for each in self._declared.parts
                )
                suffix = f"_{made + 1}"
            name = function.__name__ + suffix
            return self._add(part, name, source, summary_of(function), function=function, **details)

        return register

    def _add(
        self, part: type[P], name: str, source: Source, doc: str, /, *more: Any, **details: Any
    ) -> P:
        self._check_source(source)
        made = part(f"{self.name}.{name}", self.name, name, source, doc, *more, **details)
        self._declared.parts.append(made)
        return made

    @staticmethod
    def _check_source(source: object) -> None:
        if callable(source):
            raise RuleError("this decorator needs brackets, as in @rules.phase()")
        if source not in get_args(Source):
            raise RuleError(f"a source is printed, companion or assumed, not {source!r}")


def summary_of(function: object) -> str:
    return " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())

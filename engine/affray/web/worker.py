"""What a browser's worker loads while it has no job, so that no job need wait for it."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

import affray
from affray.rulebook.plugins.sources import HOUSE_RULES, RULESETS, installed
from affray.web import api


def warm_up() -> Iterator[None]:
    """It pauses after each import, so that a job can come in between."""
    points = [*installed(RULESETS).values(), *installed(HOUSE_RULES).values()]
    plugins = [point.module for rivals in points for point in rivals]
    operations = [each.name for each in iter_modules(api.__path__, f"{api.__name__}.")]
    for module in (*plugins, *operations):
        import_module(module)
        yield
    for name in dir(affray):
        if name not in vars(affray):
            getattr(affray, name)  # It is loaded on demand.
            yield

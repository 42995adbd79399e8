"""What a browser's worker loads while it has no job, so that no job need wait for it."""

from pkgutil import iter_modules

from affray.rulebook.plugins.sources import HOUSE_RULES, RULESETS, installed
from affray.web import api


def modules_to_warm() -> list[str]:
    points = [*installed(RULESETS).values(), *installed(HOUSE_RULES).values()]
    operations = [each.name for each in iter_modules(api.__path__, f"{api.__name__}.")]
    return [*(point.module for rivals in points for point in rivals), *operations]

"""House rules with no code: TOML that sets options, changes tables, and says how to play."""

from types import ModuleType
from typing import Annotated, Any

from msgspec import Struct

from affray.core.model.questions import option_key
from affray.core.rules.policies import Policy
from affray.encounter.schema import also
from affray.reading.coerce import coerce, coerce_fields
from affray.reading.documents import parse_document
from affray.reading.places import Place, Problems
from affray.rulebook.declarations import Setting
from affray.rulebook.plugins.hooks import hookimpl
from affray.rulebook.plugins.sources import PluginSource
from affray.rulebook.rules import Rules, declarations_of


class _DataRule(Struct):
    about: str = ""
    rulesets: Annotated[tuple[str, ...], also("for", "ruleset")] = ()
    options: dict[str, Any] = {}
    tables: dict[str, dict[str, Any]] = {}
    policies: list[dict[str, Any]] = []
    dials: dict[str, dict[str, Any]] = {}


def data_plugin(source: PluginSource) -> ModuleType:
    """A module with the hook that the file would have had if it were written in Python."""
    problems = Problems()
    table, place = parse_document(source.text, source.path or f"{source.name}.toml")
    found, places = coerce_fields(table, _DataRule, place, problems)
    problems.raise_any()
    data = _DataRule(**found)
    policies = [
        _read_policy(row, places["policies"] / index, problems)
        for index, row in enumerate(data.policies)
    ]
    problems.raise_any()

    @hookimpl
    def affray_register_rules(rules: Rules) -> None:
        rules.requires(*data.rulesets)
        declarations_of(rules).policies.extend(policies)
        declarations_of(rules).dials.extend(
            Setting(name, value, side, places["dials"] / side / name)
            for side, dials in data.dials.items()
            for name, value in dials.items()
        )
        for name, value in data.options.items():
            declarations_of(rules).settings.append(
                Setting(name, value, None, places["options"] / name)
            )
        for name, rows in data.tables.items():
            for row, cells in rows.items():
                declarations_of(rules).settings.append(
                    Setting(name, cells, row, places["tables"] / name / row)
                )

    module = ModuleType(source.name, data.about)
    vars(module)["affray_register_rules"] = affray_register_rules
    return module


def _read_policy(row: dict[str, Any], place: Place, problems: Problems) -> tuple[Policy, Place]:
    # `choose = true` and `choose = 3` are the answers yes and 3.
    words = {key: option_key(value) for key, value in row.items()}
    policy: Policy = coerce(words, Policy, place, problems)
    if policy and [policy.choose, policy.avoid, policy.pick].count(None) != 2:
        problems.add(place, "a policy needs just one of choose, avoid and pick")
    return policy, place

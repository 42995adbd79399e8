"""House rules with no code: TOML that sets options and changes tables."""

from types import ModuleType
from typing import Annotated, Any

from msgspec import Struct

from affray.encounter.schema import also
from affray.reading.coerce import coerce_fields
from affray.reading.documents import parse_document
from affray.reading.places import Problems
from affray.rulebook.declarations import Setting
from affray.rulebook.plugins.hooks import hookimpl
from affray.rulebook.plugins.sources import PluginSource
from affray.rulebook.rules import Rules, declarations_of


class _DataRule(Struct):
    about: str = ""
    rulesets: Annotated[tuple[str, ...], also("for", "ruleset")] = ()
    options: dict[str, Any] = {}
    tables: dict[str, dict[str, Any]] = {}


def data_plugin(source: PluginSource) -> ModuleType:
    """A module with the hook that the file would have had if it were written in Python."""
    problems = Problems()
    table, place = parse_document(source.text, source.path or f"{source.name}.toml")
    found, places = coerce_fields(table, _DataRule, place, problems)
    problems.raise_any()
    data = _DataRule(**found)

    @hookimpl
    def affray_register_rules(rules: Rules) -> None:
        rules.requires(*data.rulesets)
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

"""The value of every option and table under one rule spec."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from affray.core.errors import InputError, PluginError
from affray.core.model.codec import to_plain
from affray.core.names import fold, match, nearest, quoted, suggest
from affray.core.rules.parts import Dial, Option, Part, Table
from affray.reading.coerce import coerce, required_fields, with_cells
from affray.reading.documents import parse_document
from affray.reading.guards import reading_only_within
from affray.reading.places import Place, Problems
from affray.reading.roll_tables import in_order_of_rolls
from affray.reading.spreadsheets import RowReader
from affray.reading.text import read_text
from affray.rulebook.declarations import RowsOption, Setting
from affray.rulebook.plugins.sources import PluginSource, is_shipped, labels_of
from affray.rulebook.registry import Registry

_CONFINERS = ("side", "who")
_MOST_ROWS = 10_000


@lru_cache(maxsize=256)
def _rows_of(row_type: Any, text: str, file: str) -> Mapping[str, Any]:
    """Remembered, since reading its tables is half of compiling a rule spec."""
    (rows, place), problems = parse_document(text, file), Problems()
    read = {name: coerce(row, row_type, place / name, problems) for name, row in rows.items()}
    problems.raise_any()
    return read


class Settings:
    """Defaults first, then what house rules set, then what the spec itself says."""

    def __init__(
        self, registry: Registry, sources: list[PluginSource], sides: Sequence[str]
    ) -> None:
        self._registry = registry
        self._problems = Problems()
        self.values: dict[Part, Any] = {option: option.default for option in registry.of(Option)}
        self.values |= {table: self._read_table(table) for table in registry.of(Table)}
        self.values |= {dial: {} for dial in registry.of(Dial)}
        self.changed_by: dict[tuple[Part, str, str], str] = {}
        self.confined: dict[str, dict[str, str]] = {}
        self.files: dict[str, dict[str, str]] = {label: {} for label in labels_of(sources)}
        for option in registry.of(Option):
            _check_readings(option)
        for plugin, rules in registry.declared.items():
            for setting in rules.settings:
                self._apply(plugin, setting)
            for setting in rules.dials:
                place = setting.place or Place(plugin)
                dial = registry.find(setting.target, plugin, Dial)
                side = side_meant(str(setting.row), sides, place, self._problems)
                self.values[dial][side] = coerce(setting.value, float, place, self._problems)
        for label, source in zip(labels_of(sources), sources, strict=True):
            for name, typed in source.options.items():
                self._set_from_spec(replace(source, name=label), name, typed)
        self._problems.raise_any()
        for table in registry.of(Table):
            self.values[table] = MappingProxyType(self.values[table])

    def _read_table(self, table: Table[Any]) -> dict[str, Any]:
        with reading_only_within():  # The plugin's own code names this file.
            text = read_text(table.path, shipped=is_shipped(table.plugin))
        row_type: Any = table.row  # mypy does not know that a class can be hashed.
        return dict(_rows_of(row_type, text, str(table.path)))

    def _apply(self, plugin: str, setting: Setting) -> None:
        place = setting.place or Place(plugin)
        if setting.row is None:
            option = self._registry.find(setting.target, plugin, Option)
            if isinstance(option, RowsOption):
                raise PluginError(f"{plugin}: {option.id} names a file, so set it in the rule spec")
            self._claim((option, "", ""), plugin)
            self.values[option] = coerce(setting.value, option.type, place, self._problems)
            return
        table = self._registry.find(setting.target, plugin, Table)
        rows, cells = self.values[table], setting.value
        name = match(setting.row, rows)
        given = list(cells) if isinstance(cells, dict) else []
        if name is not None:
            rows[name] = with_cells(rows[name], cells, place, self._problems)
        elif len(given) >= max(1, len(required_fields(table.row))):
            rows[setting.row] = coerce(cells, table.row, place, self._problems)
        else:
            hint = suggest(setting.row, rows)
            self._problems.add(place, f"{table.id} has no row {quoted(setting.row)}; {hint}")
        for cell in given:
            self._claim((table, name or setting.row, fold(cell)), plugin)

    def _claim(self, what: tuple[Part, str, str], plugin: str) -> None:
        rival = self.changed_by.setdefault(what, plugin)
        if rival != plugin:
            name = " ".join(filter(None, (what[0].id, *what[1:])))
            raise PluginError(f"{rival} and {plugin} both set {name}; drop one of them")

    def _set_from_spec(self, source: PluginSource, name: str, typed: str) -> None:
        options = {
            each.name: each for each in self._registry.of(Option) if each.plugin == source.name
        }
        is_house_rule = source.name != self._registry.ruleset
        found = match(name, options)
        if found is None and is_house_rule and fold(name) in _CONFINERS:
            self.confined.setdefault(source.name, {})[fold(name)] = typed
        elif found is None:
            known = [*options, *_CONFINERS] if is_house_rule else list(options)
            raise InputError(
                f"{source.name} has no option {quoted(name)}; {self._hint(name, known)}"
            )
        else:
            option, place = options[found], Place(f"{source.name}({found}=...)")
            self.changed_by[option, "", ""] = "the rule spec"
            if isinstance(option, RowsOption):
                self.values[option] = self._read_rows(source, option, typed)
            else:
                self.values[option] = coerce(typed, option.type, place, self._problems)

    def _hint(self, name: str, known: list[str]) -> str:
        owners = {option.name: option.plugin for option in self._registry.of(Option)}
        if not nearest(name, known) and (elsewhere := match(name, owners)):
            return f"it belongs to {owners[elsewhere]}: write {owners[elsewhere]}({elsewhere}=...)"
        return suggest(name, known)

    def _read_rows(self, source: PluginSource, option: RowsOption, file: str) -> tuple[Any, ...]:
        text = source.files.get(option.name)
        if text is None:
            if source.folder is None:
                raise InputError(f"the log does not hold the file for {option.id}")
            text = read_text(Path(source.folder, file))
        self.files[source.name][option.name] = text
        if file.lower().endswith((".toml", ".json")):
            table, place = parse_document(text, file)
            if len(table) != 1 or not isinstance(listed := next(iter(table.values())), list):
                raise InputError(f"{file}: expected one list of tables, such as [[rows]]")
            rows = [(row, place / next(iter(table)) / index) for index, row in enumerate(listed)]
        else:
            rows = RowReader(option.type, self._problems, _MOST_ROWS).read_text(text, file)
        if not rows:
            self._problems.add(Place(file), "it has no rows")
        read = [(coerce(row, option.type, place, self._problems), place) for row, place in rows]
        # A row that could not be read would show as a gap.
        if option.by and all(row is not None for row, _ in read):
            return in_order_of_rolls(read, option.by, self._problems, rolled=option.rolled)
        return tuple(row for row, _ in read)


class WatchedSettings(dict[Part, Any]):
    """Values that note the id of each option or table that is `read`."""

    def __init__(self, values: Mapping[Part, Any], read: set[str]) -> None:
        super().__init__(values)
        self._read = read

    def __getitem__(self, part: Part) -> Any:
        self._read.add(part.id)
        return super().__getitem__(part)


def side_meant(typed: str, sides: Sequence[str], place: Place, problems: Problems) -> str:
    """With no encounter there are no `sides`, and any will do."""
    found = match(typed, sides)
    if sides and found is None:
        problems.add(place, f"there is no side {quoted(typed)}; {suggest(typed, sides)}")
    return found or typed


def _check_readings(option: Option[Any]) -> None:
    """Each must be one that a rule spec could set, and another than the default."""
    problems = Problems()
    for reading in option.readings:
        place = Place(f"{option.id} has the reading {reading!r}")
        if coerce(str(to_plain(reading)), option.type, place, problems) == option.default:
            problems.add(place, "that is its default")
    if problems.count:
        raise PluginError(problems.lines[0])

"""From loose data to a msgspec type, forgiving spelling and reporting every fault.

msgspec's own conversion stops at the first fault and refuses `"+2"` and `"yes"`, so this walks
its type descriptions instead. In `Meta(extra=...)`, `aliases` are other names for a field,
`spellings` other names for a literal's values, and `units` may follow a number.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, inspect as info
from msgspec.structs import replace

from affray.core.model.dice import Dice
from affray.core.names import fold, quoted, suggest
from affray.reading import scalars
from affray.reading.places import Place, Problems

S = TypeVar("S", bound=Struct)
Stray = Callable[[str, Any, Place], bool]
"""Offered each unknown key with its value and place. Returns whether it took the key."""

_type_info = cache(info.type_info)


def coerce(value: object, kind: Any, place: Place, problems: Problems) -> Any:
    """`value` as a `kind`, or None if faults were added to `problems`."""
    return _coerce(value, _type_info(kind), place, problems)


def coerce_fields(
    value: object, kind: type, place: Place, problems: Problems, stray: Stray | None = None
) -> tuple[dict[str, Any], dict[str, Place]]:
    """The good values that a table gives for a Struct's fields, and the place of each key."""
    if not isinstance(value, Mapping):
        problems.add(place, f"expected a table of keys and values, not {scalars.describe(value)}")
        return {}, {}
    fields = _fields(kind)
    found: dict[str, Any] = {}
    places: dict[str, Place] = {}
    for key, item in value.items():
        name = field_named(kind, key)
        if name is None:
            if not (stray and stray(key, item, place / key)):
                hint = "" if problems.full else suggest(key, fields)
                problems.add((place / key).key, f"unknown key {quoted(key)}; {hint}")
        elif name in places:
            problems.add(place / key, f"{name} is given twice")
        elif item is not None:
            places[name] = place / key
            if (read := _coerce(item, fields[name].type, place / key, problems)) is not None:
                found[name] = read
    return found, places


def report_missing(kind: type, given: Mapping[str, Any], place: Place, problems: Problems) -> None:
    for name in required_fields(kind):
        if name not in given:
            problems.add(place, f"{name} is missing")


def with_cells(row: S, cells: object, place: Place, problems: Problems) -> S:
    """A copy of `row` with some of its cells changed."""
    try:
        return replace(row, **coerce_fields(cells, type(row), place, problems)[0])
    except ValueError as error:
        problems.add(place, str(error))
        return row


@cache
def _fields(kind: type) -> dict[str, info.Field]:
    described = _type_info(kind)
    if not isinstance(described, info.StructType):
        raise TypeError(f"{kind.__name__} must be a msgspec Struct")
    return {field.name: field for field in described.fields}


@cache
def field_spellings(kind: type) -> dict[str, str]:
    """Each field's name, by every folded spelling of it."""
    return {
        fold(spelling): name
        for name, field in _fields(kind).items()
        for spelling in (name, field.encode_name, *_extra(field.type).get("aliases", ()))
    }


def field_named(kind: type, key: str) -> str | None:
    """The field that a key means. `#AT` is the number of attacks, and not the field `at`."""
    spellings = field_spellings(kind)
    # A header may also be marked as a comment, as in `#name`.
    unmarked = key.lstrip().removeprefix("#")
    return spellings.get(fold(key.replace("#", "number"))) or (
        None if "#" in unmarked else spellings.get(fold(unmarked))
    )


def required_fields(kind: type) -> list[str]:
    return [name for name, field in _fields(kind).items() if field.required]


def literal_choices(kind: Any) -> tuple[Any, ...]:
    described = _type_info(kind)
    bare = described.type if isinstance(described, info.Metadata) else described
    return bare.values if isinstance(bare, info.LiteralType) else ()


def _extra(kind: info.Type) -> dict[str, Any]:
    if isinstance(kind, info.UnionType):
        return _extra(kind.types[0])
    return (kind.extra or {}) if isinstance(kind, info.Metadata) else {}


def _coerce(value: Any, kind: info.Type, place: Place, problems: Problems) -> Any:
    extra, before = _extra(kind), problems.count
    kind = kind.type if isinstance(kind, info.Metadata) else kind
    result: Any = None
    try:
        match kind:
            case info.UnionType():
                result = _first_that_fits(value, kind, place, problems)
            case info.StructType() if isinstance(value, kind.cls):
                result = value
            case info.StructType():
                found, places = coerce_fields(value, kind.cls, place, problems)
                if isinstance(value, Mapping):
                    report_missing(kind.cls, places, place, problems)
                result = kind.cls(**found) if problems.count == before else None
            case info.VarTupleType() | info.ListType():
                items = enumerate(_as_many_as(kind, _as_list(value)))
                result = [_coerce(item, kind.item_type, place / at, problems) for at, item in items]
                result = result if isinstance(kind, info.ListType) else tuple(result)
            case info.TupleType():
                result = _coerce_fixed(value, kind, place, problems)
            case info.DictType():
                if not isinstance(value, Mapping):
                    raise ValueError(f"expected a table, not {scalars.describe(value)}")
                result = {
                    key: _coerce(item, kind.value_type, place / key, problems)
                    for key, item in value.items()
                }
            case _:
                result = _coerce_scalar(value, kind, extra)
    except ValueError as error:
        problems.add(place, str(error))
    return result if problems.count == before else None


def _first_that_fits(value: Any, kind: info.UnionType, place: Place, problems: Problems) -> Any:
    *others, last = [each for each in kind.types if not isinstance(each, info.NoneType)]
    for each in others:
        if (result := _coerce(value, each, place, Problems())) is not None:
            return result
    return _coerce(value, last, place, problems)


def _as_list(value: object) -> list[Any]:
    """A spreadsheet cell holds a list as `1d4, 1d4` or `1d4/1d4`."""
    if isinstance(value, str):
        return [part.strip(" \"'") for part in re.split("[,;/]", value.strip(" []()")) if part]
    return list(value) if isinstance(value, list | tuple) else [value]


def _as_many_as(kind: info.CollectionType, items: list[Any]) -> list[Any]:
    if kind.min_length is not None and len(items) < kind.min_length:
        raise ValueError(f"expected at least {kind.min_length} values, not {len(items)}")
    if kind.max_length is not None and len(items) > kind.max_length:
        raise ValueError(f"too many values; the limit is {kind.max_length}")
    return items


def _coerce_fixed(value: Any, kind: info.TupleType, place: Place, problems: Problems) -> Any:
    items = _as_list(value)
    if len(items) == 1 and isinstance(items[0], str):
        items = items[0].split()
    if len(items) != len(kind.item_types):
        raise ValueError(f"expected a list of {len(kind.item_types)} values, not {len(items)}")
    return tuple(
        _coerce(item, each, place / index, problems)
        for index, (item, each) in enumerate(zip(items, kind.item_types, strict=True))
    )


def _coerce_scalar(value: object, kind: info.Type, extra: Mapping[str, Any]) -> object:
    match kind:
        case info.BoolType():
            return scalars.read_bool(value)
        case info.IntType():
            return _within(scalars.read_int(value, extra.get("units", ())), kind)
        case info.FloatType():
            return _within(float(scalars.read_number(value, extra.get("units", ()))), kind)
        case info.LiteralType():
            return scalars.read_choice(value, kind.values, extra.get("spellings", {}))
        case info.EnumType():
            by_value = {member.value: member for member in kind.cls}
            names = {fold(member.name): str(member.value) for member in kind.cls}
            typed = value.value if isinstance(value, kind.cls) else value
            return by_value[scalars.read_choice(typed, by_value, names)]
        case info.StrType():
            return _text_within(scalars.read_text(value), kind)
        case info.CustomType() if kind.cls is Dice:
            return scalars.read_dice(value)
        case info.CustomType() if kind.cls is range:
            return scalars.read_range(value)
        case info.AnyType():
            return value
    name = getattr(getattr(kind, "cls", None), "__name__", type(kind).__name__.removesuffix("Type"))
    raise ValueError(f"its plugin wants a {name}, which a file or a rule spec cannot give")


def _within(number: float, kind: info.IntType | info.FloatType) -> float:
    if kind.ge is not None and number < kind.ge:
        raise ValueError(f"{number:,} is too low; the least is {kind.ge:,}")
    if kind.le is not None and number > kind.le:
        raise ValueError(f"{number:,} is too high; the limit is {kind.le:,}")
    if kind.gt is not None and number <= kind.gt:
        raise ValueError(f"{number:,} is too low; it must be above {kind.gt:,}")
    if kind.lt is not None and number >= kind.lt:
        raise ValueError(f"{number:,} is too high; it must be below {kind.lt:,}")
    if kind.multiple_of and number % kind.multiple_of:
        nearest = round(number / kind.multiple_of) * kind.multiple_of
        raise ValueError(
            f"{number} is not a multiple of {kind.multiple_of}; the nearest is {nearest}"
        )
    return number


def _text_within(text: str, kind: info.StrType) -> str:
    if kind.min_length and len(text) < kind.min_length:
        raise ValueError("it cannot be empty" if not text else f"{quoted(text)} is too short")
    if kind.max_length is not None and len(text) > kind.max_length:
        raise ValueError(f"too long; the limit is {kind.max_length} characters")
    if kind.pattern and not re.search(kind.pattern, text):
        raise ValueError(f"{quoted(text)} does not have the form {kind.pattern}")
    return text

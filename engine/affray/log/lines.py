"""One line of a log: an event or the header to bytes, and back."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from affray.core.errors import InputError, RuleError
from affray.core.model.codec import decode_custom, to_plain
from affray.core.model.events import STAMPS, Event, UnknownEvent
from affray.log.header import FORMAT, Header

_LEADING = ("seq", "round", "kind", "type")
_TRAILING = ("rule", "cause", "minor", "audience", "text", "explained_by")


def event_data(event: Event) -> dict[str, Any]:
    """The event as its line has it: when and what, then its own fields, then why."""
    # Field by field, since an event type may rename its fields or omit their defaults.
    keys = dict(zip(event.__struct_encode_fields__, event.__struct_fields__, strict=True))
    values = {key: getattr(event, name) for key, name in keys.items()}
    data = to_plain({key: value for key, value in values.items() if value is not msgspec.UNSET})
    data["type"] = event.type
    own = {key: data[key] for key in keys if key in data and key not in STAMPS}
    if isinstance(event, UnknownEvent):
        own = event.data
    trailing = {key: data[key] for key in _TRAILING if key in data}
    return {key: data[key] for key in _LEADING} | own | trailing


def encode_event(event: Event) -> bytes:
    """Constructing an event validates nothing, so each line is read back before it is kept."""
    name = type(event).__name__
    try:
        line = msgspec.json.encode(event_data(event)) + b"\n"
        back = event if isinstance(event, UnknownEvent) else decoder((type(event),)).decode(line)
    except (TypeError, msgspec.MsgspecError) as error:
        raise RuleError(f"the event {name} would not survive the log: {error}") from None
    for field in event.__struct_fields__:
        if getattr(back, field) != getattr(event, field):
            raise RuleError(
                f"the event {name} would not survive the log: its {field} is "
                f"{getattr(event, field)!r}, and would come back as {getattr(back, field)!r}"
            )
    return line


def encode_log(header: Header, lines: Iterable[bytes]) -> bytes:
    return b"".join([msgspec.json.encode(header), b"\n", *lines])


@cache
def decoder(kinds: tuple[type[Event], ...]) -> msgspec.json.Decoder[Event]:
    return msgspec.json.Decoder(reduce(or_, kinds), dec_hook=decode_custom)


def decode_unknown(line: bytes) -> UnknownEvent:
    """An event whose type is not to hand. Raises msgspec's errors if it is no event at all."""
    data = msgspec.json.decode(line, type=dict[str, Any])
    stamps = {key: data.pop(key) for key in STAMPS if key in data}
    return msgspec.convert(
        {"logged_as": data.pop("type", None), "data": data} | stamps, UnknownEvent
    )


def decode_header(line: bytes, name: str) -> Header:
    try:
        data = msgspec.json.decode(line)
    except (ValueError, msgspec.MsgspecError, RecursionError):
        data = None
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise InputError(
            f"{name}, line 1: not the header of an Affray log; `affray run --log FILE` writes one"
        )
    if data["format"] != FORMAT:
        raise InputError(
            f"{name}: the log has format {data['format']}, and this Affray reads format {FORMAT}; "
            "upgrade Affray to open it"
        )
    try:
        header = msgspec.convert(data, Header)
    except msgspec.ValidationError as error:
        raise InputError(f"{name}, line 1: the header is damaged: {error}") from None
    if not header.plugins or not all(chapter.plugins for chapter in header.earlier):
        raise InputError(f"{name}, line 1: the header is damaged: it names no rule set")
    return header

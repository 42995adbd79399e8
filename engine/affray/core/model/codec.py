"""Turning typed values into plain JSON data and back, with dice as their notation."""

from typing import Any, TypeVar

import msgspec

from affray.core.errors import InputError
from affray.core.model.dice import Dice

T = TypeVar("T")


def encode_custom(value: object) -> str:
    if isinstance(value, Dice):
        return str(value)
    raise TypeError(f"a {type(value).__name__} cannot be written to a log")


def decode_custom(kind: type, value: object) -> Dice:
    if kind is not Dice or not isinstance(value, str):
        raise TypeError(f"expected {kind.__name__}")
    try:
        return Dice(value)
    except InputError as error:
        raise ValueError(str(error)) from None


# Without an order, a set would be written in the order of its hashes.
_ENCODER = msgspec.json.Encoder(enc_hook=encode_custom, order="deterministic")


def to_plain(value: object) -> Any:
    """Dicts, lists, strings and numbers only, just as they would come back from JSON."""
    return msgspec.json.decode(_ENCODER.encode(value))


def as_json(record: msgspec.Struct) -> dict[str, Any]:
    """Like `to_plain`, but for people to read, so that sides and the like keep their order."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(record))
    return data


def from_plain(data: object, kind: type[T]) -> T:
    return msgspec.convert(data, kind, dec_hook=decode_custom)

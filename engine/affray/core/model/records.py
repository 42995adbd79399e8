"""The base of everything that rules pass around and the log holds."""

from typing import Any, Self, dataclass_transform

from msgspec import Struct, field, structs


# msgspec passes `frozen` down to subclasses, and type checkers need telling that it does.
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record(Struct, frozen=True):
    """A frozen msgspec Struct. Use it for a step's subject, a table's row, or overrides."""

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return structs.replace(self, **changes)

"""The base of what a listing or a study returns."""

from typing import Any

from affray.core.model.codec import as_json
from affray.core.model.records import Record


class JsonRecord(Record):
    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return as_json(self)

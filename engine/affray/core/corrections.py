"""The GM's request to change a combatant's figure, and the value that results from it."""

from typing import Any, Literal, NamedTuple

from msgspec.inspect import IntType, type_info

from affray.core.errors import ScriptError
from affray.core.model.events import Corrected
from affray.core.rules.parts import Correction

CorrectionMode = Literal["set", "add", "repeat"]


class CorrectionRequest(NamedTuple):
    """A correction with its value, both read and as it was typed.

    To `set` or `add` stops at the maximum. To `repeat` a logged value does not, since older logs
    hold some that are above it.
    """

    who: str
    correction: Correction
    value: Any
    typed: str
    mode: CorrectionMode = "set"

    def settle(self, fight: Any) -> tuple[Corrected, Any]:
        """The event to log, and the value to hand to the correction."""
        correction = self.correction
        event = Corrected(self.who, correction.name, self.typed, kind="declaration")
        most = getattr(fight[self.who], correction.maximum) if correction.maximum else None
        if self.mode == "add":
            total = self._total(fight, most)
            return event.replace(value=str(total), by=self.value), total
        if self.mode == "set" and most is not None and self.value > most:
            return event.replace(value=str(most), asked=self.value), most
        return event, self.value

    def _total(self, fight: Any, most: int | None) -> int:
        correction, who = self.correction, fight[self.who]
        read = correction.figure
        figure = read(fight, who) if read else getattr(who, correction.name, None)
        bounds = type_info(correction.type)
        if type(figure) is not int or not isinstance(bounds, IntType):
            raise ScriptError(
                f"{correction.name} cannot be raised or lowered by an amount; "
                f"give the new value, which at the prompt may be written ={self.value}"
            )
        total: int = figure + self.value
        total = total if most is None else min(total, max(most, figure))
        total = total if bounds.ge is None else max(total, bounds.ge)
        return total if bounds.le is None else min(total, bounds.le)

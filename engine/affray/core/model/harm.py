"""The events that tell of harm: why it was less than it might have been, and what it came to."""

from affray.core.model.events import Event
from affray.core.model.state import Board
from affray.core.model.terms import Sum


class Resisted(Event, tag="affray.resisted"):
    """A modifier of `HARM` changed what `fight.hurt` was about to do, from `threatened` points."""

    who: str
    threatened: int
    harm: Sum

    def tell(self, board: Board) -> str:
        why = ", ".join(term.label for term in self.harm.terms[1:])
        taken = max(self.harm.total, 0) or "none"
        return f"{board.name(self.who)} takes {taken} instead of {self.threatened} ({why})."


class Harmed(Event, tag="affray.harmed"):
    """A combatant has lost health worth `amount` hit points. Emitted only if a rule is on it."""

    who: str
    amount: float
    kinds: tuple[str, ...]
    by: str | None
    bookkeeping = True

    def tell(self, board: Board) -> str:
        kinds = f" ({', '.join(self.kinds)})" if self.kinds else ""
        return f"{board.name(self.who)} has lost {self.amount:g}{kinds}."

"""What a house rule prints, for an author who has no terminal to see it in."""

from contextlib import redirect_stdout, suppress
from io import StringIO
from typing import Any

from msgspec import Struct

import affray
from affray.report.captions import printable
from affray.testing.encounters import generate_encounter
from affray.web import limits
from affray.web.jobs import Job


class Printout(Struct):
    text: str
    is_cut: bool


class _Head(StringIO):
    """Keeps only the start, since a rule that prints at every step would fill the page."""

    is_cut = False

    def write(self, text: str) -> int:
        room = limits.PRINTED_CHARACTERS - self.tell()
        self.is_cut |= len(text) > room
        super().write(text[:room])
        return len(text)


def first_printout(
    job: Job, spec: str, encounter: dict[str, Any] | None, fights: int
) -> Printout | None:
    """From the first fight in which anything is printed. `check` plays in other processes, and
    each fight several times, so its own output would not do.
    """
    for number in range(fights):
        job.progress(number, fights)
        # `check` reports a failure, and what was printed on the way to it is what explains it.
        with redirect_stdout(_Head()) as printed, suppress(affray.AffrayError):
            affray.run(encounter or generate_encounter(number), spec, seed=number)
        if lines := printed.getvalue().splitlines():
            return Printout("\n".join(map(printable, lines)), printed.is_cut)
    return None

"""Advice and what-if in words, for the terminal and the workbench alike."""

from collections.abc import Iterator
from typing import NamedTuple

from affray.core.names import listing
from affray.fights.table.advice import Advice
from affray.fights.table.pending import Pending
from affray.log.story import Story, context_of
from affray.study.intervals import paired_difference, wilson


class AdviceRow(NamedTuple):
    label: str
    chance: str
    interval: str
    verdict: str


def advice_rows(advice: Advice, pending: Pending, usual: str) -> Iterator[AdviceRow]:
    """The best first. Each verdict is against the usual answer, whose own is `usual`."""
    for key in sorted(advice.wins, key=lambda key: -advice.wins[key]):
        chance = wilson(advice.wins[key], advice.fights)
        change = paired_difference(advice.gained[key], advice.lost[key], advice.fights)
        verdict = (
            "better" if change.low > 0 else "worse" if change.high < 0 else "too close to tell"
        )
        yield AdviceRow(
            pending.options[key],
            f"{chance.estimate:.0%}",
            f"{chance.low:.0%} to {chance.high:.0%}",
            usual if key == advice.usual else verdict,
        )


def ending_of(story: Story) -> tuple[str, str]:
    """How one of a what-if's two fights ended, and who was left standing."""
    last = context_of(story).ending
    standing = listing(each.name for each in story.board.standing) or "nobody"
    return last.text if last else "The log stops before the end.", f"Standing: {standing}."

"""What if: the same fight under other rules, or with one roll, draw or choice changed."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from affray.core import limits
from affray.core.errors import AffrayWarning, InputError
from affray.core.model.codec import as_json
from affray.core.model.events import Event
from affray.core.model.questions import option_key
from affray.core.names import quoted
from affray.fights.replay.alterations import Alteration, find_input
from affray.fights.replay.branches import require_round
from affray.fights.replay.refight import (
    NewRules,
    first_difference,
    is_same_ruleset,
    open_under,
    refight,
    require_same_ruleset,
)
from affray.fights.replay.verify import judge
from affray.log.lines import event_data
from affray.log.log import Log
from affray.log.revisions import tell_corrected
from affray.log.storage import require_writable
from affray.log.story import LogLike, Story, context_of, open_log, tell

if TYPE_CHECKING:
    from affray.study.chances import Chances
    from affray.study.running.trials import Progress

DEFAULT_FIGHTS = 500


@dataclass(frozen=True, slots=True)
class Branch:
    """A fight as it was (`original`) and as it would have been (`story`).

    `fresh` has the `seq` of each declaration, roll and draw that the original did not supply.
    `difference` is the first pair of events, old and new, that differ, or None if none do. If not
    `same_ruleset`, only the encounter was kept, and there is no such pair. `corrected` is as in a
    Verdict: if there are any, the original would go otherwise today even under its own rules.
    With `at`, `altered` is that input, old and new, and `chances` has the Odds just after each
    (`was` and `now`) and each side's paired `difference`.
    """

    original: Story
    story: Story
    from_round: int
    same_ruleset: bool
    fresh: frozenset[int]
    difference: tuple[Event | None, Event | None] | None
    corrected: Mapping[str, str] = field(default_factory=dict)
    altered: tuple[Event, Event] | None = None
    chances: Chances | None = None

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints: the branch's result, with the original's beside it."""
        return self.story.to_json() | {
            "original": self.original.to_json(),
            "from_round": self.from_round,
            "same_ruleset": self.same_ruleset,
            "fresh": sorted(self.fresh),
            "first_difference": self.difference and _side_by_side(*self.difference),
            "corrected": dict(self.corrected),
            "altered": self.altered and _side_by_side(*self.altered),
            "chances": self.chances and as_json(self.chances),
        }


def _side_by_side(old: Event | None, new: Event | None) -> dict[str, Any]:
    return {"original": old and event_data(old), "branch": new and event_data(new)}


def whatif(
    log: LogLike,
    rules: str | None = None,
    *,
    round: int = 1,
    at: int | None = None,
    set: object = None,
    fights: int | None = None,
    plugins: Sequence[str | Path] = (),
    save: str | Path | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Branch:
    """Fight a log again, reusing what still fits: under `rules` from the start of `round`, or with
    the roll, draw or choice numbered `at` changed to `set`, or both.

    With `at`, so many fresh `fights` (500, or 0 for none) show how the chances moved.
    """
    _check_arguments(rules, round, at, set, fights)
    if save is not None:
        require_writable(Path(save), force=force)
    new_rules = None
    if rules is None:
        old = open_log(log, plugins)
    else:
        old, stage = open_under(log, rules, plugins)
        require_round(old, round)
        if at is not None and not is_same_ruleset(old, stage):
            raise InputError(
                f"{rules} is another rule set, in which there is no event {at} to change"
            )
        if round > 1:
            require_same_ruleset(old, stage)
        new_rules = NewRules(stage, round)
    alteration = None
    if at is not None:
        entry = option_key(tuple(set) if isinstance(set, list) else set)
        alteration = Alteration(find_input(old, at), entry)

    refought = refight(old, new_rules, alteration)
    story, start = refought.story, refought.from_round
    same_ruleset = new_rules is None or is_same_ruleset(old, new_rules.stage)
    corrected = _corrected(old, start, own_rules=rules is None) if same_ruleset else {}
    altered = chances = None
    if alteration:
        if refought.altered is None:
            raise _never_comes_up(alteration.event, corrected)
        altered = (alteration.event, refought.altered)
        if fights := DEFAULT_FIGHTS if fights is None else fights:
            from affray.study.chances import chances_after  # No other what-if waits for this.

            points = (old, alteration.event), (context_of(story).log, refought.altered)
            chances = chances_after(*points, fights, progress)
    if save is not None:
        story.save(save, force=force)
    difference = None
    if same_ruleset:
        difference = first_difference(old.events, story.events, in_words=at is not None)
    return Branch(
        original=tell(old, old.events),
        story=story,
        from_round=start,
        same_ruleset=same_ruleset,
        fresh=refought.fresh,
        difference=difference,
        corrected=corrected,
        altered=altered,
        chances=chances,
    )


def _check_arguments(
    rules: str | None, round: int, at: int | None, value: object, fights: int | None
) -> None:
    if (at is None) != (value is None):
        raise InputError("--at and --set go together: the number of an event, and its new value")
    if rules is None and at is None:
        raise InputError("say what is to be otherwise: --rules SPEC, or --at SEQ --set VALUE")
    if rules is None and round != 1:
        raise InputError("--round says when new rules begin, so it needs --rules")
    if fights and at is None:
        raise InputError("--fights needs --at; `affray odds` gives the chances under other rules")
    if fights and not 0 < fights <= limits.FIGHTS:
        raise InputError(f"fights must be from 0 to {limits.FIGHTS:,}, not {fights:,}")


def _corrected(old: Log, start: int, *, own_rules: bool) -> Mapping[str, str]:
    """The corrections that would change the original anyway. Any other cause gets a warning."""
    if not (own_rules or (old.changed and not old.missing and old.revisions)):
        return {}
    verdict = judge(old, start if start > 1 else 0)
    if own_rules and verdict.logged and not verdict.corrected:
        message = (
            f"the rules differ from {old.name} at event {verdict.seq} even with nothing changed, "
            "so not every difference comes from the change; `affray verify` says how"
        )
        warnings.warn(message, AffrayWarning, stacklevel=3)
    return verdict.corrected


def _never_comes_up(event: Event, corrected: Mapping[str, str]) -> InputError:
    refusal = (
        f"event {event.seq} ({quoted(event.text)}) cannot be changed: under the rules as they "
        "now are, the fight goes otherwise before it, and it never comes up."
    )
    return InputError("\n".join([refusal, *tell_corrected(corrected)]))

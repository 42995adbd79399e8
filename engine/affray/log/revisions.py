"""What has changed since an older log was written, and how its encounter is read today."""

from collections.abc import Iterable, Mapping
from typing import Any

from affray.rulebook.declarations import Revision

STAT_BLOCK_REVISIONS = (
    Revision(
        1,
        "stat blocks",
        "Bonuses, multipliers and immunities are no longer read as attacks, and other unclear "
        "figures may read differently.",
    ),
)
SHARED_REVISIONS = (
    Revision(
        2,
        "shared rules",
        "Each plugin's conditions and counters are its own, the fallen can be given a condition, "
        "nobody falls twice, one who cannot flee is said to, and a silver weapon stays silver.",
    ),
)
"""They can bear only on a fight with a house rule or a silver weapon."""
ENCOUNTER_REVISION = max(each.number for each in (*STAT_BLOCK_REVISIONS, *SHARED_REVISIONS))
"""Which reading of encounters a new log records."""


def changes_by_rule(revisions: Iterable[Revision]) -> dict[str, str]:
    changes: dict[str, list[str]] = {}
    # Each era of a branch brings the same revisions again.
    for rule, change in dict.fromkeys((each.rule, each.change) for each in revisions):
        changes.setdefault(rule, []).append(change)
    return {rule: " ".join(sentences) for rule, sentences in changes.items()}


def tell_corrected(changes: Mapping[str, str]) -> list[str]:
    """The lines that list the changes, for a log that differs."""
    if not changes:
        return []
    return [
        "Affray cannot tell whether the log was edited, or differs because of one of these "
        "changes since it was written:",
        *(f"- {rule}: {change}" for rule, change in changes.items()),
    ]


def without_touch_ranges(data: Any) -> Any:
    """An encounter of revision 0, which wrote a touch spell with radius 0 and a range of 120."""
    if isinstance(data, list):
        return [without_touch_ranges(each) for each in data]
    if not isinstance(data, dict):
        return data
    spell = data.get("spell")
    if isinstance(spell, dict) and (str(spell.get("radius")), str(spell.get("range"))) == (
        "0",
        "120",
    ):
        return data | {"spell": {key: spell[key] for key in spell if key != "range"}}
    return {key: without_touch_ranges(value) for key, value in data.items()}

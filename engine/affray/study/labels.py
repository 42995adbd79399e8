"""Labels for rule specs, as in `Shields=d3+splintered-shields`."""

from collections.abc import Sequence

from affray.core.errors import InputError
from affray.core.names import quoted
from affray.rulebook.plugins.spec import split_label


def without_labels(rules: str | Sequence[str] | None) -> tuple[list[str], dict[str, str]]:
    """The bare specs, and the label of each that has one."""
    pairs = [split_label(each) for each in ([rules] if isinstance(rules, str) else rules or ())]
    labels: dict[str, str] = {}
    specs_by_name: dict[str, str] = {}
    for label, spec in pairs:
        if specs_by_name.setdefault(label or spec, spec) != spec:
            raise InputError(f"two rule specs are called {quoted(label or spec)}; rename one")
        if label and labels.setdefault(spec, label) != label:
            raise InputError(f"the rule spec {quoted(spec)} has two labels; give it once")
    return [spec for _, spec in pairs], labels

"""A rule set's `threat`, as house rules correct it."""

from dataclasses import replace
from typing import Any

from affray.core.model.combat import Combat
from affray.rulebook.registry import Registry


def with_threat_rules(combat: Combat, registry: Registry) -> Combat:
    corrections = [each for own in registry.declared.values() for each in own.threat_rules]
    if not (corrections and (usual := combat.threat)):
        return combat

    def threat(situation: Any, who: Any, target: Any) -> float:
        harm = usual(situation, who, target)
        for correct in corrections:
            harm = correct(situation, who, target, harm)
        return harm

    return replace(combat, threat=threat)

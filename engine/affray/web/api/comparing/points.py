"""One point of a sweep, as an encounter and rule specs of its own."""

from typing import Any

from msgspec import Struct

from affray.core.errors import InputError
from affray.rulebook.stage import load_encounter
from affray.study.running.trials import stage_each
from affray.study.sweep.points import PointTrial, spell
from affray.web.api.comparing.specs import label_of, unlabelled, with_label
from affray.web.jobs import Job


class Setup(Struct):
    encounter: dict[str, Any]
    specs: list[str]


def at_point(
    job: Job, *, encounter: dict[str, Any], specs: list[str], values: dict[str, int | str]
) -> Setup:
    """What the sweep fought at these values. Specs that could not stage it are left as they are."""
    loaded = load_encounter(encounter)
    staged = [spec for spec, _ in stage_each(loaded, list(map(unlabelled, specs)))[0]]
    point = PointTrial(values, loaded, staged, seed=0, fights=1)
    if point.is_walkover:
        raise InputError(f"with {spell(values)}, nobody has a foe")
    varied = dict(zip(staged, point.trial.specs, strict=True))
    if staged != point.trial.specs:
        specs = [
            with_label(label_of(each), varied.get(unlabelled(each), unlabelled(each)))
            for each in specs or staged
        ]
    return Setup(dict(point.trial.stages[0].encounter.data), specs)

"""Comparisons and the other studies."""

from typing import Any

import affray
from affray.web.jobs import Job

__all__ = ["compare"]


def compare(
    job: Job, *, encounter: dict[str, Any], specs: list[str], fights: int = 1000, seed: int = 1
) -> dict[str, Any]:
    found = affray.compare(
        encounter, specs, fights=fights, seed=seed, workers=job.workers, progress=job.progress
    )
    return found.to_json()

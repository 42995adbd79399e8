"""Encounters: reading what people bring, and what each system makes of it."""

from typing import Any

from affray.rulebook.stage import load_encounter
from affray.web.jobs import Job

__all__ = ["example"]


def example(job: Job, *, name: str) -> dict[str, Any]:
    return dict(load_encounter(name).data)

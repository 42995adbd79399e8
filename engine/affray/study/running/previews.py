"""Showing a study's result so far, no more often than is worth the time that it takes."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_SECONDS_BETWEEN_PREVIEWS = 0.25


def previewing(preview: Callable[[T], None] | None, so_far: Callable[[], T]) -> Callable[[], None]:
    """A function to call after each batch."""
    due = time.monotonic()

    def preview_if_due() -> None:
        nonlocal due
        if preview and time.monotonic() >= due:
            preview(so_far())
            due = time.monotonic() + _SECONDS_BETWEEN_PREVIEWS

    return preview_if_due

"""Files as people saved them."""

from pathlib import Path

from affray.reading.text import read_text
from affray.web.jobs import Job
from affray.web.names import require_plain

__all__ = ["name", "text"]


def text(job: Job, *, name: str) -> str:
    """An upload's text, whatever its encoding."""
    return read_text(Path(name))


def name(job: Job, *, typed: str, like: str) -> str:
    """The name to save under, with the ending of `like` if it has not been typed."""
    suffix, typed = Path(like).suffix, typed.strip()
    return require_plain(typed if typed.lower().endswith(suffix) else typed + suffix)

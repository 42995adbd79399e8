"""One request to the API, from its JSON to its last reply. Both ways of running share this."""

import inspect
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import chdir
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from affray.core.diagnostics import Diagnostics
from affray.core.errors import AffrayError, AffrayWarning, InputError, RuleError
from affray.encounter.examples import example_paths
from affray.reading.guards import reading_only_within
from affray.web import limits
from affray.web.names import require_plain

Send = Callable[[str], object]
_MODULES = ("authoring", "comparing", "documents", "encounters", "fights", "links", "studies")
_SECONDS_BETWEEN_REPORTS = 0.1


class Request(msgspec.Struct, forbid_unknown_fields=True):
    """`files` are texts and `uploads` bytes, by name. The operation finds both in its folder."""

    operation: str
    arguments: dict[str, Any] = {}
    files: dict[str, str] = {}
    uploads: dict[str, bytes] = {}


@dataclass(slots=True)
class Job:
    """`folder` is the user's own, if there is one. `workers` is what a study should be given."""

    folder: Path | None
    workers: int | None
    send: Send
    _next_report: float = field(default=0, init=False)

    def report(self, **news: object) -> None:
        """Tell the page how it is going. That also shows that the job is not stuck."""
        self.send(msgspec.json.encode({"progress": news}).decode())

    def progress(self, done: int, expected: int) -> None:
        """The `progress` that the library's long calls take."""
        if time.monotonic() >= self._next_report:
            self.report(done=done, expected=expected)
            self._next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS


def handle(request: str | bytes, send: Send, folder: str | None = None) -> None:
    """Send any number of `progress` messages, and then one with a `result` or an `error`."""
    job = Job(Path(folder) if folder else None, 1 if sys.platform == "emscripten" else None, send)
    with warnings.catch_warnings(record=True, action="always", category=AffrayWarning) as caught:
        try:
            reply = {"result": _carry_out(_read(request), job)}
            said = (str(each.message) for each in caught or () if each.category is AffrayWarning)
            message = msgspec.json.encode(reply | {"warnings": list(dict.fromkeys(said))})
        except (AffrayError, RuleError) as error:
            message = msgspec.json.encode({"error": str(error)})
        except Exception as error:
            traceback.print_exc()
            message = msgspec.json.encode({"error": f"Affray itself failed: {error!r}"})
    send(message.decode())


def _read(request: str | bytes) -> Request:
    try:
        return msgspec.json.decode(request, type=Request)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise InputError(f"the request cannot be read: {error}") from None


def _carry_out(request: Request, job: Job) -> object:
    """In a folder of its own, where `./rule.py` means what it would at a command line."""
    operation = _operation(request.operation)
    arguments = _checked(operation, request.arguments)
    contents = {name: text.encode() for name, text in request.files.items()} | request.uploads
    if len(contents) > limits.FILES:
        raise InputError(f"too many files; the limit is {limits.FILES}")
    Diagnostics().debug("job", operation=request.operation, files=list(contents))
    with TemporaryDirectory() as scratch, chdir(scratch):
        for name, content in contents.items():
            Path(require_plain(name)).write_bytes(content)
        examples = {path.parent for path in example_paths().values()}
        with reading_only_within(Path(scratch), *examples):
            return operation(job, **arguments)


def _operation(name: str) -> Callable[..., object]:
    group, _, function = name.partition(".")
    module = import_module(f"affray.web.api.{group}") if group in _MODULES else None
    if module is None or function not in module.__all__:
        raise InputError(f"there is no operation {name!r}")
    operation: Callable[..., object] = getattr(module, function)
    return operation


def _checked(operation: Callable[..., object], given: dict[str, Any]) -> dict[str, Any]:
    _, *parameters = inspect.signature(operation, eval_str=True).parameters.values()
    fields = [
        (
            each.name,
            each.annotation,
            msgspec.NODEFAULT if each.default is each.empty else each.default,
        )
        for each in parameters
    ]
    shape = msgspec.defstruct("Arguments", fields, kw_only=True, forbid_unknown_fields=True)
    try:
        return msgspec.structs.asdict(msgspec.convert(given, shape))
    except msgspec.ValidationError as error:
        raise InputError(f"{operation.__name__}: {error}") from None

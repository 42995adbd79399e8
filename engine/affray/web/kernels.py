"""The local server's processes. Rules run only there, so that no rule can take the server down."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncGenerator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from affray.core.diagnostics import Diagnostics
from affray.web import limits
from affray.web.kernel import stuck

_GRACE_SECONDS = 3
# When a study is stopped, loky frees what its workers held, and would warn in the user's terminal.
_TIDYING_UP = "ignore:resource_tracker:UserWarning"
_DIED = "the process that was running the rules died"
_CLOSED = "the workbench's server was stopped; run `affray web` again"
_LONGEST_MESSAGE = 10 * limits.REQUEST_BYTES


class Kernels:
    """One that is idle is kept warm. One whose job is given up is ended, with its workers."""

    def __init__(self, folder: Path, patience: int, diagnostics: str) -> None:
        self._arguments = (str(folder), str(patience), diagnostics)
        self._patience = patience
        self._idle: list[Process] = []
        self._running: set[Process] = set()
        self._is_closed = False
        self._turns = asyncio.Semaphore(limits.JOBS)
        # A process that is ended cannot tidy up after itself.
        self._scratch = TemporaryDirectory(prefix="affray-web-", ignore_cleanup_errors=True)

    async def warm_up(self) -> None:
        self._idle.append(await self._start())

    async def run(self, request: bytes) -> AsyncGenerator[bytes, None]:
        """The job's messages, each a line. Closing this before the last stops the job."""
        async with self._turns:
            if self._is_closed:
                yield _error(_CLOSED)
                return
            self._idle = [each for each in self._idle if each.returncode is None]
            kernel = self._idle.pop() if self._idle else await self._start()
            is_free = False
            try:
                assert kernel.stdin and kernel.stdout
                # In JSON a line break is only ever white space.
                kernel.stdin.write(request.replace(b"\n", b" ") + b"\n")
                while not is_free:
                    waited = self._patience + _GRACE_SECONDS
                    line = await asyncio.wait_for(kernel.stdout.readline(), waited)
                    if not line.endswith(b"\n"):
                        yield _error(_CLOSED if self._is_closed else _DIED)
                        return
                    if is_free := not line.startswith(b'{"progress"'):
                        self._idle.append(kernel)
                    yield line
            except TimeoutError:
                yield _error(stuck(self._patience))
            finally:
                if not is_free:
                    self._end(kernel)

    async def close(self) -> None:
        self._is_closed = True
        running = list(self._running)
        for kernel in running:
            self._end(kernel)
        for kernel in running:
            await kernel.wait()
        self._scratch.cleanup()

    async def _start(self) -> Process:
        # -P, or a file in the current folder could be imported, and so run, without being asked.
        kernel = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-W", _TIDYING_UP, "-m", "affray.web.kernel", *self._arguments),
            stdin=PIPE,
            stdout=PIPE,
            limit=_LONGEST_MESSAGE,
            env=os.environ | {"TMPDIR": self._scratch.name},
        )
        self._running.add(kernel)
        Diagnostics(worker=kernel.pid).debug("kernel started")
        return kernel

    def _end(self, kernel: Process) -> None:
        if kernel not in self._running:
            return  # Killing it again could take its exit status from under asyncio.
        Diagnostics(worker=kernel.pid).debug("kernel ended")
        self._running.discard(kernel)
        with suppress(ProcessLookupError):
            kernel.kill()


def _error(message: str) -> bytes:
    return msgspec.json.encode({"error": message}) + b"\n"

"""Where batches run: this process, a pool of processes, or a Dask cluster. All are Executors."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

from affray.core.errors import AffrayError, InputError

T = TypeVar("T")
_MOST_PROCESSES = 256
_SECONDS_TO_CONNECT = 10


@dataclass(frozen=True, slots=True)
class Workers:
    """`backlog` is how many batches to keep submitted so that no worker waits for one."""

    executor: Executor
    backlog: int


def open_workers(count: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        return _cluster(scheduler)
    if count is None:
        has_affinity = hasattr(os, "sched_getaffinity")
        count = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
        count = min(count, _MOST_PROCESSES if has_affinity else 61)  # Windows allows no more.
    if not 1 <= count <= _MOST_PROCESSES:
        raise InputError(f"workers must be from 1 to {_MOST_PROCESSES}, not {count}")
    return nullcontext(Workers(_Inline(), 1)) if count == 1 else _processes(count)


class _Inline(Executor):
    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(function(*args, **kwargs))
        return future


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, initializer=_start_worker)
    try:
        yield Workers(pool, 2 * count)
    except BrokenExecutor as error:
        raise AffrayError("a worker process died; run with one worker to see why") from error
    finally:
        # Shutting down would wait for the running batches, which after Ctrl-C nobody wants.
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        pool.shutdown()


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "a scheduler needs Dask: in the Affray checkout, run pip install '.[cluster]'"
        ) from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
        except TimeoutError:
            raise InputError(f"the scheduler at {address} has no workers") from None
        try:
            yield Workers(client.get_executor(pure=False), 2 * sum(client.nthreads().values()))
        except (dask.KilledWorker, CancelledError, ImportError) as error:
            raise AffrayError(f"the cluster at {address} could not run a batch: {error}") from error

"""A batch of fights, described in plain data so that any process on any machine can run it."""

import os
import time
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import msgspec

from affray.core.diagnostics import Diagnostics, Entry, collecting
from affray.core.errors import PluginError
from affray.rulebook.plugins.blame import blame
from affray.rulebook.plugins.sources import PluginSource
from affray.rulebook.stage import Stage, load_encounter
from affray.study.tally import Tally


class _Plan(msgspec.Struct):
    encounter: dict[str, Any]
    specs: list[tuple[PluginSource, ...]]
    digests: list[dict[str, str]]


@dataclass(frozen=True, slots=True)
class Batch:
    """The fights with these `numbers`, each under every spec of a `plan` from `write_plan`."""

    plan: bytes
    seed: int
    numbers: range


@dataclass(frozen=True, slots=True)
class Failure:
    spec: int
    fight: int
    message: str
    traceback: str


@dataclass(frozen=True, slots=True)
class BatchResult:
    """A tally for each spec, or else a `failure`. The rest is set by `run_with_diagnostics`."""

    tallies: Sequence[Tally]
    seconds: float
    failure: Failure | None = None
    worker: str = ""
    diagnostics: Sequence[Entry] = ()


def write_plan(stages: Sequence[Stage]) -> bytes:
    specs = [stage.rulebook.sources for stage in stages]
    plan = _Plan(dict(stages[0].encounter.data), specs, [_digests(stage) for stage in stages])
    return msgspec.json.encode(plan)


def run_batch(batch: Batch) -> BatchResult:
    stages = _set_stages(batch.plan)
    start = time.perf_counter()
    tallies = [Tally() for _ in stages]
    diagnostics = Diagnostics(seed=batch.seed)
    diagnostics.debug("fighting a batch", fight=batch.numbers.start, fights=len(batch.numbers))
    for number in batch.numbers:
        for index, (stage, tally) in enumerate(zip(stages, tallies, strict=True)):
            try:
                ending = tally.count(
                    stage.fight_out(stage.keys(batch.seed, number)), stage.muster.typical
                )
            except (Exception, SystemExit) as error:
                message = str(blame(error, stage.homes, f"in fight {number} of seed {batch.seed}"))
                diagnostics.debug("fight failed", fight=number, cause=message)
                failure = Failure(index, number, message, traceback.format_exc())
                return BatchResult(tallies=(), seconds=0, failure=failure)
            if index == 0:
                baseline = ending
            elif ending != baseline and stage.rulebook.name == stages[0].rulebook.name:
                tally.count_change(number, baseline, ending)
    return BatchResult(tallies, time.perf_counter() - start)


def run_with_diagnostics(batch: Batch) -> BatchResult:
    """A worker may be on another machine, so its diagnostics travel back with its result."""
    import socket

    with collecting() as entries:
        result = run_batch(batch)
    return replace(result, worker=f"{socket.gethostname()}:{os.getpid()}", diagnostics=entries)


@lru_cache(maxsize=4)
def _set_stages(encoded: bytes) -> list[Stage]:
    plan = msgspec.json.decode(encoded, type=_Plan)
    encounter = load_encounter(plan.encounter)
    stages = [Stage(encounter, sources) for sources in plan.specs]
    for stage, digests in zip(stages, plan.digests, strict=True):
        for plugin, digest in _digests(stage).items():
            if digest != digests[plugin]:
                raise PluginError(f"a worker has another version of {plugin}; install the same one")
    return stages


def _digests(stage: Stage) -> dict[str, str]:
    return {name: plugin.digest for name, plugin in stage.rulebook.plugins.by_name.items()}

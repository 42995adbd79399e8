"""Playing `check`'s fights in fresh processes, each with a hash seed of its own."""

import os
import pickle
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from affray.core.errors import PluginError
from affray.testing.probes import Probe, Series, stuck

_SECONDS_BETWEEN_LOOKS = 0.25


@dataclass(frozen=True, slots=True)
class _Player:
    process: subprocess.Popen[bytes]
    folder: Path

    @property
    def played(self) -> int:
        return len(list(self.folder.glob("*.probe")))

    def probes(self, series: Series, seconds: int) -> list[Probe]:
        files = (self.folder / f"{index}.probe" for index in range(self.played))
        probes: list[Probe] = [pickle.loads(file.read_bytes()) for file in files]
        if not self.process.returncode:
            return probes
        said = (self.folder / "errors").read_text("utf-8", "replace")
        _, timed_out, stack = said.rpartition("Timeout (")
        if not timed_out:
            last_words = said.strip().rpartition("\n")[2]
            raise PluginError(f"the process that was playing the fights died: {last_words}")
        frames = re.findall(r'File "(.*)", line (\d+)', stack)
        return [*probes, stuck(series, seconds, [(file, int(line)) for file, line in frames])]


def play_in_subprocesses(
    runs: Sequence[tuple[Series, int]], seconds_per_fight: int, tell: Callable[[int], None]
) -> list[list[Probe]]:
    """Each series under its hash seed, all at once. One that is cut short is the last returned.

    `tell` is given the number of fights played so far, several times a second.
    """
    results = []
    with ExitStack() as stack:
        players = [stack.enter_context(_start(*run, seconds_per_fight)) for run in runs]
        for player, (series, _) in zip(players, runs, strict=True):
            while player.process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    player.process.wait(_SECONDS_BETWEEN_LOOKS)
                tell(sum(each.played for each in players))
            results.append(player.probes(series, seconds_per_fight))
            if not results[-1][-1].fingerprint:
                break
    return results


@contextmanager
def _start(series: Series, hash_seed: int, seconds_per_fight: int) -> Iterator[_Player]:
    """Not by `multiprocessing`, which cannot set the hash seed."""
    environment = {"PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": os.pathsep.join(sys.path)}
    # -P, or a house rule called random.py would be imported in place of Python's own.
    program = [sys.executable, "-P", "-m", "affray.testing.probe_process"]
    with TemporaryDirectory() as folder, Path(folder, "errors").open("wb") as errors:
        Path(folder, "series").write_bytes(pickle.dumps(series))
        process = subprocess.Popen(
            [*program, folder, str(seconds_per_fight)],
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        try:
            yield _Player(process, Path(folder))
        finally:
            process.kill()
            process.wait()

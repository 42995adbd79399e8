"""The program that `check` runs in each fresh process. It overwrites its job file with results."""

import faulthandler
import pickle
import sys
from pathlib import Path

from affray.core.errors import AffrayError
from affray.rulebook.stage import Stage, load_encounter
from affray.testing.checks import Job
from affray.testing.probes import Probe, probe


def main(file: Path, seconds_per_fight: float) -> None:
    job: Job = pickle.loads(file.read_bytes())
    probes = []
    for number, encounter in job.fights:
        # A rule stuck in a loop never returns to the engine, so only a watchdog can stop it.
        faulthandler.dump_traceback_later(seconds_per_fight, exit=True)
        try:
            stage = Stage(load_encounter(encounter), job.sources)
            probes.append(probe(stage, job.seed, number, replay=job.replay))
        except AffrayError as error:
            probes.append(Probe(faults={"crash": str(error)}))
        if not probes[-1].fingerprint:
            break
    faulthandler.cancel_dump_traceback_later()
    file.write_bytes(pickle.dumps(probes))


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))

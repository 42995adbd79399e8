"""The program that `check` runs in each fresh process. It adds each result to a folder."""

import faulthandler
import os
import pickle
import sys
from pathlib import Path

from affray.testing.probes import Series, probe_each


def main(folder: Path, seconds_per_fight: float) -> None:
    series: Series = pickle.loads((folder / "series").read_bytes())
    parent = os.getppid()
    # A rule stuck in a loop never returns to the engine, so only a watchdog can stop it.
    faulthandler.dump_traceback_later(seconds_per_fight, exit=True)
    for index, found in enumerate(probe_each(series)):
        (folder / f"{index}.probe").write_bytes(pickle.dumps(found))
        if os.getppid() != parent:
            break  # Whoever asked has been killed.
        faulthandler.dump_traceback_later(seconds_per_fight, exit=True)
    faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))

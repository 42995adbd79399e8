"""The command that fights once. It is apart from the rest so that it starts quickly."""

from functools import partial
from pathlib import Path
from typing import Annotated

import affray
from affray.cli.output import present
from affray.cli.parameters import (
    WHOLE,
    Encounter,
    Explain,
    Force,
    Json,
    Rules,
    Seed,
)
from affray.reading.guards import will_write
from affray.report.terminal.narration import print_story


def run(
    encounter: Encounter,
    /,
    *,
    rules: Rules = None,
    seed: Seed = None,
    fight: Annotated[int, WHOLE] = 0,
    log: Path | None = None,
    force: Force = False,
    explain: Explain = False,
    map: bool = False,
    json: Json = False,
) -> None:
    """Fight an encounter or a scenario once, and narrate it.

    Example: `affray run bridge --rules d3+crits --seed 7 --log fight.jsonl`

    Parameters
    ----------
    fight:
        Which fight of a comparison with this seed, from 0.
    log:
        Write the fight's log to this file.
    map:
        Draw the field after each round.
    """
    work = partial(affray.run, encounter, rules, seed=seed, fight=fight, log=log, force=force)
    with will_write(log):
        present(work, partial(print_story, explain=explain, maps=map), json)

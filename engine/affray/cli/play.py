"""The `play` command: a fight at the table, one question at a time."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from affray.cli import parameters
from affray.cli.output import present
from affray.cli.prompt import Prompt
from affray.core.errors import InputError
from affray.core.shell import command_line
from affray.fights.table import live, starting
from affray.fights.table.takeover import take_over
from affray.log.reader import is_log
from affray.log.story import Story
from affray.reading.guards import will_write
from affray.report.terminal.screen import Screen, text
from affray.rulebook.stage import load_encounter


def play(
    source: Annotated[str, Parameter(name="ENCOUNTER_OR_LOG")],
    /,
    *,
    log: Path | None = None,
    round: int | None = None,
    rules: parameters.Rules = None,
    control: list[str] | None = None,
    dice: starting.DiceSource | None = None,
    seed: parameters.Seed = None,
    force: parameters.Force = False,
    plugin: parameters.Plugins = None,
    json: parameters.Json = False,
) -> None:
    """Run a fight at the table and log it, or resume or take over one from its log.

    Example: `affray play bridge --log tonight.jsonl --control party --dice ask`

    Parameters
    ----------
    source:
        An encounter to start, or a log to resume.
    log:
        Where to log a new fight. Every entry is saved as it is made.
    round:
        Take a logged fight over from the start of this round, in the new log `--log`.
    control:
        A side that people play; repeatable, and `gm` for none. Default: every side.
    dice:
        `ask` to type in physical dice and cards. Default: they come from the seed.
    """

    def start() -> live.LiveFight:
        if is_log(Path(source)):
            return from_a_log()
        if round is not None:
            raise InputError(f"{source} is not a log, and only a logged fight has a --round")
        if log is None:
            load_encounter(source)  # If that is what is wrong, it is the better thing to say.
            raise InputError("a new fight needs a log to be kept in; add --log FILE")
        return starting.play(
            source, rules, log=log, control=control, dice=dice or "seed", seed=seed, force=force
        )

    def from_a_log() -> live.LiveFight:
        if rules or seed is not None or (log and round is None):
            hint = "; to play it anew in another, add --round N" if log else ""
            raise InputError(f"{source} is a log, which has its own file, rules and seed{hint}")
        if round is None:
            return starting.resume(source, plugins=plugin or (), control=control, dice=dice)
        if log is None:
            raise InputError("a fight that is taken over needs a log of its own; add --log FILE")
        return take_over(
            source, round, save=log, control=control, dice=dice, plugins=plugin or (), force=force
        )

    def work() -> Story:
        fight, screen = start(), Screen()
        fight.seed_lots()
        Prompt(fight, screen).run()
        if fight.pending:
            loose = [each.path for each in live.log_of(fight).loose if each.origin == "file"]
            flags = [word for path in loose for word in ("--plugin", _as_an_argument(path))]
            command = command_line(["affray", "play", _as_an_argument(log or source), *flags])
            screen.say()
            screen.verbatim(text(f"Saved. To go on: {command}", "bold"))
        return fight.known if fight.pending else fight.story

    with will_write(log):
        present(work, lambda *_: None, json)


def _as_an_argument(path: str | Path) -> str:
    """A name that begins with a dash would be taken for a flag."""
    return f"./{path}" if str(path).startswith("-") else str(path)

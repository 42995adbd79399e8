"""Turning an exception in a plugin into an error that names the plugin and the line."""

import os
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from affray.core.errors import (
    AffrayError,
    CannotStageError,
    PluginError,
    RuleError,
    ScriptError,
)
from affray.core.model.combatants import Combatant
from affray.core.names import nearest


@contextmanager
def blaming(homes: Mapping[str, str], when: str) -> Iterator[None]:
    """`homes` maps each plugin's file or folder to its name."""
    try:
        yield
    except (ScriptError, CannotStageError, PluginError, BrokenPipeError):
        raise
    except (Exception, SystemExit) as error:
        raise blame(error, homes, when) from error


def blame(error: BaseException, homes: Mapping[str, str], when: str) -> PluginError:
    frames = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno or 0))
    deepest: dict[str, str] = {}
    for file, line in reversed(frames):
        for home, plugin in homes.items():
            if file == home or file.startswith(home + os.sep):
                deepest.setdefault(plugin, f"{plugin} ({Path(file).name}, line {line})")
    named = str(error).partition(".")[0]
    if isinstance(error, RuleError) and named in homes.values():
        # The engine caught this rule out after it had returned, so it may not be in the traceback.
        return PluginError(f"{deepest.get(named, named)} failed {when}: {error}")
    culprit, *callers = deepest.values() or ["the rules"]
    # The rule set calls everything, so it is only worth naming as the culprit.
    ruleset = next(iter(homes.values()))
    through = "".join(f", called from {each}" for each in callers if each != deepest.get(ruleset))
    return PluginError(f"{culprit}{through} failed {when}: {describe_failure(error)}")


def describe_failure(error: BaseException) -> str:
    if isinstance(error, RuleError | AffrayError):
        return str(error)
    if isinstance(error, AttributeError) and str(error).startswith("immutable type"):
        return "a rule cannot assign to a combatant or a slice; emit an event whose apply does it"
    if isinstance(error, KeyError) and str(error).startswith("<"):
        return f"{error} is not part of this rulebook; is its plugin in the rule spec?"
    if isinstance(error, KeyError) and error.args and isinstance(error.args[0], Combatant):
        return "it gave a combatant where its .id is wanted"
    if isinstance(error, TypeError) and "'Option'" in str(error):
        return f"{error}; read an option with fight.option(...)"
    if isinstance(error, RecursionError):
        return "it calls itself without end"
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    if isinstance(error, AttributeError) and error.name:
        public = [name for name in dir(error.obj) if not name.startswith("_")]
        if (close := nearest(error.name, public)) and close != error.name:
            message += f"; did you mean {close!r}?"
    return type(error).__name__ + (f": {message}" if message else "")

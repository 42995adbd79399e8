"""`new`: a working house rule or rule set and its test, as a place to start."""

import keyword
import re
import sys
from pathlib import Path
from string import Template

from affray.core.errors import InputError
from affray.core.names import quoted, slug
from affray.log.storage import write_whole
from affray.rulebook.compiler import compile_spec
from affray.rulebook.json_records import JsonRecord
from affray.rulebook.plugins.sources import (
    DEFAULT_RULES,
    HOUSE_RULES,
    RULESETS,
    entry_point,
    loose_name,
)

_TEMPLATES = Path(__file__).parent / "templates"


class Scaffold(JsonRecord):
    files: tuple[str, ...]
    next_steps: tuple[str, ...]


def new(
    name: str,
    ruleset: str | None = None,
    *,
    game: bool = False,
    package: bool = False,
    folder: str | Path = ".",
) -> Scaffold:
    """Write a house rule for `ruleset`, or a whole `game`, with its test. Nothing is overwritten.

    The files go into `folder`, and `ruleset` is by default `d3`.
    """
    if game and ruleset is not None:
        raise InputError(f"a new rule set stands alone, so it cannot be for {quoted(ruleset)}")
    ruleset = DEFAULT_RULES if ruleset is None else ruleset
    plugin, module = _names(name.removesuffix(".py"), game=game, package=package)
    spec = plugin if package else f"./{module}.py"
    if game:
        code, test = _TEMPLATES / "game.py.txt", _TEMPLATES / "game_test.py.txt"
        values = {"group": RULESETS, "about": "A rule set for Affray."}
    else:
        starter, spec = starter_of(ruleset), f"{ruleset}+{spec}"
        code, test = starter / "rule.py.txt", starter / "test.py.txt"
        values = {"group": HOUSE_RULES, "about": f"A house rule for Affray's {ruleset}."}
    files = {f"{module}.py": code, f"test_{module}.py": test}
    steps = [f"pytest test_{module}.py"]
    if package:
        files = {
            f"{plugin}/pyproject.toml": _TEMPLATES / "pyproject.toml.txt",
            f"{plugin}/affray_{module}.py": code,
            f"{plugin}/test_{module}.py": test,
        }
        steps = [f"pip install -e ./{plugin}", f"pytest {plugin}"]
    values |= {"plugin": plugin, "module": module, "ruleset": ruleset, "spec": spec}
    _write(Path(folder), files, values)
    steps += [f"affray check {spec}", f"affray compare bridge --rules {ruleset} --rules {spec}"]
    return Scaffold(tuple(files), tuple(steps))


def _names(name: str, *, game: bool, package: bool) -> tuple[str, str]:
    """What the plugin will be called in a fight, and its module."""
    if not re.fullmatch(r"[A-Za-z][\w -]{0,60}", name, re.ASCII):
        kind = "rule set" if game else "house rule"
        raise InputError(f"{quoted(name)} cannot name a {kind}; use letters, digits and dashes")
    module = slug(name, "_")
    plugin = slug(name) if package else loose_name(module)
    shadows = not package and (module in sys.stdlib_module_names or keyword.iskeyword(module))
    if shadows or plugin == "affray" or ((package or game) and entry_point(slug(plugin))):
        raise InputError(f"the name {slug(name)} is taken; choose another")
    return plugin, module


def starter_of(ruleset: str) -> Path:
    """The folder with rule.py.txt and test.py.txt. A rule set may ship its own, as `starter`."""
    rulebook = compile_spec(ruleset)
    own = Path(rulebook.plugins.by_name[rulebook.name].home, "starter")
    return own if own.is_dir() else _TEMPLATES


def _write(folder: Path, files: dict[str, Path], values: dict[str, str]) -> None:
    for file in files:
        if (folder / file).exists():
            raise InputError(f"{folder / file}: already exists; choose another name")
    for file, template in files.items():
        try:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"{(folder / file).parent}: cannot make it: {error.strerror}"
            ) from None
        write_whole(
            folder / file, Template(template.read_text("utf-8")).substitute(values).encode()
        )

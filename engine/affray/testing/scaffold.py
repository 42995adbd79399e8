"""`new`: a working house rule and its test, as a place to start."""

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
from affray.rulebook.plugins.sources import entry_point

_TEMPLATES = Path(__file__).parent / "templates"


class Scaffold(JsonRecord):
    files: tuple[str, ...]
    next_steps: tuple[str, ...]


def new(name: str, ruleset: str, *, package: bool = False, folder: str | Path = ".") -> Scaffold:
    """Write a house rule for `ruleset` and its test into `folder`. Nothing is overwritten."""
    name = name.removesuffix(".py")
    plugin, module = slug(name), slug(name, "_")
    if not re.fullmatch(r"[A-Za-z][\w -]{0,60}", name, re.ASCII):
        raise InputError(f"{quoted(name)} cannot name a house rule; use letters, digits and dashes")
    shadows = not package and (module in sys.stdlib_module_names or keyword.iskeyword(module))
    if shadows or module == "affray" or (package and entry_point(plugin)):
        raise InputError(f"the name {plugin} is taken; choose another")
    starter = starter_of(ruleset)
    spec = f"{ruleset}+{plugin}" if package else f"{ruleset}+./{module}.py"
    files = {f"{module}.py": starter / "rule.py.txt", f"test_{module}.py": starter / "test.py.txt"}
    steps = [f"pytest test_{module}.py"]
    if package:
        files = {
            f"{plugin}/pyproject.toml": _TEMPLATES / "pyproject.toml.txt",
            f"{plugin}/affray_{module}.py": starter / "rule.py.txt",
            f"{plugin}/test_{module}.py": starter / "test.py.txt",
        }
        steps = [f"pip install -e ./{plugin}", f"pytest {plugin}"]
    values = {"plugin": plugin, "module": module, "ruleset": ruleset, "spec": spec}
    _write(Path(folder), files, values)
    steps += [f"affray check {spec}", f"affray compare bridge --rules {ruleset} --rules {spec}"]
    return Scaffold(tuple(files), tuple(steps))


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

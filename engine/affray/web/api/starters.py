"""What a new house rule can start from: a rule set's starter, a recipe, or an installed rule."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from affray.core.errors import AffrayError
from affray.core.names import slug
from affray.rulebook.plugins.loader import load
from affray.rulebook.plugins.sources import HOUSE_RULES, RULESETS, installed, resolve
from affray.rulebook.plugins.spec import SpecItem
from affray.testing.scaffold import starter_of

_BLOCK = re.compile(r"```(?:python|toml) file=(\S+)\n(.*?)```", re.DOTALL)
_LINK = re.compile(r"\[([^\]]+)\]\([^)]+\)")
_COMMENT_WIDTH = 72
_SUMMARY = re.compile(r'(?:"""|about = ")([^"\n]+)')


class Starter(Struct):
    """`ruleset` is the one that it is written for, if it names one."""

    title: str
    about: str
    name: str
    text: str
    ruleset: str | None


def recipes_page() -> Path:
    """The manual's page, whose blocks the tests run. A wheel has it beside the examples."""
    root = Path(__file__).parents[3]
    checkout = root.parent / "docs" / "recipes.md"
    is_editable = root.name == "engine" and checkout.is_file()
    return checkout if is_editable else root / "affray_examples" / "recipes.md"


def simplest() -> Iterator[Starter]:
    """What `affray new` writes, for each rule set that loads."""
    for ruleset in installed(RULESETS):
        with suppress(AffrayError):
            text = (starter_of(ruleset) / "rule.py.txt").read_text("utf-8")
            yield Starter("A first rule", _summary_of(text), "my_rule.py", text, ruleset)


def recipes() -> Iterator[Starter]:
    """The first file of each section, with the section's words as a comment."""
    for section in recipes_page().read_text("utf-8").split("\n## ")[1:]:
        if block := _BLOCK.search(section):
            title, _, words = section[: block.start()].partition("\n")
            words = " ".join(_LINK.sub(r"\1", words).split())
            name, code = block.groups()
            about = _summary_of(code) or words.replace("`", "")
            yield Starter(title, about, name, _commented(code, words), _named_in(code))


def installed_rules() -> Iterator[Starter]:
    """Those that are one file. A copy has another name, so that it can be tried beside its own."""
    for name in installed(HOUSE_RULES):
        with suppress(AffrayError, OSError, UnicodeError):
            plugin = load(resolve(SpecItem(name, {}), HOUSE_RULES))
            is_data = plugin.source.origin == "data"
            if is_data or plugin.home.endswith(".py"):
                text = plugin.source.text if is_data else Path(plugin.home).read_text("utf-8")
                file = f"my_{slug(name, '_')}{'.toml' if is_data else '.py'}"
                yield Starter(name, plugin.about, file, text, _named_in(text))


def _commented(code: str, words: str) -> str:
    """The words go at the top, below any docstring."""
    paragraphs = code.split("\n\n")
    if lines := textwrap.wrap(words, _COMMENT_WIDTH, break_on_hyphens=False):
        paragraphs.insert(int(code.startswith('"""')), "\n".join(f"# {line}" for line in lines))
    return "\n\n".join(paragraphs)


def _summary_of(text: str) -> str:
    """What a rule says of itself on its first line."""
    found = _SUMMARY.match(text)
    return found[1] if found else ""


def _named_in(text: str) -> str | None:
    """The rule set whose package a text imports, or that it says it is for."""
    for ruleset, (point, *_) in installed(RULESETS).items():
        package, name = re.escape(point.module), re.escape(ruleset)
        if re.search(rf'^from {package} import|^for = "{name}"$', text, re.MULTILINE):
            return ruleset
    return None

"""Making one self-contained file of a template, its styles and its scripts."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from affray.report.captions import printable
from affray.report.direction import isolated

_PACKAGE = Path(__file__).parents[2]


def render(template: str, *, styles: Sequence[str], script: str = "", **context: object) -> str:
    """Files are named from `affray/`. The page may run what it was made with, and no more."""
    style = _join(["report/pages/base.css", *styles])
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    page = ENVIRONMENT.get_template(template)
    return page.render(context, style=style, script=Markup(script), policy=Markup(policy))


def _join(files: Sequence[str]) -> Markup:
    return Markup("\n".join((_PACKAGE / name).read_text(encoding="utf-8") for name in files))


def _digest(source: str) -> str:
    return (
        f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'" if source else "'none'"
    )


def _printable(value: Any) -> Any:
    """Escaping leaves alone the marks that would turn the rest of a line back to front."""
    if isinstance(value, str):
        return value if isinstance(value, Markup) else printable(value)
    if isinstance(value, list | tuple):
        return [_printable(each) for each in value]
    if isinstance(value, dict):
        return {key: _printable(each) for key, each in value.items()}
    return value


def _isolating(value: Any, prose: Sequence[str], key: str = "") -> Any:
    """With right-to-left names isolated in the texts under the keys in `prose`."""
    if isinstance(value, list):
        return [_isolating(each, prose, key) for each in value]
    if isinstance(value, dict):
        return {name: _isolating(each, prose, name) for name, each in value.items()}
    return isolated(value) if isinstance(value, str) and key in prose else value


def _as_script_data(value: object, prose: Sequence[str]) -> Markup:
    """JSON with no `<` in it, since nothing else can end a script element."""
    encoded = msgspec.json.encode(_isolating(_printable(msgspec.to_builtins(value)), prose))
    return Markup(encoded.decode().replace("<", "\\u003c"))


ENVIRONMENT = Environment(
    loader=FileSystemLoader(_PACKAGE),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_printable,
    trim_blocks=True,
    lstrip_blocks=True,
)
ENVIRONMENT.filters["as_script_data"] = _as_script_data
ENVIRONMENT.filters["isolated"] = lambda text: escape(isolated(text))

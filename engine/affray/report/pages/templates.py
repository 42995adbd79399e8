"""Making one self-contained file of a template, its styles and its scripts."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from affray.report.captions import printable

_PACKAGE = Path(__file__).parents[2]


def render(
    template: str, *, styles: Sequence[str], scripts: Sequence[str] = (), **context: object
) -> str:
    """Files are named from `affray/`. The page may run what it was made with, and no more."""
    style, script = _join(["report/pages/base.css", *styles]), _join(scripts)
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    page = ENVIRONMENT.get_template(template)
    return page.render(context, style=style, script=script, policy=Markup(policy))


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


def _as_script_data(value: object) -> Markup:
    """JSON with no `<` in it, since nothing else can end a script element."""
    encoded = msgspec.json.encode(_printable(msgspec.to_builtins(value)))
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

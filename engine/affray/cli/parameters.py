"""The arguments and flags that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, Token


def _whole_number(_: object, tokens: Sequence[Token]) -> int:
    """cyclopts would round 1.5 to 2."""
    try:
        return int(tokens[0].value)
    except ValueError:
        raise ValueError("expected a whole number") from None


WHOLE = Parameter(converter=_whole_number)

Encounter = Annotated[
    str,
    Parameter(help="An encounter file, an example's name, or a match such as '2 ogres vs 6 orcs'."),
]
LogFile = Annotated[Path, Parameter(help="The log of a fight.")]
Rules = Annotated[
    str | None,
    Parameter(help="A rule set, with any house rules added by +, as in d3+crits. Default: d3."),
]
RuleSpecs = Annotated[
    list[str] | None,
    Parameter(help="A rule spec, or LABEL=SPEC; repeat it for more. Default: every rule set."),
]
Seed = Annotated[
    int | None, WHOLE, Parameter(help="Any integer. Default: one is chosen and shown.")
]
Plugins = Annotated[
    list[str] | None, Parameter(help="A loose .py plugin that the log was fought with; repeatable.")
]
Json = Annotated[
    bool, Parameter(help="Print one JSON document and nothing else.", show_default=False)
]
Force = Annotated[
    bool, Parameter(help="Replace an output file that would otherwise be kept.", show_default=False)
]
Explain = Annotated[
    bool,
    Parameter(help="Show every roll, each number's terms and their rules.", show_default=False),
]
HtmlFile = Annotated[Path | None, Parameter(help="Write a self-contained page to this file.")]

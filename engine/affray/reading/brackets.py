"""The brackets and quotes of TOML and JSON text: how deep they go, and which is left open."""

import re

from affray.core import limits

# An unclosed string runs to the end of its line, or of the text, so that nothing is scanned twice.
STRING = "|".join(
    (
        r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"'[^'\n]*+'?",
    )
)
COMMENT = r"#[^\n]*+"
CLOSERS = {"[": "]", "{": "}"}
_MARK = re.compile(rf"{STRING}|{COMMENT}|[][{{}}.,=:\n]")


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def line_nested_too_deeply(text: str) -> int | None:
    brackets = dots = 0
    for token in _MARK.finditer(text):
        mark = token[0][0]
        brackets += (mark in "[{") - (mark in "]}")
        dots = dots + 1 if mark == "." else dots if mark in "\"'" else 0
        if brackets + dots > limits.NESTING:
            return _line_at(text, token.start())
    return None


def left_open(text: str) -> tuple[str, int] | None:
    """A bracket or quote that is never closed, and its line."""
    opened: list[re.Match[str]] = []
    for token in _MARK.finditer(text):
        mark = token[0][0]
        if mark in "\"'":
            quote = mark * 3 if token[0].startswith(mark * 3) else mark
            if not token[0].removeprefix(quote).endswith(quote):
                return quote, _line_at(text, token.start())
        elif mark in "[{":
            opened.append(token)
        elif mark in "]}" and opened:
            if mark != CLOSERS[opened[-1][0]]:
                break
            opened.pop()
    return (opened[-1][0], _line_at(text, opened[-1].start())) if opened else None

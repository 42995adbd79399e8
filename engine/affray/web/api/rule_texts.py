"""A house rule as text: which line a message is about, and where a new patch goes. Nothing runs."""

import ast
import re
import textwrap
from itertools import count

from affray.core.errors import InputError
from affray.rulebook.plugins.sources import loose_name

_HOOK = "affray_register_rules"
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def lines_meant(message: str, name: str, text: str) -> list[int]:
    """The lines that a message gives, or else those with the functions or unknown words in it."""
    if given := re.findall(rf"(?<![\w.-]){re.escape(name)}, line (\d+)", message):
        return sorted(set(map(int, given)))
    functions = re.findall(rf"(?<![\w.-]){re.escape(loose_name(name))}(?:\.|: )(\w+)", message)
    unknown = re.findall(r"the unknown \w+ '(?:[^']*\.)?(\w+)'", message)
    signs = [rf"\s*def {each}\(" for each in functions] + [rf"[^#]*\b{each}\b" for each in unknown]
    lines = enumerate(text.split("\n"), start=1)
    return [number for number, line in lines if any(re.match(sign, line) for sign in signs)]


def with_patch(text: str, example: str) -> str:
    """`text`, with the imports of a whole example plugin, and its patch at the end of the hook."""
    try:
        module = ast.parse(text)
    except _UNREADABLE:
        raise InputError(
            "mend the rule's syntax first, so that it is clear where this goes"
        ) from None
    sample, lines = ast.parse(example), text.split("\n")
    hook, patch = _hook_in(module), _hook_in(sample)
    assert patch
    body = textwrap.dedent("\n".join(example.split("\n")[patch.lineno :])).strip()
    body = _with_unused_names(body, text)
    if hook is None:
        whole = f"@hookimpl\ndef {_HOOK}(rules):\n{textwrap.indent(body, '    ')}\n"
        lines = f"{text.rstrip()}\n\n\n{whole}".lstrip("\n").split("\n")
    else:
        first = hook.body[0]
        indent = lines[first.lineno - 1][: first.col_offset]
        if indent.strip():
            raise InputError(f"put the body of {_HOOK} on lines of its own first")
        end = hook.end_lineno or len(lines)
        lines[end:end] = ["", textwrap.indent(body, indent)]
    after = _end_of_imports(module)
    lines[after:after] = _missing_imports(module, sample)
    return "\n".join(lines)


def _hook_in(module: ast.Module) -> ast.FunctionDef | None:
    functions = (each for each in module.body if isinstance(each, ast.FunctionDef))
    return next((each for each in functions if each.name == _HOOK), None)


def _with_unused_names(body: str, text: str) -> str:
    """A rule is known by its function's name, so two cannot share one."""

    def renamed(found: re.Match[str]) -> str:
        names = (found[1] if number == 1 else f"{found[1]}_{number}" for number in count(1))
        return next(f"def {name}(" for name in names if f"def {name}(" not in text)

    return re.sub(r"def (\w+)\(", renamed, body)


def _end_of_imports(module: ast.Module) -> int:
    """The last line of the docstring and the imports that a module starts with."""
    end = 0
    for index, statement in enumerate(module.body):
        is_docstring = index == 0 and ast.get_docstring(module) is not None
        if not (is_docstring or isinstance(statement, ast.Import | ast.ImportFrom)):
            break
        end = statement.end_lineno or end
    return end


def _missing_imports(module: ast.Module, sample: ast.Module) -> list[str]:
    def imports(of: ast.Module) -> list[str]:
        statements = (each for each in of.body if isinstance(each, ast.ImportFrom))
        return [
            f"from {each.module} import {alias.name}"
            for each in statements
            for alias in each.names
            if not alias.asname
        ]

    return [each for each in imports(sample) if each not in imports(module)]

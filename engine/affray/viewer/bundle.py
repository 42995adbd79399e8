"""Joining ES modules into one script, since a page that is one file has nothing to import from."""

import re
from pathlib import Path

_IMPORT = re.compile(
    r'^import (?:(\{(?:\s*\w+,)*\s*\w*\s*\}) from )?"(\.[\w./-]+)";$', re.MULTILINE
)
_EXPORT = re.compile(r"^export ((?:const|class|function) (\w+))", re.MULTILINE)
_LEFT_OVER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_DOC_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


def bundle(entry: Path) -> str:
    """Each module keeps a scope of its own, and runs once, after those that it imports.

    It takes `import { name }`, bare imports, and `export` on a `const`, `class` or `function`.
    """
    numbers: dict[Path, int] = {}
    parts = ["const modules = [];"]

    def include(path: Path, importers: tuple[Path, ...]) -> int:
        if path in importers:
            raise ValueError(f"{path.name} imports itself, by way of {importers[-1].name}")
        if path in numbers:
            return numbers[path]

        def link(found: re.Match[str]) -> str:
            number = include((path.parent / found[2]).resolve(), (*importers, path))
            return f"const {found[1]} = modules[{number}];" if found[1] else ""

        source = _IMPORT.sub(link, _DOC_COMMENT.sub("", path.read_text(encoding="utf-8")))
        exports = ", ".join(name for _, name in _EXPORT.findall(source))
        source = _EXPORT.sub(r"\1", source)
        if unknown := _LEFT_OVER.search(source):
            raise ValueError(f"{path.name}: cannot join `{unknown[0]}`")
        parts.append(f"modules.push((() => {{\n{source}return {{ {exports} }};\n}})());")
        return numbers.setdefault(path, len(numbers))

    include(entry.resolve(), ())
    return "\n".join(parts)

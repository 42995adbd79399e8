"""The part of exporting that runs under Pyodide. It also shows that Affray can be loaded there."""

import py_compile
import site
import sys
from importlib import import_module
from pathlib import Path
from typing import Any
from zipfile import ZipFile
from zipimport import zipimporter

from affray.web.worker import modules_to_warm

_SELDOM_USED = ("openpyxl",)


def main(scratch: str) -> None:
    """Write two archives of bytecode: of the standard modules that Affray uses, and of the rest."""
    for name in (*modules_to_warm(), *_SELDOM_USED):
        import_module(name)
    packages = Path(site.getsitepackages()[0])
    with (
        ZipFile(Path(scratch, "standard.out"), "w") as standard,
        ZipFile(Path(scratch, "packages.out"), "w") as others,
    ):
        for spec in {each.origin: each for each in _loaded()}.values():
            if isinstance(spec.loader, zipimporter):
                name = Path(spec.origin).relative_to(spec.loader.archive)
                standard.writestr(f"{name}c", _bytecode(spec))
            elif spec.origin.startswith(str(packages)) and "/web/export/" not in spec.origin:
                others.writestr(str(Path(spec.cached).relative_to(packages)), _bytecode(spec))


def _loaded() -> list[Any]:
    specs = (getattr(each, "__spec__", None) for each in list(sys.modules.values()))
    return [each for each in specs if each and each.origin and each.origin.endswith(".py")]


def _bytecode(spec: Any) -> bytes:
    """Unchecked, since a file's date is lost in the archive and its source cannot change."""
    source, target = Path("/tmp/source.py"), Path("/tmp/source.pyc")
    source.write_bytes(spec.loader.get_data(spec.origin))
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), str(target), spec.origin, doraise=True, invalidation_mode=mode)
    return target.read_bytes()

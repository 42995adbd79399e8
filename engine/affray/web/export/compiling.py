"""The part of exporting that runs under Pyodide. It also shows that Affray can be loaded there."""

import py_compile
import site
import sys
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZipFile
from zipimport import zipimporter

from affray.web.worker import warm_up


def main(scratch: str) -> None:
    """Write the bytecode of the modules that Affray loads: the standard ones, and the rest."""
    list(warm_up())
    for library in ("bs4", "openpyxl"):  # Imported only when a file needs them; slow to compile.
        import_module(library)
    packages = Path(site.getsitepackages()[0])
    modules = {getattr(each, "__file__", None): each for each in list(sys.modules.values())}
    with (
        ZipFile(Path(scratch, "standard-bytecode.zip"), "w") as standard,
        ZipFile(Path(scratch, "packages-bytecode.zip"), "w") as others,
    ):
        for file, module in modules.items():
            if not file or not file.endswith(".py"):
                continue
            if isinstance(loader := module.__loader__, zipimporter):
                name = Path(f"{file}c").relative_to(loader.archive)
                standard.writestr(str(name), _bytecode(loader.get_data(file), file))
            elif Path(file).is_relative_to(packages):
                name = Path(cache_from_source(file)).relative_to(packages)
                others.writestr(str(name), _bytecode(Path(file).read_bytes(), file))


def _bytecode(source: bytes, file: str) -> bytes:
    """Never checked against its source, which has no date and cannot change."""
    Path("module.py").write_bytes(source)
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("module.py", "module.pyc", file, doraise=True, invalidation_mode=mode)
    return Path("module.pyc").read_bytes()

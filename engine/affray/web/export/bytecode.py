"""The archives that a worker starts from. With bytecode in them, it starts several times sooner."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from affray.web.export.tools import node_tool, run

_STANDARD, _PACKAGES = "python_stdlib.zip", "packages.zip"

# Bytecode is particular to a version of Python, so Pyodide itself compiles it, under Node.
_COMPILE = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

try {
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/scratch", process.cwd());
  pyodide.unpackArchive(new Uint8Array(readFileSync("packages.zip")), "zip", {
    extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
  });
  pyodide.runPython("from affray.web.export.compiling import main; main('/scratch')");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
"""


def compiled_archives(
    runtime: dict[str, bytes], packages: dict[str, bytes], scratch: Path
) -> dict[str, bytes]:
    given = runtime | {_PACKAGES: _zipped(packages), "compile.mjs": _COMPILE.encode()}
    for name, content in given.items():
        (scratch / name).write_bytes(content)
    run(
        [*node_tool("node"), "compile.mjs"],
        scratch,
        failure="Node could not run Affray under Pyodide, which needs Node 20 or later.",
    )
    shipped = {name: each for name, each in packages.items() if "/web/export/" not in name}
    return {
        _STANDARD: _zipped(_unzipped(scratch / _STANDARD) | _unzipped(scratch / "standard.out")),
        _PACKAGES: _zipped(shipped | _unzipped(scratch / "packages.out")),
    }


def _unzipped(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no dates, so that exporting again changes only what has changed."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return content.getvalue()

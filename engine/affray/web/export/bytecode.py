"""The archives that a worker starts from. They hold bytecode, so that it starts sooner."""

import gzip
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec

from affray.web.export.tools import node_tool, run

_EXPORTER = "affray/web/export/"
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
    given = runtime | {"packages.zip": _zipped(packages), "compile.mjs": _COMPILE.encode()}
    for name, content in given.items():
        (scratch / name).write_bytes(content)
    run(
        [*node_tool("node"), "compile.mjs"],
        scratch,
        failure="Node could not run Affray under Pyodide, which needs Node 20 or later.",
    )
    standard = _unzipped(scratch / "python_stdlib.zip")
    standard |= _unzipped(scratch / "standard-bytecode.zip")
    others = packages | _unzipped(scratch / "packages-bytecode.zip")
    shipped = {name: each for name, each in others.items() if not name.startswith(_EXPORTER)}
    return {"python_stdlib.zip": _zipped(standard), "packages.bin": _packed(shipped)}


def _packed(files: dict[str, bytes]) -> bytes:
    """A line of JSON with each file's length by its name, and then the files, all gzipped.

    A browser undoes that itself, in a fraction of the time that Python takes over a zip.
    """
    names = sorted(files)
    lengths = msgspec.json.encode({name: len(files[name]) for name in names})
    return gzip.compress(b"".join([lengths, b"\n", *(files[name] for name in names)]), mtime=0)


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

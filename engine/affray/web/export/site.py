"""What the exported site is made of."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from affray.web import limits
from affray.web.assets import site_files
from affray.web.export import pyodide
from affray.web.export.bytecode import compiled_archives
from affray.web.export.destination import RECORD, earlier_files, write_site
from affray.web.export.packages import fetch_libraries, own_files
from affray.web.kernel import stuck

_PATIENCE = 2 * limits.SILENT_SECONDS
"""Python is slower in a browser."""
_WORKER = "scripts/backends/browser/worker.js"


def export(folder: Path, report: Callable[[str], object]) -> int:
    """Gives the site's size in bytes. Nothing is written until all of it is to hand."""
    earlier_files(folder)  # Refuse before the work is done, and not after.
    with TemporaryDirectory(prefix="affray-export-") as scratch:
        report(f"Fetching Pyodide {pyodide.VERSION} with npm")
        runtime = pyodide.fetch_pyodide(Path(scratch))
        report("Fetching libraries with pip")
        libraries, licences = fetch_libraries(Path(scratch))
        report("Compiling")
        archives = compiled_archives(runtime, libraries | own_files(), Path(scratch))
    # Not `.mjs`, which some hosts do not know, and so would not compress.
    parts = archives | {
        "pyodide.js": runtime["pyodide.mjs"],
        "pyodide.asm.js": runtime["pyodide.asm.mjs"],
        "pyodide.asm.wasm": runtime["pyodide.asm.wasm"],
    }
    files = _front_end() | {f"python/{name}": content for name, content in parts.items()}
    files["licences.txt"] = _licences({f"Pyodide {pyodide.VERSION}": pyodide.NOTICE} | licences)
    files[".nojekyll"] = b""  # GitHub Pages is to serve the files as they are.
    record = {
        "backend": "browser",
        "downloads": {name: len(content) for name, content in files.items() if _is_part(name)},
        "pyodide": msgspec.json.decode(runtime["pyodide-lock.json"])["info"],
        "limits": {
            "jobs": limits.JOBS,
            "fileBytes": limits.FILE_BYTES,
            "requestBytes": limits.REQUEST_BYTES,
            "silentSeconds": _PATIENCE,
        },
        "stuck": stuck(_PATIENCE),
        "files": sorted(files),
    }
    files[RECORD] = msgspec.json.format(msgspec.json.encode(record)) + b"\n"
    write_site(folder, files)
    return sum(map(len, files.values()))


def _is_part(name: str) -> bool:
    """Whether a worker is made from it."""
    return name.startswith("python/") or name == _WORKER


def _front_end() -> dict[str, bytes]:
    files = {name: path.read_bytes() for name, path in site_files().items()}
    # Only a worker that is made from a blob is bound by the page's policy, so no other is allowed.
    page = files["index.html"].replace(b"script-src ", b"worker-src blob:; script-src blob: ", 1)
    files["index.html"] = page
    return files


def _licences(texts: dict[str, str]) -> bytes:
    parts = (f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n" for name, text in texts.items())
    return "\n\n".join(["This site includes the following work of others.\n", *parts]).encode()

"""Pyodide, which is CPython built for browsers."""

import tarfile
from base64 import b64encode
from hashlib import sha512
from pathlib import Path

from affray.web.export.tools import ToolError, node_tool, run

# These change together. `npm view pyodide@VERSION dist.integrity` gives the hash, and the `info`
# of the package's pyodide-lock.json gives the Python and the year in the platform.
VERSION = "314.0.8"
INTEGRITY = (
    "sha512-"
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"

NOTICE = f"""\
Pyodide {VERSION} is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{VERSION}

It includes Python {PYTHON}, copyright (c) 2001 Python Software Foundation, all rights reserved,
under the PSF License and the others at https://docs.python.org/{PYTHON}/license.html
It is built with Emscripten, under the MIT License: https://github.com/emscripten-core/emscripten
"""
_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def fetch_pyodide(scratch: Path) -> dict[str, bytes]:
    """Its files by name. npm only downloads the package, and runs nothing of it."""
    # When it is offline, npm would otherwise go on trying for over a minute.
    options = ["--pack-destination=.", "--ignore-scripts", "--prefer-offline", "--fetch-retries=0"]
    run(
        [*node_tool("npm"), "pack", f"pyodide@{VERSION}", *options],
        scratch,
        failure=f"npm could not download Pyodide {VERSION}; is this computer online?",
    )
    package = scratch / f"pyodide-{VERSION}.tgz"
    content = package.read_bytes() if package.is_file() else b""
    if f"sha512-{b64encode(sha512(content).digest()).decode()}" != INTEGRITY:
        raise ToolError(
            f"what npm gave is not Pyodide {VERSION} as it was published: its hash differs. "
            "Check which registry npm is set to use"
        )
    with tarfile.open(package) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in _FILES}
        return {name: member.read() for name, member in members.items() if member}

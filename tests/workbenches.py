"""Running the workbench for a test: the local server, or an exported site on a plain web server."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from support import command

_IMPATIENT = """
from pathlib import Path
from affray.web.server import serve
serve(Path(), 0, lambda address: print(address, flush=True), patience={})
"""


class LocalServer:
    """`affray web` in a folder. With a `patience`, it gives up on a stuck rule that much sooner."""

    def __init__(self, folder, port=0, patience=None):
        arguments = command("web", folder, "--port", port, "--no-open")
        if patience:
            arguments = [sys.executable, "-c", _IMPATIENT.format(patience)]
        self.folder = folder
        self.process = subprocess.Popen(arguments, cwd=folder, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        assert self.address.startswith("http://127.0.0.1:")

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.process.terminate()
            self.process.communicate()


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *said):
        pass


@contextmanager
def hosting(site):
    """Serve a folder under a sub-path, as GitHub Pages would. Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()

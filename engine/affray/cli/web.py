"""The `web` command: the workbench in a browser."""

import webbrowser
from pathlib import Path

from affray.core.diagnostics import diagnostics_format
from affray.report.terminal.screen import Screen


def web(folder: Path | None = None, /, *, port: int | None = None, no_open: bool = False) -> None:
    """Open the workbench: build encounters, compare rules, write house rules and play fights.

    Example: `affray web`

    Parameters
    ----------
    folder:
        Where it opens and saves files. Default: the current one.
    port:
        0 picks a free one. Default: 8437 if that is free.
    no_open:
        Only print the address, and open no browser.
    """
    from affray.web.server import serve

    def ready(address: str) -> None:
        print(address, flush=True)
        Screen(stderr=True).say("Keep that address to yourself. Ctrl-C stops the workbench.")
        if not no_open:
            webbrowser.open(address)

    serve(folder or Path(), port, ready, diagnostics=diagnostics_format())

"""The `web` command: the workbench in a browser."""

import webbrowser
from pathlib import Path

from affray.core.diagnostics import diagnostics_format
from affray.core.errors import InputError
from affray.core.names import listing
from affray.report.terminal.screen import Screen


def web(
    folder: Path | None = None,
    /,
    *,
    port: int | None = None,
    no_open: bool = False,
    export: Path | None = None,
) -> None:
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
    export:
        Serve nothing, but write it to this folder as a site for any web host. Needs npm and pip.
    """
    if export is None:
        _serve(folder or Path(), port, no_open)
    elif folder is not None or port is not None:
        given = "--port" if folder is None else "FOLDER"
        raise InputError(f"--export writes a site and serves nothing, so it takes no {given}")
    else:
        _export(export)


def _serve(folder: Path, port: int | None, no_open: bool) -> None:
    from affray.web.server import serve

    def ready(address: str) -> None:
        print(address, flush=True)
        Screen(stderr=True).say("Keep that address to yourself. Ctrl-C stops the workbench.")
        if not no_open:
            webbrowser.open(address)

    serve(folder, port, ready, diagnostics=diagnostics_format())


def _export(folder: Path) -> None:
    from affray.web.export.packages import plugins_left_out
    from affray.web.export.site import export

    aside = Screen(stderr=True)
    size = export(folder, aside.say)
    if others := plugins_left_out():
        aside.say(f"The site has only Affray's own plugins, and not {listing(others)}.")
    Screen().say(f"Wrote the workbench to {folder} ({size / 10**6:.1f} MB).")
    aside.say("Put that folder on any web host. A browser will not run it straight from the disk.")

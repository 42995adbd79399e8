"""Waiting for one key."""

import os
import sys

from affray.report.terminal.screen import Screen

_QUIT = ("q", "Q", "\x03", "\x04")


def wait_for_key() -> bool:
    """Whether to go on. Away from a terminal it reads a line, and at the end of input goes on."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().strip() not in _QUIT
    Screen(stderr=True).say("Any key for the next round, q to stop.", style="dim")
    return _read_key() not in _QUIT


def _read_key() -> str:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.getwch()
    import termios
    import tty

    settings = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        # Several bytes, so that an arrow key is one press and not three.
        return os.read(sys.stdin.fileno(), 8).decode(errors="ignore")[:1]
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, settings)

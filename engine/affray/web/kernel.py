"""The program that runs the local server's jobs: a request a line in, a message a line out."""

import os
import signal
import sys
from types import FrameType

from affray.core.diagnostics import enable_diagnostics
from affray.core.errors import RuleError
from affray.web.jobs import handle


def main(folder: str, patience: int, diagnostics: str) -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A rule may print.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on.
    if diagnostics:
        enable_diagnostics(json=diagnostics == "json")

    def give_up(number: int, frame: FrameType | None) -> None:
        raise RuleError(stuck(patience))

    def wait_for(seconds: int) -> None:
        """Raising inside the loop names its line. Where there is no alarm, the server ends us."""
        if sys.platform != "win32":
            signal.signal(signal.SIGALRM, give_up)
            signal.alarm(seconds)

    def send(message: str) -> None:
        wait_for(patience)
        print(message, file=replies, flush=True)

    for request in sys.stdin.buffer:
        wait_for(patience)
        handle(request, send, folder)
        wait_for(0)


def stuck(seconds: int) -> str:
    return f"stopped after {seconds} seconds with no progress; a rule may loop for ever"


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3])

"""What the terminal shows when the local server is stopped or refuses something."""

import json
import os
import signal
import subprocess
from urllib.request import urlopen

import pytest

from affray.core.errors import InputError
from affray.web.folder import Folder
from support import command, duel


@pytest.mark.slow
def test_ctrl_c_during_a_comparison_is_quiet(tmp_path):
    given = {"encounter": duel(), "rules": ["d3"], "fights": 10**6, "seed": 1}
    job = {"operation": "studies.run", "arguments": {"study": "compare", "given": given}}
    arguments = command("web", tmp_path, "--port", 0, "--no-open")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(arguments, start_new_session=True, **pipes) as server:
        try:
            address = server.stdout.readline().strip()
            with urlopen(address + "api", json.dumps(job).encode()) as reply:
                while json.loads(reply.readline())["progress"].get("done", 0) < 100:
                    pass
                os.killpg(server.pid, signal.SIGINT)  # A terminal signals the whole group.
                last = json.loads(reply.read().splitlines()[-1])
            _, said = server.communicate(timeout=60)
        finally:
            server.kill()
    assert "server was stopped" in last["error"]
    assert said.splitlines() == ["Keep that address to yourself. Ctrl-C stops the workbench."]
    assert server.returncode == 130


def test_a_name_is_refused_if_it_has_more_bytes_than_a_file_system_takes(tmp_path):
    folder, longest = Folder(tmp_path), "戰" * 84 + ".py"
    folder.write(longest, b"1", None)
    assert folder.read(longest) == b"1"
    with pytest.raises(InputError, match="255 bytes"):
        folder.write("戰" * 90 + ".py", b"1", None)
    with pytest.raises(InputError, match="255 bytes"):
        folder.read("戰" * 90 + ".py")

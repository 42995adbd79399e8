"""The local server's guards, its folder, and what becomes of a job that goes wrong."""

import json
import time
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from support import duel, in_a_process
from workbenches import LocalServer

pytestmark = pytest.mark.slow

HEAD = "from affray import *\n@hookimpl\ndef affray_register_rules(rules):\n"
LOOP = HEAD + "    @rules.phase()\n    def spin(fight):\n        while True: pass\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "secret.toml").write_text('name = "private"')
    (home / "folder").mkdir()
    (home / "folder/out.toml").symlink_to(home / "secret.toml")
    with LocalServer(home / "folder", patience=3) as running:
        yield running


def begin(server, method, path, body=None, **headers):
    """A path that does not start with a slash is under the secret."""
    address = urlsplit(server.address)
    connection = HTTPConnection(address.netloc, timeout=60)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(method, path if path[:1] == "/" else address.path + path, body, headers)
    return connection


def send(server, *request, **headers):
    connection = begin(server, *request, **headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def job(operation, files=None, **arguments):
    return json.dumps({"operation": operation, "arguments": arguments, "files": files or {}})


def ask(server, *request, **arguments):
    return json.loads(send(server, "POST", "api", job(*request, **arguments)).text.splitlines()[-1])


def is_alive(server):
    return ask(server, "encounters.example", name="bridge")["result"]["combatants"]


def test_the_page_is_served_only_under_the_secret(server):
    assert "<title>Affray" in send(server, "GET", "").text
    for path in ("/", "/index.html", "/files", "/guess/files", "/%C3%A9/"):
        assert send(server, "GET", path).status == 403


def test_another_host_or_origin_is_refused_even_with_the_secret(server):
    port = urlsplit(server.address).port
    assert send(server, "GET", "files", Host=f"localhost:{port}").status == 200
    assert send(server, "GET", "files", Host=f"rebound.invalid:{port}").status == 403
    for origin in ("http://other.invalid", "null", f"http://127.0.0.1:{port + 1}"):
        assert send(server, "PUT", "files/a.toml", b"x", Origin=origin).status == 403
    assert not (server.folder / "a.toml").exists()


@pytest.mark.parametrize(
    "name",
    ["..%2Fsecret.toml", "../secret.toml", "..%5Csecret.toml", "out.toml", ".x.toml", "a.sh"],
)
def test_no_name_leads_out_of_the_folder(server, name):
    for method in ("GET", "PUT"):
        response = send(server, method, f"files/{name}", b"x" if method == "PUT" else None)
        assert response.status in (400, 404, 405)
        assert "private" not in response.text
    assert "out.toml" not in json.loads(send(server, "GET", "files").text)
    assert (server.folder.parent / "secret.toml").read_text() == 'name = "private"'


def test_no_job_reads_or_writes_outside_its_own_files(server):
    secret = str(server.folder.parent / "secret.toml")
    assert "outside the folder" in ask(server, "documents.text", name=secret)["error"]
    assert "will not do" in ask(server, "documents.text", {secret: "x"}, name="a.toml")["error"]


def test_a_request_that_is_too_large_is_refused_unread(server):
    assert send(server, "PUT", "files/big.toml", Content_Length=str(10**8)).status == 413
    assert send(server, "PUT", "files/big.toml", Transfer_Encoding="chunked").status == 411


def test_a_file_is_replaced_only_by_one_who_has_seen_it_as_it_is(server):
    first = send(server, "PUT", "files/log.jsonl", b"one\n").headers["ETag"]
    assert send(server, "PUT", "files/log.jsonl", b"unasked\n").status == 412
    assert send(server, "PUT", "files/log.jsonl", b"one\ntwo\n", If_Match=first).status == 204
    assert send(server, "PUT", "files/log.jsonl", b"one\nother\n", If_Match=first).status == 412
    assert (server.folder / "log.jsonl").read_text() == "one\ntwo\n"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("not json", "cannot be read"),
        (job("os.system"), "no operation"),
        (job("documents.Path"), "no operation"),
        (job("encounters.example", name=3), "Expected `str`"),
        (job("links.unpack", packed="AAAA"), "link is damaged"),
    ],
)
def test_a_bad_job_gets_an_error_that_names_the_cause(server, body, said):
    assert said in json.loads(send(server, "POST", "api", body).text)["error"]


OWN = {"encounter": duel(), "rules": ["d3+./own.py"], "seed": 1}


def compare_under(server, code):
    return ask(server, "studies.run", {"own.py": code}, study="compare", given=OWN)


def test_a_rule_that_loops_as_it_loads_is_stopped_at_its_line(server):
    assert "own.py, line 2" in compare_under(server, "x = 1\nwhile True: pass\n")["error"]
    assert is_alive(server)


def test_a_rule_that_loops_in_a_fight_is_stopped(server):
    assert "loop for ever" in compare_under(server, LOOP)["error"]
    assert is_alive(server)


def test_a_rule_that_will_not_be_interrupted_is_stopped_too(server):
    deaf = "import signal\nsignal.signal(signal.SIGALRM, signal.SIG_IGN)\nwhile True: pass\n"
    assert "loop for ever" in compare_under(server, deaf)["error"]
    assert is_alive(server)


def test_a_rule_that_prints_or_ends_its_process_does_not_end_the_server(server):
    assert (
        "died" in compare_under(server, "import os\nprint('bye', flush=True)\nos._exit(1)")["error"]
    )
    assert is_alive(server)


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="it looks for the process in /proc")
def test_a_job_is_ended_when_the_page_stops_listening(server, tmp_path):
    noted = tmp_path / "pid"
    code = f"import os\nopen({str(noted)!r}, 'w').write(str(os.getpid()))\n{HEAD}    pass\n"
    request = job("studies.run", {"own.py": code}, study="compare", given=OWN | {"fights": 10**6})
    connection = begin(server, "POST", "api", request)
    assert b"progress" in connection.getresponse().readline()
    connection.close()
    process = Path("/proc", noted.read_text())
    for _ in range(600):
        if not process.exists():
            break
        time.sleep(0.05)
    assert not process.exists()


def test_a_port_that_is_taken_or_a_folder_that_is_missing_is_named(server):
    port = urlsplit(server.address).port
    taken = in_a_process("web", "--port", port, "--no-open", text=True)
    assert (taken.returncode, f"cannot use port {port}" in taken.stderr) == (2, True)
    assert "no such folder" in in_a_process("web", "nowhere", text=True).stderr

"""`affray web --export`, and the backend that the exported site has in the browser."""

import gzip
import json
import os
import socket
import sys
from hashlib import sha256
from importlib.metadata import packages_distributions
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from affray.core.errors import InputError
from affray.web.export.destination import write_site
from affray.web.export.packages import fetch_libraries, own_files
from support import ROOT, RULESETS, WITH_ALL_HOUSE_RULES, duel
from workbenches import hosting

needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="its npm is a shell script")


def contents(folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}


def site_of(files):
    return files | {"site.json": json.dumps({"backend": "browser", "files": [*files]}).encode()}


@pytest.fixture
def npm(tmp_path_factory, monkeypatch):
    """The PATH has nothing on it, until this is called with a script to stand in for npm."""
    folder = tmp_path_factory.mktemp("bin")
    monkeypatch.setenv("PATH", str(folder))

    def npm(script):
        (folder / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (folder / "npm").chmod(0o755)

    return npm


@pytest.mark.parametrize(("more", "named"), [(["--port", 0], "--port"), (["."], "FOLDER")])
def test_exporting_takes_nothing_that_is_for_serving(cli, npm, more, named):
    ran = cli("web", "--export", "site", *more)
    assert ran.status and f"takes no {named}" in ran.err


@needs_a_shell
@pytest.mark.parametrize(
    ("script", "said"),
    [
        (None, ["needs npm", "Node.js"]),
        ("echo no route to it >&2; exit 1", ["online?", "no route to it"]),
        ('echo other > "pyodide-${2#*@}.tgz"', ["its hash differs"]),
    ],
)
def test_without_the_right_pyodide_nothing_is_written(cli, npm, script, said):
    if script:
        npm(script)
    ran = cli("web", "--export", "public/site")
    assert ran.status and all(each in ran.err for each in said)
    assert not any(Path().iterdir())


def test_when_pip_has_nowhere_to_look_its_own_words_are_passed_on(tmp_path, monkeypatch):
    for name, value in (("NO_INDEX", "1"), ("FIND_LINKS", tmp_path), ("CONFIG_FILE", os.devnull)):
        monkeypatch.setenv(f"PIP_{name}", str(value))
    with pytest.raises(InputError, match=r"(?s)pip could not.*No matching distribution"):
        fetch_libraries(tmp_path)


@pytest.mark.parametrize(
    "theirs", [{"index.html": b"mine"}, {"site.json": b'{"files": ["a"]}', "a": b"mine"}]
)
def test_a_folder_of_someone_elses_is_refused_before_anything_is_fetched(cli, npm, write, theirs):
    for name, content in theirs.items():
        write(name, content)
    ran = cli("web", "--export", ".")
    assert ran.status and "is no earlier export" in ran.err
    assert contents(Path()) == theirs


def test_a_file_is_no_place_for_a_site(cli, npm, write):
    assert "cannot export to it" in cli("web", "--export", write("site", "mine")).err


def test_an_empty_branch_for_github_pages_takes_a_first_export(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "CNAME").write_bytes(b"mine")
    site = site_of({"index.html": b"1"})
    write_site(tmp_path, site)
    assert contents(tmp_path) == site | {"CNAME": b"mine"}


def test_exporting_again_touches_only_what_an_export_wrote(tmp_path):
    write_site(tmp_path, site_of({"index.html": b"1", "old/a.js": b"1", "scripts/b.js": b"1"}))
    theirs = {"CNAME": b"mine", ".git/HEAD": b"mine", "scripts/mine.js": b"mine"}
    (tmp_path / ".git").mkdir()
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    newer = site_of({"index.html": b"2", "new/c.js": b"2"})
    write_site(tmp_path, newer)
    assert contents(tmp_path) == newer | theirs
    assert not (tmp_path / "old").exists()
    for name in ("scripts/mine.js", "scripts/mine.js/d.js"):
        with pytest.raises(InputError, match=r"mine\.js: is in the way"):
            write_site(tmp_path, site_of({"index.html": b"3", name: b"3"}))
    assert contents(tmp_path) == newer | theirs


def test_a_sites_record_cannot_have_a_file_elsewhere_deleted(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "mine").write_text("mine")
    (tmp_path / "site/site.json").write_bytes(site_of({"../mine": b""})["site.json"])
    with pytest.raises(InputError, match="leads out of the folder"):
        write_site(tmp_path / "site", site_of({"index.html": b""}))
    assert (tmp_path / "mine").exists()


def test_a_full_disk_leaves_the_folder_as_it_was(tmp_path, monkeypatch):
    earlier = site_of({"a": b"1", "b": b"1"})
    write_site(tmp_path / "old", earlier)
    write_bytes = Path.write_bytes

    def until_it_is_full(path, content):
        if content == b"too much":
            raise OSError(28, "No space left on device")
        write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", until_it_is_full)
    for name in ("old", "new"):
        with pytest.raises(InputError, match="No space left"):
            write_site(tmp_path / name, site_of({"a": b"2", "b": b"too much"}))
    assert contents(tmp_path / "old") == earlier
    assert not (tmp_path / "new").exists()


def test_affray_goes_in_with_its_examples_and_nothing_about_this_machine():
    files = own_files()
    for example in (ROOT / "fixtures/encounters").glob("*.toml"):
        assert files[f"affray_examples/{example.name}"] == example.read_bytes()
    assert not [name for name, content in files.items() if os.fsencode(ROOT) in content]
    assert not [name for name in files if name.endswith(".pyc") or "/cli/" in name]


@pytest.mark.exported
def test_the_site_is_small_and_has_licences_and_no_path_of_this_machine(exported_site):
    files = contents(exported_site)
    assert sum(map(len, files.values())) < 25 * 10**6
    assert ".nojekyll" in files
    packages = gzip.decompress(files["python/packages.bin"])
    tops = {name.partition("/")[0] for name in json.loads(packages.partition(b"\n")[0])}
    libraries = {name for name in tops if not name.startswith("affray")}
    assert "msgspec" in libraries and not libraries & {"rich", "cyclopts", "pytest", "uvicorn"}
    licences = files["licences.txt"].decode()
    modules = {name.removesuffix(".py") for name in libraries - {"__pycache__"}}
    projects = {packages_distributions()[name][0].lower().replace("-", "_") for name in modules}
    assert [name for name in [*projects, "Pyodide"] if f"\n{name} " not in licences] == []
    with ZipFile(BytesIO(files["python/python_stdlib.zip"])) as standard:
        bytecode = [standard.read(name) for name in standard.namelist() if name.endswith(".pyc")]
    assert bytecode
    for path in (ROOT, Path(sys.prefix, "lib"), "affray-export-"):
        assert not any(os.fsencode(path) in each for each in (*files.values(), packages, *bytecode))


@pytest.mark.exported
@pytest.mark.parametrize(
    ("answer", "said"),
    [({"status": 404}, "the host answered 404"), ({"body": "<html>"}, "Python would not start")],
)
def test_a_site_that_was_only_partly_uploaded_says_so(browser, exported, answer, said):
    with browser.new_context() as context:
        context.route("**/*.wasm", lambda route: route.fulfill(**answer))
        page = context.new_page()
        page.goto(exported)
        expect(page.locator("#loading")).to_contain_text(said, timeout=120_000)


HELPERS = """async () => {
    window.backend = (await import("./scripts/backend.js")).backend;
    const named = async (promise) => promise.catch((error) => ({ threw: error.constructor.name }));
    window.job = (operation, given, files = {}, { signal, onProgress = () => {} } = {}) =>
        named(backend.run({ operation, arguments: given, files }, { signal, onProgress }));
    window.write = (text, version) =>
        named(backend.writeFile("fight.jsonl", new TextEncoder().encode(text), version));
}"""


@pytest.fixture(scope="module")
def shared_page(browser, exported_site):
    """One tab for many tests, since Python takes seconds to start in it."""
    with hosting(exported_site) as address, browser.new_context() as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.faults = []
        context.on("console", lambda message: page.faults.append(message.text))
        context.on("weberror", lambda failure: page.faults.append(failure.error.stack))
        page.clock.install()
        page.goto(address)
        page.locator("#loading").wait_for(state="hidden")
        page.evaluate(HELPERS)
        yield page


@pytest.fixture
def page(shared_page):
    shared_page.faults.clear()
    yield shared_page
    assert shared_page.faults == []


def load(code):
    """The arguments of a job that runs this code, as the top of a house rule."""
    given = {"encounter": duel(), "rules": ["d3+./own.py"], "fights": 1}
    return ["studies.run", {"study": "compare", "given": given}, {"own.py": code}]


def run(page, job):
    return page.evaluate("(given) => job(...given)", job)


def value_of(page, code):
    """What the code leaves in `value`, when it is run in a worker."""
    error = run(page, load(f"{code}\nimport json\nraise ValueError(f'<<{{json.dumps(value)}}>>')"))
    assert "<<" in error["error"]
    return json.loads(error["error"].partition("<<")[2].partition(">>")[0])


@pytest.mark.exported
def test_logs_have_the_command_lines_bytes(page, cli):
    for rules in WITH_ALL_HOUSE_RULES:
        cli("run", "bridge", "--rules", rules, "--seed", 5, "--log", "fight.jsonl", "--force")
        code = f"""if True:
            import affray, hashlib, pathlib
            affray.run("bridge", {rules!r}, seed=5).save("fight.jsonl")
            value = hashlib.sha256(pathlib.Path("fight.jsonl").read_bytes()).hexdigest()"""
        assert value_of(page, code) == sha256(Path("fight.jsonl").read_bytes()).hexdigest()


@pytest.mark.exported
def test_a_comparison_has_the_command_lines_figures(page, cli):
    specs = [*RULESETS, "d3+crits"]
    encounter = run(page, ["encounters.example", {"name": "bridge"}])["result"]
    given = {"encounter": encounter, "rules": specs, "fights": 12, "seed": 3}
    flags = [*(f"--rules={each}" for each in specs), "--fights=12", "--seed=3", "--workers=1"]
    printed = cli("compare", "bridge", *flags, "--json").out
    expected = json.loads(printed.replace("affray run bridge", "affray run ENCOUNTER"))
    written = run(page, ["studies.run", {"study": "compare", "given": given}])["result"]
    assert written["figures"] == expected
    assert list(written["downloads"]) == ["html", "md", "svg", "csv"]


@pytest.mark.exported
def test_other_encodings_and_workbooks_can_be_read(page):
    code = """if True:
        import openpyxl, pathlib
        from affray.reading.text import read_text
        book = openpyxl.Workbook()
        book.active["A1"] = "Orc"
        book.save("a.xlsx")
        pathlib.Path("a.txt").write_bytes("Épée à deux mains".encode("cp1252"))
        cell = openpyxl.load_workbook("a.xlsx").active["A1"]
        value = [cell.value, read_text(pathlib.Path("a.txt"))]"""
    assert value_of(page, code) == ["Orc", "Épée à deux mains"]


@pytest.mark.exported
def test_a_rule_may_print_and_its_mistakes_are_only_errors(page):
    assert value_of(page, "import sys\nprint(1)\nprint(2, file=sys.stderr)\nvalue = 3") == 3
    assert "own.py, line 1" in run(page, load("input()"))["error"]
    assert "without end" in run(page, load("def f(): f()\nf()"))["error"]


@pytest.mark.exported
def test_a_rule_cannot_send_a_request_to_another_address(page):
    with socket.create_server(("127.0.0.1", 0)) as other:
        code = f"""if True:
            from js import XMLHttpRequest
            request = XMLHttpRequest.new()
            request.open("GET", "http://127.0.0.1:{other.getsockname()[1]}/", False)
            request.timeout = 5000
            try:
                request.send()
            except Exception as error:
                value = error.name"""
        assert value_of(page, code) == "NetworkError"
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()
    page.faults[:] = [each for each in page.faults if "Content Security Policy" not in each]


@pytest.mark.exported
def test_a_long_job_is_not_taken_for_stuck_holds_up_no_other_and_can_be_stopped(page):
    start = """(given) => {
        window.stopper = new AbortController();
        window.heard = () => {};
        const settings = { signal: stopper.signal, onProgress: () => heard() };
        window.long = job("studies.run", { study: "compare", given }, {}, settings);
    }"""
    page.evaluate(start, {"encounter": duel(), "rules": ["d3"], "fights": 10**6})
    for _ in range(3):
        page.evaluate("Promise.race([long, new Promise((resolve) => (heard = resolve))])")
        page.clock.fast_forward(25_000)
    assert "result" in run(page, ["links.opening", {}])
    ended = []
    for worker in page.workers:
        worker.on("close", lambda closed: ended.append(closed))
    assert page.evaluate("() => (stopper.abort(), long)") == {"threw": "Stopped"}
    while not ended:  # The browser says so a moment later.
        assert "result" in run(page, ["links.opening", {}])


@pytest.mark.exported
def test_a_rule_that_loops_or_ends_its_worker_is_reported_and_the_page_lives_on(page):
    page.context.route("**/python/*", lambda route: route.abort())  # New workers need no host.
    assert "died" in run(page, load("import os\nos._exit(1)"))["error"]
    assert "result" in run(page, ["links.opening", {}])
    page.evaluate("(given) => { window.long = job(...given); }", load("while True: pass"))
    page.clock.fast_forward(61_000)
    assert "60 seconds with no progress" in page.evaluate("long")["error"]
    assert "result" in run(page, ["links.opening", {}])


@pytest.mark.exported
def test_of_tabs_that_saw_the_same_file_only_one_can_replace_it(page):
    address = page.url.partition("#")[0]
    with page.context.new_page() as other:
        # The same address without the page, which would start a Python of its own.
        blank = '<link rel="icon" href="data:,">'
        other.route(address, lambda route: route.fulfill(body=blank, content_type="text/html"))
        other.goto(address)
        other.evaluate(HELPERS)
        first = page.evaluate("write('first', null)")
        assert other.evaluate("write('as if new', null)") == {"threw": "Changed"}
        race = "(version) => Promise.all(['a', 'b', 'c'].map((text) => write(text, version)))"
        outcomes = dict(zip("abc", other.evaluate(race, first), strict=True))
    [winner] = [text for text, outcome in outcomes.items() if outcome != {"threw": "Changed"}]
    assert page.evaluate("(version) => write('late', version)", first) == {"threw": "Changed"}
    kept = page.evaluate("backend.readFile('fight.jsonl')")
    assert (bytes(kept["bytes"]), kept["version"]) == (winner.encode(), outcomes[winner])
    assert page.evaluate("backend.fileNames()") == ["fight.jsonl"]

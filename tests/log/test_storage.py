"""Files survive other threads, other writers and power cuts."""

import os
import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from affray import InputError
from affray.log.storage import append, cut_back, require_writable, write_whole


def test_two_threads_saving_at_once_each_get_their_own_content(tmp_path, monkeypatch):
    both_drafted = threading.Barrier(2, timeout=30)
    monkeypatch.setattr(os, "fsync", lambda _: both_drafted.wait())
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda name: write_whole(tmp_path / name, name.encode()), "ab"))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "a", "b": "b"}


@pytest.mark.parametrize("mode", [0o600, 0o666, 0o444])
def test_a_replaced_file_keeps_its_mode(tmp_path, mode):
    path = tmp_path / "report"
    path.write_text("old")
    path.chmod(mode)
    write_whole(path, b"new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


def test_a_new_file_gets_the_usual_mode(tmp_path):
    (tmp_path / "usual").write_text("")
    write_whole(tmp_path / "ours", b"")
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_the_file_is_synced_before_the_rename_and_its_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "log", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))
    write_whole(path, b"x")
    assert synced == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_checking_that_a_file_can_be_written_leaves_nothing(tmp_path):
    require_writable(tmp_path / "log", force=False)
    assert list(tmp_path.iterdir()) == []


def test_a_log_is_locked_while_it_is_added_to_and_no_lock_file_is_left(tmp_path, monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    path, refused = tmp_path / "log", []
    path.write_bytes(b"one\n")

    def try_to_lock(_):
        with path.open("rb") as other:
            try:
                fcntl.flock(other, fcntl.LOCK_EX | fcntl.LOCK_NB)
                refused.append(False)
            except BlockingIOError:
                refused.append(True)

    monkeypatch.setattr(os, "fsync", try_to_lock)
    assert append(path, 4, b"two\n") == 8
    try_to_lock(None)
    assert (refused, list(tmp_path.iterdir())) == ([True, False], [path])


def test_of_several_writers_at_once_only_one_adds_to_a_log(tmp_path):
    path = tmp_path / "log"
    path.write_bytes(b"one\n")
    with ThreadPoolExecutor(8) as threads:
        tries = [threads.submit(append, path, 4, b"%d\n" % number) for number in range(8)]
    [winner] = [number for number, each in enumerate(tries) if not each.exception()]
    assert path.read_bytes() == b"one\n%d\n" % winner


@pytest.mark.parametrize("since", [b"o\n", b"o\nthr", b"o"])
def test_a_torn_line_that_another_writer_has_added_to_is_not_cut(tmp_path, since):
    path = tmp_path / "log"
    path.write_bytes(b"one\ntw" + since)
    with pytest.raises(InputError, match="something else has changed this log"):
        cut_back(path, len(b"tw"))
    assert path.read_bytes() == b"one\ntw" + since

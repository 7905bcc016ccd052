import os
import stat
import sys
from pathlib import Path

import pytest

from ishido_link import Deal, Record
from ishido_link.store import files
from ishido_link.store.files import user_path, write_atomically
from ishido_link.store.records import numbered, read_record, write_record

RECORD = Record.of(Deal.from_seed("tea").start(), ["solo"])
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and named pipes")


@posix_only
def test_a_link_stays_a_link(tmp_path):
    link = tmp_path / "link.json"
    link.symlink_to(tmp_path / "real.json")
    write_record(link, RECORD)
    assert link.is_symlink()
    assert read_record(tmp_path / "real.json") == RECORD


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_record(numbered(pipe, 2), RECORD)
        assert Record.loads(reader.read()) == RECORD
    assert pipe.is_fifo()


@posix_only
def test_a_tilde_that_names_nobody_is_part_of_the_name():
    assert user_path("~game.json") == Path("~game.json")


@posix_only
def test_the_bytes_are_synced_before_the_rename_and_the_folder_after_it(tmp_path, monkeypatch):
    path, synced = tmp_path / "game.json", []

    def note(descriptor):
        status = os.fstat(descriptor)
        what = "folder" if os.path.samestat(status, tmp_path.stat()) else f"{status.st_size} bytes"
        synced.append((what, path.exists()))

    monkeypatch.setattr(files, "make_durable", note)
    monkeypatch.setattr(os, "fsync", note)
    write_atomically(path, b"tea")
    assert synced == [("3 bytes", False), ("folder", True)]


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_a_file_keeps_its_permissions(tmp_path, mode):
    path = tmp_path / "settings.toml"
    path.touch()
    path.chmod(mode)
    write_atomically(path, b"tea")
    assert stat.S_IMODE(path.stat().st_mode) == mode

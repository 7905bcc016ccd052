import json

import pytest

from ishido_link.cli.main import main
from tests.store.test_formats import FORMATS

RECORD = (FORMATS / "record-1.json").read_text(encoding="utf-8")


def replay(path, capsys):
    status = main(["replay", str(path), "--json"])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_json_tells_every_move_and_the_points_add_up(capsys):
    status, lines = replay(FORMATS / "record-1.json", capsys)
    record = json.loads(RECORD)
    moves = [line for line in lines if line["event"] in ("place", "pass")]
    assert (status, lines[0]["event"], lines[-1]) == (0, "start", {"event": "end", "record": record})
    assert [move.get("square") for move in moves] == [move.get("square") for move in record["moves"]]
    points = [sum(move.get("points", 0) for move in moves if move["player"] == player) for player in (0, 1)]
    assert points == record["result"]["scores"]


@pytest.mark.parametrize(
    "content",
    [
        RECORD.encode("utf-8-sig"),
        RECORD.encode("cp1252"),
        RECORD.replace("\n", "\r\n").encode("utf-16"),
        RECORD.replace('"F4"', '" f4"').replace('"H5"', '"h5 "').encode(),
        RECORD.replace("\n", "\u00a0\n\u00a0").encode(),
        f"```json\n{RECORD}```\n".encode(),
    ],
    ids=["mark", "ansi", "notepad", "typed", "pasted", "fenced"],
)
def test_a_record_as_people_save_it_reads_like_a_clean_one(content, tmp_path, capsys):
    (tmp_path / "game.json").write_bytes(content)
    assert replay(tmp_path / "game.json", capsys) == replay(FORMATS / "record-1.json", capsys)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (RECORD[:300], "line "),
        (RECORD.replace('"version": 1', '"version": 2'), "version 2 record"),
        (RECORD.replace('"square": "', '"square": "C3", "was": "', 1), "move 1 ("),
        (RECORD + " " * 1_000_000, "1 MB"),
        (RECORD.replace('"I5"}', '"I5"},'), "remove the comma"),
        ("// mine\n" + RECORD, "line 1: this is not valid JSON (JSON has no comments"),
        (RECORD.replace('"Ada"', "“Ada”"), "line 6: this is not valid JSON (text goes in straight"),
    ],
    ids=["damaged", "newer", "illegal", "huge", "comma", "comment", "curly"],
)
def test_a_bad_record_is_refused_with_file_place_and_cause(content, complaint, tmp_path, capsys):
    path = tmp_path / "game.json"
    path.write_text(content, encoding="utf-8")
    status, (line,) = replay(path, capsys)
    assert status == 1
    assert line["text"].startswith(str(path))
    assert complaint in line["text"]

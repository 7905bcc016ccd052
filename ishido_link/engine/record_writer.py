"""Records as JSON."""

import json
from collections.abc import Mapping
from typing import Any

from .deal import OpenProof, Proof
from .game import Move, Result
from .pieces import Square, Stone
from .record import Record
from .rules import Rules

FORMAT = "ishido-record"
VERSION = 1


def rules_json(rules: Rules) -> dict[str, str]:
    return {"level": rules.level.value, "scoring": rules.scoring.value}


def opening_json(opening: Mapping[Square, Stone]) -> dict[str, str]:
    return {str(square): str(stone) for square, stone in opening.items()}


def move_json(move: Move) -> dict[str, Any]:
    if move.square is None:
        return {"player": move.player, "pass": True}
    return {"player": move.player, "stone": str(move.stone), "square": str(move.square)}


def result_json(result: Result) -> dict[str, Any]:
    return {
        "reason": result.reason.value,
        "scores": list(result.scores),
        "four_ways": list(result.four_ways),
        "winner": result.winner,
    }


def _proof_json(proof: Proof) -> dict[str, Any]:
    if isinstance(proof, OpenProof):
        shuffled = {"shuffled_after": list(proof.shuffled_after)} if proof.shuffled_after else {}
        return {"seed": proof.seed, "game": proof.number, **shuffled}
    return {
        "game": proof.number,
        "id": proof.game_id.hex(),
        "commitments": [commitment.hex() for commitment in proof.commitments],
        "links": [link.hex() for link in proof.links],
        "swaps": proof.swaps,
    }


def record_json(record: Record) -> dict[str, Any]:
    data: dict[str, Any] = {"format": FORMAT, "version": VERSION, "rules": rules_json(record.rules)}
    if record.timer_known:
        data["timer"] = record.timer
    data["players"] = list(record.players)
    if len(record.players) == 2:
        data["first"] = record.first
    data["opening"] = opening_json(record.opening)
    data["moves"] = [move_json(move) for move in record.moves]
    data["touchstone"] = record.touchstone and str(record.touchstone)
    if record.shuffles:
        data["shuffles"] = record.shuffles
    if record.result:
        data["result"] = result_json(record.result)
    if record.proof:
        data["deal"] = _proof_json(record.proof)
    return data | {key: value for key, value in record.notes.items() if key not in data}


def write_record(record: Record) -> str:
    """One key and one move a line, so that people can read and edit it."""
    lines = []
    for key, value in record_json(record).items():
        if key == "moves" and value:
            text = "[\n  " + ",\n  ".join(json.dumps(move) for move in value) + "\n ]"
        else:
            text = json.dumps(value, ensure_ascii=key != "players")
        lines.append(f" {json.dumps(key)}: {text}")
    return "{\n" + ",\n".join(lines) + "\n}\n"

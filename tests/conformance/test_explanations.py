"""What a failure says about its cause."""

import re

import pytest

from ishido_link.conformance.catalogue import select
from ishido_link.conformance.conditions import Conditions
from ishido_link.conformance.findings import findings_in
from ishido_link.conformance.opponent import positions
from ishido_link.conformance.opponent.key_exchange import KeyExchange
from ishido_link.conformance.results import Result, Status, feature_verdicts
from ishido_link.conformance.verdicts import DIAGNOSIS, Cause
from ishido_link.engine import Deal, Square
from ishido_link.protocol.one_board.state_hash import state_bytes
from ishido_link.protocol.wire import keys

from .peers import conform, wrong_peer

GAME = Deal.from_seed("tea").start(players=2)
STATE = state_bytes(GAME, 1)


def test_the_layout_covers_the_state():
    assert sum(field.size for field in positions.ONE_BOARD_STATE) == len(STATE)
    assert sum(field.size for field in positions.TWO_BOARDS_STATE) == 220
    lines = positions.state_text(positions.ONE_BOARD_STATE, STATE).splitlines()
    assert lines[2].split() == [
        "3",
        "touchstone",
        f"{GAME.touchstone:02x}",
        f"{GAME.touchstone:d}",
        f"({GAME.touchstone})",
    ]
    assert lines[-1].split() == ["121", "guest's", "passes", "00", "0"]


@pytest.mark.parametrize(
    ("at", "data", "words"),
    [
        (5, b"\1", "winner = 1 (the guest), not 2 (nobody)"),
        (0, b"\1\0", "turn = 256, not 1"),
        (112, (50_000).to_bytes(8), "guest's score = 50000, not 0"),
    ],
)
def test_the_field_that_a_peer_has_wrong_is_found(at, data, words):
    theirs = STATE[:at] + data + STATE[at + len(data) :]
    assert words in positions.differing_field(positions.ONE_BOARD_STATE, STATE, theirs.__eq__)


def test_no_field_is_blamed_without_proof():
    assert positions.differing_field(positions.ONE_BOARD_STATE, STATE, lambda _: False) is None


def test_a_position_shows_the_board_the_stone_and_the_verdict():
    text = " ".join(positions.position_text(GAME, Square.parse("C2")).split())
    assert f"1 {GAME.opening[0]} . ." in text
    assert "2 . . [ .] ." in text
    assert f"The stone is {GAME.touchstone}" in text
    assert "On C2 (number 14)" in text
    assert "n = 0, s = 0 and c = 0, and is illegal: a stone must touch another stone" in text


def test_the_suite_and_the_peer_agree_on_a_key_exchange():
    with Conditions().applied("any"):
        suite = KeyExchange(0, b"code", b"hello", b"welcome")
    peer = keys.KeyExchange(1, b"code", b"hello", b"welcome", bytes(32))
    suite.take_share(peer.share)
    peer.take_share(suite.share)
    assert (suite.is_proved_by(peer.tag()), peer.is_proved_by(suite.tag())) == (True, True)
    assert f"ISK           {peer.isk.hex()}" in suite.explain().splitlines()


def failure(name, expected="ack", actual="nothing", **more):
    return Result(select("host", [name])[0], Status.FAILED, expected=expected, actual=actual, **more)


def grouped(*results):
    return [[result.case.name for result in finding.failures] for finding in findings_in(results)]


def test_the_fault_that_explains_most_comes_first_with_its_own_case():
    assert grouped(
        failure("F1-split"),
        failure("F2-longest", "welcome", cause=Cause.KEYS),
        failure("K1-exchange", "confirm", cause=Cause.KEYS),
    ) == [["K1-exchange", "F2-longest"], ["F1-split"]]


def test_a_failure_that_names_the_very_fault_leads_its_group():
    named = failure("E1-whole-game", cause=Cause.GAME, details={DIAGNOSIS: "It hashed another winner."})
    [finding] = findings_in([failure("L3-acknowledges", cause=Cause.GAME), named])
    assert finding.failures[0] is named
    assert finding.text.endswith("It hashed another winner.")


def test_checks_that_are_missing_for_different_requirements_stay_apart():
    names = ("L2-two-symbols", "L2-two-colours", "L6-unasked")
    results = [failure(name, "error", f"ack turn={turn}", provoked=True) for turn, name in enumerate(names)]
    assert grouped(*results) == [["L2-two-symbols", "L2-two-colours"], ["L6-unasked"]]


@pytest.mark.slow
@pytest.mark.parametrize("role", ["host", "guest"])
@pytest.mark.parametrize(
    ("fault", "case", "words"),
    [
        ("hashes_the_greetings_without_their_lengths", "K1-exchange", ["sid  ", "ISK  ", "guest tag  "]),
        ("hashes_the_next_turn", "S5-not-the-starter", ["The stone is", "3 touchstone", "state with turn ="]),
    ],
)
def test_one_fault_reads_as_one(role, fault, case, words):
    cases = ("F1-split", case, "L5-we-resign")
    run = conform("--role", role, "--spawn", wrong_peer(fault, role), "--only", *cases)
    [report] = run.stdout.split("\nFAIL ")[1:]
    assert "2 more probably fail for the same reason" in report
    assert report.count("repeat: ") == 3
    assert [each for each in words if each not in report] == []


def report_on(fault, case):
    run = conform("--role", "host", "--spawn", wrong_peer(fault, "host"), "--only", case)
    return " ".join(run.stdout.split())


@pytest.mark.slow
def test_a_wrong_skip_shows_that_board_in_that_round():
    report = report_on("skips_to_the_first_legal_square", "W7-skips-ishido")
    round_number = re.search(r"In round (\d+) it skipped the guest's stone to \w+ \(number", report)[1]
    assert re.findall(r"(the \w+'s board in round \d+), (\w+)", report) == [
        (f"the guest's board in round {round_number}", "which")
    ]


@pytest.mark.slow
def test_a_missing_step_is_named_with_its_round_and_with_what_is_due():
    report = report_on("sends_only_its_last_step_again", "W15-its-reveal-lost")
    assert "expected: reveal for turn 3 of game 1 again" in report
    assert "due reveal for turn 3 of game 1 due seal for turn 4 of game 1" in report


@pytest.mark.slow
def test_a_wrong_password_is_shown_as_text():
    report = report_on("lowers_every_sigma_alike", "K1-final-sigma")
    assert 'which is the code "\\u03bf\\u03c3-\\u03c3\\u03bf\\u03c2-' in report
    assert 'normalised from "\\u039f\\u03a3.' in report


@pytest.mark.parametrize(
    ("last_two", "verdict"),
    [
        (["passed", "passed"], "conforms"),
        (["passed"], "incomplete"),
        (["passed", "skipped"], "incomplete"),
        (["skipped", "failed"], "fails"),
    ],
)
def test_only_every_case_of_a_feature_shows_that_a_peer_conforms(last_two, verdict):
    cases = select("host", ["older-copy"])
    statuses = ["passed"] * (len(cases) - 2) + last_two
    results = [Result(case, Status(status)) for case, status in zip(cases, statuses, strict=False)]
    assert feature_verdicts(results) == {"older-copy": verdict}


def test_a_feature_whose_cases_do_not_apply_is_absent():
    result = Result(select("host", ["older-copy"])[0], Status.NOT_APPLICABLE)
    assert feature_verdicts([result]) == {"older-copy": "absent"}

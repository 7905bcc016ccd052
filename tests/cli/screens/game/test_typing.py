"""No sentence, typed and entered anywhere in a game, changes it."""

from random import Random

import pytest
import trio

from ishido_link.cli.screens.kit.inputs import Paste
from ishido_link.engine import SQUARES, Terms
from ishido_link.table import commands, events
from ishido_link.table.events import Mode
from ishido_link.table.local.setup import Setup
from ishido_link.table.local.tables import table_for
from ishido_link.table.sitting import Sitting
from tests.cli.screens.game.desk import DEAL, best_move, desk_at
from tests.cli.screens.link_games import begin, best_square, first_position, play_move

WORDS = """
    q y n r p x t k a i u v m ok gg no yes ry py qy sorry hurry up oops quit quite resign really redo undo
    pass pause please rematch nice move at you go thanks ty very well my bad hi5 mi6 k9 2 42 ? ... +1 -1 :)
    <3 ¿qué? нет 好 Ryan YES Q
"""
LINES = [
    "",
    "q",
    "y",
    "ok",
    "gg",
    "no",
    "sorry",
    "hurry up",
    "oops",
    "b4 you go",
    "nice move at e4",
    "e4?",
    "k",
]
HARMLESS = commands.Say | commands.SetPace


def prose(random, squares):
    """Short lines, which often start or end with a square that would take the stone."""
    words = [
        random.choice(random.choice([WORDS.split()] * 2 + [squares])) for _ in range(random.randint(1, 4))
    ]
    line = random.choice(LINES) if random.random() < 0.3 else " ".join(words)
    if line in squares:
        line += random.choice(",.!?")
    return random.choice([str, str, str.upper, str.capitalize])(line)


async def chatter(desk, game, openers, *, bare_enter=True):
    """After each way of opening something, type a few lines at a quick or a slow pace."""
    random = Random(1)
    squares = [str(square).lower() for square in game.legal or SQUARES[:3]]
    for opener in openers * 2:
        await desk.press(*opener)
        await trio.sleep(1)
        lines = [prose(random, squares) for _ in range(5)]
        for line in [lines[0] or "oh", *lines[1:]]:
            if line or bare_enter:
                await desk.enter(line, gap_s=random.choice([0, 0, 0.5]))
        assert [each for each in desk.sent if not isinstance(each, HARMLESS)] == [], (opener, lines)
        await desk.enter("so")  # which closes whatever is open


def openers_for(game):
    """Nothing, an aim at a legal square, and every question, also with its last answer selected."""
    aim = [*str(game.legal[0]), "left", "right"] if game.legal else ["left"]
    asked = [[key, *arrow] for key in ("q", "r", "p", "n", "escape") for arrow in ([], ["up"])]
    return [[], aim, [*aim, "t"], [*aim, "?"], ["tab"], *asked]


@pytest.mark.parametrize("stage", ["your turn", "their turn", "two boards", "over", "paused", "closed"])
async def test_prose_changes_nothing_on_the_link(stage, autojump_clock):
    game = DEAL.start_two_boards(timed=True) if stage == "two boards" else DEAL.start(players=2, timed=True)
    async with desk_at() as desk:
        desk.start(game, you=game.to_move[0] ^ (stage == "their turn"), timer=600)
        if stage == "paused":
            desk.emit(events.PauseChanged(paused=True))
        elif stage in ("over", "closed"):
            desk.end(game.resign(0))
            desk.emit(events.MatchOver("Lin has left.") if stage == "closed" else events.RematchOffered(1))
        await chatter(desk, game.board_of(0), openers_for(game.board_of(0)), bare_enter=stage != "paused")


async def test_prose_starts_no_clock_in_the_lobby_and_ends_in_no_move_once_the_game_begins(autojump_clock):
    game = DEAL.start(players=2)
    async with desk_at() as desk:
        desk.emit(events.Lobby(("Ada", "Lin"), game.player, Terms(), (False, False)))
        await chatter(desk, game, [[], ["q", "up"], ["t"]], bare_enter=False)
        await desk.press(*"will you try ")
        desk.start(game, you=game.player)
        await desk.enter(str(game.legal[0]))
        assert not any(isinstance(command, commands.Place) for command in desk.sent)


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("mode", [mode for mode in Mode if mode is not Mode.LINK])
async def test_prose_changes_nothing_at_a_local_table(mode, over, autojump_clock):
    duel = mode in (Mode.COMPUTER, Mode.HOTSEAT)
    opponent = "greedy" if mode is Mode.COMPUTER else None
    setup = Setup(mode, ("Ada", "Lin")[: 1 + duel], seed="rowan", opponent=opponent)
    table = table_for(setup, Sitting(bot="greedy", paused=True) if mode is Mode.DEMO else Sitting())
    async with desk_at(table) as desk:
        await desk.enter(str(best_square(table.local.game)))
        await desk.press(*["c-u"] * (not duel))  # so that a second undo would be an aid, and a redo a move
        if over:
            table.send(commands.Resign() if duel else commands.EndGame())
        await trio.sleep(1)
        desk.sent.clear()
        aids = [[key, "up"] for key in ("c-t", "c-a", "c-o") if mode is not Mode.DEMO]
        await chatter(desk, table.local.game, openers_for(table.local.game) + aids)
        assert not table.local.assisted


@pytest.mark.parametrize("keys", [["f", "3"], ["F", "3"], ["a", "2", "f", "3"], ["f", "up"], ["up", "right"]])
async def test_a_square_or_the_arrows_and_then_enter_place_at_once(keys):
    async with desk_at() as desk:
        game = DEAL.start(players=2)
        desk.start(game, you=game.player)
        await desk.press(*keys, "enter")
        assert [str(command.square) for command in desk.sent] == ["F3"]


async def test_words_typed_by_mistake_are_sent_only_when_asked_and_leave_the_cursor_alone(autojump_clock):
    async with desk_at() as desk:
        game = DEAL.start(players=2)
        desk.start(game, you=game.player)
        await desk.enter("really Sorry", gap_s=0.5)  # slowly enough for the r to ask its question
        assert "“really Sorry” was not sent. To send it, press t and Enter." in desk.text
        assert desk.sent == []
        await desk.press("t", "enter")
        await desk.feed(Paste("q f3"))
        await desk.press("t", "enter", "up", "enter")
        assert desk.sent[:2] == [commands.Say("really Sorry"), commands.Say("q f3")]
        assert str(desk.sent[2].square) == "E3"


@pytest.mark.parametrize(
    ("typed", "sent"), [("thanks!", "thanks!"), ("that's it", "that's it"), ("they", "hey")]
)
async def test_a_common_word_keeps_the_t_that_opened_the_chat(typed, sent):
    async with desk_at() as desk:
        desk.start(DEAL.start(players=2))
        await desk.enter(typed)
        assert desk.sent == [commands.Say(sent)]


async def test_a_question_says_how_to_answer_and_another_script_gets_a_hint(autojump_clock):
    async with desk_at() as desk:
        desk.start(DEAL.start(players=2))
        await desk.press("е")
        assert "switch your keyboard's layout" in desk.text
        await desk.press("escape", "R")
        await trio.sleep(1)
        await desk.enter("y")
        assert "Resign?" in desk.text
        assert "Letters do not answer" in desk.text
        await desk.press("down", "enter")
        assert desk.sent == [commands.Resign()]


@pytest.mark.parametrize("keys", [["r", "down"], ["escape", "down"], ["b", "1"]])
async def test_in_hotseat_nothing_meant_for_one_turn_is_done_on_the_next(keys, autojump_clock):
    table = table_for(Setup(Mode.HOTSEAT, ("Ada", "Lin"), seed="rowan", timer=5), Sitting())
    async with desk_at(table) as desk:
        await desk.press(*keys)
        await trio.sleep(6)
        assert "ran out of time (1 of 4)" in desk.text
        await desk.press(*["down"] * ("down" in keys), "enter")
        assert desk.sent == []


async def test_a_double_click_on_an_answer_does_not_reach_the_board(autojump_clock):
    async with desk_at() as desk:
        game = DEAL.start(players=2)
        desk.start(game, you=game.player)
        await desk.press("q", "enter")
        answer = desk.find("Keep playing")
        for _ in range(2):
            await desk.mouse("press", answer, "left")
        assert desk.sent == []
        await desk.mouse("press", answer, "left")
        assert isinstance(desk.sent[0], commands.Place)


async def test_the_opponents_move_leaves_a_question_about_resigning_open(autojump_clock):
    async with desk_at() as desk:
        game = DEAL.start(players=2)
        desk.start(game, you=1 - game.player)
        await desk.press("r", "down")
        desk.play(best_move(game))
        await desk.press("enter")
        assert desk.sent == [commands.Resign()]


@pytest.mark.parametrize(
    "keys", [["c-t"], ["c-o"], ["c-a"], ["c-u", "c-u"], ["escape", *["down"] * 6, "enter"]]
)
async def test_the_first_aid_asks_before_it_makes_the_game_assisted(keys):
    table = table_for(Setup(Mode.SOLITAIRE, ("Ada",), seed="rowan"), Sitting(pace_s=30))
    async with desk_at(table) as desk:
        for _ in range(2):
            await desk.enter(str(best_square(table.local.game)))
        for key in keys:
            await desk.press(key)
        assert "assisted" in desk.text
        assert not table.local.assisted
        before = len(desk.sent)
        await desk.press("down", "enter")
        assert len(desk.sent) == before + 1


def test_two_people_chat_without_opening_the_chat(launch):
    terminals = begin(launch, "--timer", 600)
    deal, game = first_position()
    mover, other = terminals[game.player], terminals[1 - game.player]
    mover.wait_for("YOUR TURN")
    square = str(best_square(game)).lower()
    for terminal in terminals:
        terminal.type(f"sorry\rq\ry\roops\r\r{square} looks good\rHURRY UP\rnice move at {square}\r\r")
    other.wait_for("It is")
    other.press("t", "enter")
    mover.wait_for(f": nice move at {square}", "66 stones left", "Aim first")
    assert "●" not in "".join(line[53:] for line in mover.lines if "Four-ways" in line)
    play_move(terminals, deal, game)

"""The game screen's keys for one player."""

from ishido_link.engine import Deal
from ishido_link.store.settings import update_settings
from tests.cli.screens.link_games import SEED, agree, best_square, choose


def solitaire(launch, moves):
    terminal = launch("play", "solitaire", "--seed", SEED, "--scoring", "shih-dao", "--name", "Ada")
    terminal.wait_for("YOUR TURN")
    deal = Deal.from_seed(SEED)
    games = [deal.start()]
    for _ in range(moves):
        square = best_square(games[-1])
        terminal.press(*str(square), "enter")  # typed ahead, without waiting for the screen
        games.append(deal.place(games[-1], square))
    terminal.wait_for(f"{66 - moves} stones left", "q quit")
    return terminal, games


def test_undo_redo_hint_pouch_shuffle_and_the_score_screen(launch):
    terminal, games = solitaire(launch, 6)
    assert "resign" not in terminal.text
    terminal.press(*str(games[3].moves[-1].square))
    choose(terminal, "Undo back to the cursor's stone")
    terminal.wait_for("Undo more?", "assisted")
    agree(terminal)
    terminal.wait_for("Took back 4 moves.", "64 stones left")
    terminal.press("c-r")
    terminal.wait_for("63 stones left")
    choose(terminal, "Redo every move")
    terminal.wait_for("60 stones left")

    terminal.press("c-t")
    terminal.wait_for("Hint", "★ best")
    game = games[-1]
    marks = {square: terminal.square_at(str(square)) for square in game.legal}
    assert all(terminal.lines[y][x] == str(game.board.ways(square)) for square, (x, y) in marks.items())
    terminal.press("c-t", "enter")
    terminal.wait_for("59 stones left")

    choose(terminal, "See the stones to come")
    terminal.wait_for("The stones to come")
    terminal.press("escape")
    choose(terminal, "Shuffle")
    terminal.wait_for("costs 25 points")
    agree(terminal)
    terminal.wait_for_match("Shuffles +-25")

    choose(terminal, "End the game")
    agree(terminal)
    terminal.wait_for("Ada scored", "Stones left: 59", f"Seed: {SEED}", "Assisted")
    choose(terminal, "Start over")
    agree(terminal)
    terminal.wait_for("66 stones left", "YOUR TURN")


def test_a_shuffle_beyond_the_players_means_is_refused_without_a_question(launch):
    terminal, _ = solitaire(launch, 0)
    choose(terminal, "Shuffle")
    terminal.wait_for("a shuffle costs 25 points, and you have 0")
    assert "Shuffle?" not in terminal.text


def test_refusals_go_unexplained_if_the_settings_say_so_and_pasting_presses_no_keys(launch):
    update_settings(explain_refusals=False)
    terminal, _ = solitaire(launch, 0)
    terminal.paste("xy")
    terminal.press("c", "6", "enter")
    terminal.wait_for("C6 refused", "YOUR TURN")
    assert "refused:" not in terminal.text


def test_a_bad_setting_is_named_before_the_game_starts(launch, home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('theme = "marble"\n')
    terminal = launch()
    terminal.wait_for("theme", "OK")
    terminal.press("enter")
    terminal.wait_for("Host a game")

from tests.cli.screens.terminal import Terminal

ROUTES = {
    "A one-way": "f3",
    "A two-way": "g4",
    "A three-way": "f5",
    "A four-way": "f5",
    "Build in the centre": "f3 g3 h5 h4 g4",
    "Build by a corner": "b1 c1 c2 a2 a3 b3 b2",
}


def test_the_whole_lesson_with_mistakes_on_the_way():
    with Terminal("play", "lesson") as terminal:
        terminal.wait_for("1 of 6")
        terminal.click_square("C3")
        terminal.wait_for("C3 refused: a stone must touch another stone")
        terminal.press("?")
        terminal.wait_for("(!)")
        for title, route in ROUTES.items():
            terminal.wait_for(f"Learn to play   {title}")
            if title == "A two-way":
                terminal.press("f3", "enter")
                terminal.wait_for("That is a legal one-way, but there is a two-way")
            for square in route.split():
                terminal.press(square, "enter")
            terminal.wait_for("Well done", f"on {square.upper()}")
            terminal.press("enter")
        terminal.wait_for("You know how to play")
        terminal.press("enter")
        assert terminal.wait_for_exit() == 0

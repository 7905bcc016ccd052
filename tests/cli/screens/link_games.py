"""Two people at a link table, each with a terminal."""

from ishido_link.engine import Deal

NAMES = ("Ada", "Lin")
SEED = "kyoto"


def host(launch, *flags, name=NAMES[0], **options):
    """The host's terminal, and the invitation on it."""
    terminal = launch("host", "--bind", "127.0.0.1", "--port", 0, "--name", name, *flags, **options)
    return terminal, invitation_on(terminal)


def invitation_on(terminal):
    terminal.wait_for("q quit")
    return terminal.wait_for_match(r"\S+@127\.0\.0\.1:\d+")[0]


def sit_down(host_terminal, guest_terminal):
    guest_terminal.wait_for("invites you to play")
    guest_terminal.press("enter")
    for terminal in (host_terminal, guest_terminal):
        terminal.wait_for("when you are ready")
        terminal.press("enter")
    for terminal in (host_terminal, guest_terminal):
        terminal.wait_for("Touchstone", "? help")
    return host_terminal, guest_terminal


def begin(launch, *flags, names=NAMES, seed=SEED, **options):
    """Both terminals, by seat, at the first turn."""
    host_terminal, invitation = host(launch, "--seed", seed, *flags, name=names[0], **options)
    return sit_down(host_terminal, launch("join", invitation, "--name", names[1], **options))


def agree(terminal, *keys):
    """Press these keys, and say yes to the question that they bring up."""
    terminal.press(*keys, "down", "enter")


def command(terminal, name):
    terminal.type(f"/{name}\r")


def leave(terminal):
    agree(terminal, "q", "enter")


def resign(terminal):
    agree(terminal, "/resign", "enter")


def choose(terminal, entry):
    """Take an entry of the game's menu."""
    terminal.press("escape")
    terminal.wait_for("Back to the game")
    terminal.click_text(f" {entry}")
    terminal.wait_until_gone("Back to the game")


def first_position(seed=SEED, number=1):
    deal = Deal.from_seed(seed, number)
    return deal, deal.start(players=2)


def best_square(game):
    return max(game.legal, key=game.points_for)


def play_move(terminals, deal, game, *, mouse=False):
    """Make the move with the most points, see it on each screen given, and return the position after it."""
    mover, square = terminals[game.player], best_square(game)
    mover.wait_for("YOUR TURN", "? help")
    if mouse:
        mover.click_square(str(square))
    else:
        mover.press(*str(square).lower(), "enter")
    after = deal.place(game, square)
    for terminal in filter(None, terminals):
        terminal.wait_for("Game over" if after.over else f"played {square}")
    return after

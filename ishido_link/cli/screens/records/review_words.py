"""A review in words, for the screen and for a plain report."""

from collections.abc import Iterator

from ishido_link.bots.review import Review, Unit, Verdict

from ..kit.text import count, sentence

# Less than this, in one stone or between two players, is not worth a word.
_NOTABLE = {Unit.FOUR_WAYS: 0.2, Unit.CHANCE: 0.04}
_AS_GOOD = {Unit.FOUR_WAYS: 0.02, Unit.CHANCE: 0.005}


def figure(value: float, unit: Unit) -> str:
    """For a table: signed, and without the unit's name."""
    text = f"{value:+.0%}" if unit is Unit.CHANCE else f"{value:+.1f}"
    return text if text.strip("+-0.%") else text[1:]


def amount(value: float, unit: Unit) -> str:
    value = abs(value)
    return f"{value:.0%}" if unit is Unit.CHANCE else f"{value:.{1 if value >= 1 else 2}f} four-ways"


def has_better(verdict: Verdict, unit: Unit) -> bool:
    return verdict.loss > _AS_GOOD[unit]


def on_choice(verdict: Verdict, unit: Unit) -> str:
    if has_better(verdict, unit):
        grade = f"A {verdict.grade}: " if verdict.grade else ""
        text = f"{grade}{verdict.best} was better by {amount(verdict.loss, unit)}."
    else:
        text = "The best square." if verdict.best == verdict.square else "As good as the best square."
    why = verdict.why and verdict.why.replace(f"{verdict.best} would", "it would")
    return f"{text} {sentence(why)}." if why else text


def on_draw(verdict: Verdict, unit: Unit) -> str:
    if abs(verdict.luck) < _NOTABLE[unit]:
        return ""
    if verdict.square is None:
        return f"The next stone fitted nowhere: luck {figure(verdict.luck, unit)}."
    return f"{'A lucky' if verdict.luck > 0 else 'An unlucky'} stone: {figure(verdict.luck, unit)}."


def conclusion(review: Review, winner: int | None) -> str:
    """What decided the game: for a loser, whether they were outplayed or unlucky."""
    unit, players = review.unit, review.players
    if not review.placements:
        return "No stone was placed, so there is nothing to judge."
    if len(players) == 1:
        luck = f"{'gave' if players[0].luck >= 0 else 'took'} {abs(players[0].luck):.1f}"
        return f"Mistakes cost {players[0].loss:.1f} four-ways, and the luck of the draw {luck}."
    notable = _NOTABLE[unit]
    if winner is None:
        better, worse = sorted(players, key=lambda player: player.loss)
        close = worse.loss - better.loss < notable
        return "Both played about equally well." if close else f"{better.name} played better."
    won, lost = players[winner], players[1 - winner]
    outplayed, unlucky = lost.loss - won.loss, won.luck - lost.luck
    if max(outplayed, unlucky) < notable:
        return f"{lost.name} lost, but was neither outplayed nor unlucky."
    if outplayed >= unlucky:
        rest = ", and unlucky too" if unlucky >= notable else ", despite better luck" * (unlucky <= -notable)
        return f"{lost.name} was outplayed{rest}."
    rest = ", and outplayed too" if outplayed >= notable else ", and played better" * (outplayed <= -notable)
    return f"{lost.name} was unlucky{rest}."


def report(review: Review, winner: int | None) -> Iterator[str]:
    """The slips and blunders, then each player's totals."""
    unit = review.unit
    for move in review.placements:
        if move.grade:
            yield f"Move {move.turn}, {review.names[move.player]} on {move.square}. {on_choice(move, unit)}"
    yield "In four-ways:" if unit is Unit.FOUR_WAYS else "In the chance of winning:"
    for player in review.players:
        graded = f"{count(player.slips, 'slip')}, {count(player.blunders, 'blunder')}"
        mistakes = f"{figure(-player.loss, unit)} ({graded})"
        step = f", played like {player.step}" if player.step else ""
        yield f"{player.name}: mistakes {mistakes}, luck {figure(player.luck, unit)}{step}"
    yield conclusion(review, winner)

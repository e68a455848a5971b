"""How the figures of any game are named and written."""

from bot.games.game import Game


def typical_name(game: Game) -> str:
    """Return "median time" or "average mistakes"."""
    return "median time" if game.scoring.timed else f"average {game.scoring.plural}"


def typical_heading(game: Game) -> str:
    return "Median" if game.scoring.timed else "Avg"


def typical_text(game: Game, value: float) -> str:
    return game.scoring.show(round(value)) if game.scoring.timed else f"{value:.2f}"


def typical_key(game: Game) -> str:
    """Return the figure's name in JSON."""
    return "median" if game.scoring.timed else "average"


def scoring_note(game: Game) -> str:
    if game.scoring.timed:
        return "The median is the middle time, so a timer left running does no harm."
    loss = game.scoring.loss
    return f"Lower is better; a loss counts as {loss}." if loss else "Lower is better."

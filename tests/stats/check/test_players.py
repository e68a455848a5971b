import numpy as np
import pytest

from bot.games.wordle.grids import grid_agrees
from stats.check.players import CASUAL, EXPERT, SOLVER, Simulator, Style, peek
from stats.wordle.feedback import feedback
from stats.wordle.puzzles import score_of
from tests.stats.check.games import every_game


@pytest.mark.parametrize(
    ("style", "low", "high"), [(CASUAL, 4.0, 4.3), (EXPERT, 3.5, 3.65), (SOLVER, 3.42, 3.5)]
)
def test_styles_play_whole_games_at_their_standard(style, low, high):
    grids = every_game(style)
    assert all(grid_agrees(grid, score_of(grid)) for grid in grids)
    assert low < np.mean([score_of(grid) for grid in grids]) < high


def test_a_routine_is_played_out_unless_the_player_pounces():
    pool, rng = ["prawn", "vivid"], np.random.default_rng(0)
    first, second = feedback("crane", "prawn"), feedback("moist", "prawn")
    stubborn, pouncing = Style(("crane moist",)), Style(("crane moist",), pounces_at=1)
    assert Simulator(stubborn, pool).play("prawn", rng) == f"{first}/{second}/GGGGG"
    assert Simulator(pouncing, pool).play("prawn", rng) == f"{first}/GGGGG"


def test_a_peek_ends_a_game_that_was_still_going():
    birdie, miss = "BYBBB/BGGBB/GGGGG", "/".join(["BGGGG"] * 6)
    assert peek(birdie, row=1) == "GGGGG"
    assert peek(birdie, row=2) == "BYBBB/GGGGG"
    assert peek(birdie, row=4) == birdie
    assert (score_of(miss), score_of(peek(miss, row=6))) == (7, 6)

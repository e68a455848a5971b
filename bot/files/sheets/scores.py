"""Which of a sheet's columns hold scores, and whose and of what game they are."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.files.sheets.headings import NAME_THEM, may_be_a_name, name_and_game
from bot.files.sheets.own import unguarded
from bot.files.sheets.sheet import NoTableError, Sheet, column, mostly
from bot.files.text.cells import folded, grid_in, is_blank, score_in
from bot.files.text.tables import Row
from bot.games.chat import shares_in
from bot.games.game import Game
from bot.games.registry import WORDLE
from bot.model.errors import UserError
from stats.wordle.puzzles import MISS, grid_score

_FRACTION = re.compile(r"\d[.,]0*[1-9]\d*")
_SIGNED = re.compile(r"[-+−][1-3](?:[.,]0+)?")
_EXTREMES = {"min": min, "max": max}
_OTHER_UNITS = ("mistakes", "errors", "hints")
_ENOUGH_ROWS = 10

Turn = tuple[str, str]
"""A row's player and puzzle, as typed."""


class ScoreColumn(NamedTuple):
    place: int
    player: str | None = None
    """Where the heading names the player. Otherwise each row does, or the sheet is one player's."""
    game: Game | None = None
    """Likewise."""


class ScoreFinder:
    """Chooses among the columns that have no other use, by the sample's rows of one game."""

    def __init__(
        self, sheet: Sheet, rows: list[Row], game: Game, places: list[int], turns: list[Turn]
    ) -> None:
        self._sheet, self._game, self._turns = sheet, game, turns
        self._cells = {place: column(rows, place) for place in places}

    def find(self, *, names_in_rows: bool) -> list[ScoreColumn]:
        """Return the columns of scores, or raise the reason why they cannot be told."""
        sheet = self._sheet
        if named := sheet.named.get("score"):
            if len(named) == 1:
                return [ScoreColumn(named[0])]
            return [self._titled(place) for place in named]
        titled = self._titled_columns(names_in_rows=names_in_rows)
        people = [found for found in titled if found.player]
        by_game = [found for found in titled if not found.player]
        headed = self._headed_column(any_shares=names_in_rows or not people)
        if headed is not None and (names_in_rows or len(people) < 2):
            others = [found for found in by_game if found.game is not self._game]
            return [ScoreColumn(headed), *others]
        if any(self._counts_guesses(self._scores(place)) for place in self._cells):
            raise _row_for_each_guess()
        if by_game and (names_in_rows or not people):
            return by_game
        if names_in_rows and len(people) == 1:
            if self._game is WORDLE and (key := sheet.keys[people[0].place]) in _OTHER_UNITS:
                raise NoTableError(
                    f"Wordle is not scored in {key}. Name the game in the columns option, as in "
                    '"game=connections".'
                )
            return [ScoreColumn(people[0].place)]
        if people and not names_in_rows and headed is None:
            return self._without_extremes(people)
        if "guess" in sheet.keys and len(set(self._turns)) < len(self._turns):
            raise _row_for_each_guess()
        if names_in_rows and "score" in sheet.keys:  # each row will say what is wrong with it
            return [ScoreColumn(sheet.keys.index("score"))]
        raise self.unclear()

    def unclear(self) -> NoTableError:
        """Return the error for a sheet whose scores cannot be told."""
        return NoTableError(
            f"The header ({self._sheet.where(self._sheet.line)}) needs columns headed player and "
            f"score, or a column of scores (1-6 or X) under each player's name. Or {NAME_THEM}."
        )

    def _titled(self, place: int) -> ScoreColumn:
        name, game = name_and_game(unguarded(self._sheet.headings[place]))
        return ScoreColumn(place, name or None, game)

    def _titled_columns(self, *, names_in_rows: bool) -> list[ScoreColumn]:
        """Return the columns of scores that are headed by a person, a game or both."""
        headings = self._sheet.headings
        titled = [self._titled(place) for place in self._cells]
        titled = [found for found in titled if self._is_named(found)]
        people = {found.player for found in titled if not found.game}
        games = {found.game for found in titled} - {None}
        if people and not names_in_rows and len(games) == 1 and WORDLE not in games:
            # Among people, Mini and Nerdle Nick are people too.
            titled = [
                found if found.player in people else ScoreColumn(found.place, headings[found.place])
                for found in titled
            ]
        if self._game is WORDLE:
            _refuse_golf([cell for found in titled for cell in self._cells[found.place]])
        return [
            found
            for found in titled
            if _hold_scores(self._cells[found.place], found.game or self._game)
        ]

    def _is_named(self, found: ScoreColumn) -> bool:
        if found.player is None:
            return found.game is not None and "#" not in self._sheet.headings[found.place]
        return may_be_a_name(found.player)

    def _headed_column(self, *, any_shares: bool) -> int | None:
        """Return the one column of every row's score. Another may hold the words, or points."""
        sheet = self._sheet
        headed = [place for place in sheet.places("score") if place in self._cells]
        others = self._cells if any_shares else headed
        shares = [place for place in others if any(map(shares_in, self._cells[place]))]
        # Shares come first, as they tell the puzzle and the grid too.
        read = {place: self._scores(place) for place in [*shares, *headed]}
        counters = [place for place in read if self._counts_guesses(read[place])]
        filled = {place: len(read[place]) - read[place].count(None) for place in read}
        if not (places := [place for place in read if filled[place] and place not in counters]):
            grids = (place for place in sheet.places("grid") if place in self._cells)
            return next((place for place in grids if mostly(_is_grid, self._cells[place])), None)
        best = sheet.alone(max(places, key=filled.__getitem__))
        if self._game is WORDLE and best not in shares:
            _refuse_golf(self._cells[best])
            for place in places:
                if place not in shares and _differ(read[best], read[place]):
                    raise UserError(
                        f"The columns {sheet.heading(best)} and {sheet.heading(place)} give "
                        f'different scores. Choose one, as with "score={sheet.heading(best)}" in '
                        "the columns option."
                    )
        return best

    def _scores(self, place: int) -> list[int | None]:
        return [_score(cell, self._game) for cell in self._cells[place]]

    def _counts_guesses(self, scores: list[int | None]) -> bool:
        """Say whether a column goes 1, 2 and so on within most games."""
        steps = pairwise(zip(self._turns, scores, strict=True))
        starts = sum(above == (turn, 1) and score == 2 for above, (turn, score) in steps)
        return 2 * starts > len(set(self._turns))

    def _without_extremes(self, people: list[ScoreColumn]) -> list[ScoreColumn]:
        """Leave out Min and Max, which are names too, where they match the others on every day."""
        keys = self._sheet.keys
        scores = {place: list(map(score_in, self._cells[place])) for place, _, _ in people}
        suspects = [place for place in scores if keys[place] in _EXTREMES]
        others = [cells for place, cells in scores.items() if place not in suspects]
        days = [[score for score in day if score] for day in zip(*others, strict=True)]
        if len(others) < 2 or (len(days) < _ENOUGH_ROWS and len(suspects) < len(_EXTREMES)):
            return people

        def matches(place: int) -> bool:
            extreme = _EXTREMES[keys[place]]
            # A formula passes over an X.
            return all(
                score in (extreme(day, default=None), extreme(set(day) - {MISS}, default=None))
                for score, day in zip(scores[place], days, strict=True)
            )

        return [
            found for found in people if found.place not in suspects or not matches(found.place)
        ]


def _score(cell: str, game: Game) -> int | None:
    shares = shares_in(cell)
    return shares[0].share.score if shares else score_in(cell, game)


def _hold_scores(cells: list[str], game: Game) -> bool:
    """Say whether these could be one player's scores. An empty column could."""
    filled = [cell for cell in cells if not is_blank(cell)]
    scores = [score for cell in filled if (score := _score(cell, game)) is not None]
    if sum(bool(_FRACTION.fullmatch(cell)) for cell in filled) > 1 + len(filled) // 10:
        return False
    if game is WORDLE and _are_tallies(scores, len(cells)):
        return False
    if 0 not in game.scoring.scores and (zeros := sum(folded(c) in ("0", "0.0") for c in filled)):
        # A player's 0 is a day not played, but flags and tallies have low numbers beside theirs.
        return sum(scores) >= 3 * len(scores) > 0 and 2 * len(scores) >= len(filled) - zeros
    return 2 * len(scores) >= len(filled)


def _are_tallies(scores: list[int], rows: int) -> bool:
    """Say whether these are ticks, or small counts such as of vowels. All aces may be a player."""
    if set(scores) == {1}:
        return 2 < len(scores) < rows / 2
    if set(scores) == {MISS}:
        return len(scores) > 2
    return len(scores) >= _ENOUGH_ROWS and max(scores) <= 4 and 5 * scores.count(1) >= len(scores)


def _is_grid(cell: str) -> bool:
    return grid_score(grid_in(cell)) is not None


def _differ(scores: list[int | None], others: list[int | None]) -> bool:
    """Say whether two columns contradict each other. An X takes six guesses."""
    pairs = zip(scores, others, strict=True)
    return any(one and other and min(one, 6) != min(other, 6) for one, other in pairs)


def _row_for_each_guess() -> NoTableError:
    return NoTableError(
        "The sheet has a row for each guess. Birdie needs a row for each game, with its score."
    )


def _refuse_golf(cells: Sequence[str]) -> None:
    """Against par, 1 and 2 are bogeys, and would be stored as holes-in-one and eagles."""
    guesses = set(map(score_in, cells))
    if guesses & {1, 2} and not guesses & {4, 5, 6} and any(map(_SIGNED.fullmatch, cells)):
        raise UserError("These look like scores against par. Give guesses instead: 1 to 6, or X.")

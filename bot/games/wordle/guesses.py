"""Guesses, clues and pools as people type them."""

import re
from collections.abc import Sequence

from bot.games.wordle.grids import SQUARES_TO_LETTERS
from bot.model.errors import UserError
from stats.wordle.clues import Clue, playable
from stats.wordle.guessing.solver import TURNS
from stats.wordle.wordlists import POOL_SIZES, accepted_guesses, answer_pool


def parse_guesses(text: str) -> list[str]:
    """Read accepted words, separated by spaces or punctuation, each once."""
    return [parse_guess(word) for word in dict.fromkeys(_words_in(text))]


def parse_game(text: str, answer: str | None = None) -> tuple[list[str], str]:
    """Read the guesses of a finished game, and its answer: by default the last word."""
    typed = _words_in(text)
    if not 0 < len(typed) <= TURNS + (answer is None):
        raise UserError("Give your guesses in order, up to six, such as: crane moist ghost.")
    words = [parse_guess(word) for word in typed]
    answer = words[-1] if answer is None else parse_guess(answer)
    words = words[:TURNS]
    if answer in words[:-1]:
        raise UserError("That game goes on after its answer was found. Check the order.")
    if words[-1] != answer and len(words) < TURNS:
        raise UserError("I review finished games: end with the answer, or give all six guesses.")
    return words, answer


def _words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def parse_guess(text: str) -> str:
    word = text.strip().lower()
    if word not in accepted_guesses():
        raise UserError(f'"{text[:20].upper()}" is not a five-letter word that Wordle accepts.')
    return word


def parse_clues(text: str) -> list[Clue]:
    """Read `slate:GBBYB`, or several such with spaces or commas between them."""
    clues = []
    for part in re.findall(r"[^\s,;]+", text):
        word, _, colours = part.partition(":")
        colours = colours.translate(SQUARES_TO_LETTERS).upper()
        if not re.fullmatch("[BYG]{5}", colours):
            raise UserError("Write a clue like slate:GBBYB: G is green, Y yellow and B grey.")
        clues.append(Clue(parse_guess(word), colours))
    return clues


def require_hard_mode(words: Sequence[str], clues: Sequence[Clue]) -> None:
    for word in words:
        if not playable([word], clues, hard=True):
            raise UserError(f"Hard mode bars {word.upper()}: keep the greens and use the yellows.")


def parse_pool(size: int) -> tuple[str, ...]:
    if size not in POOL_SIZES:
        raise UserError("The pool is 2315 (the original answers) or 2309 (those that NYT kept).")
    return answer_pool(size)

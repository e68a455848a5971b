"""Guesses, clues and pools as people type them."""

import re

from bot.games.wordle.grids import SQUARES_TO_LETTERS
from bot.model.errors import UserError
from stats.wordle.clues import Clue
from stats.wordle.wordlists import POOL_SIZES, accepted_guesses, answer_pool


def parse_guesses(text: str) -> list[str]:
    """Read accepted words, separated by spaces or punctuation, each once."""
    return [parse_guess(word) for word in dict.fromkeys(re.findall(r"\w+", text.lower()))]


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


def parse_pool(size: int) -> tuple[str, ...]:
    if size not in POOL_SIZES:
        raise UserError("The pool is 2315 (the original answers) or 2309 (those that NYT kept).")
    return answer_pool(size)

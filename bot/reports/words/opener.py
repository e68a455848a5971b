"""How good is this guess, and which is best?"""

from collections.abc import Sequence
from typing import Any

from bot.games.wordle.guesses import parse_pool
from bot.model.errors import UserError
from bot.reports.reply import Reply, Section, Table
from bot.reports.wording import count, listed
from stats.wordle.clues import Clue, candidates, playable
from stats.wordle.guessing.measures import GuessMeasure
from stats.wordle.guessing.openers import (
    GuessScore,
    Scoreboard,
    SetScore,
    all_openers,
    score_guesses,
    score_set,
)
from stats.wordle.wordlists import accepted_guesses

MEASURES = {
    GuessMeasure.BITS: "information",
    GuessMeasure.EXPECTED_LEFT: "fewest words left",
    GuessMeasure.WORST_LEFT: "best worst case",
    GuessMeasure.PATTERNS: "most patterns",
    GuessMeasure.GREENS: "most greens",
    GuessMeasure.YELLOWS: "most yellows",
    GuessMeasure.VOWELS: "most placed vowels",
}
_SET_SIZES = range(2, 5)
_KEY = (
    "Left: words that still fit, on average and at worst. Ways: different colour patterns. "
    "Each bit halves the words. Vowel: greens on vowels."
)


def opener_report(
    words: Sequence[str] = (),
    *,
    pool: int = 2315,
    by: GuessMeasure = GuessMeasure.BITS,
    after: Sequence[Clue] = (),
    hard: bool = False,
    top: int = 10,
) -> Reply:
    """Compare accepted words in the order given, or with none rank the best."""
    left = candidates(parse_pool(pool), after)
    blocks: list[Section | Table] = []
    if after:
        strayed = not left
        left = left or candidates(accepted_guesses(), after)
        if not left:
            raise UserError("No word fits those colours. Check each clue against the game.")
        blocks.append(_position(left, strayed))
    board = (
        score_guesses(playable(accepted_guesses(), after, hard=hard), left)
        if after
        else all_openers(pool)
    )
    if barred := [word.upper() for word in words if word not in board.words]:
        raise UserError(f"Hard mode bars {listed(barred)}: keep the greens and use the yellows.")

    scores = [board.score(word) for word in words] or board.best(by, top)
    places = [board.place(score.word, by) for score in scores]
    if words:
        blocks.append(_places(board, words, places, by))
    blocks += _tables(scores)
    data: dict[str, Any] = {"pool": pool, "by": by, "words": list(map(_data, scores, places))}
    if after:
        data["candidates"] = left
    if len(words) in _SET_SIZES:
        together = score_set(words, left)
        blocks.append(_together(together, len(words), len(left)))
        data["together"] = together._asdict() | {"letters_covered": len(together.letters)}

    kind = "next guesses" if after else "openers"
    title = f"Your {kind}" if words else f"The best {kind}, by {MEASURES[by]}"
    if len(words) == 1:
        title = f"How good is {words[0].upper()}?"
    footer = f"{_KEY} Over {count(len(left), 'possible answer')}."
    return Reply(title, blocks, footer, data=data)


def _position(left: list[str], strayed: bool) -> Section:
    lines = [f"{count(len(left), 'word')} left: {listed([w.upper() for w in left], most=20)}."]
    if strayed:
        lines.append("Nothing in the pool fits, so these come from all accepted words.")
    return Section(None, lines)


def _places(
    board: Scoreboard, words: Sequence[str], places: list[int], by: GuessMeasure
) -> Section:
    lines = [
        f"{word.upper()}: no. {place:,}" for place, word in sorted(zip(places, words, strict=True))
    ]
    if min(places) > 1:
        lines.append(f"The best is {board.best(by, 1)[0].word.upper()}.")
    return Section(
        f"Place among {count(len(board.words), 'guess', 'guesses')}, by {MEASURES[by]}", lines
    )


def _tables(scores: list[GuessScore]) -> list[Table]:
    narrowing = [
        [
            s.word.upper(),
            f"{s.bits:.2f}",
            f"{s.expected_left:.1f}",
            f"{s.worst_left}",
            f"{s.patterns}",
        ]
        for s in scores
    ]
    colours = [
        [
            s.word.upper(),
            *(f"{total / s.candidates:.2f}" for total in (s.greens, s.yellows, s.vowels)),
        ]
        for s in scores
    ]
    return [
        Table("Narrowing it down", ["Word", "Bits", "Left", "Worst", "Ways"], narrowing, "<"),
        Table("Colours to expect", ["Word", "Green", "Yellow", "Vowel"], colours, "<"),
    ]


def _together(score: SetScore, guesses: int, answers: int) -> Section:
    return Section(
        f"All {guesses} played as a set",
        [
            f"They cover {len(score.letters)} letters, "
            f"and on average {score.letters_found:.1f} of the answer's five.",
            f"Words left: {score.expected_left:.1f} on average, {score.worst_left} at worst.",
            f"Only one word fits {score.certain / answers:.0%} of the time.",
        ],
    )


def _data(score: GuessScore, place: int) -> dict[str, Any]:
    return score._asdict() | {
        "expected_greens": score.greens / score.candidates,
        "expected_yellows": score.yellows / score.candidates,
        "expected_vowels": score.vowels / score.candidates,
        "place": place,
    }

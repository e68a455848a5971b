"""How hard is this word, and how did we do on it?

Any word that is typed may be today's answer, and Birdie never knows that one. So everything that
follows from a word goes behind spoiler bars, whichever word it is, and nothing is charted.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from bot.model.errors import UserError
from bot.model.options import parse_puzzle
from bot.model.record import Record
from bot.reports.reply import Reply, Section
from bot.reports.wording import count, day_text, listed
from bot.reports.words.solve import route_lines
from stats.wordle.difficulty.expected import expected_guesses, pool_lexicon, stored_model
from stats.wordle.difficulty.spelling import Spelling, plain_words, spelling
from stats.wordle.frequency import RARE_BELOW, zipf
from stats.wordle.guessing.routes import play, stored_strategy
from stats.wordle.puzzles import MISS, last_closed
from stats.wordle.wordlists import accepted_guesses

LONGEST_TEXT = 200
_NOTABLE = 0.25  # strokes from the typical day; about half of all days are closer


class _Part(NamedTuple):
    sections: list[Section]
    data: dict[str, Any]


def word_report(
    record: Record | None, now: datetime, *, texts: Sequence[str], answers: Mapping[int, str]
) -> Reply:
    """Describe words, phrases or closed puzzles; with none, the last puzzle to close."""
    closed = last_closed(now)
    known = {puzzle: word for puzzle, word in answers.items() if puzzle <= closed}
    subjects = [_subject(text, closed) for text in texts] or [closed]
    parts = [
        _puzzle(subject, known.get(subject), record)
        if isinstance(subject, int)
        else _typed(subject, known, record)
        for subject in subjects
    ]
    title = "How hard is that word?" if len(parts) == 1 else "How hard are those words?"
    if len(parts) == 1 and isinstance(subjects[0], int):
        title = "How hard was that puzzle?"
    return Reply(
        title,
        [section for part in parts for section in part.sections],
        "X counts as 7. Zipf: 3 is once in a million words, and each step is ten times as often.",
        data={"words": [part.data for part in parts]},
    )


def _subject(text: str, closed: int) -> int | str:
    """Return the number of a closed puzzle, or else the plain letters of a word or phrase."""
    if len(text) > LONGEST_TEXT:
        raise UserError(f"That is too long. I can score up to {LONGEST_TEXT} characters.")
    if re.search(r"\d", text):
        number = re.sub(r"(?i)^\s*(wordle|puzzle)?\s*(no\.?|number)?(?=[\s#]*\d)", "", text)
        puzzle = parse_puzzle(number)
        if puzzle > closed:
            raise UserError(
                f"No spoilers: puzzle {puzzle} is not over everywhere yet. Try {closed} or earlier."
            )
        return puzzle
    if not plain_words(text):
        raise UserError("Give a word in the letters A to Z, or a past puzzle's number or date.")
    return " ".join(plain_words(text))


def _puzzle(puzzle: int, word: str | None, record: Record | None) -> _Part:
    played, line = _played(puzzle, record)
    lines = [line] if line else []
    if word is None:
        lines.append("I don't have its answer. If you know it, ask about the word itself.")
    described = _describe(word, playable=True) if word else _Part([], _blank(None))
    return _Part(
        [
            Section(f"Puzzle {puzzle}, {day_text(puzzle)}", lines or ["Its answer was:"]),
            *described.sections,
        ],
        described.data | {"puzzles": [played]},
    )


def _typed(text: str, known: Mapping[int, str], record: Record | None) -> _Part:
    puzzles = sorted(puzzle for puzzle, word in known.items() if word == text)
    (first, *rest), data = _describe(text, playable=bool(puzzles) or text in accepted_guesses())
    history, lines = [], list(first.lines)
    for puzzle in puzzles:
        played, line = _played(puzzle, record)
        history.append(played)
        lines.append(f"It was puzzle {puzzle}, on {day_text(puzzle)}. {line}".strip())
    return _Part([replace(first, lines=lines), *rest], data | {"puzzles": history})


def _played(puzzle: int, record: Record | None) -> tuple[dict[str, Any], str]:
    """Return what the group did on a puzzle, as data and as a sentence."""
    data = {"puzzle": puzzle, "players": 0, "average": None, "lost": 0}
    if record is None:
        return data, ""
    table = record.scores(puzzle, puzzle).table
    scores = table[table > 0].tolist()
    if not scores:
        voided = puzzle in record.spoiled
        return data, "That day was voided here." if voided else "Nobody here played it on the day."
    average, lost = sum(scores) / len(scores), scores.count(MISS)
    line = f"Here, {count(len(scores), 'player')} averaged {average:.2f}"
    line += f", with {count(lost, 'X', 'Xs')}." if lost else "."
    return data | {"players": len(scores), "average": average, "lost": lost}, line


def _blank(word: str | None) -> dict[str, Any]:
    return {"word": word, "spelling_score": None, "spelling_band": None, "expected_guesses": None}


def _describe(word: str, *, playable: bool) -> _Part:
    spelt = spelling(word)
    data = _blank(word) | {
        "spelling_score": spelt.score,
        "spelling_band": spelt.band,
        "spelling_parts": spelt._asdict(),
    }
    if not playable:
        lines = [
            word.upper(),
            _spelling_line(spelt),
            "It is not a Wordle word, so that is all I have.",
        ]
        return _Part([Section("The word", lines, spoiler=True)], data)

    expected, frequency, route = expected_guesses(word), zipf(word), play(stored_strategy(), word)
    predictors, family = pool_lexicon().predictors(word), pool_lexicon().family(word)
    relatives = [other.upper() for other in family.words if other != word]
    why = [
        f"Trap family {family.shape.upper()}: {listed(relatives, most=8)}."
        if relatives
        else "No trap: no word in the pool is one letter away.",
        f"{'A rarer' if frequency < RARE_BELOW else 'An everyday'} word: Zipf {frequency:.2f}.",
        f"Words left after common openers: about {2**predictors.candidates_left:.0f}.",
        f"Repeated letters: {predictors.repeated_letters or 'none'}.",
        f"Surprise of its letters in their places: {predictors.surprise:.1f} bits (4 is usual).",
        _spelling_line(spelt),
    ]
    sections = [
        Section("The word", [word.upper(), _expected_line(expected)], spoiler=True),
        Section("What goes into it", why, spoiler=True),
        Section("The solver's route", route_lines(route), spoiler=True),
    ]
    return _Part(
        sections,
        data
        | {
            "expected_guesses": expected,
            "zipf": frequency,
            "predictors": predictors._asdict(),
            "family": family._asdict(),
            "route": [clue._asdict() for clue in route],
        },
    )


def _expected_line(expected: float) -> str:
    typical = stored_model().typical
    gap = expected - typical
    verdict = "close to" if abs(gap) < _NOTABLE else "harder than" if gap > 0 else "easier than"
    return f"Expect people to average {expected:.1f}, {verdict} the usual {typical:.1f}."


def _spelling_line(spelt: Spelling) -> str:
    parts = (
        f"{name.replace('_', ' ')} {value:+.2f}"
        for name, value in spelt._asdict().items()
        if value or name != "extra_words"
    )
    return f"Spelling score {spelt.score:.2f}, {spelt.band} at hangman ({', '.join(parts)})."

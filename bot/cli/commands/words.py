"""`birdie opener`, `letters`, `solve`, `word` and `study`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import common
from bot.model.errors import UserError
from bot.model.options import parse_puzzle
from stats.wordle.guessing.measures import GuessMeasure

app = typer.Typer()

Pool = Annotated[int, typer.Option(help="2315 (the original answers) or 2309 (those NYT kept).")]
Hard = Annotated[bool, typer.Option("--hard", help="Guesses must keep greens and use yellows.")]


class Subject(StrEnum):
    SOLVER = "solver"
    GROUP = "group"
    FILE = "file"


@app.command()
def opener(
    words: Annotated[
        list[str] | None,
        typer.Argument(help="Leave out to rank the best. Two to four are also scored as a set."),
    ] = None,
    pool: Pool = 2315,
    by: Annotated[GuessMeasure, typer.Option(help="What to rank by.")] = GuessMeasure.BITS,
    after: Annotated[
        list[str] | None, typer.Option(help="A clue so far, such as slate:GBBYB. Repeatable.")
    ] = None,
    hard: Hard = False,
    top: Annotated[int, typer.Option(min=1, help="How many to rank.")] = 10,
    as_json: common.JsonOption = False,
) -> None:
    """Compare first guesses, rank the best, or find the best next guess."""
    from bot.games.wordle.guesses import parse_clues, parse_guesses
    from bot.reports.words.opener import opener_report

    guesses, clues = parse_guesses(" ".join(words or [])), parse_clues(" ".join(after or []))
    reply = opener_report(guesses, pool=pool, by=by, after=clues, hard=hard, top=top)
    common.show(reply, as_json=as_json)


@app.command()
def letters(
    pool: Pool = 2315, as_json: common.JsonOption = False, chart: common.ChartOption = None
) -> None:
    """Count the answers' letters: overall, by position and by share of words."""
    from bot.reports.words.letters import letters_report

    common.show(letters_report(pool=pool), as_json=as_json, chart=chart)


@app.command()
def solve(
    words: Annotated[list[str] | None, typer.Argument(help="Show the route to these.")] = None,
    opener: Annotated[str, typer.Option(help="The first guess.")] = "salet",
    pool: Pool = 2315,
    hard: Hard = False,
    as_json: common.JsonOption = False,
) -> None:
    """Search for a whole strategy from an opener. Takes some seconds."""
    from bot.games.wordle.guesses import parse_guess, parse_guesses
    from bot.reports.words.solve import solve_report

    targets = parse_guesses(" ".join(words or []))
    reply = solve_report(parse_guess(opener), pool=pool, hard=hard, words=targets)
    common.show(reply, as_json=as_json)


@app.command()
def word(
    words: Annotated[
        list[str] | None,
        typer.Argument(help="Words, quoted phrases, or past puzzles' numbers or dates."),
    ] = None,
    group: common.GroupOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Say how hard words or past puzzles are; by default the latest puzzle."""
    from bot.reports.words.word import word_report
    from bot.store.answers import known_answers

    with common.open_database() as database:
        answers = known_answers(database)
        try:
            record = common.record_of(database, group)
        except UserError:
            if group is not None:
                raise
            record = None  # a word's figures need no group
    reply = word_report(record, common.now(), texts=words or [], answers=answers)
    common.show(reply, as_json=as_json)


@app.command()
def study(
    outcome: Annotated[
        Subject | None,
        typer.Option(help="Whose scores; the solver's, unless a group or a file is named."),
    ] = None,
    scores: Annotated[
        Path | None, typer.Option(help="Daily scores: puzzle, n1 to n6, unsolved; CSV or xlsx.")
    ] = None,
    hard: Annotated[bool, typer.Option("--hard", help="Use that file's hard-mode rows.")] = False,
    familiarity: Annotated[
        Path | None, typer.Option(help="Ratings: word, familiarity (1-7), raters; CSV or xlsx.")
    ] = None,
    through: Annotated[
        str | None, typer.Option(help="The last puzzle or date. As published: 2026-07-14.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the resampling.")] = 0,
    group: common.GroupOption = None,
    as_json: common.JsonOption = False,
    chart: common.ChartOption = None,
) -> None:
    """Run the study of what makes a Wordle hard, on the stored answers."""
    from bot.files.word_data import read_daily_scores, read_familiarity
    from bot.reports.words.study import SOLVER, Outcome, group_outcome, study_report
    from bot.store.answers import known_answers
    from stats.wordle.difficulty.study import merge_senses

    named = {outcome, Subject.FILE if scores else None, Subject.GROUP if group else None} - {None}
    if len(named) > 1:
        raise UserError("Study one outcome at a time: the solver, a group, or --scores FILE.")
    if scores is None and (hard or outcome is Subject.FILE):
        raise UserError("That needs a file of daily scores. Name it with --scores FILE.")
    chosen = SOLVER
    if scores:
        mode = "hard" if hard else "normal"
        chosen = Outcome(f"the daily average in {mode} mode", read_daily_scores(scores, mode))
    with common.open_database() as database:
        if Subject.GROUP in named:
            chosen = group_outcome(common.record_of(database, group))
        answers = known_answers(database)
    reply = study_report(
        answers,
        common.now(),
        outcome=chosen,
        familiarity=merge_senses(read_familiarity(familiarity)) if familiarity else None,
        through=None if through is None else parse_puzzle(through),
        seed=seed,
    )
    common.show(reply, as_json=as_json, chart=chart)

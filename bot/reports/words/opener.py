"""How good is this opener, and which is best? No reply here follows from a game's colours."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.wordle.guesses import parse_guesses, parse_pool
from bot.model.errors import UserError
from bot.reports.asking import Asking, report
from bot.reports.questions.words import Letters, Openers
from bot.reports.reply import Action, Button, Menu, Option, Reply, Section, Table
from bot.reports.words.ranking import MEASURES, Ranking
from stats.wordle.guessing.openers import all_openers
from stats.wordle.guessing.second import best_within_three

MOST_WORDS = 10


@report.register
def _openers(question: Openers, asking: Asking) -> Reply:
    words = parse_guesses(question.words)
    if len(words) > MOST_WORDS:
        raise UserError(f"I can compare up to {MOST_WORDS} words at a time.")
    question = replace(question, words=" ".join(words))
    ranking = Ranking(all_openers(question.pool), parse_pool(question.pool), question.by, words)
    table = ranking.colours() if question.colours else ranking.narrowing()
    reply = opener_reply(ranking, [table], hard=question.hard)
    return replace(reply, actions=_actions(question, ranking))


def opener_reply(ranking: Ranking, tables: Sequence[Table], *, hard: bool = False) -> Reply:
    """Compare first guesses, or with none rank the best."""
    pool, lines = len(ranking.left), []
    data = ranking.data(pool)
    if len(ranking.words) == 1:
        share = data["within_three"] = best_within_three(ranking.words[0], pool, hard=hard) / pool
        lines.append(
            f"With the best second guess on the answer list{' in hard mode' if hard else ''}, "
            f"it can finish within three on {share:.0%} of days."
        )
    elif hard:
        lines.append("Hard mode starts at the second guess: ask about one word to see its cost.")
    lead = Section(None, [*ranking.lead(), *lines])
    blocks: list[Section | Table] = [lead, *tables, *ranking.together()]
    return Reply(ranking.title("opener"), blocks, ranking.key(tables), data=data)


def _actions(question: Openers, ranking: Ranking) -> list[Action]:
    other_view = replace(question, colours=not question.colours)
    actions: list[Action] = [Button("Words left" if question.colours else "Colours", other_view)]
    if len(ranking.words) == 1:
        mode = "Normal mode" if question.hard else "Hard mode"
        actions.append(Button(mode, replace(question, hard=not question.hard)))
    if ranking.words:
        actions.append(Button("Top ten", replace(question, words="")))
    actions.append(Button("Letters", Letters(question.pool)))
    measures = [
        Option(f"By {name}", replace(question, by=by, colours=by.counts_squares), by == question.by)
        for by, name in MEASURES.items()
    ]
    actions.append(Menu("Rank by", measures))
    if len(ranking.scores) > 1:
        each = [Option(s.word.upper(), replace(question, words=s.word)) for s in ranking.scores]
        actions.append(Menu("Look at one", each))
    return actions

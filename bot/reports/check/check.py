"""The check: does a player finish early more often than honest play explains?"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from bot.model.errors import UserError
from bot.model.record import Player, Record
from bot.reports.check.cases import Case, examine
from bot.reports.reply import Chart, Reply, Section, Table
from bot.reports.wording import count, day_text, listed, odds, percent, squares
from stats.check.verdicts import ENOUGH_GAMES, Verdict, threshold

_SENTENCES = {
    Verdict.TOO_FEW_GAMES: "Too early to say: {name} has {games} on the card, and I like to see "
    f"{ENOUGH_GAMES}.",
    Verdict.HUMAN: "All square: {name}'s {games} fit honest, unaided play.",
    Verdict.SOLVER: "Over {games}, {name} plays like a computer that knows the word list, which "
    "is sharp golf and no accusation.",
    Verdict.ANSWER_LIST: "Over {games}, {name} finishes as early as someone who rules out past "
    "answers, and a good memory would explain it.",
    Verdict.IMPROBABLE: "Over {games}, {name} finishes early more often than any honest style I "
    "know, so it may be worth a friendly word.",
}
_MEANINGS = {
    Verdict.TOO_FEW_GAMES: f"under {ENOUGH_GAMES} games",
    Verdict.HUMAN: "fits honest, unaided play",
    Verdict.SOLVER: "fits a computer that knows the word list; no accusation",
    Verdict.ANSWER_LIST: "fits ruling out past answers; memory would explain it",
    Verdict.IMPROBABLE: "fits no honest style that I know",
}
_HONEST_PLAYERS = {
    Verdict.HUMAN: "a strong unaided player",
    Verdict.SOLVER: "an honest player as good as a computer",
    Verdict.ANSWER_LIST: "an honest player with a computer's skill and a perfect memory",
}
_KEYS = {Verdict.HUMAN: "Unaided play", Verdict.SOLVER: "A solver", Verdict.ANSWER_LIST: "Memory"}
_FINISHES = {1: "Hole-in-one", 2: "Eagle", 3: "Birdie", 4: "Par"}
_ODDITIES = {
    "four_greens_and_a_yellow": "Four greens and a yellow",
    "no_such_word": "A row that no word gives against that day's answer",
    "lost_green": "A green given up in hard mode",
    "grid_mismatch": "A score at odds with its grid",
    "improved": "A score edited for the better",
    "differs_from_app": "A paste that differs from the Wordle app's report",
}
_MOST_CHARTED = 2

Curve = tuple[str, NDArray[np.int64], NDArray[np.float64]]


def check_report(
    record: Record,
    answers: Mapping[int, str],
    *,
    player: Player | None = None,
    alpha: float | None = None,
) -> Reply:
    """Check one player in full, or everyone in brief. `answers` serves the oddities alone."""
    if player and player.anonymous:
        raise UserError(f"{player.name} may be several people, so I can't check that record.")
    alpha = alpha or record.group.alpha
    chosen = [player] if player else [each for each in record.players if not each.anonymous]
    cases, players = examine(record, chosen, answers, alpha=alpha)
    line = threshold(players=players, alpha=alpha)
    data = {"alpha": alpha, "threshold": players / alpha, "players": [c.data() for c in cases]}
    footer = (
        f"Alpha {percent(alpha)} over {count(players, 'player')}: at most that share of honest "
        "groups ever gets a false alarm, however often they ask."
    )
    if player:
        title, blocks = f"The check: {player.name}", list(_in_full(cases[0], line, alpha))
    else:
        title, blocks = f"The check: {record.group.name}", list(_in_brief(cases))
    return Reply(title, blocks, footer, _chart(cases, line), data)


def _in_brief(cases: Sequence[Case]) -> Iterator[Section | Table]:
    if not cases:
        yield Section(None, ["There are no results to check yet."])
        return
    rows = [
        (_label(case.finding.verdict), f"{case.games:,}", case.player.name)
        for case in _by_verdict(cases)
    ]
    yield Table(None, ("Verdict", "Games", "Player"), rows, "<><")
    seen = {case.finding.verdict for case in cases}
    yield Section(None, [f"{_label(each)}: {_MEANINGS[each]}." for each in Verdict if each in seen])
    if odd := [case.player.name for case in cases if case.oddities]:
        yield Section(None, [f"Check {listed(odd)} by name to see some oddities."])


def _by_verdict(cases: Sequence[Case]) -> list[Case]:
    """Order by verdict alone: ranking the cleared by their evidence would point a finger."""
    return sorted(cases, key=lambda case: -list(Verdict).index(case.finding.verdict))


def _label(verdict: Verdict) -> str:
    return "Too few" if verdict is Verdict.TOO_FEW_GAMES else verdict.replace("_", " ").capitalize()


def _in_full(case: Case, line: float, alpha: float) -> Iterator[Section | Table]:
    verdict = case.finding.verdict
    games = count(case.games, "game")
    yield Section(None, [_SENTENCES[verdict].format(name=case.player.name, games=games)])
    if verdict is not Verdict.TOO_FEW_GAMES:
        yield Section("The odds", list(_odds(case, line)))
        if heaviest := list(_heaviest(case)):
            clean = verdict is Verdict.HUMAN
            yield Section("Best shots" if clean else "The games that weigh most", heaviest)
    if case.finding.rejected:
        yield Section("Innocent explanations", list(_innocent(verdict, alpha)))
    else:
        yield Section("What I could not have seen", list(_blind_spots(case)))
    memory = f"Remembering every past answer would bring about {case.memorised_aces:.2g}."
    if case.games:
        yield Section("Holes-in-one", [f"{case.aces or 'None'} so far. {memory}"])
    if case.oddities:
        yield Section("Oddities (no part of the verdict)", list(_oddities(case)))


def _odds(case: Case, line: float) -> Iterator[str]:
    evidence = case.finding.deciding
    if evidence.chance > 0.2:
        yield "Honest play gives records like this all the time."
    else:
        bound = "" if evidence.chance < 1e-9 else " at most"
        who = _HONEST_PLAYERS[evidence.against]
        yield f"For {who}, the odds of such a record are {odds(evidence.chance)}{bound}."
    at = f"My line is at 1 in {np.exp(line):,.0f}"
    if not case.finding.rejected:
        yield f"{at}, and this record has never reached it."
        return
    passed = case.history.puzzles[np.argmax(evidence.path >= line)]
    since = "" if evidence.path[-1] >= line else " The games since have been more ordinary."
    yield f"{at}, and this record passed it on {day_text(int(passed))}.{since}"


def _heaviest(case: Case) -> Iterator[str]:
    for puzzle, score, grid in case.heaviest():
        yield f"{_FINISHES[score]}, {day_text(puzzle)} (No. {puzzle:,})"
        yield from squares(grid) if grid else ()


def _innocent(verdict: Verdict, alpha: float) -> Iterator[str]:
    if verdict is Verdict.SOLVER:
        yield "• A well-studied routine, learnt from a solver."
        yield "• Knowing which words can be answers."
    else:
        yield "• Remembering past answers, or keeping a list."
        yield "• Hearing a hint, or reading friends' grids first."
        yield "• Playing as a team, or again on another device."
    yield f"• Luck, in up to {percent(alpha)} of honest groups."


def _blind_spots(case: Case) -> Iterator[str]:
    yield "• A rare peek or hint, or one saved for a late guess."
    if case.games < 200:
        yield "• Anything but the blatant: the rest takes about 200 games to show."
    if without := sum(not grid for grid in case.history.grids):
        yield f"• Clues from the colours in {count(without, 'game')} with no grid."
    if (missed := int(case.history.missed.sum())) > case.games / 10:
        yield f"• What happened on {count(missed, 'missed day')}, which I count in their favour."


def _oddities(case: Case) -> Iterator[str]:
    for kind, puzzles in case.oddities.items():
        numbers = listed([str(puzzle) for puzzle in reversed(puzzles)], most=4)
        yield f"• {_ODDITIES[kind]}: No. {numbers}."
    yield "A slip in copying or typing can cause any of these."


def _chart(cases: Sequence[Case], line: float) -> Chart | None:
    played = [case for case in _by_verdict(cases) if case.games > 1]
    if not played:
        return None
    subject = played[0].player.name if len(cases) == 1 else None

    def draw() -> bytes:
        from bot.reports.check.check_chart import draw_evidence

        return draw_evidence(subject, _rungs(played[0]) if subject else _field(played), line)

    passed = listed([case.player.name for case in played if case.finding.rejected])
    outcome = f"passes the line for {passed}" if passed else "stays under the line"
    return Chart(f"The evidence against unaided play, over time. It {outcome}.", draw)


def _rungs(case: Case) -> list[Curve]:
    return [(_KEYS[each.against], case.history.puzzles, each.path) for each in case.finding.weighed]


def _field(cases: Sequence[Case]) -> list[Curve]:
    """Name the first who passed the line, and draw each day's highest among the rest."""
    named = [case for case in cases[:_MOST_CHARTED] if case.finding.rejected]
    curves = [(c.player.name, c.history.puzzles, c.finding.weighed[0].path) for c in named]
    if rest := cases[len(named) :]:
        days, day_of = np.unique(
            np.concatenate([case.history.puzzles for case in rest]), return_inverse=True
        )
        highest = np.zeros(len(days))
        np.maximum.at(highest, day_of, np.concatenate([c.finding.weighed[0].path for c in rest]))
        curves.append(("Top of rest" if named else "Top of group", days, highest))
    return curves

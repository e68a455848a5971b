"""Two players on the days that both played."""

import numpy as np

from bot.model.errors import UserError
from bot.model.record import Player, Record
from bot.reports.reply import Chart, Reply, Section, Table
from bot.reports.wording import count, day_text, odds
from stats.standings.versus import HeadToHead, head_to_head

_LEVEL = 0.05
_FEWEST_GAMES = 6  # with fewer, not even a clean sweep reaches the level


def versus(record: Record, *, player: Player, rival: Player | None = None) -> Reply:
    """With no rival named, take whoever has played most often on the player's days."""
    puzzles, table = record.scores()
    mine = table[record.players.index(player)]
    if rival is None:
        meetings = zip(record.players, np.count_nonzero(table[:, mine > 0], axis=1), strict=True)
        others = {other: days for other, days in meetings if other != player}
        if not others:
            raise UserError("A match takes two, and nobody else has played yet.")
        rival = max(others, key=others.__getitem__)
    if rival == player:
        raise UserError("Pick two different players.")
    theirs = table[record.players.index(rival)]
    match = head_to_head(mine, theirs)
    names = player.name, rival.name
    title = " v ".join(names)
    data = {"player": player.name, "rival": rival.name, "games": match.games, **match._asdict()}
    if not match.games:
        return Reply(title, [Section(None, ["They have not played the same day yet."])], data=data)

    both = (mine > 0) & (theirs > 0)
    days, mine, theirs = puzzles[both], mine[both], theirs[both]
    rows = [
        (f"{match.wins:,}", f"{mine.mean():.2f}", player.name),
        (f"{match.losses:,}", f"{theirs.mean():.2f}", rival.name),
    ]
    played = (
        f"{count(match.games, 'day')} in common since {day_text(int(days[0]))}, "
        f"with {count(match.ties, 'tie')}."
    )
    verdict = _verdict(match, *names)

    def draw() -> bytes:
        from bot.reports.standings.versus_chart import versus_chart

        return versus_chart(names, match, days, theirs - mine)

    alt = (
        f"{count(match.wins, 'win')} for {player.name}, {match.losses:,} for {rival.name} and "
        f"{count(match.ties, 'tie')}, above the running lead in strokes. {verdict[0]}"
    )
    data |= {
        "averages": [float(mine.mean()), float(theirs.mean())],
        "beyond_chance": match.p_value < _LEVEL,
    }
    blocks: list[Section | Table] = [
        Section(None, [played]),
        Table(None, ("Wins", "Avg", "Player"), rows, ">><"),
        Section(None, verdict),
    ]
    return Reply(title, blocks, "X counts as 7.", Chart(alt, draw), data)


def _verdict(match: HeadToHead, player: str, rival: str) -> list[str]:
    if not match.lead:
        return ["All square on strokes."]
    gap = abs(match.lead)
    lead = f"{player if match.lead > 0 else rival} leads by {count(gap, 'stroke')}"
    if match.games < _FEWEST_GAMES:
        return [f"{lead}.", "It is too early to tell skill from luck."]
    call = "That looks like more than chance" if match.p_value < _LEVEL else "That could be luck"
    return [
        f"{lead}, or {gap / match.games:.2f} a day.",
        f"{call}: between equal players, a gap this big is {odds(match.p_value)}.",
    ]

"""Which letters do answers use, and where?"""

from bot.games.wordle.guesses import parse_pool
from bot.reports.reply import Chart, Reply, Table
from stats.wordle.letters import count_letters


def letters_report(*, pool: int = 2315) -> Reply:
    letters = count_letters(parse_pool(pool))
    rows = [
        [
            row.letter.upper(),
            f"{row.total:,}",
            f"{row.words / pool:.1%}",
            *map(str, row.by_position),
        ]
        for row in letters
    ]

    def draw() -> bytes:
        from bot.reports.words.letters_chart import heat_map

        return heat_map(letters, pool)

    commonest = ", ".join(row[0] for row in rows[:5])
    return Reply(
        f"Letters of the {pool:,} answers",
        [
            Table(
                None, ["Letter", "Times", "In words", "1st", "2nd", "3rd", "4th", "5th"], rows, "<"
            )
        ],
        chart=Chart(f"Heat map of each letter in each place. The commonest are {commonest}.", draw),
        data={
            "pool": pool,
            "letters": [row._asdict() | {"share_of_words": row.words / pool} for row in letters],
        },
    )

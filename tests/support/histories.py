"""Random histories of a small, unruly group: shared names, edits, deletions and summaries."""

from datetime import timedelta
from itertools import count

from bot.model.facts import (
    Edit,
    Person,
    Removal,
    Report,
    Sighting,
    Signing,
    Source,
    SpoiledDay,
    Summary,
    SummaryLine,
)
from stats.wordle.puzzles import opens_at

FIRST_DAY = 1500
NAMES = ("Ann", "Bob", "Cy", "Di", "Sam")
MEMBERS = (1, 2, 3, 4)


def at(day, hours):
    return opens_at(day) + timedelta(seconds=round(hours * 3600))


def random_messages(rng, days=6):
    """Return a list of facts for each thing that happened, in order of days."""
    ids, found = count(1000), []
    called = dict(zip(MEMBERS, NAMES, strict=False))
    streak, hour, pictures = rng.randint(1, 50), rng.uniform(30, 58), rng.choice([0, 0, 0.3, 1])
    for day in range(FIRST_DAY, FIRST_DAY + days):
        if rng.random() < 1.5 / days:
            called[rng.choice(MEMBERS)] = rng.choice(NAMES)
        scores = {member: rng.randint(2, 7) for member in MEMBERS}
        for member in rng.choices(MEMBERS, k=rng.randint(0, 4)):
            who = Person.discord(member, called[member])
            found += _share(rng, who, day, scores[member], next(ids))
        if rng.random() < 0.4:
            row = Report(Person.named(rng.choice(NAMES)), day, rng.randint(2, 7))
            found.append([row._replace(void=rng.random() < 0.1)])
        if rng.random() < 0.03:
            found.append([SpoiledDay(day)])
        streak = streak + 1 if rng.random() < 0.9 else 1
        if rng.random() < 0.8:
            title = day if rng.random() < pictures else None
            blank = Summary((), at(day, hour + rng.uniform(0, 3)), streak, title, 5, next(ids))
            found += _summary(rng, blank, called, scores)
    return found


def _share(rng, who, day, score, message_id):
    posted = rng.choice([rng.uniform(0, 49), rng.uniform(0, 49), rng.uniform(-3, 60)])
    report = Report(who, day, score, rng.random() < 0.3, _grid(score), message_id=message_id)
    report = report._replace(posted_at=at(day, posted))
    kinds = [{}, {}, {"score": rng.randint(2, 7), "grid": None}, {"source": Source.APP}]
    kinds += [
        {"game": "strands", "score": rng.randint(0, 2), "grid": None},
        {"unnumbered": True, "puzzle": day + rng.choice([-1, 0])},
        {"source": Source.ADMIN, "message_id": None, "entered_by": 1},
    ]
    report = report._replace(**rng.choice(kinds))
    report = report._replace(typed=not report.grid)
    yield [
        report,
        *[Sighting(who, report.posted_at, True, report.source == Source.APP)]
        * (rng.random() < 0.6),
    ]
    if rng.random() < 0.1:
        yield [report._replace(message_id=None)]
    if message_id % 7 == 0:
        yield [Signing(message_id, at(day, posted + 0.05))]
    while rng.random() < 0.4 and report.message_id:
        posted += rng.choice([0.1, 0.1, 2, 30])
        new, edited = rng.randint(2, 7), at(day, posted)
        edit = report._replace(score=new, grid=_grid(new), edited_at=edited, typed=False)
        edit = edit._replace(puzzle=day - (rng.random() < 0.15))
        yield [*[edit] * (rng.random() < 0.8), Edit(message_id, edited, rng.random() < 0.7)]
    if rng.random() < 0.25:
        yield [Removal(message_id, at(day, posted + rng.choice([0.1, 3, 60])), rng.random() < 0.2)]


def _summary(rng, blank, called, scores):
    lines = {}
    for member in rng.sample(MEMBERS, rng.randint(1, 4)):
        who = rng.choice([Person.discord(member, called[member]), Person.named(called[member])])
        lines[who] = SummaryLine(who, scores[member], rng.choice([None, _grid(scores[member])]))
    if rng.random() < 0.3:
        who = Person.named(rng.choice(NAMES))
        lines[who] = SummaryLine(who, rng.randint(2, 7))
    summary = blank._replace(lines=tuple(lines.values()))
    if rng.random() < 0.2:
        yield [summary._replace(lines=summary.lines[:-1] or summary.lines)]
        summary = summary._replace(edited_at=summary.posted_at + timedelta(hours=1))
    yield [summary]
    if rng.random() < 0.15:
        yield [summary._replace(message_id=None, channel_id=None, title=None, edited_at=None)]


def _grid(score):
    return "/".join(["BYBBG"] * (score - 1) + ["GGGGG"] * (score < 7))

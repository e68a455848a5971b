"""How well the model of honest play, and the luck that it gives, fit people left out of the fit."""

from collections.abc import Mapping, Sequence

import numpy as np

from benchmarks.accuracy.check_people import Person
from stats.check.honest import ROWS
from stats.check.luck import eagle_luck, game_luck, period_luck
from stats.wordle.feedback import feedback_table
from stats.wordle.wordlists import answer_pool

FORMS = {"with answers": {}, "by colours": {"answer": None}, "by row": {"grid": None}}


def print_luck(people: Sequence[Person]) -> None:
    scores = np.array([game.score for person in people for game in person.games])
    finished = scores[:, None] == np.arange(1, ROWS + 1)
    print(f"The chance of finishing, on {len(scores):,} games: log loss against the row's alone,")
    print("and finishes against those expected on rows 2 to 4")
    chances = {
        form: np.concatenate([_outlook(person, hidden).finish_chance for person in people])
        for form, hidden in FORMS.items()
    }
    losses = {
        form: -np.nansum(np.log(np.where(finished, own, 1 - own))) for form, own in chances.items()
    }
    for form, own in chances.items():
        ratios = finished.sum(axis=0)[1:4] / np.nansum(own, axis=0)[1:4]
        print(f"  {form:14} {losses[form] / losses['by row']:.3f}  {ratios.round(2)}")

    print("The share of spells said to be as lucky as 1 in 10, and as 1 in 100")
    spells = {
        "games": [each.chance for p in people for each in game_luck(p.games, p.fitted.honest)]
    }
    for length, judge in ((7, period_luck), (30, period_luck), (30, eagle_luck)):
        spells[f"{judge.__name__}, {length} games"] = [
            judge(person.games[end - length : end], model=person.fitted.honest).chance
            for person in people
            for end in range(length, len(person.games) + 1, length)
        ]
    for name, said in spells.items():
        shares = [np.mean(np.array(said) <= level) for level in (0.1, 0.01)]
        print(f"  {name:24} {shares[0]:.3f} {shares[1]:.3f} of {len(said):,}")


def print_words_left(people: Sequence[Person], rows: Sequence[Mapping[str, str]]) -> None:
    played = {(r["player"], int(r["puzzle"])): r["words"].split() for r in rows if r.get("words")}
    truth, estimates = [], {form: [] for form in list(FORMS)[:2]}
    for person in people:
        games = [game for game in person.games if (person.name, game.puzzle) in played]
        for form, own in estimates.items():
            own += list(_outlook(person._replace(games=games), FORMS[form]).words_left)
        for game in games:
            words = [game.answer, *(word for word in answer_pool() if word != game.answer)]
            table = feedback_table(played[person.name, game.puzzle][: ROWS - 1], words)
            left = np.logical_and.accumulate(table == table[:, :1]).sum(axis=1)
            truth.append(np.pad(left, (1, ROWS - 1 - len(left)), mode="edge"))
    if truth:
        print(
            f"Words left within a factor of two of the truth, in {len(truth):,} games, rows 2 to 4"
        )
        for form, own in estimates.items():
            errors = np.abs(np.log2(np.array(own) / truth))
            within = (errors <= 1.001).sum(axis=0) / (~np.isnan(errors)).sum(axis=0)
            print(f"  {form:14} {within[1:4].round(2)}")


def _outlook(person: Person, hidden: Mapping[str, None]):
    return person.fitted.honest.outlook([game._replace(**hidden) for game in person.games])

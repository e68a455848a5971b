"""Which bets are made, against whom, and with what margins."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from stats.check.bets import LAST_ROW, Bets, Ladder
from stats.check.fitted import Fitted
from stats.check.fitting.honest import fit_honest_play
from stats.check.fitting.odds import Catalogue, Suspect
from stats.check.fitting.plays import Play, blend, luckier, peeking, play_of, undated
from stats.check.fitting.styles import Simulated
from stats.check.honest import HonestPlay
from stats.check.players import peek
from stats.check.positions import Game, positions_before

Records = Sequence[Sequence[Game]]
"""Real people's games, person by person."""

STRONGEST_PEOPLE = (1.5, 1.9, 2.5)
"""The odds that take an ordinary club from an average of 4.0 to 3.6, with 8% eagles."""
_LUCK = 1.05
"""Every other honest style is granted this much better odds of finishing on each row."""
_CAUTION = 1.03
"""More margin for the rungs above the first, since beyond them lies the gravest verdict."""
_ACE = 0.001
_ACES_WITH_A_LIST = 1.3  # times a blind pick from the list
_FOLLOWS_CLUES = 0.62  # the share of second guesses that fit, below which a person has a routine


class _Peek(NamedTuple):
    share: float
    """Of the mixture."""
    days: float
    rows: tuple[int, ...]
    attendance: float
    by: str = "people"


_PEEKS = (
    _Peek(0.05, 0.05, (1,), 0.7),
    _Peek(0.03, 0.30, (1,), 1.0),
    _Peek(0.16, 0.10, (2,), 0.9),
    _Peek(0.02, 0.45, (2,), 1.0),
    _Peek(0.22, 0.30, (3,), 0.93, by="followers"),
    _Peek(0.06, 0.30, (3,), 0.93, by="routines"),
    _Peek(0.03, 1.00, (3,), 0.9),
    _Peek(0.34, 0.23, (2, 3, 4), 0.93),
    _Peek(0.03, 0.60, (2, 3, 4), 0.9),
    _Peek(0.04, 1.00, (4,), 0.9),
    _Peek(0.02, 0.20, (1, 2, 3), 0.9),
)
_HELPED = 0.02  # the share of the mixture for a solver, and for a solver with a list


def fit(simulated: Simulated, records: Records) -> Fitted:
    """Return every fitted number, from the simulated styles and some real people's games."""
    model = fit_honest_play(records)
    design = Design(simulated, records, model)
    by_era = {era.first: design.against_list(era.first) for era in simulated.eras}
    return Fitted(model, Ladder(design.against_humans(), design.against_solvers(), by_era))


class Design:
    """The honest plays and the suspects, ready for each rung to be fitted."""

    def __init__(self, simulated: Simulated, records: Records, model: HonestPlay) -> None:
        self._simulated = simulated
        self._people = _honest_people(records, model)
        honest = simulated.humans | simulated.solvers
        for era in simulated.eras:
            honest |= {f"{name}, {era.first}": play for name, play in era.plays.items()}
        plays = self._people | {name: luckier(play, [_LUCK]) for name, play in honest.items()}

        bases = _bases(records)
        for each in _PEEKS:
            plays[str(each)] = peeking(bases[each.by], share=each.days, rows=each.rows)
        self._peekers = [Suspect(each.share, str(each), each.attendance) for each in _PEEKS]
        plays["computer"] = blend(honest["solver"], honest["best solver"], share=0.5)
        listed = simulated.eras[len(simulated.eras) // 2].plays
        plays["lister"] = blend(listed["solver"], listed["expert"], share=0.5)
        self._catalogue = Catalogue(plays)

    def against_humans(self) -> Bets:
        helped = [Suspect(_HELPED, "lister", 0.9), Suspect(_HELPED, "computer")]
        return self._catalogue.fit(self._humans(), self._peekers + helped, ace=_ACE, caution=1)

    def against_solvers(self) -> Bets:
        suspects = [*self._peekers, Suspect(_HELPED, "lister", 0.9)]
        return self._catalogue.fit(self._solvers(), suspects, ace=_ACE, caution=_CAUTION)

    def against_list(self, first: int) -> Bets:
        """Fit the bets for the era that begins at puzzle `first`. Earlier lists are honest too."""
        eras = [era for era in self._simulated.eras if era.first <= first]
        honest = self._solvers() + [f"{name}, {era.first}" for era in eras for name in era.plays]
        ace = max(_ACE, _ACES_WITH_A_LIST / eras[-1].words_left)
        return self._catalogue.fit(honest, self._peekers, ace=ace, caution=_CAUTION)

    def _humans(self) -> list[str]:
        return [*self._people, *self._simulated.humans]

    def _solvers(self) -> list[str]:
        return [*self._humans(), *self._simulated.solvers]


def _honest_people(records: Records, model: HonestPlay) -> dict[str, Play]:
    """Return the weaker half of real people, the stronger half, and all made stronger still."""
    ranked = sorted(records, key=lambda games: float(np.mean([game.score for game in games])))
    half = len(ranked) // 2
    return {
        "strong people": luckier(play_of(chain(*ranked[: max(1, half)])), [_LUCK]),
        "weak people": luckier(play_of(chain(*ranked[half:])), [_LUCK]),
        "strongest people": luckier(play_of(chain(*ranked)), STRONGEST_PEOPLE),
        "strongest people, smoothed": luckier(
            _smoothed([*chain(*ranked)], model), STRONGEST_PEOPLE
        ),
    }


def _smoothed(games: Sequence[Game], model: HonestPlay) -> Play:
    """Return the finishes that real positions might have brought, as well as those they did."""
    play: defaultdict[Game, float] = defaultdict(float)
    for game, chances in zip(games, model.outlook(games).finish_chance, strict=True):
        for row in range(1, min(game.score, LAST_ROW) + 1):
            finish = undated(peek(game.grid or "", row=row), game.sure_answer)
            play[finish] += chances[row - 1] / len(games)
    return play


def _bases(records: Records) -> dict[str, Play]:
    """Return the play that peeks are planted in. A peek after a routine has a look of its own."""
    bases = {"people": play_of(chain(*records))}
    kinds: dict[str, list[Game]] = {"followers": [], "routines": []}
    for games in records:
        fitted = positions_before(games, row=3).known.fitted
        kinds["routines" if fitted.sum() < _FOLLOWS_CLUES * len(fitted) else "followers"] += games
    return bases | {name: play_of(games) or bases["people"] for name, games in kinds.items()}

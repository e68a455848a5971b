"""Which players may be one person, judged by their names and by their scores on the same days.

A match is only ever a suggestion for an admin. Its strength is a log likelihood ratio.
"""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# One person's two records agree on 19 days in 20, and two people's on 2 in 5 at most.
_AGREEING, _DIFFERING = math.log(0.95 / 0.4), math.log(0.05 / 0.6)
_ODDS_PER_CANDIDATE = 1000
_CLEAR_LEAD = math.log(5)
MOST_COMPARED = 1000
"""In a larger group only names are compared, as the pairs grow with its square."""


class Candidate(NamedTuple):
    names: Sequence[str]
    movable: bool
    """Whether its results may be credited to another. A Discord account's may not."""
    files: frozenset[int] = frozenset()
    """Where it came from. Two in one file may be a couple, so scores alone never match them."""


class Likeness(NamedTuple):
    """Two candidates, by their places, and what they have in common."""

    source: int
    target: int
    by_name: bool
    agreeing: int
    days: int


def suggest_matches(candidates: Sequence[Candidate], scores: NDArray[np.int8]) -> list[Likeness]:
    """Return each candidate who is plainly the same person as an earlier one.

    `scores` has a row for each candidate and a column for each day; 0 is not played.
    """
    needed = math.log(_ODDS_PER_CANDIDATE * max(len(candidates), 1))
    by_name = {pair: weight * needed for pair, weight in _alike_names(candidates)}

    def compare(source: int, target: int) -> Likeness:
        both = (scores[source] > 0) & (scores[target] > 0)
        agreeing = int((scores[source] == scores[target])[both].sum())
        return Likeness(source, target, (source, target) in by_name, agreeing, int(both.sum()))

    def are_two(one: int, other: int) -> bool:
        if candidates[one].files.isdisjoint(candidates[other].files):
            return False
        pair = compare(max(one, other), min(one, other))
        return not pair.by_name or weigh_agreement(pair.agreeing, pair.days) < 0

    options: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for source, target in by_name.keys() | _alike_scores(scores, needed):
        if candidates[source].movable and not are_two(source, target):
            pair = compare(source, target)
            strength = by_name.get((source, target), 0) + weigh_agreement(pair.agreeing, pair.days)
            if strength >= needed:
                options[source].append((strength, target))

    owners: dict[int, int] = {}
    strengths: dict[int, float] = {}
    for source in sorted(options):
        (best, owner), *rest = sorted(
            ((strength, owners.get(target, target)) for strength, target in options[source]),
            reverse=True,
        )
        if all(other == owner or best - strength > _CLEAR_LEAD for strength, other in rest):
            owners[source], strengths[source] = owner, best

    def is_outdone(source: int) -> bool:
        rivals = (each for each in owners if owners[each] == owners[source] and each != source)
        return any(
            strengths[source] - strengths[rival] <= _CLEAR_LEAD and are_two(source, rival)
            for rival in rivals
        )

    return [compare(source, owner) for source, owner in owners.items() if not is_outdone(source)]


def names_alike(some: Sequence[str], others: Sequence[str]) -> bool:
    """Say whether any of these names may be one of those, spelt or shortened differently."""
    return any(_alike_names([Candidate(some, movable=True), Candidate(others, movable=True)]))


def weigh_agreement(agreeing: int, days: int) -> float:
    """Return the log likelihood ratio that two records are one person's."""
    return agreeing * _AGREEING + (days - agreeing) * _DIFFERING


def _alike_scores(scores: NDArray[np.int8], needed: float) -> set[tuple[int, int]]:
    """Return the pairs, later one first, whose scores alone are enough."""
    if len(scores) > MOST_COMPARED:
        return set()

    def together(marked: NDArray[np.bool_]) -> NDArray[np.float32]:
        counted = marked.astype(np.float32)
        return counted @ counted.T

    agreeing = sum(together(scores == score) for score in range(1, 8))
    strength = agreeing * (_AGREEING - _DIFFERING) + together(scores > 0) * _DIFFERING
    return {
        (later, earlier) for later, earlier in np.argwhere(np.tril(strength >= needed, -1)).tolist()
    }


def _alike_names(candidates: Sequence[Candidate]) -> Iterator[tuple[tuple[int, int], float]]:
    """Yield pairs, later one first, with the share of the needed strength that their names give."""
    by_start = defaultdict(list)
    for place, candidate in enumerate(candidates):
        for words in set(filter(None, map(_words, candidate.names))):
            crowded = len(candidates) > MOST_COMPARED
            by_start["".join(words)[: None if crowded else 2]].append((place, words))
    weights: dict[tuple[int, int], float] = {}
    for named in by_start.values():
        for (earlier, one), (later, other) in combinations(named[:MOST_COMPARED], 2):
            if (
                earlier != later
                and candidates[later].movable
                and (weight := _name_weight(one, other))
            ):
                weights[later, earlier] = max(weight, weights.get((later, earlier), 0))
    yield from weights.items()


def _name_weight(one: tuple[str, ...], other: tuple[str, ...]) -> float:
    """Ann is ann, is likely Ann Smith, and may be Annie. Ann Smith is likely Ann S."""
    if "".join(one) == "".join(other):
        return 1.3
    pairs = list(zip(one, other, strict=False))
    if not all(a == b or (a.isalpha() and (a.startswith(b) or b.startswith(a))) for a, b in pairs):
        return 0
    return 1 if one[0] == other[0] else 0.7


def _words(name: str) -> tuple[str, ...]:
    """Return a name's words without case, accents or ornaments. A phone number is one word."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    words = tuple(re.findall(r"[^\W\d_]+|\d+", bare))
    return ("".join(words),) if "".join(words).isdigit() else words

"""The picture under a summary or a game in play: its title, and a grid for each player.

Grids are found by their shape, five squares by six, so the number and places of cards are free.
"""

import logging
from collections import Counter
from io import BytesIO
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.games.wordle.app.title import read_title
from bot.games.wordle.grids import grid_agrees
from bot.model.facts import Summary
from stats.wordle.puzzles import MISS, MOST_ROWS, grid_score

log = logging.getLogger(__name__)

MAX_PICTURE_BYTES = 2_000_000
MAX_PICTURE_SIDE = 1536

TILE_COLOURS = {"B": (58, 58, 60), "Y": (181, 159, 59), "G": (83, 141, 78), " ": (18, 18, 19)}
_TOLERANCE = 3
_LIT = 32  # between the grey levels of the background and of the faintest outline
_SMALLEST_TILE = 4
_WIDEST_GAP = 3
_MOST_CARDS = 100

Mask = NDArray[np.bool_]
Places = NDArray[np.intp]


class _Box(NamedTuple):
    top: int
    left: int
    height: int
    width: int


class _Picture(NamedTuple):
    title: int | None
    cards: list[str]
    whole: bool
    """No card was missed. A picture with an unreadable title may have been resized, which hides
    some cards and their edges too."""


def lone_game(png: bytes) -> tuple[int, str] | None:
    """Return the puzzle and the rows so far, if the picture shows one player's game for certain."""
    title, cards, whole = _read(png)
    return (title, cards[0]) if title and whole and len(cards) == 1 else None


def with_picture(summary: Summary, png: bytes) -> Summary:
    """Add the title and the grids that the picture shows for certain. It never raises."""
    title, cards, whole = _read(png)
    scores = [line.score for line in summary.lines]
    # Fewer cards are the leading players' only if none was missed.
    in_step = len(cards) == len(scores) or (
        whole and list(map(_score_shown, cards)) == scores[: len(cards)]
    )
    if in_step and summary.edited_at is None:
        grids = cards + [""] * (len(scores) - len(cards))
    else:
        grids = _deal_by_score(cards, scores)
    lines = tuple(
        line._replace(grid=grid) if grid_agrees(grid, line.score) else line
        for line, grid in zip(summary.lines, grids, strict=True)
    )
    return summary._replace(lines=lines, title=title or summary.title)


def _read(png: bytes) -> _Picture:
    image = _decode(png)
    if image is None:
        return _Picture(None, [], whole=False)
    grey = np.asarray(image.convert("L"), dtype=np.int16)
    pixels, lit = np.asarray(image), grey > _LIT
    boxes = _find_grids(lit)
    # The app's tiles have sharp corners. In a blurred picture, grids are found twice or not at all.
    if any(_letter(pixels[box.top, box.left].tolist()) == "?" for box in boxes):
        boxes = []
    title = read_title(grey)
    all_found = all(_count_cards(lit, box.width) <= len(boxes) for box in boxes[:1])
    cards = [_read_grid(pixels, box) for box in boxes]
    return _Picture(title, cards, whole=title is not None and all_found)


def _decode(png: bytes) -> Image.Image | None:
    try:
        if len(png) <= MAX_PICTURE_BYTES:
            image = Image.open(BytesIO(png), formats=["PNG"])
            if max(image.size) <= MAX_PICTURE_SIDE:
                return image.convert("RGB")
        log.info("A picture of the Wordle app is too large to read.")
    except Exception as error:  # Pillow reports a damaged file with errors of many kinds
        log.info("A picture of the Wordle app cannot be read: %s", error)
    return None


def _runs(lit: Mask) -> tuple[Places, Places]:
    """Return where each stretch of lit pixels starts and ends, counted through the lines."""
    edges = np.flatnonzero(np.diff(lit.ravel(), prepend=False, append=False))
    return edges[::2], edges[1::2]


def _ladders(lit: Mask, rungs: int) -> tuple[Places, Places]:
    """Find lines that cross so many tiles: return where each starts, and how far it reaches."""
    starts, ends = _runs(lit)
    sizes = ends - starts
    # The app rounds to whole pixels, so neighbouring tiles may differ by one.
    joined = (sizes[1:] >= _SMALLEST_TILE) & (abs(np.diff(sizes)) <= 1)
    joined &= starts[1:] - ends[:-1] <= _WIDEST_GAP
    breaks = np.flatnonzero(np.r_[True, ~joined, True])
    first = breaks[:-1][np.diff(breaks) == rungs]
    return starts[first], ends[first + rungs - 1] - starts[first]


def _find_grids(lit: Mask) -> list[_Box]:
    """Return the grids in reading order: corners with five tiles across and six down."""
    across, widths = _ladders(lit, 5)
    down, heights = _ladders(lit.T, MOST_ROWS)
    lefts, tops = np.divmod(down, len(lit))
    _, wide, tall = np.intersect1d(across, tops * lit.shape[1] + lefts, return_indices=True)
    boxes = np.column_stack([tops[tall], lefts[tall], heights[tall], widths[wide]])
    # An avatar may show a grid too, but a smaller one.
    boxes = boxes[widths[wide] >= widths[wide].max(initial=0) - 2]
    return [_Box(*box) for box in boxes.tolist()] if len(boxes) <= _MOST_CARDS else []


def _count_cards(lit: Mask, width: int) -> int:
    """Count the cards by their top and bottom edges, which are long, thin lines."""
    starts, ends = _runs(lit[1:-2] & ~lit[:-3] & ~lit[3:])
    return (int(np.count_nonzero(ends - starts > 0.75 * width)) + 1) // 2


def _read_grid(pixels: NDArray[np.uint8], box: _Box) -> str:
    """Return the rows played, with `?` for a tile of no known colour."""
    ys = box.top + np.arange(1, 2 * MOST_ROWS, 2) * box.height // (2 * MOST_ROWS)
    xs = box.left + np.arange(1, 10, 2) * box.width // 10
    rows = ["".join(map(_letter, row)) for row in pixels[np.ix_(ys, xs)].tolist()]
    return "/".join(rows).rstrip(" /")


def _letter(pixel: list[int]) -> str:
    for letter, colour in TILE_COLOURS.items():
        if all(abs(a - b) <= _TOLERANCE for a, b in zip(pixel, colour, strict=True)):
            return letter
    return "?"


def _score_shown(card: str) -> int | None:
    """In a summary, a game that was left unfinished is a miss."""
    return None if "?" in card else grid_score(card) or MISS


def _deal_by_score(cards: list[str], scores: list[int]) -> list[str]:
    """Give out the cards of each score only if there is one for every player with that score.

    The text may be newer than the picture, and whoever lacks a card may be any of their equals.
    """
    piles = {}
    for score, players in Counter(scores).items():
        pile = [card for card in cards if _score_shown(card) == score]
        piles[score] = iter(pile if len(pile) == players else [])
    return [next(piles[score], "") for score in scores]

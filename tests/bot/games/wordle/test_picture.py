import random
from datetime import UTC, datetime
from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from bot.games.scoring import guesses_of
from bot.games.wordle.app.picture import MAX_PICTURE_BYTES, MAX_PICTURE_SIDE, with_picture
from bot.model.facts import Person, Summary, SummaryLine
from tests.support.pictures import draw_grid, draw_summary, grid_for, png_of
from tests.support.records import shared

NOON = datetime(2026, 6, 26, 12, tzinfo=UTC)
THREE = "YBBBB/BGBBB/GGGGG"
A, B, C = (f"{row}/BBBBB/BBBBB/GGGGG" for row in ("YBBBB", "BYBBB", "BBYBB"))


def summary_of(scores, *, edited=False):
    lines = tuple(SummaryLine(Person.discord(n), score) for n, score in enumerate(scores))
    return Summary(lines, NOON, edited_at=NOON if edited else None)


def grids_in(png, scores, **options):
    return [line.grid for line in with_picture(summary_of(scores, **options), png).lines]


def retouched(png):
    image = Image.open(BytesIO(png))
    return image, ImageDraw.Draw(image)


def test_real_pictures():
    paths = sorted(shared("cases/summaries").glob("*.png"))
    assert len(paths) == 8
    for path in paths:
        puzzle, marks = path.stem.split("_")
        scores = [guesses_of(mark) for mark in marks]
        summary = with_picture(summary_of(scores), path.read_bytes())
        grids = [line.grid for line in summary.lines]
        assert summary.title == int(puzzle)
        assert all(grids)
        assert grids_in(path.read_bytes(), [*scores, scores[-1]]) == [*grids, None]


@pytest.mark.parametrize(
    ("players", "tile", "columns"), [(1, 23, 1), (2, 15, 2), (6, 10, 3), (9, 8, 3), (20, 5, 5)]
)
def test_any_number_of_cards_with_any_avatar(players, tile, columns):
    rng = random.Random(players)
    scores = sorted(rng.randint(1, 7) for _ in range(players))
    grids = [grid_for(score, rng) for score in scores]
    noise = Image.frombytes("RGB", (16, 16), rng.randbytes(768))
    for avatar in (None, noise):
        png = draw_summary(2001, grids, tile=tile, columns=columns, avatar=avatar)
        assert grids_in(png, scores) == grids


def test_an_avatar_that_shows_a_grid_is_no_card():
    avatar = Image.new("RGB", (54, 54))
    draw_grid(ImageDraw.Draw(avatar), C, 10, 8, 5)
    assert grids_in(draw_summary(1833, [A, B], avatar=avatar), [4, 4]) == [A, B]


def test_every_digit_in_every_place():
    for puzzle in (*range(1111, 10_000, 1111), 2000, 2047, 1974):
        assert with_picture(summary_of([]), draw_summary(puzzle, [A])).title == puzzle


@pytest.mark.parametrize("puzzle", [None, 183, 18333])
def test_another_title_is_not_read(puzzle):
    summary = with_picture(summary_of([4]), draw_summary(puzzle, [A]))
    assert (summary.title, summary.lines[0].grid) == (None, A)


def test_a_title_in_another_font_or_smudged_is_not_read():
    image, draw = retouched(draw_summary(None, [A]))
    draw.text((205, 15), "Wordle No. 1833", font_size=13)
    assert with_picture(summary_of([4]), png_of(image)).title is None
    image, draw = retouched(draw_summary(1833, [A]))
    draw.rectangle((299, 18, 302, 26), "white")
    assert with_picture(summary_of([4]), png_of(image)).title is None


@pytest.mark.parametrize(
    ("cards", "scores", "edited", "expected"),
    [
        ([THREE, A], [3, 4, 4, 5], False, [THREE, A, None, None]),
        ([THREE, A], [3, 5], False, [THREE, None]),
        ([THREE, A, B], [3, 4, 4, 4], True, [THREE, None, None, None]),
        ([A, B], [3, 4, 4], True, [None, A, B]),
        ([A, B], [3, 4, 4], False, [None, A, B]),
        ([A, B, C], [4, 4, 4], True, [A, B, C]),
        ([A, B, "BBBBB"], [4, 4, 4], True, [None, None, None]),
        ([THREE, A, B], [3, 4], False, [THREE, None]),
        ([A, "BBBBB/BBBBB", ""], [4, 7, 7], False, [A, None, None]),
        ([A.replace("YB", "Y?"), B], [4, 4], False, [None, B]),
    ],
)
def test_a_grid_goes_to_its_own_player_or_to_nobody(cards, scores, edited, expected):
    assert grids_in(draw_summary(1833, cards), scores, edited=edited) == expected


def test_a_card_that_cannot_be_made_out_does_not_shift_the_rest():
    image, draw = retouched(draw_summary(1833, [A, B, C]))
    draw.rectangle((125, 47, 150, 60), "grey")
    assert grids_in(png_of(image), [4, 4, 4]) == [None, None, None]


def test_a_bad_picture_costs_nothing_else():
    good = draw_summary(1833, [A])
    wide = Image.new("RGB", (MAX_PICTURE_SIDE + 1, 280))
    wide.paste(Image.open(BytesIO(good)))
    for png in (
        b"",
        b"<html>Not found</html>",
        good[: len(good) // 2],
        good + bytes(MAX_PICTURE_BYTES),
        png_of(wide),
        png_of(Image.new("1", (1, 1))),
        png_of(Image.new("RGBA", (512, 280), "white")),
    ):
        assert with_picture(summary_of([4]), png) == summary_of([4])


@pytest.mark.parametrize("resampling", list(Image.Resampling))
def test_a_resized_picture_gives_no_wrong_grid(resampling):
    rng = random.Random(1)
    grids = [grid_for(4, rng) for _ in range(8)]
    image = Image.open(BytesIO(draw_summary(1833, grids)))
    for width in (400, 551, 703, 820, 828):
        png = png_of(image.resize((width, width * 280 // 512), resampling))
        found = grids_in(png, [4] * 8)
        assert all(grid in (None, own) for grid, own in zip(found, grids, strict=True))


def test_an_unreadable_card_does_not_stand_in_for_a_missing_one():
    miss = "/".join(["BBBBB"] * 6)
    png = draw_summary(1833, [A[:-1] + "?", miss])
    assert grids_in(png, [4, 7, 7], edited=True) == [None, None, None]

"""Pictures drawn in the manner of the official app's daily summary."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from bot.games.wordle.app.picture import TILE_COLOURS
from bot.games.wordle.app.title import glyphs

WIDTH, HEIGHT = 512, 280


def grid_for(score, rng):
    """Make up a grid with that score, given a `random.Random`."""
    rows = ["B" + "".join(rng.choices("BYG", k=4)) for _ in range(min(score, 7) - 1)]
    return "/".join(rows + ["GGGGG"] * (score < 7))


def draw_summary(puzzle, grids, *, tile=8, columns=3, avatar=None):
    """Return a PNG with a card for each grid. A puzzle of None leaves the title out."""
    pitch = tile + 1
    width, height = 13 * pitch + 6, 6 * pitch + 16
    rows = [grids[start : start + columns] for start in range(0, len(grids), columns)]
    image = Image.new("RGB", (WIDTH, max(HEIGHT, 50 + len(rows) * (height + 7))), (21, 21, 21))
    if puzzle is not None:
        prefix, digits = glyphs()
        line = np.hstack([prefix, *(digits[int(digit)] for digit in str(puzzle))])
        image.paste(Image.fromarray(line.astype(np.uint8)), (205, 18))
    draw = ImageDraw.Draw(image)
    for row, cards in enumerate(rows):
        for column, grid in enumerate(cards):
            left = (WIDTH - len(cards) * (width + 7)) // 2 + column * (width + 7)
            top = 41 + row * (height + 7)
            draw.rounded_rectangle(
                (left, top, left + width, top + height), 16, outline=(58, 58, 60)
            )
            if avatar:
                image.paste(avatar.resize((6 * pitch, 6 * pitch), 0), (left + 8, top + 8))
            else:
                draw.circle((left + 8 + 3 * pitch, top + height // 2), 3 * pitch, "royalblue")
            draw_grid(draw, grid, left + 6 * pitch + 12, top + 8, tile)
    return png_of(image)


def draw_grid(draw, grid, left, top, tile):
    for place, letter in enumerate(grid.replace("/", "").ljust(30)):
        x, y = left + place % 5 * (tile + 1), top + place // 5 * (tile + 1)
        outline = TILE_COLOURS["B"] if letter == " " else None
        draw.rectangle((x, y, x + tile - 1, y + tile - 1), TILE_COLOURS.get(letter, "red"), outline)


def png_of(image):
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()

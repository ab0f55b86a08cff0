"""Draw the marks of the tracks, uploaded beside the dice: `uv run python tools/draw_tracks.py`.

Each track has a shape of its own, and no two marks differ by colour alone. An empty mark is an
outline in a middle tone, which shows on light and on dark.
"""

import math
from pathlib import Path

from PIL import Image, ImageDraw

FOLDER = Path(__file__).parent.parent / "bot" / "dice"
SIZE, SCALE = 128, 4
RED, AMBER, ORANGE, WINE = "#e5273f", "#f0a92e", "#e2601c", "#b3122b"
BLUE, GOLD, PURPLE = "#4a90e8", "#dba617", "#a052d0"
GREY, INK, WHITE = "#8a8f9a", "#17181c", "#ffffff"


def arc(x, y, radius, start, end):
    turns = (math.radians(degrees) for degrees in range(start, end + 1, 5))
    return [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]


DROP = [(64, 8), *arc(64, 80, 39, -35, 215)]
BOX = [(16, 16), (112, 16), (112, 112), (16, 112)]
DIAMOND = [(64, 7), (121, 64), (64, 121), (7, 64)]
DISC = arc(64, 64, 48, 0, 355)
BLOT = [arc(64, 64, 26 if turn % 90 else 54, turn, turn)[0] for turn in range(0, 360, 45)]
FANG = [(22, 14), (106, 14), (100, 48), (85, 84), (64, 120), (43, 84), (28, 48)]

SLASH = [(-1, 1, 1, -1)]
CROSS = [*SLASH, (-1, -1, 1, 1)]

# By the name that a screen reader says: the shape, its colour if filled, and the strokes on it.
MARKS = {
    "hunger": (FANG, RED),
    "sated": (FANG, None),
    "blood": (DROP, RED),
    "dry": (DROP, None),
    "unhurt": (BOX, None),
    "hurt": (BOX, AMBER, SLASH, INK),
    "lethal": (BOX, ORANGE, CROSS, INK),
    "aggravated": (BOX, WINE, [*CROSS, (0, -1.3, 0, 1.3), (-1.3, 0, 1.3, 0)], WHITE),
    "will": (DIAMOND, BLUE),
    "spent": (DIAMOND, None),
    "steady": (DIAMOND, BLUE),
    "strained": (DIAMOND, None, SLASH, BLUE),
    "broken": (DIAMOND, None, CROSS, RED),
    "humane": (DISC, GOLD),
    "lost": (DISC, None),
    "stain": (BLOT, PURPLE),
}


def draw(name, shape, fill, strokes=(), ink=None):
    image = Image.new("RGBA", (SIZE * SCALE, SIZE * SCALE))
    pen = ImageDraw.Draw(image)
    points = [(x * SCALE, y * SCALE) for x, y in shape]
    if fill:
        pen.polygon(points, fill=fill)
    pen.line([*points, *points[:2]], fill or GREY, 9 * SCALE, joint="curve")
    reach = 28 if fill else 36
    for stroke in strokes:
        pen.line([(64 + reach * each) * SCALE for each in stroke], ink, 15 * SCALE)
    small = image.resize((SIZE, SIZE), Image.Resampling.LANCZOS).quantize(64)
    small.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    for name, mark in MARKS.items():
        draw(name, *mark)

"""Draw the dice that the bot uploads as emoji: `uv run python tools/draw_dice.py`."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

FOLDER = Path(__file__).parent.parent / "bot" / "dice"
SIZE, SCALE = 128, 4
OUTLINE = [(64, 2), (124, 46), (124, 84), (64, 126), (4, 84), (4, 46)]
FRONT = [(64, 2), (108, 88), (64, 110), (20, 88)]

# The front face, the sides, the edge and the number. A success is bright, and a failure dark.
HIT = ("#f4f1ea", "#cfcabd", "#55524a", "#17181c")
MISS = ("#41444c", "#33353c", "#7d818c", "#c2c6cf")
TEN = ("#ffd75e", "#e0ac26", "#6e5410", "#17181c")
HUNGRY_HIT = ("#e5273f", "#b31a2e", "#ffb3bc", "#ffffff")
HUNGRY_MISS = ("#4d121b", "#390c13", "#b8394a", "#f0a3ad")
HUNGRY_TEN = ("#e5273f", "#b31a2e", "#ffd75e", "#ffe9a3")
HUNGRY_ONE = ("#12060a", "#12060a", "#ff3b52", "#ff5468")


def draw(name, number, colours):
    front, sides, edge, ink = colours
    image = Image.new("RGBA", (SIZE * SCALE, SIZE * SCALE))
    pen = ImageDraw.Draw(image)
    outline, face = ([(x * SCALE, y * SCALE) for x, y in shape] for shape in (OUTLINE, FRONT))
    pen.polygon(outline, fill=sides)
    pen.polygon(face, fill=front)
    pen.polygon(outline, outline=edge, width=5 * SCALE)
    font = ImageFont.load_default((68 if number == 10 else 82) * SCALE)
    centre = (64 * SCALE, 65 * SCALE)
    pen.text(centre, str(number), ink, font, "mm", stroke_width=2 * SCALE, stroke_fill=ink)
    small = image.resize((SIZE, SIZE), Image.Resampling.LANCZOS).quantize(64)
    small.save(FOLDER / f"{name}_{number}.png", optimize=True)


if __name__ == "__main__":
    for number in range(1, 11):
        if number > 1:
            draw("hit", number, TEN if number == 10 else HIT)
        if number < 10:
            draw("miss", number, MISS)
        usual = HUNGRY_HIT if number >= 6 else HUNGRY_MISS
        draw("hunger", number, {1: HUNGRY_ONE, 10: HUNGRY_TEN}.get(number, usual))

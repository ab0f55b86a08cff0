"""Trackers and conditions, and their changes, with the marks that draw them."""

import math

from bot.render.dice import TEXT_DICE, DiceArt
from bot.render.style import escape
from bot.render.words import worded
from bot.render.words.trackers import gauge_text, gauge_text_with_size, tracker_text
from rules.model.events import Change, Fact, Gauge, Shift

MOST_DOTS = 20
ROW = 10  # marks that fit across a phone
LINE_WIDTH, MARK_WIDTH = 38.5, 3.25  # in letters, as measured on a phone 390 px wide
BESIDE_WORDS = ("hunger", "potency", "stains")  # narrow enough to share a line

# Each track's marks: for a dot that is filled and one that is not, or for each state of a box.
_DOTS = {
    "hunger": ("hunger", "sated"),
    "blood": ("blood", "dry"),
    "willpower_points": ("will", "spent"),
    "humanity": ("humane", "lost"),
}
_HEALTH = {
    "": ("unhurt", "⬜"),
    "bashing": ("hurt", "🟨"),
    "superficial": ("hurt", "🟨"),
    "lethal": ("lethal", "🟧"),
    "aggravated": ("aggravated", "🟥"),
}
_WILLPOWER = {
    "": ("steady", "⬜"),
    "superficial": ("strained", "🟧"),
    "aggravated": ("broken", "🟥"),
}

Mark = tuple[str, str]  # its picture's name, and the character that stands in for that


def change_text(change: Change) -> str:
    return worded(change) if isinstance(change, Fact) else tracker_text(change)


def change_line(change: Change, art: DiceArt = TEXT_DICE, *, compact: bool) -> str:
    if isinstance(change, Shift) and change.after and not compact:
        return _draw_gauge(change.after, change_text(change), art)
    return escape(change_text(change))


def gauge_line(gauge: Gauge, art: DiceArt = TEXT_DICE) -> str:
    """Draw a gauge as a sheet does: its marks, and then all of it in words.

    Words that a phone would split between two lines go whole on the second, if they fit there.
    """
    marks, words = _drawn_marks(gauge, art), gauge_text_with_size(gauge)
    room = LINE_WIDTH - MARK_WIDTH * len(marks)
    gap = "\n" if -1 < room < len(words) <= LINE_WIDTH else " "
    return f"{''.join(marks)}{gap}{escape(words)}".strip()


def gauge_row(gauge: Gauge, art: DiceArt) -> str:
    """Draw a gauge on one line, with its marks before its words."""
    return f"{''.join(_drawn_marks(gauge, art))} {escape(gauge_text(gauge))}"


def is_worth_a_glance(gauge: Gauge) -> bool:
    """Return whether a gauge shows damage, Stains or spent Willpower."""
    if gauge.id == "willpower_points":
        return gauge.value < gauge.size
    return gauge.value > 0 and (bool(gauge.wounds) or gauge.id == "stains")


def dots(filled: int, of: int) -> str:
    return ("●" * filled).ljust(of, "○")


def _draw_gauge(gauge: Gauge, words: str, art: DiceArt) -> str:
    """Draw a gauge in marks, and in words for a screen reader. Wide marks go underneath."""
    marks = _drawn_marks(gauge, art)
    if gauge.id in BESIDE_WORDS:
        return f"{''.join(marks)} {escape(words)}".strip()
    rows = ("".join(marks[at : at + ROW]) for at in range(0, len(marks), ROW))
    return "\n".join([escape(words), *rows])


def _drawn_marks(gauge: Gauge, art: DiceArt) -> list[str]:
    return [art.mark(*mark) for mark in _marks(gauge)]


def _marks(gauge: Gauge) -> list[Mark]:
    if gauge.wounds:
        boxes = _WILLPOWER if gauge.id == "willpower" else _HEALTH
        marked = [boxes[harm] for harm, count in reversed(gauge.wounds) for _ in range(count)]
        return marked + [boxes[""]] * (gauge.size - len(marked))
    if gauge.id == "stains":
        return [("stain", "✕")] * gauge.value
    full, empty = _DOTS.get(gauge.id, ("", ""))
    filled, size = _to_scale(gauge) if gauge.size > MOST_DOTS else (gauge.value, gauge.size)
    return [(full, "●")] * filled + [(empty, "○")] * (size - filled) if size else []


def _to_scale(gauge: Gauge) -> tuple[int, int]:
    """Scale an elder's pool to one row, which is empty or full only when the pool is."""
    filled = math.ceil(ROW * gauge.value / gauge.size)
    return (filled if gauge.value == gauge.size else min(filled, ROW - 1)), ROW

"""Trackers and conditions, and their changes, with the marks that draw them."""

from bot.views.style import drawn
from bot.views.words import worded
from bot.views.words.trackers import gauge_text, tracker_text
from rules.basics.language import say
from rules.core.events import Change, Fact, Gauge, Shift

MOST_DOTS = 20

_BOXES = {"bashing": "🟨", "superficial": "🟧", "lethal": "🟧", "aggravated": "🟥"}


def change_text(change: Change) -> str:
    return worded(change) if isinstance(change, Fact) else tracker_text(change)


def change_line(change: Change, *, compact: bool) -> str:
    gauge = change.after if isinstance(change, Shift) and not compact else None
    return drawn(_marks(gauge) if gauge else "", change_text(change))


def gauge_line(gauge: Gauge) -> str:
    words = gauge_text(gauge)
    if gauge.wounds and gauge.id != "health_levels":  # the marks alone would tell its size
        words = say("{track} ({count} boxes)", track=words, count=gauge.size)
    return drawn(_marks(gauge), words)


def is_worth_a_glance(gauge: Gauge) -> bool:
    """To a Storyteller: damage, Stains, or Willpower that has been spent."""
    if gauge.id == "willpower_points":
        return gauge.value < gauge.size
    return gauge.value > 0 and (bool(gauge.wounds) or gauge.id == "stains")


def _marks(gauge: Gauge) -> str:
    if gauge.wounds:
        boxes = "".join(_BOXES[harm] * count for harm, count in reversed(gauge.wounds))
        return boxes.ljust(gauge.size, "⬜")
    if gauge.id == "stains":
        return "✕" * gauge.value
    return dots(gauge.value, gauge.size) if 0 < gauge.size <= MOST_DOTS else ""


def dots(filled: int, of: int) -> str:
    return ("●" * filled).ljust(of, "○")

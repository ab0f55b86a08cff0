"""Trackers and conditions, and their changes, in words."""

from rules.editions import EDITIONS
from rules.model.character import Character
from rules.model.events import Condition, Gauge, Shift, Switch
from rules.text.language import name_of, phrase, say
from rules.v20.sheet import health_level

_CONDITIONS = {
    key: words
    for edition in EDITIONS.values()
    for key, words in edition.character.CONDITIONS.items()
}
_OUT_OF_THEIR_SIZE = ("blood", "willpower_points")


def condition_text(condition: Condition) -> str:
    return say(_CONDITIONS[condition.id], of=condition.of, amount=condition.amount)


def tracker_text(change: Shift | Switch) -> str:
    if isinstance(change, Shift):
        return _shift_text(change)
    line = phrase("Now: {condition}") if change.began else phrase("Ended: {condition}")
    return say(line, condition=condition_text(change.condition))


def gauge_text(gauge: Gauge) -> str:
    return f"{_label(gauge)} {_value(gauge)}{_scale(gauge)}"


def gauge_text_with_size(gauge: Gauge) -> str:
    """Word a gauge, and say how many boxes a V5 track has, which only its marks would tell."""
    if not gauge.wounds or gauge.id == "health_levels":
        return gauge_text(gauge)
    if not gauge.value:
        return f"{_label(gauge)} {gauge.size}, {_value(gauge)}"
    return say("{track} ({count} boxes)", track=gauge_text(gauge), count=gauge.size)


def xp_text(character: Character) -> str:
    if not character.state.xp_earned:
        return say("No XP yet")
    return say("{left} XP unspent of {earned}", left=character.xp, earned=character.state.xp_earned)


def _shift_text(shift: Shift) -> str:
    before, after = shift.before, shift.after
    if after is None:
        assert before is not None
        return f"{_label(before)} {_value(before)} → {say('none')}"
    was = _value(before) if before else say("none")
    if was == _value(after):
        return say("{tracker} {value}, unchanged", tracker=_label(after), value=was)
    return f"{_label(after)} {was} → {_value(after)}{_scale(after)}"


def _label(gauge: Gauge) -> str:
    return name_of(gauge.name or gauge.id)


def _value(gauge: Gauge) -> str:
    if not gauge.wounds:
        return str(gauge.value)
    has_levels = gauge.id == "health_levels"
    some = phrase("{count} {harm:lower}") if has_levels else phrase("{count} {harm:name}")
    wounds = [say(some, count=count, harm=harm) for harm, count in gauge.wounds if count]
    return ", ".join(wounds) or say("undamaged")


def _scale(gauge: Gauge) -> str:
    if gauge.id in _OUT_OF_THEIR_SIZE:
        return f"/{gauge.size}"
    if gauge.id != "health_levels" or not gauge.value:
        return ""
    level, penalty = health_level(gauge.value)
    return f" ({name_of(level)}, -{penalty})" if penalty else f" ({name_of(level)})"

"""Putting the difference between two states of a character into words."""

from string import digits

from rules.character import Character
from rules.events import Shift
from rules.text import listed


def tracker_shifts(before: Character, after: Character) -> tuple[Shift, ...]:
    """What the table would notice: trackers, conditions and experience."""
    was = {gauge.label: gauge.value for gauge in before.trackers()}
    shifts = []
    for label, value, marks, scale, *_ in after.trackers():
        if (earlier := was.pop(label, "none")) != value:
            shifts.append(Shift(text=f"{label} {earlier} → {value}{scale}", marks=marks))
    shifts += [Shift(text=f"{label} {value} → none") for label, value in was.items()]
    old, new = before.conditions(), after.conditions()
    stems = set(map(_stem, (*new, *before.hushed)))
    shifts += [Shift(text=f"Ended: {state}") for state in old if _stem(state) not in stems]
    shifts += [Shift(text=f"Now: {state}") for state in new if state not in old]
    if before.xp != after.xp:
        shifts.append(Shift(text=f"XP {before.xp} → {after.xp}"))
    return tuple(shifts)


def rating_shifts(before: Character, after: Character) -> tuple[Shift, ...]:
    """Everything else on the sheet."""
    old, new = _readings(before), _readings(after)
    lines = [
        f"{label} {old[label] or 'none'} → {new[label] or 'none'}"
        for label in new
        if old[label] != new[label]
    ]
    for trait in before.traits | after.traits:
        if before.rating(trait) != after.rating(trait):
            lines.append(f"{trait} {before.rating(trait)} → {after.rating(trait)}")
    had, has = _possessions(before), _possessions(after)
    for verb, ours, theirs in (("Added", has, had), ("Removed", had, has)):
        if things := [thing for thing in ours if thing not in theirs]:
            lines.append(f"{verb}: {listed(things)}")
    if rewritten := [part for part, text in after.story if getattr(before.story, part) != text]:
        lines.append(f"Changed: {listed(rewritten)}")
    return tuple(Shift(text=line) for line in lines)


def _stem(condition: str) -> str:
    """A boost to 4 does not end by becoming a boost to 5."""
    return condition.rstrip(digits)


def _readings(character: Character) -> dict[str, object]:
    settings = (s for s in character.SETTINGS if s.sort in ("words", "rating"))
    return {"Name": character.name} | {setting.name: setting.of(character) for setting in settings}


def _possessions(character: Character) -> list[str]:
    specialties = character.specialties.items()
    return [
        *(f"{trait} ({specialty})" for trait, held in specialties for specialty in held),
        *(line for lines in character.sheet_sections().values() for line in lines),
        *(f"macro {name}" for name in character.macros),
    ]

"""Putting the difference between two states of a character into words."""

from rules.basics.language import listed
from rules.core.character import Character, Gauge
from rules.core.events import Shift


def tracker_shifts(before: Character, after: Character) -> tuple[Shift, ...]:
    """What the table would notice: trackers, conditions and experience."""
    was = {gauge.id: gauge for gauge in before.trackers()}
    shifts = []
    for gauge in after.trackers():
        earlier = was.pop(gauge.id).value if gauge.id in was else "none"
        if earlier != gauge.value:
            shifts.append(_shift(gauge, earlier))
    shifts += [Shift(text=f"{gauge.label} {gauge.value} → none") for gauge in was.values()]
    old, new = before.states(), after.states()
    ended = (state for key, state in old.items() if key not in new)
    shifts += [Shift(text=f"Ended: {state}") for state in ended if state not in before.hushed]
    shifts += [Shift(text=f"Now: {state}") for key, state in new.items() if old.get(key) != state]
    if before.xp != after.xp:
        shifts.append(Shift(text=f"XP {before.xp} → {after.xp}"))
    return tuple(shifts)


def starting_shifts(before: Character, after: Character) -> tuple[Shift, ...]:
    """Those of the trackers' shifts that are part of making a character."""
    was = {gauge.id: gauge.value for gauge in before.trackers() if gauge.chosen}
    now = (gauge for gauge in after.trackers() if was.get(gauge.id, gauge.value) != gauge.value)
    return tuple(_shift(gauge, was[gauge.id]) for gauge in now)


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


def _shift(gauge: Gauge, earlier: str) -> Shift:
    return Shift(text=f"{gauge.label} {earlier} → {gauge.value}{gauge.scale}", marks=gauge.marks)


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

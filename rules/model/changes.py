"""The difference between two states of a character, as facts."""

from rules.model.character import Character
from rules.model.events import Change, Fact, Gauge, Shift, Switch, Value, fact
from rules.model.sheet import Merit

_NONE = fact("none")


def tracker_changes(before: Character, after: Character) -> tuple[Change, ...]:
    """Return the changes to trackers, conditions and experience."""
    changes: list[Change] = [*_shifts(before, after), *_switches(before, after)]
    if before.xp != after.xp:
        changes.append(Shift(before=Gauge("xp", before.xp), after=Gauge("xp", after.xp)))
    return tuple(changes)


def starting_changes(before: Character, after: Character) -> tuple[Change, ...]:
    """Return the changes to trackers that are chosen with the ratings, such as Humanity."""
    ratings = type(after.sheet).model_fields
    return tuple(
        s for s in _shifts(before, after) if s.before and s.after and s.after.id in ratings
    )


def rating_changes(before: Character, after: Character) -> tuple[Change, ...]:
    """Return the changes to the rest of the sheet: ratings, lists and story."""
    old, new = _readings(before), _readings(after)
    changes = [
        fact("rated", trait=key, before=old[key], after=new[key])
        if isinstance(old[key], int) or isinstance(new[key], int)
        else fact("reworded", trait=key, before=old[key], after=new[key])
        for key in new
        if old[key] != new[key]
    ]
    changes += _trait_changes(before, after)
    for earlier, merit in _merits_with_new_dots(before, after):
        changes.append(fact("rated", trait=merit.id, before=earlier.dots, after=merit.dots))
    changes += _list_changes(before, after)
    if parts := tuple(part for part, text in after.story if getattr(before.story, part) != text):
        changes.append(fact("rewritten", parts=parts))
    return tuple(changes)


def _shifts(before: Character, after: Character) -> list[Shift]:
    was = {gauge.id: gauge for gauge in before.trackers()}
    shifts = []
    for gauge in after.trackers():
        earlier = was.pop(gauge.id, None)
        if earlier is None or (earlier.value, earlier.wounds) != (gauge.value, gauge.wounds):
            shifts.append(Shift(before=earlier, after=gauge))
    return shifts + [Shift(before=gauge, after=None) for gauge in was.values()]


def _switches(before: Character, after: Character) -> list[Switch]:
    """Return the conditions that began or ended.

    A condition that began in secret ends unannounced. The warning that torpor is close goes
    unmentioned once torpor has come, or is about to.
    """
    old, new = before.conditions(), after.conditions()
    if after.state.torpor or after.body_has_failed:
        old = [each for each in old if each.id != "out_of_blood"]
        new = [each for each in new if each.id != "out_of_blood"]
    unannounced = {*(condition.key for condition in new), *before.standing.hushed}
    ended = [Switch(condition=each, began=False) for each in old if each.key not in unannounced]
    return ended + [Switch(condition=each, began=True) for each in new if each not in old]


def _trait_changes(before: Character, after: Character) -> list[Fact]:
    if before.sheet.traits == after.sheet.traits:
        return []
    return [
        fact("rated", trait=trait, before=before.rating(trait), after=after.rating(trait))
        for trait in before.sheet.traits | after.sheet.traits
        if before.rating(trait) != after.rating(trait)
    ]


def _list_changes(before: Character, after: Character) -> list[Fact]:
    """Return what was added and removed. A path of blood magic that is both has a new rating."""
    added, removed = list(_only_on(after, before)), list(_only_on(before, after))
    old_paths = {each.values["path"]: each for each in removed if each.id == "path_rated"}
    changes = []
    for new in [each for each in added if each.id == "path_rated"]:
        if old := old_paths.get(path := new.values["path"]):
            added.remove(new)
            removed.remove(old)
            was, now = old.values["dots"], new.values["dots"]
            changes.append(fact("rated", trait=path, before=was, after=now))
    if added:
        changes.append(fact("added", things=tuple(added)))
    if removed:
        changes.append(fact("removed", things=tuple(removed)))
    return changes


def _readings(character: Character) -> dict[str, Value]:
    readings: dict[str, Value] = {"name": character.name}
    for setting in character.SETTINGS:
        if ids := character.ids_in(setting.id):
            readings[setting.id] = fact("all_named", of=ids)
        elif setting.sort in ("words", "rating"):
            readings[setting.id] = character.reading(setting) or _NONE
    if pools := character.sheet.pools:
        readings["pools"] = pools.text
    return readings


def _merits_with_new_dots(before: Character, after: Character) -> list[tuple[Merit, Merit]]:
    """Return each merit that differs only in its dots, as it was and as it is."""
    old, new = before.sheet.merits, after.sheet.merits
    gone = {(each.id, each.note): each for each in old if each not in new}
    return [
        (gone.pop((each.id, each.note)), each)
        for each in new
        if each not in old and (each.id, each.note) in gone
    ]


def _merits_only_on(one: Character, other: Character) -> list[Merit]:
    shared = (*other.sheet.merits, *(merit for _, merit in _merits_with_new_dots(other, one)))
    return [each for each in one.sheet.merits if each not in shared]


def _only_on(one: Character, other: Character) -> tuple[Fact, ...]:
    specialties = (
        fact("specialty", trait=trait, name=name)
        for trait, held in one.sheet.specialties.items()
        for name in held
        if name not in other.sheet.specialties.get(trait, ())
    )
    listed = (thing for things in one.lists(besides=other).values() for thing in things)
    macros = (fact("macro", name=name) for name in one.macros if name not in other.macros)
    gear = (each.line for each in one.sheet.gear if each not in other.sheet.gear)
    merits = (
        fact("merit", merit=each.id, details=each.details) for each in _merits_only_on(one, other)
    )
    return (*specialties, *listed, *merits, *gear, *macros)

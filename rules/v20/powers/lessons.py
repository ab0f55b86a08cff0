"""What XP buys by its own name: the next dot of a path, or a ritual."""

from rules.basics.language import phrase, say
from rules.basics.refusals import Mistake
from rules.core.edition import Lesson, Price
from rules.core.events import fact
from rules.v20.powers.learning import with_power
from rules.v20.sheet import catalogue
from rules.v20.sheet.character import V20Character
from rules.v20.sheet.known import dots_in, magic, paths_of
from rules.v20.sheet.parts import HIGHEST_PATH, Power

NEW_PATH = 7
PER_PATH_DOT = 4
# The dots that a second path needs, and then any other.
_OPENS_AT = {"thaumaturgy": (2, 2), "necromancy": (3, 5)}


def lessons(character: V20Character | None) -> list[str]:
    """Only of the blood magic that the character has."""
    schools = catalogue.paths() | catalogue.RITUALS
    if character:
        schools = {key: each for key, each in schools.items() if magic(character.sheet, each)}
    if not schools:
        return []
    paths = [school for school in schools if school not in catalogue.RITUALS]
    powers = catalogue.powers().values()
    return [
        *paths,
        *(p.id for p in powers if p.school in schools and p.school in catalogue.RITUALS),
    ]


def lesson(character: V20Character, key: str) -> Lesson | None:
    if key in catalogue.paths():
        return _path(character, key)
    power = catalogue.powers().get(key)
    return _ritual(character, power) if power and power.school in catalogue.RITUALS else None


def _ritual(character: V20Character, ritual: Power) -> Lesson:
    """It costs no XP, and may be of any level up to the Discipline's rating."""
    if any(power.id == ritual.id for power in character.sheet.powers):
        raise Mistake(
            say("{name} knows {power:name} already.", name=character.name, power=ritual.id)
        )
    _require_dots(character, ritual.id, catalogue.RITUALS[ritual.school], ritual.level)
    return Lesson(ritual.id, Price(0, fact("price_of_a_ritual")), with_power(character, ritual))


def _path(character: V20Character, path: str) -> Lesson:
    """A secondary path stays below the primary, until that has all its dots."""
    discipline = catalogue.paths()[path]
    _require_dots(character, path, discipline, 1)
    held = paths_of(character.sheet, discipline)
    if path == next(iter(held)):
        reason = phrase("{path:name} is the primary path, and rises with {discipline:name}.")
        raise Mistake(say(reason, path=path, discipline=discipline))
    dots = held.get(path, 0)
    if dots >= HIGHEST_PATH:
        raise Mistake(say("A path has {most} dots at most.", most=HIGHEST_PATH))
    if dots:
        _require_dots(character, path, discipline, min(dots + 2, HIGHEST_PATH))
        price = Price(dots * PER_PATH_DOT, fact("price_by_dots", dots=dots, times=PER_PATH_DOT))
    else:
        second, later = _OPENS_AT[discipline]
        _require_dots(character, path, discipline, second if len(held) == 1 else later)
        price = Price(NEW_PATH, fact("price_of_a_first_dot"))
    paths = dict(character.sheet.paths) | held | {path: dots + 1}
    return Lesson(path, price, character.but(paths=tuple(paths.items())))


def _require_dots(character: V20Character, key: str, discipline: str, needed: int) -> None:
    if (dots := dots_in(character.sheet, discipline)) < needed:
        reason = phrase("{what:name} needs {discipline:name} {needed}, and {name} has {dots}.")
        raise Mistake(
            say(
                reason,
                what=key,
                discipline=discipline,
                needed=needed,
                name=character.name,
                dots=dots,
            )
        )

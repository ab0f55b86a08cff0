"""Learning and forgetting powers, paths and rituals, by hand or for XP."""

from typing import Any

from rules.model.actions import Forget, Learn
from rules.model.changes import rating_changes
from rules.model.edition import Lesson, Price
from rules.model.events import Audience, fact
from rules.model.play import Play
from rules.model.pool import Pool
from rules.parsing.merits import listed_merits
from rules.parsing.pools import read_pool
from rules.shared.ratings import new_discipline_name
from rules.shared.xp import require_level, require_next_dot, require_not_mortal, with_paid_for
from rules.text import limits
from rules.text.common_refusals import (
    NO_SUCH_DISCIPLINE,
    NO_SUCH_POWER,
    NOT_IN_THE_CATALOGUE,
    ONLY_A_PATH_IS_PRIMARY,
    OWN_POWER_NEEDS_NUMBERS,
    POWER_NAME_TOO_LONG,
    POWER_POOL_IS_PLAIN,
    TOO_MANY_POWERS,
)
from rules.text.language import own_name, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.typed import check_length, fold, require_at_most
from rules.v20 import catalogue, xp
from rules.v20.catalogue import all_paths, chosen_paths, dots_in, known_powers, magic, paths_of
from rules.v20.character import V20Character
from rules.v20.dice import read_difficulty
from rules.v20.sheet import HIGHEST_PATH, V20Power

NEW_PATH = 7
PER_PATH_DOT = 4
# The Discipline dots needed to learn a second path, and to learn any path after that.
_OPENS_AT = {"thaumaturgy": (2, 2), "necromancy": (3, 5)}
_ANY_RITUAL = ("ritual", *catalogue.RITUALS)  # words for a ritual that do not say which one


def new_powers(character: V20Character | None) -> list[str]:
    """Return the names to suggest for learning, with those within the character's reach first."""
    if character is None:
        return [*catalogue.paths(), *catalogue.powers()]
    sheet, known = character.sheet, known_powers(character.sheet)
    paths = [path for path, magic in catalogue.paths().items() if dots_in(sheet, magic)]
    reach = {school: dots_in(sheet, school) for school in catalogue.RITUALS}
    powers = catalogue.powers().values()
    rituals = [p.id for p in powers if p.level <= reach.get(p.school, 0) and p.id not in known]
    return list(dict.fromkeys([*paths, *rituals, *known, *new_powers(None)]))


def learn(play: Play[V20Character], action: Learn) -> None:
    """Add a power, path or ritual to the sheet, or change the numbers of one that is known.

    If that makes a power cheaper, the whole table is shown.
    """
    character = play.character
    if action.stains is not None:
        raise Mistake(say("Stains belong to V5. Leave `stains` out."))
    key = _listed_name(character, action)
    if key in catalogue.paths():
        _learn_path(play, key, action)
        return
    if action.primary is not None:
        raise Mistake(say(ONLY_A_PATH_IS_PRIMARY))
    usual = known_powers(character.sheet).get(key) or catalogue.powers().get(key)
    power = _apply_given_numbers(character, action, usual)
    play.character = with_power(character, power)
    play.remark("line_learned", line=power.line)
    if not (dots := dots_in(character.sheet, power.school)):
        play.remark("school_is_unrated", school=power.school)
    elif dots < power.level:
        play.remark("discipline_is_short", discipline=power.school, dots=dots)
    cheaper = usual and (power.blood < usual.blood or power.willpower < usual.willpower)
    play.note("power_learned", Audience.TABLE_UNLESS_NPC if cheaper else Audience.OWNER)


def with_power(character: V20Character, power: V20Power) -> V20Character:
    """Return the character with this power, in place of any of the same name."""
    powers = (*(other for other in character.sheet.powers if other.id != power.id), power)
    require_at_most(powers, limits.POWERS, TOO_MANY_POWERS)
    return character.but(powers=powers)


def with_paths(character: V20Character, discipline: str, paths: dict[str, int]) -> V20Character:
    """Replace one Discipline's paths. The first of them is its primary path."""
    others = (
        each for each in character.sheet.paths if catalogue.paths().get(each[0]) != discipline
    )
    return character.but(paths=(*others, *paths.items()))


def require_dots(character: V20Character, key: str, discipline: str, needed: int) -> None:
    """Refuse a path or a ritual that needs more of its Discipline than the sheet has."""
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


def forget(play: Play[V20Character], action: Forget) -> None:
    """Remove a learned power, path or ritual. Refuse a power that comes with dots."""
    before, sheet = play.character, play.character.sheet
    known, paths = known_powers(sheet), dict(sheet.paths) | all_paths(sheet)
    unknown = phrase("{name} has no power called {typed:quoted}.")
    key = Names.of_ids([*known, *paths]).find(action.power, unknown, name=before.name)
    if key in catalogue.paths():
        _require_path_can_be_forgotten(before, key)
    elif all(power.id != key for power in sheet.powers):
        raise Mistake(
            say(
                "{power:name} comes with the dots of its Discipline or path. To remove it, lower "
                "those dots.",
                power=key,
            )
        )
    play.change(
        powers=[power for power in sheet.powers if power.id != key],
        paths=[(path, dots) for path, dots in sheet.paths if path != key],
    )
    play.report(*rating_changes(before, play.character))
    play.note("power_forgotten", Audience.OWNER)


def lessons(character: V20Character | None) -> list[str]:
    """Return what XP may buy: the sheet's made-up powers, and its magic's paths and rituals."""
    if character is None:
        return [*catalogue.paths(), *catalogue.powers(), *_ANY_RITUAL]
    paths = (path for path, each in catalogue.paths().items() if magic(character.sheet, each))
    schools = [school for school, each in catalogue.RITUALS.items() if magic(character.sheet, each)]
    rituals = (power.id for power in catalogue.powers().values() if power.school in schools)
    return [*_custom_powers(character), *paths, *rituals]


def lesson(character: V20Character, key: str, level: int | None) -> Lesson | None:
    """Raise a path, teach a ritual, or pay for a power of the table's own that is on the sheet."""
    if key in _ANY_RITUAL:
        raise Mistake(
            say("Which ritual? Give its name as `trait`. For the Background, type `Rituals`.")
        )
    if key in catalogue.paths():
        require_not_mortal(character)
        return _path_lesson(character, key, level)
    own = _custom_powers(character)
    power = own.get(key) or catalogue.powers().get(key)
    if power is None or key in listed_merits("v20"):  # Addiction is also a flaw, to buy off
        return None
    require_not_mortal(character)
    require_level(key, power.level, level)
    if key in own:
        return Lesson(key, None, with_paid_for(character, key, own))
    if power.school not in catalogue.RITUALS:
        reason = phrase("{power:name} comes with {school:name} {level}. Buy the dots instead.")
        raise Mistake(say(reason, power=key, school=power.school, level=power.level))
    return _ritual_lesson(character, power)


def _learn_path(play: Play[V20Character], path: str, action: Learn) -> None:
    """Make a path its Discipline's primary one, or rate it as a secondary path."""
    before, discipline = play.character, catalogue.paths()[path]
    if any(n is not None for n in (action.cost, action.pool, action.difficulty, action.willpower)):
        raise Mistake(
            say(
                "A path takes only a `level`. To change one of its powers, give the power's name "
                "instead."
            )
        )
    if (action.level or 1) > HIGHEST_PATH:
        raise Mistake(say("A path has {most} dots at most.", most=HIGHEST_PATH))
    require_dots(before, path, discipline, action.level or 1)
    held, chosen = paths_of(before.sheet, discipline), chosen_paths(before.sheet, discipline)
    primary, most = next(iter(held.items()))
    if _is_to_be_primary(before, path, action):
        if action.level not in (None, most):
            reason = phrase("A primary path has the dots of {discipline:name}. Leave `level` out.")
            raise Mistake(say(reason, discipline=discipline))
        # A primary path that was chosen keeps its dots. One that was only assumed goes.
        others = chosen | {primary: most} if chosen else {}
        paths = {path: most} | {each: dots for each, dots in others.items() if each != path}
        play.remark("primary_path", path=path, dots=most, discipline=discipline)
    elif path == primary:
        raise _needs_another_primary(path)
    else:
        paths = held | chosen | {path: action.level or held.get(path, 1)}
        play.remark("path_rated", path=path, dots=paths[path])
    play.character = with_paths(before, discipline, paths)
    play.report(*rating_changes(before, play.character))
    play.note("path_learned", Audience.OWNER)


def _is_to_be_primary(character: V20Character, path: str, action: Learn) -> bool:
    """Return whether the path is to be the primary one, or ask if that is in doubt.

    A new character's first path is the primary one.
    """
    if action.primary is not None:
        return action.primary
    discipline = catalogue.paths()[path]
    primary, dots = next(iter(paths_of(character.sheet, discipline).items()))
    if path == primary or chosen_paths(character.sheet, discipline):
        return path == primary
    if action.level in (None, dots) and not character.standing.has_played:
        return True
    question = phrase(
        "Which is the primary path? Give `primary: False` to keep {usual:name} {dots} and add "
        "{path:name}, or `primary: True` for {path:name} {dots} in its place."
    )
    raise Mistake(say(question, usual=primary, path=path, dots=dots))


def _needs_another_primary(path: str) -> Mistake:
    reason = phrase(
        "{path:name} is the primary path. First choose another, with `/character learn` and "
        "`primary: True`."
    )
    return Mistake(say(reason, path=path))


def _require_path_can_be_forgotten(character: V20Character, path: str) -> None:
    """Refuse to forget a primary path, unless the Discipline can go back to its usual one.

    Otherwise the next path would take its place, and its dots, without being chosen.
    """
    discipline = catalogue.paths()[path]
    held = list(paths_of(character.sheet, discipline))
    if held[:1] == [path] and (len(held) > 1 or path == catalogue.usual_paths()[discipline]):
        raise _needs_another_primary(path)


def _listed_name(character: V20Character, action: Learn) -> str:
    """Return the id of the power or path that is named, or nothing if it is a new one.

    A name that comes with a Discipline and a level may be new, so it has to match exactly.
    """
    if not action.power:
        raise Mistake(say("Name the power."))
    names = catalogue.names().plus(power.id for power in character.sheet.powers)
    if action.discipline and action.level:
        return names.exact(action.power) or ""
    return names.find(action.power, NO_SUCH_POWER, OWN_POWER_NEEDS_NUMBERS)


def _apply_given_numbers(
    character: V20Character, action: Learn, usual: V20Power | None
) -> V20Power:
    """Return the power as it usually is, changed by whatever numbers the player gave."""
    school = _read_school(character, action.discipline) if action.discipline else None
    power = usual or _new_power(action, school or "")
    pool = power.pool
    if action.pool is not None:
        typed = _read_plain_pool(character, action.pool)
        pool = typed.but(difficulty=typed.difficulty or pool.difficulty)
    difficulty = pool.difficulty if action.difficulty is None else action.difficulty
    if action.difficulty is not None and not pool.text:
        raise Mistake(say("A `difficulty` needs a `pool` to roll against it."))
    rolled = difficulty is not None and pool.text
    numbers: dict[str, Any] = {
        "school": school,
        "level": action.level,
        "blood": action.cost,
        "willpower": action.willpower,
        "pool": pool.but(difficulty=read_difficulty(difficulty) if rolled else None),
    }
    return power.but(**{key: value for key, value in numbers.items() if value is not None})


def _new_power(action: Learn, school: str) -> V20Power:
    """Return a power that the table made up.

    A ritual is rolled as all rituals are, so it needs only a level. Any other needs a cost.
    """
    name, level = (
        check_length(own_name(action.power), limits.NAME_LENGTH, POWER_NAME_TOO_LONG),
        action.level or 1,
    )
    if school in catalogue.RITUALS:
        return catalogue.ritual(name, school, level)
    if action.cost is None:
        reason = say(NOT_IN_THE_CATALOGUE, typed=action.power)
        raise Mistake(reason, say(OWN_POWER_NEEDS_NUMBERS))
    return V20Power(id=name, school=school, level=level)


def _read_school(character: V20Character, typed: str) -> str:
    """Return the Discipline, path or kind of ritual that was typed, which may be a new one."""
    own = [*character.custom_traits, *(power.school for power in character.sheet.powers)]
    disciplines = character.TRAITS.names_of_sort("discipline")
    names = disciplines.plus([*catalogue.paths(), *catalogue.RITUALS, *own])
    if names.matches(typed):
        found = names if names.exact(typed) or not disciplines.matches(typed) else disciplines
        return found.find(typed, NO_SUCH_DISCIPLINE)
    return new_discipline_name(typed, names)


def _read_plain_pool(character: V20Character, text: str) -> Pool:
    """Read a power's pool, and refuse anything but traits, numbers and a difficulty."""
    if fold(text) in ("none", ""):
        return Pool()
    pool = read_pool(text, character)
    terms = tuple(term.but(specialty="") for term in pool.terms)
    if pool != Pool(terms=terms, modifier=pool.modifier, difficulty=pool.difficulty):
        raise Mistake(say(POWER_POOL_IS_PLAIN))
    return pool


def _custom_powers(character: V20Character) -> dict[str, V20Power]:
    """Return the sheet's powers that no catalogue lists, such as a combination of Disciplines."""
    return {each.id: each for each in character.sheet.powers if each.id not in catalogue.powers()}


def _ritual_lesson(character: V20Character, ritual: V20Power) -> Lesson:
    """Return the lesson for a ritual. It costs no XP, and needs Discipline dots up to its level."""
    if any(power.id == ritual.id for power in character.sheet.powers):
        raise Mistake(
            say("{name} knows {power:name} already.", name=character.name, power=ritual.id)
        )
    require_dots(character, ritual.id, catalogue.RITUALS[ritual.school], ritual.level)
    return Lesson(ritual.id, Price(0, fact("price_of_a_ritual")), with_power(character, ritual))


def _path_lesson(character: V20Character, path: str, level: int | None) -> Lesson:
    """Return the lesson for the next dot of a secondary path.

    A secondary path stays below the primary path, until that has all five dots.
    """
    discipline = catalogue.paths()[path]
    require_dots(character, path, discipline, 1)
    held = paths_of(character.sheet, discipline)
    if path == next(iter(held)):
        reason = phrase("{path:name} is the primary path, and rises with {discipline:name}.")
        raise Mistake(say(reason, path=path, discipline=discipline))
    dots = held.get(path, 0)
    if dots >= HIGHEST_PATH:
        raise Mistake(say("A path has {most} dots at most.", most=HIGHEST_PATH))
    require_next_dot(path, dots + 1, level)
    if dots:
        require_dots(character, path, discipline, min(dots + 2, HIGHEST_PATH))
    else:
        second, later = _OPENS_AT[discipline]
        require_dots(character, path, discipline, second if len(held) == 1 else later)
    paths = held | chosen_paths(character.sheet, discipline) | {path: dots + 1}
    return Lesson(path, _path_price(character, dots), with_paths(character, discipline, paths))


def _path_price(character: V20Character, dots: int) -> Price:
    """Return the price of the next dot of a secondary path that is now rated `dots`."""
    is_ghoul = character.sheet.kind == "ghoul"
    if dots:
        times = xp.GHOULS_IN_CLAN if is_ghoul else PER_PATH_DOT
        return Price(dots * times, fact("price_by_current", dots=dots, times=times))
    if is_ghoul:
        return Price(xp.GHOULS_FIRST_DOT, fact("price_for_a_ghoul"))
    return Price(NEW_PATH, fact("price_of_a_first_dot"))

"""Learning and forgetting powers and rites, by hand or for XP."""

from typing import Any

from rules.model.actions import Action, Forget, Learn
from rules.model.changes import rating_changes
from rules.model.edition import Lesson, Price, Rule
from rules.model.events import Audience, fact
from rules.model.play import Play
from rules.model.pool import Pool, Term
from rules.parsing.pools import read_pool
from rules.shared.ratings import new_discipline_name
from rules.shared.xp import require_level, require_not_mortal, with_paid_for
from rules.text import limits
from rules.text.common_refusals import (
    NO_SUCH_DISCIPLINE,
    NO_SUCH_POWER,
    NOT_IN_THE_CATALOGUE,
    ONLY_A_PATH_IS_PRIMARY,
    OWN_POWER_NEEDS_NUMBERS,
    POOL_TOO_LONG,
    POWER_NAME_TOO_LONG,
    POWER_POOL_IS_PLAIN,
    TOO_MANY_POWERS,
)
from rules.text.language import name_of, own_name, phrase, say
from rules.text.refusals import Mistake
from rules.text.typed import check_length, fold, require_at_most
from rules.v5 import catalogue, xp
from rules.v5.character import V5Character
from rules.v5.powers import find_known_power
from rules.v5.printed_sheet import RITE_NAMES
from rules.v5.sheet import HIGHEST_LEVEL, RITES, V5Power
from rules.v5.traits import DISCIPLINES

_MOST_LISTED = 8

_CAST_WITH = {"ritual": "intelligence", "ceremony": "resolve"}


def learn(play: Play[V5Character], action: Learn) -> None:
    """Put a power on the sheet, or change the numbers of one that is there already."""
    character = play.character
    _require_v5(action)
    power = _read_power(character, action)
    play.character = with_power(character, power)
    play.skip_changes()
    play.remark("learned", power=power.id, numbers=power.numbers)
    if (dots := character.rating(power.discipline)) < power.level:
        play.remark("discipline_is_short", discipline=power.discipline, dots=dots)
    play.note("power_learned", Audience.OWNER)


def with_power(character: V5Character, power: V5Power) -> V5Character:
    powers = (*(other for other in character.sheet.powers if other.id != power.id), power)
    require_at_most(powers, limits.POWERS, TOO_MANY_POWERS)
    return character.but(powers=powers).fitted_to_powers()


def forget(play: Play[V5Character], action: Forget) -> None:
    """Take a power off the sheet, and end it if it is active."""
    before, power = play.character, find_known_power(play.character, action.power)
    remaining = [other for other in before.sheet.powers if other is not power]
    play.character = before.but(powers=remaining).fitted_to_powers()
    play.skip_changes()
    play.report(*rating_changes(before, play.character))
    play.note("power_forgotten", Audience.OWNER)
    fallen = play.character.collapsed(before)  # the power may have held some of the Health track
    if fallen != play.character:
        play.character = fallen
        play.note("collapsed", Audience.TABLE_UNLESS_NPC)


def announcing_discounts(rule: Rule) -> Rule:
    """Wrap a rule that can change a sheet's powers, so that it announces any made cheaper."""

    def announcing_rule(play: Play[V5Character], action: Action) -> None:
        before = play.character
        rule(play, action)
        if play.character.sheet.powers != before.sheet.powers:
            _announce_cheaper_powers(play, before)

    return announcing_rule


def new_powers(character: V5Character | None) -> list[str]:
    """Return the powers to suggest: the sheet's own, then those in reach, and then the rest."""
    if character is None:
        return list(catalogue.powers())
    listed = catalogue.powers().values()
    by_reach = sorted(listed, key=lambda power: character.rating(power.discipline) < power.level)
    return [*_homebrew_powers(character), *(power.id for power in by_reach)]


def lesson(character: V5Character, key: str, level: int | None) -> Lesson | None:
    """Teach a listed power, or pay for one of the table's own that is already on the sheet."""
    if key in RITES:
        raise _unnamed_rite_error(character, key, level)
    own = _homebrew_powers(character)
    power = own.get(key) or catalogue.powers().get(key)
    if power is None:
        return None
    if key not in own and character.has("power", key):
        raise Mistake(say("{name} knows {power:name} already.", name=character.name, power=key))
    require_not_mortal(character)
    require_level(key, power.level, level)
    after = with_paid_for(character, key, own) if key in own else with_power(character, power)
    if character.sheet.kind == "ghoul" and not power.rite:
        return _lesson_for_a_ghoul(after, power)
    price = xp.price(character, power.rite, power.level) if power.rite else None
    _require_prerequisites(character, power)
    if _comes_with_a_dot(character, power):
        price = Price(0, fact("price_with_a_dot", discipline=power.discipline))
    return Lesson(key, price, after)


def _require_v5(action: Learn) -> None:
    if action.primary is not None:
        raise Mistake(say(ONLY_A_PATH_IS_PRIMARY))
    if (action.level or 0) > HIGHEST_LEVEL:
        raise Mistake(say("In V5 a power's `level` runs from 1 to {most}.", most=HIGHEST_LEVEL))
    if (action.cost or 0) > limits.ROUSE_CHECKS:
        reason = phrase("In V5 a power's `cost` is its Rouse Checks, {most} at most.")
        raise Mistake(say(reason, most=limits.ROUSE_CHECKS))


def _announce_cheaper_powers(play: Play[V5Character], before: V5Character) -> None:
    """Tell the table of each power that costs less than it did, or than it does in the book."""
    once_held = (*before.standing.forgotten, *before.sheet.powers)
    former = {fold(power.id): power for power in once_held}
    for power in play.character.sheet.powers:
        held = former.pop(fold(power.id), None)
        usual = held or _published_version(power)
        if usual and usual is not power and _is_cheaper(power, usual):
            remark = "numbers_changed" if held else "differs_from_book"
            levels = usual.discipline_and_level, power.discipline_and_level
            for was, now in (levels, (usual.price, power.price)):
                if was != now:
                    play.remark(remark, power=power.id, before=was, after=now)
            play.note("power_costs_less", Audience.TABLE_UNLESS_NPC)
    play.change(forgotten=list(former.values())[-limits.POWERS :])


def _published_version(power: V5Power) -> V5Power | None:
    powers = catalogue.powers()
    return powers.get(power.id) or powers.get(catalogue.names().exact(power.id) or "")


def _is_cheaper(power: V5Power, usual: V5Power) -> bool:
    """Return whether a power costs less than usual in checks, Willpower or Stains.

    A lower level counts, since it can earn a reroll. So does leaving Oblivion, whose checks Stain.
    """
    if power.cost < usual.cost or power.willpower < usual.willpower or power.stains < usual.stains:
        return True
    stainless = usual.discipline == "oblivion" and power.discipline != "oblivion"
    return power.cost > 0 and (power.level < usual.level or stainless)


def _read_power(character: V5Character, action: Learn) -> V5Power:
    """Return the power as the sheet or the catalogue has it, with whatever numbers the action
    gives.
    """
    usual = _find_power(character, action)
    numbers: dict[str, Any] = {}
    if rite := RITE_NAMES.exact(action.discipline):
        numbers = {"rite": rite, "discipline": RITES[rite]}
        if action.level and not usual:
            numbers |= _usual_for_a_rite(rite, action.level)
    elif action.discipline:
        numbers["discipline"] = _read_discipline(character, action.discipline)
        if usual and usual.discipline != numbers["discipline"]:
            numbers["rite"] = ""
    if usual and usual.rite and action.level and usual.difficulty == usual.level + 1:
        numbers["difficulty"] = action.level + 1
    for number in ("level", "cost", "difficulty", "willpower", "stains"):
        if (given := getattr(action, number)) is not None:
            numbers[number] = given
    if action.pool is not None:
        pool = _read_plain_pool(character, action.pool)
        numbers |= {"terms": pool.terms, "modifier": pool.modifier}
    if usual:
        return usual.but(**numbers)
    if not {"discipline", "level", "cost"} <= numbers.keys():
        reason = say(NOT_IN_THE_CATALOGUE, typed=action.power)
        raise Mistake(reason, say(OWN_POWER_NEEDS_NUMBERS))
    return V5Power(
        id=check_length(own_name(action.power), limits.NAME_LENGTH, POWER_NAME_TOO_LONG), **numbers
    )


def _usual_for_a_rite(rite: str, level: int) -> dict[str, Any]:
    """Return a new rite's numbers.

    It costs one check. A ritual or a ceremony also has a pool, at a difficulty of its level + 1.
    """
    if rite not in _CAST_WITH:
        return {"cost": 1}
    terms = (Term(trait=_CAST_WITH[rite]), Term(trait=RITES[rite]))
    return {"cost": 1, "terms": terms, "difficulty": level + 1}


def _find_power(character: V5Character, action: Learn) -> V5Power | None:
    """Return the named power from the sheet or the catalogue, or None for a new one.

    A name that comes with a Discipline and a level may be new, so it has to match exactly.
    """
    if not action.power:
        raise Mistake(say("Name the power."))
    own = {power.id: power for power in character.sheet.powers}
    names = catalogue.names().plus(key for key in own if key not in catalogue.powers())
    if action.discipline and action.level:
        key = names.exact(action.power)
    else:
        key = names.find(action.power, NO_SUCH_POWER, OWN_POWER_NEEDS_NUMBERS)
    if not key:
        return None
    return own.get(key) or catalogue.powers()[key]


def _read_discipline(character: V5Character, typed: str) -> str:
    """Return a published Discipline, one of the sheet's own, or else a new one."""
    own = [*character.custom_traits, *(power.discipline for power in character.sheet.powers)]
    names = DISCIPLINES.plus(own)
    if names.matches(typed):
        return names.find(typed, NO_SUCH_DISCIPLINE)
    return new_discipline_name(typed, names)


def _read_plain_pool(character: V5Character, text: str) -> Pool:
    if fold(text) in ("none", ""):
        return Pool()
    pool = read_pool(text, character)
    if pool != Pool(terms=pool.terms, modifier=pool.modifier):
        raise Mistake(say(POWER_POOL_IS_PLAIN))
    check_length(pool.text, limits.POOL_LENGTH, POOL_TOO_LONG)
    return pool


def _homebrew_powers(character: V5Character) -> dict[str, V5Power]:
    """Return the powers on the sheet that no catalogue lists."""
    return {each.id: each for each in character.sheet.powers if each.id not in catalogue.powers()}


def _unnamed_rite_error(character: V5Character, rite: str, level: int | None) -> Mistake:
    """Return the refusal for buying a rite with no name. It lists some, or says why none fits."""
    discipline, needed = RITES[rite], level or 1
    if (held := character.rating(discipline)) < needed:
        reason = phrase(
            "{rite:name} {level} needs {discipline:name} {level}, and {name} has {held}."
        )
        return Mistake(
            say(
                reason,
                rite=rite,
                level=needed,
                discipline=discipline,
                name=character.name,
                held=held,
            )
        )
    unpaid = (
        each
        for each in _homebrew_powers(character).values()
        if each.id not in character.state.paid_for
    )
    unknown = (each for each in catalogue.powers().values() if not character.has("power", each.id))
    levels = [level] if level else range(1, held + 1)
    names = [name_of(p.id) for p in (*unpaid, *unknown) if p.rite == rite and p.level in levels]
    return Mistake(
        say("Which one? Give its name as `trait`."),
        say("It could be {names:or}.", names=names[:_MOST_LISTED]) if names else "",
        say("For one of your own, put it on the sheet with `/character learn` first."),
    )


def _lesson_for_a_ghoul(after: V5Character, power: V5Power) -> Lesson:
    """Return what a power costs a ghoul, whose first is free.

    A ghoul has only level 1 powers, and counts as having one dot of each one's Discipline.
    """
    if power.level > 1:
        reason = phrase("{power:name} is level {level}, and a ghoul learns only level 1 powers.")
        raise Mistake(say(reason, power=power.id, level=power.level))
    after = after.with_rating(power.discipline, max(1, after.rating(power.discipline)))
    _require_prerequisites(after, power)
    if len(after.sheet.powers) == 1:
        return Lesson(power.id, Price(0, fact("price_of_a_ghouls_first")), after)
    return Lesson(power.id, Price(xp.GHOULS_POWER, fact("price_for_a_ghoul")), after)


def _require_prerequisites(character: V5Character, power: V5Power) -> None:
    """Refuse a power if they lack its Discipline's dots, its Amalgam or a power that it needs."""
    terms = catalogue.terms_of(power.id)
    reason = phrase("{power:name} needs {discipline:name} {dots}, and the sheet has {held}.")
    for discipline, dots in filter(None, [(power.discipline, power.level), terms.amalgam]):
        if (held := character.rating(discipline)) < dots:
            raise Mistake(say(reason, power=power.id, discipline=discipline, dots=dots, held=held))
    if terms.needs and not any(character.has("power", each) for each in terms.needs):
        lacking = phrase("{power:name} needs {powers:or} first.")
        raise Mistake(say(lacking, power=power.id, powers=map(name_of, terms.needs)))


def _comes_with_a_dot(character: V5Character, power: V5Power) -> bool:
    """Return whether an unused dot of the Discipline brings this power for free.

    Each dot brings one power of its level or below, or in Alchemy one formula.

    The book sells no other power.
    """
    if power.rite not in ("", "formula"):
        return False
    kind = power.discipline, power.rite
    others = (each for each in character.sheet.powers if each.id != power.id)
    held = [each for each in others if (each.discipline, each.rite) == kind]
    unused = list(range(1, character.rating(power.discipline) + 1))
    for each in held:  # it took the lowest dot that could bring it, or else the highest left
        if unused:
            unused.remove(next((dot for dot in unused if dot >= each.level), unused[-1]))
    return any(dot >= power.level for dot in unused)

"""Discipline powers: learning them, and paying for them."""

from rules.basics import limits
from rules.basics.language import quoted
from rules.basics.names import Names
from rules.basics.refusals import Forbidden, Mistake
from rules.basics.text import capital, fold, limited, require_at_most
from rules.core.actions import Create, Edit, Forget, Import, Learn, Rouse
from rules.core.changes import rating_shifts
from rules.core.chronicle import HouseRule
from rules.core.play import Play
from rules.core.pool import Pool
from rules.reading.pool_text import is_one_name, read_pool
from rules.sheet import editing, upkeep
from rules.v5 import wounds as damage
from rules.v5.blood import surge
from rules.v5.blood.rouse import Cost, Reroll, require_blood, require_room, require_vampire, rouse
from rules.v5.powers import catalogue
from rules.v5.sheet.character import Power, V5Character
from rules.v5.sheet.traits import DISCIPLINES

DISCIPLINE = "Discipline power"
_HOMEBREW = "For a power of your own, also give its `discipline`, `level` and `cost`."


def known(character: V5Character, typed: str) -> Power:
    powers = {power.name: power for power in character.powers}
    way_out = "`/character learn` adds it to the sheet."
    return powers[Names(powers).find(typed, f"power of {character.name}'s", way_out)]


def pool_of(character: V5Character, power: Power, surged: str = "") -> Pool:
    """Of `A/B`, the one being Surged, or else the higher."""
    wanted = surge.named_attribute(surged)
    choices = ([part] if "(" in part else part.split("/") for part in power.pool.split(" + "))
    best = (max(names, key=lambda n: (n == wanted, character.rating(n))) for names in choices)
    return read_pool(" + ".join(best), character)


def require_usable(play: Play[V5Character], name: str, checks: int) -> None:
    character = play.character
    if character.kind == "mortal":
        raise Forbidden(f"{character.name} is a mortal, and has no Disciplines.", "Not a vampire")
    if checks:
        if character.is_vampire:
            require_blood(play, name)
        require_room(play, DISCIPLINE)


def activate(play: Play[V5Character], name: str, discipline: str, level: int, checks: int) -> bool:
    """Pay for a power. Returns whether it works."""
    if not checks:
        return True
    play.use_turn(DISCIPLINE)
    if play.character.kind == "ghoul":
        why = f"A ghoul pays for {name} with their body."
        damage.wound(play, 1, aggravated=True, track="health", workings=[why])
        return True
    reroll = _potency_reroll(play, level, checks)
    return rouse(play, Cost(name, checks, reroll, oblivion=discipline == "Oblivion"))


def bare_checks(play: Play[V5Character], action: Rouse) -> None:
    """`/rouse`. With a level the checks are a Discipline's, such as a ritual's."""
    reason = limited(action.reason, limits.NAME_LENGTH * 2, "A reason")
    if action.forced:
        require_vampire(play.character, reason or "that")
        reroll = _potency_reroll(play, action.level, action.count) if action.level else None
        rouse(play, Cost(reason or "forced", action.count, reroll))
    elif action.level:
        name = reason or f"a level {action.level} power"
        require_usable(play, name, action.count)
        activate(play, name, "", action.level, action.count)
    else:
        require_blood(play, reason or "a check")
        rouse(play, Cost(reason or "calling on the Blood", action.count))


def _potency_reroll(play: Play[V5Character], level: int, checks: int) -> Reroll | None:
    character = play.character
    if level > character.blood.rerolls_up_to:
        return None
    every = play.house_rule(HouseRule.REROLL_EVERY_CHECK) if checks > 1 else ()
    why = f"Blood Potency {character.potency} covers a level {level} power"
    return Reroll(why, checks if every else 1, every)


def learn(play: Play[V5Character], action: Learn) -> None:
    """Learning a power that is already known changes its numbers."""
    character = play.character
    usual = _usual(character, action)
    given = {
        "discipline": _discipline(character, action.discipline) if action.discipline else None,
        "level": action.level,
        "cost": action.cost,
        "pool": None if action.pool is None else _plain_pool(character, action.pool),
    }
    numbers = {field: value for field, value in given.items() if value is not None}
    if usual is None and not {"discipline", "level", "cost"} <= set(numbers):
        raise Mistake(f"{quoted(action.power)} is not in the catalogue. {_HOMEBREW}")
    name = limited(action.power, limits.NAME_LENGTH, "A power's name")
    power = usual.but(**numbers) if usual else Power.model_validate(numbers | {"name": name})

    powers = (*(other for other in character.powers if other.name != power.name), power)
    require_at_most(powers, limits.POWERS, "powers")
    play.character = character.but(powers=powers).fitted()
    dots = character.rating(power.discipline)
    short = f"{power.discipline} is only {dots} on the sheet."
    play.note(
        "Power learned",
        f"{power.name}: {power.numbers}.",
        short if dots < power.level else "",
        private=True,
        shifts=(),
    )
    _account_for_powers(play, character)


def forget(play: Play[V5Character], action: Forget) -> None:
    before, power = play.character, known(play.character, action.power)
    play.character = before.but(powers=[p for p in before.powers if p != power]).fitted()
    play.note("Power forgotten", shifts=rating_shifts(before, play.character), private=True)
    play.character = play.character.collapsed(before)  # Resilience held some of the boxes
    if shifts := play.shifts():
        play.note("The body gives out", shifts=shifts, private=before.is_npc, tone="dire")
    _account_for_powers(play, before)


def take_in(play: Play[V5Character], action: Import) -> None:
    before = play.character
    upkeep.take_in(play, action)
    _account_for_powers(play, before)


def create(play: Play[V5Character], action: Create) -> None:
    before = play.character
    editing.create(play, action)
    _account_for_powers(play, before)


def edit(play: Play[V5Character], action: Edit) -> None:
    before = play.character
    editing.edit(play, action)
    _account_for_powers(play, before)


def _account_for_powers(play: Play[V5Character], before: V5Character) -> None:
    """However a power came to cost less than it did, the table hears of it."""
    powers = play.character.powers
    if powers == before.powers:
        return
    former = {fold(power.name): power for power in (*before.forgotten, *before.powers)}
    for power in powers:
        published = catalogue.powers().get(catalogue.names().exact(power.name) or "")
        usual = former.pop(fold(power.name), published)
        if usual and _is_cheaper(power, usual):
            change = f"{power.name}: {usual.numbers} → {power.numbers}"
            play.note("A power costs less", change, private=play.character.is_npc, shifts=())
    play.change(forgotten=list(former.values())[-limits.POWERS :])


def _is_cheaper(power: Power, usual: Power) -> bool:
    """A lower level can earn a reroll, and only Oblivion's checks can Stain."""
    if power.cost < usual.cost:
        return True
    stainless = usual.discipline == "Oblivion" and power.discipline != "Oblivion"
    return power.cost > 0 and (power.level < usual.level or stainless)


def _usual(character: V5Character, action: Learn) -> Power | None:
    """The power as the sheet or the catalogue has it. A homebrew name has to match exactly."""
    own = {power.name: power for power in character.powers}
    names = catalogue.names().plus(own)
    if not action.power:
        raise Mistake("Name the power.")
    homebrew = action.discipline and action.level
    name = names.exact(action.power) if homebrew else names.find(action.power, "power", _HOMEBREW)
    return (catalogue.powers() | own)[name] if name else None


def _discipline(character: V5Character, typed: str) -> str:
    """A published Discipline, one of the sheet's own, or else a new one."""
    own = [*character.custom_traits, *(power.discipline for power in character.powers)]
    names = DISCIPLINES.plus(own)
    if names.matches(typed):
        return names.find(typed, "Discipline")
    if hint := names.did_you_mean(typed, likeness=0.8):
        raise Mistake(f"{quoted(typed)} is close to a Discipline's name. {hint}")
    if not is_one_name(typed):
        raise Mistake(f"{quoted(typed)} will not do as a Discipline's name. Use plain words.")
    return limited(capital(typed), limits.NAME_LENGTH, "A Discipline's name")


def _plain_pool(character: V5Character, text: str) -> str:
    if fold(text) in ("none", ""):
        return ""
    pool = read_pool(text, character)
    if pool != Pool(terms=pool.terms, modifier=pool.modifier):
        raise Mistake("A power's pool is only traits and numbers, like `wits + auspex`, or `none`.")
    return limited(pool.text, limits.POOL_LENGTH, "A pool")

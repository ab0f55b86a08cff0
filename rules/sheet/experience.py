"""Earning and spending experience. Each edition has its own prices."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.basics import limits
from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.basics.text import fold, straightened
from rules.basics.tidying import tidy
from rules.core.actions import AwardXp, SpendXp
from rules.core.changes import rating_shifts
from rules.core.character import Character
from rules.core.play import C, Play
from rules.sheet.editing import with_rating, with_specialties


class Price(NamedTuple):
    xp: int
    why: str


def award(play: Play[Character], action: AwardXp) -> None:
    character = play.character
    if character.xp + action.amount < 0:
        raise Mistake(f"{character.name} has only {character.xp} XP left to take back.")
    play.change(xp_earned=character.xp_earned + action.amount)
    title = f"{abs(action.amount)} XP {'awarded' if action.amount > 0 else 'taken back'}"
    deeds = {"XP awarded": action.amount}
    play.note(title, action.reason, tone="good", private=character.is_npc, deeds=deeds)


def purchases(character: Character) -> Names:
    """What `/xp spend` can name."""
    return character.TRAITS.names.plus([*character.custom_traits, *character.PURCHASES])


def spend(play: Play[C], action: SpendXp, price_of: Callable[[C, str, int], Price | None]) -> None:
    """Buy the next dot of something, or a specialty, or a ritual of some level."""
    before = play.character
    text = straightened(action.trait, limits.POOL_LENGTH, "What XP buys")
    typed, bracket, specialty = text.replace(".", "(", 1).partition("(")
    name = purchases(before).find(typed, "trait")
    if bracket:
        after, price = _specialised(before, name, specialty, price_of)
    else:
        after, dots = _raised(before, name, action.level)
        price = price_of(before, name, dots)
    if action.cost is not None:
        if play.scene.chronicle.locked_sheets and not play.scene.storyteller:
            raise Mistake("Sheets are locked here, so only a Storyteller can set a price.")
        price = Price(action.cost, "price set by hand")
    if price is None:
        raise Mistake("The XP table has no price for that. Agree on one, and give it as `cost`.")
    if price.xp > before.xp:
        raise Mistake(f"That costs {price.xp} XP ({price.why}), and {before.name} has {before.xp}.")
    play.character = after.but(xp_spent=before.xp_spent + price.xp).fitted()
    if play.character.rating(name) != after.rating(name):
        raise Mistake(f"{before.name}'s sheet has another trait in place of {name}. Raise that.")
    shifts = (*rating_shifts(before, play.character), *play.shifts())
    play.note(
        f"{price.xp} XP spent",
        workings=(f"{name}: {price.why}",),
        shifts=shifts,
        tone="good",
        private=before.is_npc,
        deeds={"XP spent": price.xp},
    )


def _specialised(
    character: C, name: str, typed: str, price_of: Callable[[C, str, int], Price | None]
) -> tuple[C, Price | None]:
    """Each specialty in the brackets has its own price."""
    wanted = {fold(each): tidy(each.strip(" ()-")) for each in re.split("[,;]", typed)}
    held = Names(character.specialties.get(name, ()))
    if name in character.PURCHASES or any(not each or held.exact(each) for each in wanted.values()):
        raise Mistake("Name a trait and a specialty that it lacks, like `melee (swords)`.")
    price = price_of(character, "Specialty", 1)
    if price and len(wanted) > 1:
        price = Price(price.xp * len(wanted), f"{len(wanted)} specialties x {price.xp}")
    return with_specialties(character, name, wanted.values()), price


def _raised(character: C, name: str, level: int | None) -> tuple[C, int]:
    if name not in character.PURCHASES:
        dots, most = character.rating(name) + 1, character.highest(name)
    elif field := character.PURCHASES[name]:
        dots, most = getattr(character, field) + 1, 10
    elif level is None:
        raise Mistake(f"Give the {name.lower()}'s `level`.")
    else:
        return character, level
    if level not in (None, dots):
        raise Mistake(
            f"XP buys one dot at a time, and the next of {name} is {dots}. Leave `level` out."
        )
    if dots > most:
        raise Mistake(f"{name} is already at its highest, {most}.")
    if name in character.PURCHASES:
        return character.but(**{character.PURCHASES[name]: dots}), dots
    return with_rating(character, name, dots), dots

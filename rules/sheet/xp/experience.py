"""Earning and spending experience. Each edition has its own prices."""

import re

from rules.basics import limits
from rules.basics.language import name_of, phrase, say
from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.basics.text import fold, straightened
from rules.basics.tidying import tidy
from rules.core.actions import Action, Words
from rules.core.changes import rating_changes
from rules.core.character import Character
from rules.core.edition import Edition, Price
from rules.core.events import Audience, fact
from rules.core.play import C, Play
from rules.reading.merit_lines import listed_merits, merit_names
from rules.sheet.ratings import with_specialties
from rules.sheet.xp.merit_prices import OWN_MERIT, buy
from rules.table.joining import is_fixed

PRICED_BY_STORYTELLERS = phrase("Once a character is approved, only a Storyteller can set a price.")

# How a price is worked out. They are worded here because a refusal shows them too.
WORKINGS = {
    "price_by_dots": phrase("{dots} x {times}"),
    "price_in_clan": phrase("{dots} x {times}, in clan"),
    "price_out_of_clan": phrase("{dots} x {times}, out of clan"),
    "price_for_caitiff": phrase("{dots} x {times}, Caitiff"),
}


class AwardXp(Action):
    ID, CLOSES_ROLL = "award_xp", False
    amount: int
    reason: Words = ""


def award(play: Play[Character], action: AwardXp) -> None:
    character = play.character
    if character.xp + action.amount < 0:
        raise Mistake(
            say("{name} has only {xp} XP left to take back.", name=character.name, xp=character.xp)
        )
    play.change(xp_earned=character.state.xp_earned + action.amount)
    play.quote(action.reason)
    if action.amount > 0:
        play.note("xp_awarded", Audience.TABLE_UNLESS_NPC, xp=action.amount)
    else:
        play.note("xp_taken_back", Audience.TABLE_UNLESS_NPC, xp=-action.amount)


class SpendXp(Action):
    ID = "spend_xp"
    trait: Words
    level: int | None = None
    cost: int | None = None


def purchases(edition: Edition[C], character: C) -> Names:
    """What `/xp spend` can name, with traits first. A flaw is offered only to buy it off."""
    flaws = (each.id for each in character.sheet.merits if each.flaw)
    listed = (key for key, row in listed_merits(edition.id).items() if row.sort != "flaw")
    own = (each.id for each in character.sheet.merits if not each.flaw)
    return _traits(character).plus([*_lessons(edition, character), *flaws, *own, *listed])


def _traits(character: Character) -> Names:
    return character.TRAITS.names.plus([*character.custom_traits, *character.PURCHASES])


def _lessons(edition: Edition[C], character: C | None = None) -> list[str]:
    """With no character, all of them."""
    lessons = edition.vocabulary.get("lesson")
    return list(lessons(character)) if lessons else []


def _named(edition: Edition[C], character: C, text: str) -> tuple[str, str | None]:
    """What is to be bought, and what follows it in brackets. `str` stays short for Strength."""
    traits, every = _traits(character), purchases(edition, character)
    others = merit_names(character).plus([OWN_MERIT, *_lessons(edition)])
    if key := traits.exact(text) or every.exact(text) or others.exact(text):
        return key, None
    typed, bracket, rest = (text if "(" in text else text.replace(".", "(", 1)).partition("(")
    unknown = phrase("There is no trait called {typed:quoted}.")
    key = traits.exact(typed) or others.exact(typed)
    names = traits if traits.matches(typed) else every
    return key or names.find(typed, unknown), rest if bracket else None


def spend(edition: Edition[C], play: Play[C], action: SpendXp) -> None:
    """Buy the next dot of something, specialties, a merit, or a rite or a power by its name."""
    before = play.character
    too_long = phrase("What XP buys can be {most} characters long, and this has {count}.")
    text = straightened(action.trait, limits.POOL_LENGTH, too_long)
    trait, bracketed = _named(edition, before, text)
    if trait not in _traits(before):
        after, listed_price = _acquired(edition, before, trait, bracketed, action.level)
    elif bracketed is not None:
        after, listed_price = _specialised(edition, before, trait, bracketed)
    else:
        after, dots = _raised(before, trait, action.level)
        listed_price = edition.price(before, trait, dots)
    price = _agreed(play, listed_price, action.cost)

    play.character = after.but(xp_spent=before.state.xp_spent + price.xp).made_legal()
    if play.character.rating(trait) != after.rating(trait):
        reason = phrase("{name}'s sheet has another trait in place of {trait:name}. Raise that.")
        raise Mistake(say(reason, name=before.name, trait=trait))
    play.explain("bought", trait=trait, why=price.why)
    play.report(*rating_changes(before, play.character))
    play.note("xp_spent", Audience.TABLE_UNLESS_NPC, xp=price.xp)


def discipline_price(character: Character, clan: str, discipline: str, dots: int) -> Price:
    """The editions agree on what so many dots are multiplied by."""
    if character.sheet.kind == "mortal":
        raise Mistake(say("{name} is a mortal, and has no Disciplines.", name=character.name))
    if clan == "caitiff":
        return Price(dots * 6, fact("price_for_caitiff", dots=dots, times=6))
    if discipline in character.CLANS.disciplines.get(clan, ()):
        return Price(dots * 5, fact("price_in_clan", dots=dots, times=5))
    return Price(dots * 7, fact("price_out_of_clan", dots=dots, times=7))


def _agreed(play: Play[C], price: Price | None, cost: int | None) -> Price:
    character = play.character
    if cost is not None:
        if play.scene.chronicle.locked_sheets and not play.scene.storyteller:
            raise Mistake(say("Sheets are locked here, so only a Storyteller can set a price."))
        price = Price(cost, fact("price_by_hand"))
    if price is None:
        reasons = [say("The XP table has no price for that. Agree on one, and give it as `cost`.")]
        if is_fixed(play.scene.chronicle, character) and not play.scene.storyteller:
            reasons.append(say(PRICED_BY_STORYTELLERS))
        raise Mistake(*reasons)
    if price.xp > character.xp:
        raise _too_dear(character, price)
    return price


def _too_dear(character: Character, price: Price) -> Mistake:
    reason, working = phrase("That costs {price} XP, and {name} has {xp}."), ""
    if price.why.id in WORKINGS:
        reason = phrase("That costs {price} XP ({working}), and {name} has {xp}.")
        working = say(WORKINGS[price.why.id], **price.why.values)
    return Mistake(
        say(reason, price=price.xp, working=working, name=character.name, xp=character.xp)
    )


def _acquired(
    edition: Edition[C], character: C, key: str, bracketed: str | None, level: int | None
) -> tuple[C, Price | None]:
    """A rite or a power, or else a merit."""
    if lesson := edition.lesson(character, key):
        return edition.character.model_validate(lesson.taught), lesson.price
    if key != OWN_MERIT and not merit_names(character).exact(name_of(key)):
        raise Mistake(say("XP does not buy {what:name}.", what=key))
    note = tidy(re.sub("[()]", " ", bracketed or ""))
    return buy(edition, character, key, note, level)


def _specialised(
    edition: Edition[C], character: C, trait: str, typed: str
) -> tuple[C, Price | None]:
    """Each specialty in the brackets has its own price."""
    wanted = {fold(each): tidy(each.strip(" ()-")) for each in re.split("[,;]", typed)}.values()
    held = Names(character.sheet.specialties.get(trait, ()))
    if trait in character.PURCHASES or any(not each or held.exact(each) for each in wanted):
        raise Mistake(say("Name a trait and a specialty that it lacks, like `melee (swords)`."))
    price = edition.price(character, "specialty", 1)
    if price and len(wanted) > 1:
        price = Price(price.xp * len(wanted), fact("price_each", count=len(wanted), each=price.xp))
    return with_specialties(character, trait, wanted), price


def _raised(character: C, trait: str, level: int | None) -> tuple[C, int]:
    if trait not in character.PURCHASES:
        dots = _next_dot(trait, character.rating(trait), character.highest(trait), level)
        return character.with_rating(trait, dots), dots
    if character.setting(trait):
        dots = _next_dot(trait, character.value_of(trait), 10, level)
        return character.but(**{trait: dots}), dots
    if level is None:  # a rite, which is bought whole
        raise Mistake(say("Give the {rite:lower}'s `level`.", rite=trait))
    return character, level


def _next_dot(trait: str, rating: int, most: int, level: int | None) -> int:
    if level not in (None, rating + 1):
        reason = phrase(
            "XP buys one dot at a time, and the next of {trait:name} is {dots}. Leave `level` out."
        )
        raise Mistake(say(reason, trait=trait, dots=rating + 1))
    if rating >= most:
        raise Mistake(
            say("{trait:name} is already at its highest, {most}.", trait=trait, most=most)
        )
    return rating + 1

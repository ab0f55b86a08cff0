"""Earning and spending experience. Each edition has its own prices."""

import re
from collections.abc import Collection
from typing import Any

from rules.model.actions import Action, Words
from rules.model.changes import rating_changes
from rules.model.character import Character
from rules.model.edition import Edition, Price
from rules.model.events import Audience, Fact, fact
from rules.model.modifiers import greater_grades
from rules.model.play import C, Play
from rules.model.sheet import Merit, XpRequest
from rules.parsing.listed_words import mistaken_for, which_is_meant
from rules.parsing.merits import Written, can_name_a_merit, listed_merits, merit_names
from rules.shared import merits
from rules.shared.approval import has_fixed_ratings, require_reason
from rules.shared.ratings import sheet_names, with_specialties
from rules.text import limits
from rules.text.common_refusals import MORTAL_HAS_NO_DISCIPLINES, NO_SUCH_POWER, NO_SUCH_TRAIT
from rules.text.glossary import aliases_of
from rules.text.language import name_of, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.tidying import tidy
from rules.text.typed import capital, fold, straighten_within

OWN_MERIT = "merit"  # as in `merit (Cat Burglar)`
_OWN_DOTS = (1, 2, 3, 4, 5)

PRICED_BY_STORYTELLERS = phrase("Once a character is approved, only a Storyteller can set a price.")

# How a price is worked out. They are worded here because a refusal shows them too.
WORKINGS = {
    "price_by_dots": phrase("{dots} x {times} XP"),
    "price_in_clan": phrase("{times} XP times the new rating of {dots}, in clan"),
    "price_out_of_clan": phrase("{times} XP times the new rating of {dots}, out of clan"),
    "price_for_caitiff": phrase("{times} XP times the new rating of {dots}, as a Caitiff"),
    "price_with_bane": phrase("{usual} XP, and {bane} more for the bane"),
    "price_by_rating": phrase("{times} XP times the new rating of {dots}"),
    "price_by_level": phrase("{times} XP times its level of {dots}"),
    "price_by_current": phrase("{times} XP times the current rating of {dots}"),
    "price_by_current_in_clan": phrase("{times} XP times the current rating of {dots}, in clan"),
    "price_by_current_out_of_clan": phrase(
        "{times} XP times the current rating of {dots}, out of clan"
    ),
    "price_by_current_for_caitiff": phrase(
        "{times} XP times the current rating of {dots}, as a Caitiff"
    ),
}


class AwardXp(Action):
    ID, CLOSES_ROLL = "award_xp", False
    amount: int
    reason: Words = ""


class SpendXp(Action):
    ID = "spend_xp"
    trait: Words
    level: int | None = None
    cost: int | None = None


class SessionXp(AwardXp):
    """An award for a session. It stores the session's number, to be worded in any language."""

    session: int


class ClaimXp(Action):
    ID, CLOSES_ROLL = "claim_xp", False
    amount: int
    reason: Words


class GrantRequest(Action):
    ID, CLOSES_ROLL = "grant_request", False
    request: int
    amount: int = 0  # as much of a claim as the caps allow


class ReturnRequest(Action):
    ID, CLOSES_ROLL = "return_request", False
    request: int
    reason: Words


class WithdrawRequest(Action):
    ID, CLOSES_ROLL = "withdraw_request", False
    imposed: bool = True  # its post has been closed, and an undo would not open it again
    request: int


def award(play: Play[Character], action: AwardXp) -> None:
    """Give a character XP, or take some back if the amount is negative."""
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


def purchases(edition: Edition[C], character: C) -> Names:
    """Return the names of all that `/xp spend` can buy, with traits first.

    A flaw is among them only if the character has it, so that it can be bought off.
    """
    flaws = (each.id for each in character.sheet.merits if each.flaw)
    listed = (key for key, row in listed_merits(edition.id).items() if row.sort != "flaw")
    own = (each.id for each in character.sheet.merits if not each.flaw)
    others = [*_lessons(edition, character), *flaws, *own, *listed]
    return _buyable_traits(character).plus(others, aliases_of(others))


def spend(edition: Edition[C], play: Play[C], action: SpendXp) -> None:
    """Buy the next dot of something, specialties, a merit, or a rite or a power by its name.

    If the chronicle has such purchases wait for approval, this only holds the XP.
    """
    before = play.character
    too_long = phrase("The name of a purchase can be {most} characters long, and this has {count}.")
    text = straighten_within(action.trait, limits.POOL_LENGTH, too_long)
    trait, bracketed = _read_purchase(edition, before, text)
    if mistaken_for(trait, text) == "strength" and not before.rating(trait):
        raise which_is_meant("strength")
    after, price = _priced_purchase(edition, play, trait, bracketed, action.level, action.cost)
    if not _must_wait(edition, play, trait, price):
        _complete_purchase(play, after, trait, price)
        return
    waiting = ((each.trait, fold(each.bracketed or "")) for each in before.standing.xp_requests)
    if (trait, fold(bracketed or "")) in waiting:
        reason = phrase("{name} is already waiting for a Storyteller to approve {trait:name}.")
        raise Mistake(say(reason, name=before.name, trait=trait))
    _add_request(play, price.xp, trait=trait, bracketed=bracketed, level=action.level)
    play.explain("bought", trait=_name_on_sheet(play.character, trait), why=price.why)
    play.note("xp_held", Audience.OWNER)


def claim(play: Play[Character], action: ClaimXp) -> None:
    if not action.reason:
        raise Mistake(say("Give a `reason`, so that a Storyteller knows what the XP is for."))
    _add_request(play, action.amount, reason=action.reason)
    play.quote(action.reason)
    play.note("xp_claimed", Audience.OWNER)


def grant(edition: Edition[C], play: Play[C], action: GrantRequest) -> None:
    """Award a claim, or make a purchase at what it costs now."""
    request = _take_request(play, action.request)
    if not request.is_claim:
        trait = request.trait
        after, price = _priced_purchase(edition, play, trait, request.bracketed, request.level)
        _complete_purchase(play, after, trait, price)
        return
    play.change(xp_earned=play.character.state.xp_earned + action.amount)
    play.note("xp_awarded", xp=action.amount, claimed_in=request.session)
    play.quote(request.reason)
    play.note("claim_approved", Audience.OWNER, session=request.session)


def send_back(play: Play[Character], action: ReturnRequest) -> None:
    require_reason(action.reason)
    play.remark("asked_for", what=summary_of(_take_request(play, action.request)))
    play.quote(action.reason)
    play.note("request_returned", Audience.OWNER)


def withdraw(play: Play[Character], action: WithdrawRequest) -> None:
    play.remark("asked_for", what=summary_of(_take_request(play, action.request)))
    play.note("request_withdrawn", Audience.OWNER)


def find_request(character: Character, key: int) -> XpRequest:
    """Return one of a character's waiting requests, or refuse if it waits no longer."""
    for request in character.standing.xp_requests:
        if request.id == key:
            return request
    raise Mistake(say("That has already been approved, returned or withdrawn."))


def summary_of(request: XpRequest) -> Fact:
    if request.is_claim:
        return fact("a_claim", xp=request.xp)
    if request.bracketed:
        return fact("a_noted_purchase", trait=request.trait, note=request.bracketed, xp=request.xp)
    return fact("a_purchase", trait=request.trait, xp=request.xp)


def require_not_mortal(character: Character) -> None:
    """Refuse a mortal any Discipline, power or rite."""
    if character.sheet.kind == "mortal":
        raise Mistake(say(MORTAL_HAS_NO_DISCIPLINES, name=character.name))


def require_level(key: str, level: int, given: int | None) -> None:
    """Refuse a `level` option that is not the level of the power being bought."""
    if given not in (None, level):
        reason = phrase("{power:name} is level {level}. Leave `level` out.")
        raise Mistake(say(reason, power=key, level=level))


def require_next_dot(key: str, dots: int, given: int | None) -> None:
    """Refuse a `level` option that is not the dot being bought."""
    if given not in (None, dots):
        reason = phrase(
            "XP buys one dot at a time, so {trait:name} goes to {dots} next. Leave `level` out."
        )
        raise Mistake(say(reason, trait=key, dots=dots))


def with_paid_for(character: C, power: str, held: Collection[str]) -> C:
    """Record that XP has paid for a power of the table's own, which it does only once.

    Such a power has to be on the sheet before it can be named. `held` are all that are.
    """
    paid = [each for each in character.state.paid_for if each in held]
    if power in paid:
        reason = phrase("{name} has paid for {power:name} already.")
        raise Mistake(say(reason, name=character.name, power=power))
    return character.but(paid_for=(*paid, power))


def award_for_session(play: Play[Character], action: SessionXp) -> None:
    play.remark("for_session", session=action.session)
    award(play, action)


def _priced_purchase(
    edition: Edition[C],
    play: Play[C],
    trait: str,
    bracketed: str | None,
    level: int | None,
    cost: int | None = None,
) -> tuple[C, Price]:
    """Return the character as a purchase would leave them, and its price, or refuse it."""
    before = play.character
    if _is_power_or_merit(before, trait):
        after, listed_price = _buy_power_or_merit(edition, before, trait, bracketed, level)
    elif bracketed is not None:
        after, listed_price = _buy_specialties(edition, before, trait, bracketed, level)
    else:
        after, dots = _raise_trait(before, trait, level)
        listed_price = edition.price(before, trait, dots)
    price = _settle_price(play, listed_price, cost)
    paid = after.but(xp_spent=before.state.xp_spent + price.xp).made_legal()
    if paid.sheet.traits != after.sheet.traits:
        reason = phrase("{name}'s sheet has another trait in place of {trait:name}. Raise that.")
        raise Mistake(say(reason, name=before.name, trait=trait))
    return paid, price


def _complete_purchase(play: Play[C], after: C, trait: str, price: Price) -> None:
    play.explain("bought", trait=_name_on_sheet(play.character, trait), why=price.why)
    play.report(*rating_changes(play.character, after))
    play.character = after
    play.note("xp_spent", Audience.TABLE_UNLESS_NPC, xp=price.xp)


def _name_on_sheet(character: Character, trait: str) -> str:
    """Return a trait's id, or the sheet's own name for it, as a Path has in place of Humanity."""
    names = {gauge.id: gauge.name for gauge in character.trackers()}
    return names.get(trait) or trait


def _is_power_or_merit(character: Character, key: str) -> bool:
    return key not in _buyable_traits(character) or _is_a_kind_of_rite(character, key)


def _must_wait(edition: Edition[C], play: Play[C], trait: str, price: Price) -> bool:
    """Say whether a purchase needs a Storyteller's approval.

    Ruling: a path, a rite or a power counts as its Discipline, unless it is free.
    """
    character, chronicle = play.character, play.scene.chronicle
    if play.scene.storyteller or not has_fixed_ratings(chronicle, character):
        return False
    if chronicle.joining.purchases != "disciplines":
        return chronicle.joining.purchases == "all"
    if _is_power_or_merit(character, trait):
        return price.xp > 0 and edition.lesson(character, trait, None) is not None
    # A trait of the table's own has a listed price only as an in-clan Discipline.
    is_discipline = character.sort_of(trait) == "discipline" or trait in character.custom_traits
    return is_discipline or trait == "potency"


def _add_request(play: Play[C], xp: int, **details: Any) -> None:
    character, scene = play.character, play.scene
    waiting = character.standing.xp_requests
    if len(waiting) >= limits.XP_REQUESTS:
        reason = phrase(
            "{name} already has the limit of {most} XP claims and purchases waiting. Withdraw one "
            "with `/chronicle approval`."
        )
        raise Mistake(say(reason, name=character.name, most=limits.XP_REQUESTS))
    request = XpRequest(
        id=scene.moment,
        xp=xp,
        session=scene.chronicle.session,
        channel=scene.channel,
        at=int(scene.now),
        **details,
    )
    play.change(xp_requests=(*waiting, request))
    play.remark("asked_for", what=summary_of(request))


def _take_request(play: Play[C], key: int) -> XpRequest:
    """Take a request off those that wait, which frees any XP that it held, and return it."""
    request = find_request(play.character, key)
    waiting = play.character.standing.xp_requests
    play.change(xp_requests=[each for each in waiting if each.id != key])
    return request


def _buy_merit(
    edition: Edition[C], character: C, key: str, note: str, level: int | None
) -> tuple[C, Price | None]:
    """Return the character with a merit bought or a flaw bought off, and the price if there is one.

    Each new dot costs what a Background's does, and a loresheet's level is bought whole. The dots
    of a lesser grade count toward the merit that replaces it.
    """
    if key == OWN_MERIT:
        key, note = _custom_merit_key(character, note), ""
    character = merits.with_text_rated(character, key)
    wanted = merits.make_merit(character, key, note)
    held = merits.matching_entries(character, wanted)
    if wanted.flaw:
        return _buy_off_flaw(character, wanted, held, level), None
    if (greater := greater_grades().get(key)) and character.has("merit", greater):
        reason = phrase("{name} has {greater:name}, which takes the place of {merit:name}.")
        raise Mistake(say(reason, name=character.name, greater=greater, merit=key))
    dots = _next_rating(character, wanted, held, level)
    paid_for = (
        merits.single_entry(held).dots if held and not merits.is_loresheet(character, key) else 0
    )
    paid_for = max([paid_for, *(each.dots for each in merits.other_grades(character, wanted))])
    after = merits.with_written(character, Written(wanted.but(dots=dots), dots or None))
    a_dot = edition.price(character, character.TRAITS.of_sort("background")[0], 1)
    if a_dot is None or not dots:
        return after, None
    new = max(0, dots - paid_for)
    return after, Price(new * a_dot.xp, fact("price_by_dots", dots=new, times=a_dot.xp))


def _custom_merit_key(character: C, name: str) -> str:
    """Return the key for the name in `merit (Cat Burglar)`, or refuse one that will not do."""
    if not can_name_a_merit(name, character) or any(mark in name for mark in "():=●•"):
        raise Mistake(say("Name the merit in brackets, like `merit (Cat Burglar)`."))
    return merit_names(character).exact(name) or capital(name)


def _buy_off_flaw(character: C, flaw: Merit, held: list[Merit], level: int | None) -> C:
    if not held:
        reason = phrase(
            "{flaw:name} is a flaw that {name} does not have. XP can only buy off a flaw."
        )
        raise Mistake(say(reason, flaw=flaw.id, name=character.name))
    if level not in (None, merits.single_entry(held).dots):
        raise Mistake(say("XP buys off the whole of a flaw. Leave `level` out."))
    return merits.with_written(character, Written(merits.single_entry(held), 0))


def _next_rating(character: C, wanted: Merit, held: list[Merit], level: int | None) -> int:
    """Return the rating at which a merit is bought: `level`, or else the next that it has."""
    listed = listed_merits(character.edition).get(wanted.id)
    ratings = (listed.dots or (0,)) if listed else _OWN_DOTS
    has = [each.dots for each in held]
    if merits.is_loresheet(character, wanted.id):
        left = [dots for dots in ratings if dots not in has]
    else:
        left = [dots for dots in ratings if dots > max(has, default=-1)]
    if not left:
        reason = phrase("{name} already has {merit:name} at its highest.")
        raise Mistake(say(reason, name=character.name, merit=wanted.id))
    if level is None:
        return left[0]
    if not left[0]:
        raise Mistake(say("{merit:name} has no dots. Leave `level` out.", merit=wanted.id))
    if level not in left:
        reason = phrase("{merit:name} can be bought at `level` {levels:or}.")
        raise Mistake(say(reason, merit=wanted.id, levels=map(str, left)))
    return level


def _buyable_traits(character: Character) -> Names:
    return character.TRAITS.names.plus_own(character.custom_traits).plus(character.PURCHASES)


def _lessons(edition: Edition[C], character: C | None = None) -> list[str]:
    """Return the powers and rites that XP can buy a character, or with no character all of them."""
    lessons = edition.vocabulary.get("lesson")
    return list(lessons(character)) if lessons else []


def _read_purchase(edition: Edition[C], character: C, text: str) -> tuple[str, str | None]:
    """Return the key of what is to be bought, and any text in brackets after it.

    Traits are tried first, so that `str` stays short for Strength.
    """
    traits = _buyable_traits(character)
    every = purchases(edition, character)
    lessons = _lessons(edition)
    others = merit_names(character).plus([OWN_MERIT, *lessons], aliases_of(lessons))
    key = traits.exact(text) or _rating_called(edition, character, text)
    key = key or every.exact(text) or others.exact(text)
    if key:
        return key, None
    typed, bracket, rest = text.partition("(" if "(" in text else ".")
    key = traits.exact(typed) or others.exact(typed)
    if not key:
        names = traits if traits.matches(typed) else every
        key = names.find(typed, NO_SUCH_TRAIT)
    if bracket and _is_a_kind_of_rite(character, key):  # as in `ritual (Blood Walk)`
        rites = Names.of_ids(_lessons(edition, character), aliases_of(lessons))
        return rites.find(rest.rstrip(") "), NO_SUCH_POWER), None
    return key, rest.rstrip(") ") if bracket else None


def _rating_called(edition: Edition[C], character: C, text: str) -> str | None:
    """Find Humanity or another such rating by a name that it has in a pool or in sheet text."""
    key = character.pool_names().exact(text) or sheet_names(character).exact(text)
    if key not in character.PURCHASES:
        return None
    if lesson := Names.of_ids(_lessons(edition, character)).exact(text):
        reason = phrase(
            "{path:name} is both {name}'s Path of Enlightenment and blood magic. Type `path` "
            "for the first, or add the Discipline in brackets for the second."
        )
        raise Mistake(say(reason, path=lesson, name=character.name))
    return key


def _is_a_kind_of_rite(character: Character, key: str) -> bool:
    return key in character.PURCHASES and not character.setting(key)


def _settle_price(play: Play[C], price: Price | None, cost: int | None) -> Price:
    """Return the price to pay, which is `cost` if one was given, or refuse the purchase."""
    character = play.character
    if cost is not None:
        if play.scene.chronicle.locked_sheets and not play.scene.storyteller:
            raise Mistake(say("Sheets are locked here, so only a Storyteller can set a price."))
        price = Price(cost, fact("price_by_hand"))
    if price is None:
        reasons = [say("The XP table has no cost for that. Agree on one, and give it as `cost`.")]
        if has_fixed_ratings(play.scene.chronicle, character) and not play.scene.storyteller:
            reasons.append(say(PRICED_BY_STORYTELLERS))
        raise Mistake(*reasons)
    if price.xp > character.xp:
        raise _too_dear_error(character, price)
    if price.xp and price.xp > character.xp - character.xp_held:
        reason = phrase(
            "That costs {price} XP. {name} has {xp}, but {held} of that is set aside for "
            "purchases awaiting approval. `/chronicle approval` lists them."
        )
        raise Mistake(
            say(
                reason, price=price.xp, name=character.name, xp=character.xp, held=character.xp_held
            )
        )
    return price


def _too_dear_error(character: Character, price: Price) -> Mistake:
    reason = phrase("That costs {price} XP, and {name} has {xp}.")
    working = ""
    if price.why.id in WORKINGS:
        reason = phrase("That costs {price} XP ({working}), and {name} has {xp}.")
        working = say(WORKINGS[price.why.id], **price.why.values)
    return Mistake(
        say(reason, price=price.xp, working=working, name=character.name, xp=character.xp)
    )


def _buy_power_or_merit(
    edition: Edition[C], character: C, key: str, bracketed: str | None, level: int | None
) -> tuple[C, Price | None]:
    """Return the character with a rite, a power or a merit bought, and its price."""
    if lesson := edition.lesson(character, key, level):
        if bracketed and not character.TRAITS.names_of_sort("discipline").exact(bracketed):
            reason = phrase("XP buys {what:name} by its name alone. Leave out {rest:quoted}.")
            raise Mistake(say(reason, what=key, rest=bracketed))
        return edition.character.model_validate(lesson.taught), lesson.price
    if key != OWN_MERIT and not merit_names(character).exact(name_of(key)):
        raise Mistake(say("XP does not buy {what:name}.", what=key))
    note = tidy(re.sub("[()]", " ", bracketed or ""))
    return _buy_merit(edition, character, key, note, level)


def _buy_specialties(
    edition: Edition[C], character: C, trait: str, typed: str, level: int | None
) -> tuple[C, Price | None]:
    """Return the character with the specialties in the brackets, and the price of them all."""
    if character.sort_of(trait) in ("discipline", "background"):
        reason = phrase(
            "{trait:name} has no specialties. Name it alone for its next dot, "
            "and buy a power or a merit by its own name."
        )
        raise Mistake(say(reason, trait=trait))
    if level is not None:
        raise Mistake(say("A specialty has no `level`. Leave that out."))
    wanted = {fold(each): tidy(each.strip(" ()-")) for each in re.split("[,;]", typed)}.values()
    held = Names(character.sheet.specialties.get(trait, ()))
    if trait in character.PURCHASES or any(not each or held.exact(each) for each in wanted):
        raise Mistake(
            say("Name a trait and a specialty that it does not have yet, like `melee (swords)`.")
        )
    price = edition.price(character, "specialty", 1)
    if price and len(wanted) > 1:
        price = Price(price.xp * len(wanted), fact("price_each", count=len(wanted), each=price.xp))
    return with_specialties(character, trait, wanted), price


def _raise_trait(character: C, trait: str, level: int | None) -> tuple[C, int]:
    """Return the character with one more dot in a trait, and its new rating."""
    if trait in character.PURCHASES:
        dots = _next_dot(trait, character.value_of(trait), 10, level)
        return character.but(**{trait: dots}), dots
    dots = _next_dot(trait, character.rating(trait), character.highest(trait), level)
    return character.with_rating(trait, dots), dots


def _next_dot(trait: str, rating: int, most: int, level: int | None) -> int:
    require_next_dot(trait, rating + 1, level)
    if rating >= most:
        raise Mistake(
            say("{trait:name} is already at its highest, {most}.", trait=trait, most=most)
        )
    return rating + 1

"""Blood Bonds: recording drinks, correcting them and defying them.

A thrall becomes bound to a regnant by drinking their blood. No refusal depends on a Bond with a
third character, since that would give it away.
"""

from typing import NamedTuple

from bot.services import rights, roster, ties
from bot.services.context import Context
from bot.store import records
from bot.store.ties import Bond
from rules.model.character import Character
from rules.model.events import Rolled
from rules.resolve import dry_run
from rules.shared import bonds
from rules.shared.bonds import BondDrink, Defy, FeelPull
from rules.text.language import phrase, say
from rules.text.names import names_of
from rules.text.refusals import Mistake

MOST_BONDS = 200  # of one character, in both directions
DRINKS_KEPT = 24


class Bound(NamedTuple):
    """A Bond with its two sides, as it stands on the thrall's night."""

    bond: Bond
    thrall: Character
    regnant: Character
    night: int

    @property
    def period(self) -> int:
        return bonds.nights_to_fade(self.thrall, self.regnant)

    @property
    def strength(self) -> int:
        return bonds.strength_on(self.night, self.bond.drinks, self.period)

    @property
    def full_since(self) -> int:
        """Return the night since which a full Bond has been full."""
        drinks = self.bond.drinks
        since = drinks[-1].night
        for drink, later in zip(reversed(drinks[:-1]), reversed(drinks), strict=False):
            if bonds.strength_on(later.night, [drink], self.period) < bonds.FULL:
                break
            since = drink.night
        return since


def night_of(context: Context, thrall: Character) -> int:
    """Return the night that a thrall's Bonds count as tonight.

    It is their own, unless a scene still holds them in a night of the personal clock that the
    chronicle has since left. Their Bonds have been renumbered already.
    """
    return max(thrall.now.night, context.chronicle.calendar.merged_on)


def with_sides(context: Context, bond: Bond, thrall: Character, regnant: Character) -> Bound:
    return Bound(bond, thrall, regnant, night_of(context, thrall))


async def renumber_nights(context: Context, tonight: int) -> None:
    """Keep each Bond's age, as its thrall is about to skip from their own night to `tonight`."""
    every = await records.every(context.tx, context.chronicle.id, Bond)
    thralls = [await roster.anyone(context, bond.character) for bond in every]
    for bond, thrall in zip(every, thralls, strict=True):
        if skipped := tonight - night_of(context, thrall):
            moved = bond.but(
                drinks=[drink.but(night=drink.night + skipped) for drink in bond.drinks],
                asked_on=bond.asked_on + skipped if bond.asked_on else 0,
                shared_on=bond.shared_on + skipped if bond.shared_on else 0,
            )
            save(context, moved)


async def of(context: Context, character: Character) -> list[Bound]:
    """Return the Bonds in which a character is thrall or regnant, oldest first."""
    found = await records.about(context.tx, Bond, character.id)
    return [with_sides(context, bond, *await ties.of(context, bond)) for bond in found]


async def waiting(context: Context) -> list[Bound]:
    """Return every Bond with a drink that has yet to be confirmed, for a Storyteller."""
    found = await records.every(context.tx, context.chronicle.id, Bond)
    asked = [bond for bond in found if bond.waits_on]
    return [with_sides(context, bond, *await ties.of(context, bond)) for bond in asked]


async def between(context: Context, thrall: Character, regnant: Character) -> Bond:
    """Return a thrall's Bond to a regnant, or a blank one if there is none."""
    for bond in await records.about(context.tx, Bond, thrall.id):
        if bond.other == regnant.id:
            return bond
    key = await records.next_id(context.tx, context.chronicle.id, Bond)
    return Bond(id=key, character=thrall.id, other=regnant.id)


async def vinculi_of(context: Context, character: Character) -> dict[int, int]:
    """Return the rating of each Vinculum that a character has, by the id of whom it is to."""
    held = await records.about(context.tx, Bond, character.id)
    return {bond.other: bond.vinculum for bond in held if bond.character == character.id}


def save(context: Context, bond: Bond) -> Bond:
    """Save a Bond, or delete it if nothing is left of it."""
    if bond.drinks or bond.vinculum or bond.waits_on:
        records.save(context.tx, context.chronicle.id, bond)
    else:
        records.delete(context.tx, context.chronicle.id, bond)
    return bond


async def require_room(context: Context, own: Character, other: Character) -> None:
    held = await records.about(context.tx, Bond, own.id)
    if len(held) >= MOST_BONDS and all(bond.besides(own.id) != other.id for bond in held):
        reason = phrase(
            "A character can have {most} Bonds at most. A Storyteller can end an old one with "
            "`/bond set`."
        )
        raise Mistake(say(reason, most=MOST_BONDS))


async def ruling_bond(context: Context, thrall: Character) -> Bound | None:
    """Return the Bond that became full first, of those that still are. It overrides the rest."""
    held = [each for each in await of(context, thrall) if each.thrall.id == thrall.id]
    full = (each for each in held if each.strength >= bonds.FULL)
    return min(full, key=lambda each: each.full_since, default=None)


async def drink(context: Context, thrall: Character, regnant: Character, own: Character) -> Bound:
    """Record a drink, which counts once both sides or a Storyteller have confirmed it."""
    other = regnant if own is thrall else thrall
    await require_room(context, own, other)
    bound = with_sides(context, await between(context, thrall, regnant), thrall, regnant)
    if bound.bond.waits_on == own.id or (bound.bond.waits_on and ties.plays(context, other)):
        return _count_drink(context, bound, bound.bond.asked_on)
    if ties.plays(context, other):
        return _count_drink(context, bound, bound.night)
    if bound.bond.waits_on:
        raise Mistake(say("{name} has not confirmed the last drink yet.", name=other.name))
    if own is regnant and not thrall.is_npc:  # a refusal would tell what an NPC is
        bonds.require_binding_blood(regnant, thrall)
    bonds.next_drink(bound.night, bound.bond.drinks, thrall, regnant)
    asked = bound.bond.but(waits_on=other.id, asked_on=bound.night)
    return bound._replace(bond=save(context, asked))


async def answer(
    context: Context, thrall_id: int, regnant_id: int, night: int, *, yes: bool
) -> Bound:
    """Confirm or refuse a drink. Only the awaited side can confirm, but either can refuse."""
    thrall, regnant = (
        await roster.anyone(context, thrall_id),
        await roster.anyone(context, regnant_id),
    )
    if not (ties.plays(context, thrall) or ties.plays(context, regnant)):
        raise roster.someone_elses()
    bond = await between(context, thrall, regnant)
    if bond.waits_on is None or bond.asked_on != night:
        raise ties.waits_no_more()
    if not yes:
        return with_sides(
            context, save(context, bond.but(waits_on=None, asked_on=0)), thrall, regnant
        )
    await roster.by_id(context, bond.waits_on)
    return _count_drink(context, with_sides(context, bond, thrall, regnant), night)


async def undo_last_drink(context: Context, thrall: Character, regnant: Character) -> Bound:
    """Remove the latest drink. This is for the regnant's side, who can only lose by it."""
    bond = await between(context, thrall, regnant)
    if not bond.drinks:
        reason = phrase("{thrall} has no drink from {regnant} on record.")
        raise Mistake(say(reason, thrall=thrall.name, regnant=regnant.name))
    if bond.drinks[-1].by_hand:
        rights.require_storyteller(
            context, say("A Storyteller set that Bond, so only a Storyteller can undo it.")
        )
    return with_sides(context, save(context, bond.but(drinks=bond.drinks[:-1])), thrall, regnant)


async def correct(
    context: Context, bound: Bound, strength: int | None, vinculum: int | None, reveal: bool | None
) -> Bound:
    """Set a Bond's strength, its Vinculum rating or whether it is revealed."""
    bond, thrall, regnant, _ = bound
    most = bonds.STRONGEST[thrall.edition]
    if strength is None and vinculum is None and reveal is None:
        raise Mistake(say("Give a `strength`, a `vinculum` or `reveal`."))
    if (strength or 0) > most:
        raise Mistake(say("A Bond runs from 0 to {most} in this edition.", most=most))
    if vinculum is not None:
        require_v20(context)
        bond = bond.but(vinculum=vinculum)
    if strength or vinculum:
        await require_room(context, thrall, regnant)
    if strength is not None:
        as_set = BondDrink(night=bound.night, strength=strength, count=strength, by_hand=True)
        drinks = (*bond.drinks, as_set)[-DRINKS_KEPT:] if strength else ()
        bond = bond.but(drinks=drinks, waits_on=None, asked_on=0)
    if reveal is not None:
        bond = bond.but(revealed=reveal)
    return bound._replace(bond=save(context, bond))


async def free(context: Context, thrall: Character) -> None:
    """Clear a thrall's Blood Bonds, but leave their Vinculum ratings."""
    for bond in await records.about(context.tx, Bond, thrall.id):
        if bond.character == thrall.id:
            save(context, bond.but(drinks=()))


def require_v20(context: Context) -> None:
    if context.chronicle.edition != "v20":
        raise Mistake(say("The Vaulderie and its Vinculi belong to V20. This chronicle plays V5."))


async def holds_on(context: Context, thrall: Character) -> dict[str, Bound]:
    """Return the Bonds that a thrall could defy, strongest first, by the regnant's name."""
    ruling = await ruling_bond(context, thrall)
    held = [ruling] if ruling else await of(context, thrall)
    named: dict[str, Bound] = {}
    for each in sorted(held, key=lambda each: -each.strength):
        if each.thrall.id == thrall.id and each.strength and bonds.can_be_bound(thrall):
            named.setdefault(ties.name_in(context, each.bond, each.regnant), each)
    return named


async def defy(context: Context, thrall: Character, regnant: str | None) -> Character:
    """Roll to defy the named regnant, or the strongest Bond if none is named."""
    holds = await holds_on(context, thrall)
    if not holds:
        raise Mistake(say("No Blood Bond holds {name}.", name=thrall.name))
    unknown = phrase("There is no Blood Bond to {typed:quoted} to defy.")
    way_out = phrase("Leave `regnant` out to defy the strongest.")
    name = names_of(*holds).find(regnant, unknown, way_out) if regnant else next(iter(holds))
    bound = holds[name]

    roll = bonds.defiance_roll(thrall, bound.strength)
    thrall = context.settle(thrall, roll)
    dry_run(roll, thrall, context.scene())
    if thrall.edition == "v5":
        pull = context.act(thrall, FeelPull(strength=bound.strength, secret=True))
        roll = roll.but(difficulty=bonds.pull_of(pull.last_note.dice))
        return context.act(pull.character, roll).character
    result = context.act(thrall, roll)
    events = (report.event for report in result.reports)
    rolled = next(event for event in events if isinstance(event, Rolled) and event.is_action)
    verdict = Defy(
        strength=bound.strength,
        drinks=bound.bond.drinks[-1].count,
        successes=rolled.successes,
        secret=True,
    )
    return context.act(result.character, verdict).character


def _count_drink(context: Context, bound: Bound, night: int) -> Bound:
    bond, thrall, regnant, _ = bound
    if ties.plays(context, regnant):  # otherwise it was checked when they offered it
        bonds.require_binding_blood(regnant, thrall)
    latest = bonds.next_drink(night, bond.drinks, thrall, regnant)
    drinks = (*bond.drinks, latest)[-DRINKS_KEPT:]
    return bound._replace(bond=save(context, bond.but(drinks=drinks, waits_on=None, asked_on=0)))

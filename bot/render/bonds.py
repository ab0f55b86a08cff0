"""Blood Bonds and Vinculi. Only the call to a Vaulderie is public."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.render.addresses import Address
from bot.render.pages import answers, listing
from bot.render.replies import Button, Reply, Screen, aside
from bot.render.style import add_section, card, escape, notice
from bot.services import bonds, ties, vaulderie
from bot.services.bonds import Bound
from bot.services.context import Context
from bot.services.vaulderie import Rite
from rules.model.character import Character
from rules.shared.bonds import FULL, STRONGEST, can_be_bound, most_vampire_thralls, next_fading
from rules.text.language import listed, phrase, say, say_count

NIGHTS_SHOWN = 6


class DrinkAnswer(Address, name="drink"):
    thrall: int
    regnant: int
    night: int
    yes: int


class RiteAnswer(Address, name="vaulderie"):
    character: int
    rite: int
    yes: int


class RiteButton(Address, name="vaulderie-press"):
    caller: int
    rite: int
    choice: str  # "drink" or "refuse". Once it is shared, any choice shows the result


class PackVaulderie(Address, name="pack-vaulderie"):
    character: int


class BondsPage(Address, name="bonds"):
    character: int  # 0 for all that waits in the chronicle
    part: int


async def bond_card(context: Context, bound: Bound, title: str) -> Reply:
    bond, thrall, regnant, _ = bound
    lines = [_heading(context, bound), *await _detail_lines(context, bound)]
    if ties.plays(context, regnant):
        lines += _thrall_limit_warning(regnant, await bonds.of(context, regnant))
    both = (thrall, regnant)
    if context.is_storyteller and any(side.player for side in both):
        lines += [
            say(
                "The player sees {name} as “someone unknown” until they meet, or until you "
                "use `/bond set` with `reveal`.",
                name=side.name,
            )
            for side in both
            if ties.is_nameless(side, bond)
        ]
    return aside(title, *lines, tone="blood")


def drink_waits(context: Context, bound: Bound) -> Reply:
    reply = aside(say("The drink needs confirming"), _drink_line(context, bound), _how_to_confirm())
    reply.controls = [_drink_buttons(context, bound)]
    return reply


def rite_waits(context: Context, rite: Rite) -> Reply:
    reply = aside(say("The Vaulderie needs confirming"), _rite_line(rite))
    reply.controls = [_rite_buttons(context, rite)]
    return reply


def rite_card(context: Context, rite: Rite) -> Reply:
    """Show the table who shares a Vaulderie, with buttons to drink or to see one's own result."""
    pack, awaited = _names_here(context, rite.pack), _names_here(context, rite.awaited)
    press = partial(RiteButton, rite.pack[0].id, rite.id)
    if awaited:
        text = say(
            "Waiting for {awaited:and} to drink, in a Vaulderie of {pack:and}.",
            pack=pack,
            awaited=awaited,
        )
        buttons = [
            Button(say("Drink"), press("drink"), ButtonStyle.primary),
            Button(say("Call it off"), press("refuse")),
        ]
    else:
        text = say("{pack:and} have shared the cup.", pack=pack)
        buttons = [Button(say("My Vinculi"), press("result"), ButtonStyle.primary)]
    embed = notice(say("Vaulderie"), text, tone="blood")
    return Reply([embed], controls=[buttons], alone=True)


def _names_here(context: Context, drinkers: Sequence[Character]) -> list[str]:
    """Return the names that this channel's readers may know, and a count of the rest."""
    names = [each.name for each in drinkers if ties.is_known_here(context, each)]
    unknown = len(drinkers) - len(names)
    return [*names, say("{count} more", count=unknown)] if unknown else names


async def bond_list(context: Context, screen: Screen, own: Character | None, part: int) -> Reply:
    """List a character's Bonds. A Storyteller also sees every drink and rite that waits."""
    held = await bonds.of(context, own) if own else []
    if context.is_storyteller:
        drinks, rites = await bonds.waiting(context), await vaulderie.waiting(context)
    else:
        drinks = [each for each in held if each.bond.waits_on]
        rites = [rite] if own and (rite := await vaulderie.called_to(context, own.id)) else []
    asked = [*(_drink_line(context, each) for each in drinks), *map(_rite_line, rites)]
    rows = [_drink_buttons(context, each, _heading(context, each)) for each in drinks]
    rows += [_rite_buttons(context, rite, _pack_of(rite)) for rite in rites]

    title = say("{name}'s Bonds", name=own.name) if own else say("Bonds waiting to be confirmed")
    embed = card(title, tone="blood")
    add_section(embed, say("Waiting"), map(escape, asked))
    if own:
        bound_to = [each for each in held if each.thrall.id == own.id]
        holds = [each for each in held if each.regnant.id == own.id]
        add_section(
            embed,
            say("{name} is bound to", name=escape(own.name)),
            await _entries(context, own, bound_to),
        )
        warning = list(map(escape, _thrall_limit_warning(own, held)))
        heading = say("Bound to {name}", name=escape(own.name))
        add_section(embed, heading, await _entries(context, own, holds) + warning)
    if not embed.fields:
        embed.description = say("None on record.")
    return listing(screen, embed, partial(BondsPage, own.id if own else 0), part, rows)


async def _entries(context: Context, own: Character, held: list[Bound]) -> list[str]:
    entries = []
    for each in held:
        if each.bond.drinks or each.bond.vinculum:
            other = each.regnant if each.thrall.id == own.id else each.thrall
            name = escape(ties.name_in(context, each.bond, other))
            first, *rest = map(escape, await _detail_lines(context, each))
            entries.append("\n".join([f"**{name}** · {first}", *rest]))
    return entries


def _heading(context: Context, bound: Bound) -> str:
    thrall, regnant = (
        ties.name_in(context, bound.bond, side) for side in (bound.thrall, bound.regnant)
    )
    return say("{thrall}'s Bond to {regnant}", thrall=thrall, regnant=regnant)


async def _detail_lines(context: Context, bound: Bound) -> list[str]:
    """Describe a Bond's strength and drinks.

    Only the thrall's side learns of another regnant, or of a date that reveals the thrall's
    Willpower.
    """
    bond, thrall = bound.bond, bound.thrall
    lines = [say("Vinculum {rating}", rating=bond.vinculum)] if bond.vinculum else []
    if bond.drinks or not lines:
        lines.append(_strength(bound))
    if nights := [str(drink.night) for drink in bond.drinks if not drink.by_hand][-NIGHTS_SHOWN:]:
        lines.append(
            say_count(
                "Drank on night {nights:and}.",
                "Drank on nights {nights:and}.",
                len(nights),
                nights=nights,
            )
        )
    if bound.strength and ties.plays(context, thrall):
        lines.append(await _outlook(context, bound))
    return lines


async def _outlook(context: Context, bound: Bound) -> str:
    """Say when a Bond weakens, or why it has no hold."""
    bond, thrall = bound.bond, bound.thrall
    if not can_be_bound(thrall):
        return say("It has no hold, since {name} cannot be bound.", name=thrall.name)
    ruling = await bonds.ruling_bond(context, thrall)
    if ruling and ruling.bond.id != bond.id:
        name = ties.name_in(context, ruling.bond, ruling.regnant)
        return say("It has no hold while the full Bond to {name} lasts.", name=name)
    night = next_fading(bound.night, bond.drinks, bound.period)
    return say_count(
        "The Bond weakens in {count} night, on night {night}.",
        "The Bond weakens in {count} nights, on night {night}.",
        night - bound.night,
        night=night,
    )


def _strength(bound: Bound) -> str:
    strength, most = bound.strength, STRONGEST[bound.thrall.edition]
    if strength and bound.thrall.edition == "v20":  # which has steps, and no Bond Strength
        return _step(strength, most)
    if strength >= FULL:
        return say(
            "Fully bound: Bond Strength {strength}, of a possible {most}",
            strength=strength,
            most=most,
        )
    if strength:
        return say(
            "Partly bound: Bond Strength {strength}, of a possible {most}",
            strength=strength,
            most=most,
        )
    drinks = bound.bond.drinks
    return say("Faded away") if drinks and drinks[-1].strength else say("No Bond")


def _step(step: int, most: int) -> str:
    if step >= FULL:
        return say("Fully bound: step {step} of {most}", step=step, most=most)
    return say("Partly bound: step {step} of {most}", step=step, most=most)


def _thrall_limit_warning(regnant: Character, held: list[Bound]) -> list[str]:
    most = most_vampire_thralls(regnant)
    full = [each for each in held if each.regnant.id == regnant.id and each.strength >= FULL]
    if most is None or len([each for each in full if each.thrall.is_vampire]) <= most:
        return []
    return [
        say(
            "That is more vampire thralls than Blood Potency {most} can hold. A Storyteller says "
            "which Bond lapses.",
            most=most,
        )
    ]


def _drink_line(context: Context, bound: Bound) -> str:
    bond = bound.bond
    thrall, regnant = (ties.name_in(context, bond, side) for side in (bound.thrall, bound.regnant))
    sentence = phrase("{regnant} has yet to confirm giving blood to {thrall} on night {night}.")
    if bond.waits_on == bond.character:
        sentence = phrase("{thrall} has yet to confirm drinking from {regnant} on night {night}.")
    return say(sentence, thrall=thrall, regnant=regnant, night=bond.asked_on)


def _rite_line(rite: Rite) -> str:
    return say(
        "Waiting for {awaited:and} to drink, in a Vaulderie of {pack:and}.",
        pack=[each.name for each in rite.pack],
        awaited=[each.name for each in rite.awaited],
    )


def _pack_of(rite: Rite) -> str:
    return listed(each.name for each in rite.pack)


def _how_to_confirm() -> str:
    return say(
        "Ask their player to confirm it in `/bond list`. Bonds are secret, so nobody is pinged."
    )


def _drink_buttons(context: Context, bound: Bound, about: str = "") -> list[Button]:
    bond, thrall, regnant, _ = bound
    awaited = thrall if bond.waits_on == thrall.id else regnant
    address = partial(DrinkAnswer, thrall.id, regnant.id, bond.asked_on)
    return answers(address, ties.plays(context, awaited), about)


def _rite_buttons(context: Context, rite: Rite, about: str = "") -> list[Button]:
    own = next(each for each in rite.pack if ties.plays(context, each))
    awaited = any(ties.plays(context, each) for each in rite.awaited)
    return answers(partial(RiteAnswer, own.id, rite.id), awaited, about)

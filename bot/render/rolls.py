"""The buttons and menus under a roll."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import itemgetter

from discord import ButtonStyle

from bot.render import addresses
from bot.render.addresses import Address
from bot.render.replies import MENU_OPTIONS, MOST_PICKED, Blank, Button, Controls, Form, Menu, Reply
from bot.render.style import notice
from bot.render.words import offer_label
from rules.model.character import Character
from rules.model.offers import Offer
from rules.text.language import labelled, name_of, phrase, say, say_count

_REROLLS = ("failures", "crits", "messy", "pick")

SURGE_CHECK_WAITS = phrase("The Blood Surge's Rouse Check is rolled when you reroll or press Keep.")


def with_offers(reply: Reply, character: Character, roll: int) -> Reply:
    address = partial(addresses.RollChoice, character.id, roll)
    offers = character.offers(roll)
    reply.controls = offer_row(offers, address, npc=character.is_npc)
    notes = reroll_price(offers) if reply.controls else []
    if reply.controls and character.debts():
        notes.append(say(SURGE_CHECK_WAITS))
    if notes:
        reply.content = "-# " + " ".join(notes)
    return reply


def with_waking(board: Reply, character: Character, command_id: int) -> Reply:
    """Add the questions that waking raised, in a message of their own under the board.

    This is for a board that woke the character and has not rolled yet.
    """
    asking = with_offers(Reply(redraws=board, shows=board.shows), character, command_id)
    if not asking.controls:
        return board
    asking.embeds = [notice(say("How did {name} spend the day?", name=character.name))]
    return asking


def with_sheetless_offers(reply: Reply, offers: Sequence[Offer], user: int, roll: int) -> Reply:
    """Add the offers of a roll without a sheet. Its buttons name the user instead."""
    reply.controls = offer_row(offers, partial(addresses.RollChoice, user, roll), npc=False)
    reply.content = "".join(f"-# {price}" for price in reroll_price(offers))
    return reply


def offer_row(
    offers: Sequence[Offer], address: Callable[[str], Address], *, npc: bool, whose: str = ""
) -> Controls:
    """Return a control for each thing that can still be done about a roll, rerolls first.

    Its Pick opens `dice_form`. An NPC has none, since the form would show their dice.
    """
    buttons, menus = [], []
    for offer in sorted(offers, key=lambda each: each.choice not in _REROLLS):
        choice, label = offer.choice, offer_label(offer)
        if whose:
            label = labelled(whose, label)
        if offer.among:
            options = [(str(place), name_of(key)) for place, key in enumerate(offer.among)]
            menus.append(Menu(label, address(choice), options, offer.amount))
        elif not (npc and offer.dice):
            style = ButtonStyle.primary if choice == "keep" else ButtonStyle.secondary
            buttons.append(Button(label[:80], address(choice), style))
    return [*(buttons[at : at + 5] for at in range(0, len(buttons), 5)), *menus]


def reroll_price(offers: Iterable[Offer]) -> list[str]:
    """Return the line that says which buttons are rerolls and what they cost, if there are any."""
    labels = {each.choice: offer_label(each) for each in offers if each.choice in _REROLLS}
    if not labels:
        return []
    price = say_count(
        "The {buttons:and} button rerolls dice for 1 Willpower.",
        "The {buttons:and} buttons each reroll dice for 1 Willpower.",
        len(labels),
        buttons=list(labels.values()),
    )
    if "crits" in labels:
        warning = say("{button} can reroll successes, to try for 10s.", button=labels["crits"])
        return [f"{price} {warning}"]
    return [price]


def after_a_win(offers: Iterable[Offer]) -> list[Offer]:
    """Leave out the rerolls that only add successes, for a roll that needs no more of them."""
    return [offer for offer in offers if offer.choice not in ("failures", "crits", "pick")]


def dice_form(offers: Iterable[Offer], choice: str, address: Address) -> Form | None:
    """Return a form for picking the dice to reroll, or None if the choice needs no dice."""
    dice = next((offer.dice for offer in offers if offer.choice == choice), ())
    if not dice:
        return None
    most, options = min(MOST_PICKED, len(dice)), dice_options(dice)
    blank = Blank("dice", say("Up to three dice"), most=most, required=True, choices=options)
    return Form(say("Reroll for 1 Willpower"), address, [blank])


def dice_options(dice: Sequence[tuple[int, int]]) -> list[tuple[str, str]]:
    """Return a menu option for each die.

    If there are too many, only a few each of the failures, successes and tens are offered.
    """
    ordered = sorted(dice, key=itemgetter(1))
    if len(ordered) > MENU_OPTIONS:
        bands = (
            [d for d in ordered if low <= d[1] <= high] for low, high in ((1, 5), (6, 9), (10, 10))
        )
        ordered = [die for band in bands for die in band[:MOST_PICKED]]
    return [(str(place), _die_label(face)) for place, face in ordered]


def _die_label(face: int) -> str:
    if face < 6:
        return say("{face} (failure)", face=face)
    return say("{face} (success)", face=face)

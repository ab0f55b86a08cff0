"""A sheet with its buttons, a new character's greeting, and lists of characters and macros."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.render import addresses
from bot.render.pages import has_more, paged
from bot.render.panel import SHORT, Panel
from bot.render.replies import Button, Controls, Reply, Screen, aside
from bot.render.sheet import ratings_embed, sheet_embed, trackers_embed, xp_footer
from bot.render.style import card, escape, notice
from bot.render.words import text_of
from bot.services import roster
from bot.services.characters import Arrival
from bot.services.context import Context
from rules.model.audience import TABLE
from rules.model.character import Character
from rules.model.chronicle import Chronicle
from rules.parsing.pool_terms import current_macro
from rules.shared.approval import needs_approval, not_approved_error
from rules.shared.builder import is_empty
from rules.text.language import listed, name_of, phrase, say
from rules.text.refusals import Mistake


def own_sheet(
    context: Context,
    screen: Screen,
    character: Character,
    part: int = 0,
    opened: Controls = (),
    menu_start: int = 0,
) -> Reply:
    """Draw a page of a sheet with its control panel, or with `SHORT` the trackers and the panel.

    `opened` rows replace the usual ones.
    """
    if part == SHORT:
        embed = trackers_embed(
            character, context.scene(), context.reader, screen.art, character.name
        )
        reply = Reply([embed], private=True)
        last = [Button(say("Sheet"), addresses.SheetPage(character.id, "own", 0, 0))]
    else:
        reply = own_sheet_page(context, screen, character, part)
        last = [button for row in reply.controls for button in row if isinstance(button, Button)]
        last.append(edit_button(character))
    if character.retired:
        return reply
    rows = Panel(context, character, part)
    if needs_approval(context.chronicle, character):
        reply.controls = [[*last, rows.refresh()]]
    else:
        last += [rows.refresh()] if part == SHORT else []
        reply.controls = opened or rows.main(last, menu_start)
    return reply


def shared_sheet(context: Context, screen: Screen, character: Character, part: int = 0) -> Reply:
    """Draw a sheet as the whole table may see it. Refuse an NPC's."""
    if character.is_npc:
        raise Mistake(say("An NPC's sheet stays hidden. Look at it without `share`."))
    embed = sheet_embed(character, context.scene(), TABLE, screen.art)
    reply = paged(screen, embed, partial(addresses.SheetPage, character.id, "all"), part)
    reply.private = False
    return reply


def created(context: Context, screen: Screen, arrival: Arrival) -> Reply:
    remarks = [line for report in context.private_news() for line in text_of(report.event)]
    return _greeting(context, screen, arrival, remarks)


def built(context: Context, screen: Screen, arrival: Arrival) -> Reply:
    """Draw a character who has come from the builder, and so has nothing left to fill in."""
    remarks = [line for report in context.private_news() for line in text_of(report.event)]
    return _greeting(context, screen, arrival, remarks, is_whole=True)


def next_steps(context: Context, arrival: Arrival) -> list[str]:
    """Return the lines that tell whoever imported a character what to do next."""
    return [_how_to_play(context, arrival), say("Press **Edit** to fill in or correct the sheet.")]


def death_question(chronicle: Chronicle, character: int, name: str, *, private: bool) -> Reply:
    text = say("{name} lies in torpor until a Storyteller decides.", name=name)
    button = Button(
        say("Confirm Final Death"), addresses.ConfirmDeath(character), ButtonStyle.danger
    )
    reply = Reply([notice(say("Final Death?"), text, tone="dire")], private, [[button]])
    reply.pings = () if private else sorted(chronicle.storytellers)
    return reply


async def character_list(context: Context) -> Reply:
    summaries = await roster.playable(context, retired=None)
    current = await roster.current(context)
    if not summaries:
        raise roster.nobody_yet(context)
    playing = [summary for summary in summaries if not summary.retired]
    user = context.actor.id
    groups = {
        phrase("Playing: {names}"): [current.name] if current else [],
        phrase("Yours: {names}"): [summary.name for summary in playing if summary.player == user],
        phrase("Other players': {names}"): [
            summary.name for summary in playing if summary.player not in (None, user)
        ],
        phrase("NPCs: {names}"): [summary.name for summary in playing if summary.player is None],
        phrase("Retired: {names}"): [summary.name for summary in summaries if summary.retired],
    }
    lines = (say(line, names=listed(names, most=30)) for line, names in groups.items() if names)
    return aside(say("Characters in {name}", name=context.chronicle.name), *lines)


def macro_list(screen: Screen, character: Character, part: int = 0) -> Reply:
    lines = [
        say("{macro}: {pool}", macro=name, pool=current_macro(character, name).full_text)
        for name in character.macros
    ]
    embed = notice(
        say("Macros"),
        *lines or [say("{name} has none. `/macro save` makes one.", name=character.name)],
    )
    return paged(screen, embed, partial(addresses.MacroPage, character.id), part)


def own_sheet_page(context: Context, screen: Screen, character: Character, part: int) -> Reply:
    """Draw one page of a sheet's ratings, and under it the trackers.

    Only the last page ends with the XP, which is how a paste is known to be the whole sheet.
    """
    scene, address = context.scene(), partial(addresses.SheetPage, character.id, "own")
    trackers = trackers_embed(character, scene, context.reader, screen.art, name_of("trackers"))
    trackers.set_footer(text=xp_footer(character, scene))
    reply = paged(screen, ratings_embed(character), address, part, foot=[trackers])
    if has_more(reply):
        trackers.remove_footer()
    return reply


def _greeting(
    context: Context,
    screen: Screen,
    arrival: Arrival,
    remarks: Sequence[str],
    *,
    is_whole: bool = False,
) -> Reply:
    """Say what to do next with a new character, and then draw their sheet."""
    character = arrival.character
    lines = [*map(escape, remarks), _how_to_play(context, arrival)]
    buttons = [edit_button(character)]
    if is_empty(character) and not character.is_npc:
        lines.append(
            say(
                "Press **Build** to be guided through character creation, or **Edit** to type "
                "in the ratings yourself."
            )
        )
        build = Button(say("Build"), addresses.NewBuild(character.id), ButtonStyle.primary)
        buttons.insert(0, build)
    elif is_whole:
        lines.append(say("Open `/sheet` to play from its buttons."))
    else:
        lines.append(say("Press **Edit** to fill in or correct the sheet."))
    reply = own_sheet_page(context, screen, character, 0)
    reply.embeds.insert(0, card(say("Character created"), lines, "good"))
    if not arrival.is_played:
        buttons.append(Button(say("Play"), addresses.Use(character.id)))
    reply.controls = [*reply.controls, buttons]
    reply.shows = [report.event for report in context.private_news()]
    return reply


def _how_to_play(context: Context, arrival: Arrival) -> str:
    character, is_played, former = arrival
    if needs_approval(context.chronicle, character):
        return escape(not_approved_error(character).reason)
    if is_played and former:
        return escape(
            say(
                "You are now playing {name}. `/character use` switches back to {former}.",
                name=character.name,
                former=former.name,
            )
        )
    if is_played:
        return say("Roll with `/roll dex + athletics`.")
    switch = say(
        "Press **Play** to switch to this character, or name them in a command's `character` "
        "option."
    )
    if former:
        return " ".join([say("You are still playing {name}.", name=escape(former.name)), switch])
    return switch


def edit_button(character: Character) -> Button:
    return Button(say("Edit"), addresses.FormPanel(character.id))

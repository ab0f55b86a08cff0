"""A player's panel follows each result to the foot of the channel, and the old one goes.

A private message can be deleted only through the interaction that sent it, so the bot remembers
each player's latest panel. That is in memory, so the buttons under a result also carry a mark.
After a restart they still bring a new panel, though the old one stays.
"""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.interactions.client import Interaction, SentPanel
from bot.interactions.delivery import (
    BLANK,
    DELIVERY_ERRORS,
    began_at_a_panel,
    describe_error,
    messages_of,
)
from bot.interactions.request import SCENE, Request
from bot.render import characters
from bot.render.panel import SHORT
from bot.render.replies import Reply
from bot.services import rights, roster
from rules.text.language import say
from rules.text.refusals import Mistake

log = logging.getLogger(__name__)


async def follow(request: Request) -> None:
    """Send a short panel after a press on one, or after a later step such as a reroll."""
    context, interaction, outbox = request.context, request.interaction, request.outbox
    last = interaction.client.panels.get(_key(request))
    if outbox.panel_of or began_at_a_panel(interaction):
        for reply in outbox.replies:
            reply.from_panel = True
    played = outbox.panel_of or await _played_from_a_result(request, last)
    if played is None:
        return
    character = await roster.anyone(context, played)
    if not rights.may_play(context, character.player):
        return
    panel = characters.own_sheet(context, request.screen, character, SHORT)
    if not outbox.panel_of and SCENE in interaction.extras:
        # The press was in the dice channel, and the panel belongs in the scene.
        if last and last.character == played:
            outbox.afterwards.append(partial(_redraw, last, panel, request.screen.plain_text))
        return
    if outbox.panel_of and interaction.message:
        # The pressed panel loses its buttons at once, but a second press may be on its way.
        interaction.client.moving_panels[interaction.message.id] = None
        moved = Reply(content="-# " + say("The panel is below."), private=True, replaces=True)
        outbox.replies.insert(0, moved)
    panel.on_sent = partial(_replace_the_old, request, played)
    outbox.replies.append(panel)


def refuse_a_double_tap(interaction: Interaction) -> None:
    """Refuse a press on a panel that another press has only just moved."""
    if interaction.message and interaction.message.id in interaction.client.moving_panels:
        raise Mistake(say("You pressed that panel a moment ago, so this press did not count."))


def _key(request: Request) -> tuple[int, int]:
    return request.context.actor.id, request.context.channel


async def _played_from_a_result(request: Request, last: SentPanel | None) -> int | None:
    """Return the character whose panel is to follow a button on some other message, if any.

    The button must have played the last panel's character, or else be a later step of an action
    that the user began from a panel of their own.
    """
    context, pressed = request.context, request.interaction.message
    if pressed is None or (last and pressed.id == last.message):
        return None
    edits = context.private_news()
    played = [each.character for each in context.reports if each.character and each not in edits]
    if last and last.character in played:
        return last.character
    if played and began_at_a_panel(request.interaction):
        character = await roster.anyone(context, played[0])
        if character.is_npc or character.player == context.actor.id:
            return character.id
    return None


async def _replace_the_old(request: Request, character: int, message: int) -> None:
    """Remember the panel that has arrived, and delete the pressed one and the one before."""
    interaction, panels = request.interaction, request.interaction.client.panels
    last = panels.get(_key(request))
    panels[_key(request)] = SentPanel(character, interaction, message)
    pressed = interaction.message if request.outbox.panel_of else None
    if pressed:
        await _unless_gone(interaction, interaction.delete_original_response)
    if last and last.character == character and not (pressed and pressed.id == last.message):
        delete = partial(last.interaction.followup.delete_message, last.message)
        await _unless_gone(last.interaction, delete)


async def _redraw(last: SentPanel, panel: Reply, plain_text: bool) -> None:
    drawn = BLANK | messages_of(panel, plain_text)[0]
    edit = partial(last.interaction.followup.edit_message, last.message, **drawn)
    await _unless_gone(last.interaction, edit)


async def _unless_gone(interaction: Interaction, change: Callable[[], Awaitable[object]]) -> None:
    """Change an old panel. Its player may have dismissed it, and Discord allows only 15 minutes."""
    if interaction.is_expired():
        return
    try:
        await change()
    except DELIVERY_ERRORS as error:
        log.info("An old panel of user %s stays: %s", interaction.user.id, describe_error(error))

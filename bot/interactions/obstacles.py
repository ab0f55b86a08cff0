"""What keeps the bot from posting or editing in a channel, and telling someone who can mend it.

A reply to a command arrives whatever the bot's permissions are. Anything that the bot posts or
edits by itself needs them.
"""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.interactions.client import Client, Interaction
from bot.interactions.delivery import describe_error
from bot.interactions.request import Request
from bot.render.replies import aside
from bot.store import chronicles
from bot.store.transactions import NotSaved, Transaction
from rules.model.chronicle import Chronicle, Obstacle
from rules.text.language import labelled, phrase, say

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
THREAD_IS_ARCHIVED = 50083
THREAD_IS_LOCKED = 160005
MOST_WAITING = 50  # channels that a Storyteller has yet to hear about
TOLD_AT_ONCE = 5  # of those, which fit in one message in every language

IN_A_CHANNEL = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
IN_A_THREAD = discord.Permissions(
    view_channel=True, send_messages_in_threads=True, embed_links=True
)

_PERMISSION_NAMES = {
    "view_channel": phrase("View Channel"),
    "send_messages": phrase("Send Messages"),
    "send_messages_in_threads": phrase("Send Messages in Threads"),
    "embed_links": phrase("Embed Links"),
    "attach_files": phrase("Attach Files"),
}
_REMEDIES: dict[Obstacle, str] = {
    "forbidden": phrase(
        "I need View Channel, Send Messages and Embed Links there. In a thread I also need Send "
        "Messages in Threads, and in a private one you must mention me, so that I join it."
    ),
    "locked": phrase("That thread is locked. Unlock it."),
    "deleted": phrase("That channel has been deleted. Choose another."),
    "refused": phrase("Discord refused the message. Tell the bot's host, whose log says why."),
}


def obstacle_in(error: Exception) -> Obstacle | None:
    """Return what a failed post or edit ran into, or None if trying later might work."""
    if not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429:
        return None
    if error.code in (THREAD_IS_ARCHIVED, THREAD_IS_LOCKED):  # a post reopens any other thread
        return "locked"
    if isinstance(error, discord.NotFound):
        return "deleted"
    return "forbidden" if isinstance(error, discord.Forbidden) else "refused"


def lacking(held: discord.Permissions, needed: discord.Permissions) -> list[str]:
    """Return Discord's names for the permissions that are needed and not held."""
    missing = needed & ~held
    return [say(name) for flag, name in _PERMISSION_NAMES.items() if getattr(missing, flag)]


def remedy(bot: Client, channel: int, obstacle: Obstacle) -> str:
    """Say how to mend an obstacle, naming just the missing permissions if the cache shows them."""
    found = bot.get_channel(channel)
    needed = IN_A_CHANNEL
    if isinstance(found, discord.Thread):
        found, needed = found.parent, IN_A_THREAD
    names = []
    if obstacle == "forbidden" and isinstance(found, discord.abc.GuildChannel):
        names = lacking(found.permissions_for(found.guild.me), needed)
    return _grant(names) if names else say(_REMEDIES[obstacle])


def is_hidden_here(interaction: Interaction) -> bool:
    """Say whether the bot cannot view the channel that a command was used in."""
    return not interaction.app_permissions.view_channel or _is_outside_the_thread(interaction)


async def report(bot: Client, chronicle: Chronicle | None, channel: int, error: Exception) -> None:
    """Log a failed post or edit, and leave word for a chronicle's Storytellers if they can mend it.

    The same failure is not reported again until something has got through to that channel.
    """
    await report_obstacle(bot, chronicle, channel, obstacle_in(error), describe_error(error))


async def report_obstacle(
    bot: Client, chronicle: Chronicle | None, channel: int, obstacle: Obstacle | None, cause: str
) -> None:
    """Do as `report` does, for an obstacle that is known without an error."""
    if channel in bot.failing and bot.failing[channel] == obstacle:
        return
    bot.failing[channel] = obstacle
    log.warning("Could not post or edit in channel %s: %s", channel, cause)
    if chronicle and obstacle:
        with suppress(NotSaved):
            await bot.database.run(partial(_leave_word, chronicle.id, channel, obstacle))


def clear(bot: Client, channel: int) -> None:
    """Note that something got through to a channel, so that its next failure is news."""
    bot.failing.pop(channel, None)


async def warn_about_this_channel(request: Request) -> None:
    """Warn whoever began something that the bot must come back to here, if it will not be able."""
    interaction = request.interaction
    if not request.outbox.comes_back_here:
        return
    needed = IN_A_THREAD if isinstance(interaction.channel, discord.Thread) else IN_A_CHANNEL
    if names := lacking(interaction.app_permissions, needed):
        advice = _grant(names)
    elif _is_outside_the_thread(interaction):
        advice = say("Mention me in this private thread, so that I join it.")
    else:
        return
    text = say(
        "That is done, but here I can only answer commands. I cannot announce new nights, update "
        "earlier posts or report on submitted sheets."
    )
    request.outbox.replies.append(aside(say("I cannot post here"), text, advice, tone="bad"))


async def tell_a_storyteller(request: Request) -> None:
    """Tell the first Storyteller who runs a command where the bot could not post or edit."""
    context, bot = request.context, request.interaction.client
    if not (context.here and context.here.obstacles and context.is_storyteller):
        return
    reply = aside(
        say("Something was not posted"),
        say("A post or an edit failed in each channel above. `/ledger` has all that happened."),
        tone="bad",
    )
    waiting = list(context.here.obstacles.items())
    for channel, obstacle in waiting[:TOLD_AT_ONCE]:
        reply.content += labelled(f"<#{channel}>", remedy(bot, channel, obstacle)) + "\n"
    context.amend(obstacles=dict(waiting[TOLD_AT_ONCE:]))
    request.outbox.replies.append(reply)


def _grant(permissions: list[str]) -> str:
    return say(
        "I need {permissions:and} in that channel. A server admin can grant that.",
        permissions=permissions,
    )


def _is_outside_the_thread(interaction: Interaction) -> bool:
    """Say whether this is a private thread that the bot is not in.

    `app_permissions` does not show that, but Discord gives the cache only threads the bot can see.
    """
    thread = interaction.channel
    if not (isinstance(thread, discord.Thread) and thread.is_private()):
        return False
    return thread.guild.get_thread(thread.id) is None


async def _leave_word(key: int, channel: int, obstacle: Obstacle, tx: Transaction) -> None:
    if chronicle := await chronicles.get(tx, key):
        waiting = [*chronicle.obstacles.items(), (channel, obstacle)][-MOST_WAITING:]
        chronicles.save(tx, chronicle.but(obstacles=dict(waiting)))

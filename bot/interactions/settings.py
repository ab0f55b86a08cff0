"""The settings that name a channel, which both a command and the panel can change."""

from discord import Embed
from discord.abc import GuildChannel

from bot.interactions import boards
from bot.interactions.access import outsiders
from bot.interactions.request import Request
from bot.render.chronicles import warning
from bot.services import approval
from bot.services.context import Context
from bot.store import chronicles
from rules.model.chronicle import Purchases
from rules.text.language import phrase, say
from rules.text.refusals import Mistake


async def set_up_approval(
    request: Request, channel: GuildChannel | None, purchases: Purchases | None
) -> list[Embed]:
    """Change whichever is given. Return a warning if others than staff can read the channel."""
    context = request.context
    if not (channel or context.chronicle.joining.approval_channel):
        raise Mistake(say("Approval needs a `channel` to post in. Choose one."))
    if channel:
        await approval.start(context, channel.id)
    if purchases:
        approval.set_purchases(context, purchases)
    if not (channel and (readers := outsiders(None, channel, context.chronicle))):
        return []
    sentence = phrase(
        "Whole sheets will be posted there, and {who:and} can read them. To keep them "
        "secret, close that channel or choose another."
    )
    return warning(say("Others can read that channel"), sentence, *readers).embeds


async def stop_approval(request: Request) -> None:
    for post in await approval.stop(request.context):
        boards.close_afterwards(request, post.channel, post.message)


async def dice_warnings(context: Context, dice: GuildChannel) -> list[Embed]:
    """Name the roles that can read the chronicle's channels, and would not see its rolls."""
    linked = await chronicles.channels_of(context.tx, context.chronicle.id)
    scenes = filter(None, map(dice.guild.get_channel, linked))
    roles = {role for scene in scenes for role in outsiders(dice, scene, context.chronicle).roles}
    if not roles:
        return []
    sentence = phrase(
        "The dice channel is hidden from {who:and}, who can read the scenes. Until you let them "
        "view it, their own rolls stay in the scene, and they cannot see other people's."
    )
    return warning(say("Some players cannot read that channel"), sentence, sorted(roles), ()).embeds

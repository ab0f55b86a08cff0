"""Setting up a chronicle, and a user's own data."""

from discord.ext import commands

from cogs.chronicle.chronicle import Chronicles
from cogs.chronicle.privacy import Privacy

COGS = (Chronicles, Privacy)


async def setup(bot: commands.Bot) -> None:
    for cog in COGS:
        await bot.add_cog(cog())

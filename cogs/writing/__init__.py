"""Headers, posts and profiles."""

from discord.ext import commands

from cogs.writing.pings import Pings
from cogs.writing.posts import Posts
from cogs.writing.profiles import Profiles

COGS = (Posts, Profiles, Pings)


async def setup(bot: commands.Bot) -> None:
    for cog in COGS:
        await bot.add_cog(cog())

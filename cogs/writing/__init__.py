"""Headers, posts and profiles."""

from discord.ext import commands

COGS: tuple[type[commands.Cog], ...] = ()


async def setup(bot: commands.Bot) -> None:
    for cog in COGS:
        await bot.add_cog(cog())

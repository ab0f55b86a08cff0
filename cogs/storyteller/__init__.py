"""Running a night."""

from discord.ext import commands

from cogs.storyteller.ask import Asking
from cogs.storyteller.clock import Clock
from cogs.storyteller.conflict import Conflicts
from cogs.storyteller.coterie import Coterie
from cogs.storyteller.statistics import Statistics

COGS = (Asking, Clock, Conflicts, Coterie, Statistics)


async def setup(bot: commands.Bot) -> None:
    for cog in COGS:
        await bot.add_cog(cog())

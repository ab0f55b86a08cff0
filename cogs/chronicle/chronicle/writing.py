"""Headers and the dice channel."""

from discord.ext import commands


class Writing(commands.Cog):
    pass

"""Who moves the night."""

from discord.ext import commands


class Clock(commands.Cog):
    pass

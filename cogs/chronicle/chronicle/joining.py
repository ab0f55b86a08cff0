"""Who may join, and with how much."""

from discord.ext import commands


class Joining(commands.Cog):
    pass

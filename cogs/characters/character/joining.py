"""Asking to join."""

from discord.ext import commands


class Joining(commands.Cog):
    pass

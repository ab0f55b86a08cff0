"""Making and keeping characters."""

from discord.ext import commands

from cogs.characters.character import Characters
from cogs.characters.experience import Experience
from cogs.characters.form import GuidedForm
from cogs.characters.gear import Equipment
from cogs.characters.npc import Npcs
from cogs.characters.sheet import Sheets

COGS = (Characters, Equipment, Experience, GuidedForm, Npcs, Sheets)


async def setup(bot: commands.Bot) -> None:
    for cog in COGS:
        await bot.add_cog(cog())

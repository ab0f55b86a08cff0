"""Making and keeping characters."""

from discord.ext import commands

from cogs.characters.bonds import Bonds
from cogs.characters.boons import Boons
from cogs.characters.character import Characters
from cogs.characters.experience import Experience
from cogs.characters.form import GuidedForm
from cogs.characters.gear import Equipment
from cogs.characters.npc import Npcs
from cogs.characters.panel import Panels
from cogs.characters.sheet import Sheets

COGS = (Bonds, Boons, Characters, Equipment, Experience, GuidedForm, Npcs, Panels, Sheets)


async def setup(bot: commands.Bot) -> None:
    for cog in COGS:
        await bot.add_cog(cog())

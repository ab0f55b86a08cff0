"""Rolling, spending and looking things up."""

from discord.ext import commands

from cogs.play.attack import Attacks
from cogs.play.blood import Blood
from cogs.play.contest import Contests
from cogs.play.harm import Harms
from cogs.play.hunger import Hunger
from cogs.play.hunt import Hunts
from cogs.play.macros import Macros
from cogs.play.powers import Powers
from cogs.play.reference import Reference
from cogs.play.retry import Retrying
from cogs.play.roll import Rolling

COGS = (
    Attacks,
    Blood,
    Contests,
    Harms,
    Hunger,
    Hunts,
    Macros,
    Powers,
    Reference,
    Retrying,
    Rolling,
)


async def setup(bot: commands.Bot) -> None:
    for cog in COGS:
        await bot.add_cog(cog())

"""Learning and forgetting powers."""

from discord.app_commands import Range
from discord.ext import commands

from bot.gateway.options import (
    DisciplineName,
    Level,
    NewPower,
    PoolText,
    PowerName,
    Who,
)
from bot.gateway.request import Request
from bot.gateway.slash import slash
from bot.views.replies import Reply
from rules.basics import limits
from rules.core.actions import Forget, Learn


class Powers(commands.Cog):
    @slash("learn")
    async def learn(
        self,
        request: Request,
        power: NewPower,
        discipline: DisciplineName = "",
        level: Level | None = None,
        cost: Range[int, 0, limits.ROUSE_CHECKS] | None = None,
        pool: PoolText | None = None,
        character: Who | None = None,
    ) -> Reply:
        """V5: learn a power, or change its numbers.

        Args:
            power: From the catalogue, or the name of your own
            discipline: For a power of your own
            level: For a power of your own
            cost: Rouse Checks, if not the usual
            pool: Its pool if not the usual, or none
        """
        action = Learn(power=power, discipline=discipline, level=level, cost=cost, pool=pool)
        return await request.play(action, character)

    @slash("forget")
    async def forget(
        self, request: Request, power: PowerName, character: Who | None = None
    ) -> Reply:
        """V5: take a power off the sheet.

        Args:
            power: Which one
        """
        return await request.play(Forget(power=power), character)

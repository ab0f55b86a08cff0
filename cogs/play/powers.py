"""Using a power."""

from discord.ext import commands

from bot.gateway.options import Checks, Difficulty, KnownPower, Note, PoolText, SurgeOn, Who
from bot.gateway.request import Request
from bot.gateway.slash import slash
from bot.views.replies import Reply
from rules.core.actions import Roll


class Powers(commands.Cog):
    @slash("power")
    async def power(
        self,
        request: Request,
        name: KnownPower,
        pool: PoolText = "",
        difficulty: Difficulty | None = None,
        surge: SurgeOn = "",
        checks: Checks | None = None,
        note: Note = "",
        secret: bool = False,
        character: Who | None = None,
    ) -> Reply:
        """V5: pay for a Discipline power, and roll its pool if it has one.

        Args:
            name: A power that you have learned
            pool: Another pool, a modifier like +2, or none to skip the roll
            difficulty: Successes needed
            surge: The Attribute to Surge
            checks: More Rouse Checks, for a power whose cost varies
            note: What it is for
            secret: Only you see it. Storytellers can read it in the ledger
        """
        action = Roll(
            power=name,
            pool=pool,
            difficulty=difficulty,
            surge=surge,
            checks=checks,
            note=note,
            secret=secret,
        )
        return await request.play(action, character)

"""Experience: awarding it, spending it, and its history."""

from discord.app_commands import Range
from discord.ext import commands

from bot.books import awards, roster
from bot.gateway.options import Level, Note, Purchase, Who
from bot.gateway.request import Request
from bot.gateway.slash import slash
from bot.views import addresses
from bot.views.boards.history import history_page
from bot.views.replies import Reply
from rules.basics import limits
from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.sheet.experience import AwardXp, SpendXp


class Experience(commands.GroupCog, name="xp", description="Experience"):
    @slash("award")
    async def award(
        self,
        request: Request,
        amount: Range[int, -limits.XP, limits.XP],
        reason: Note = "",
        character: Who | None = None,
    ) -> Reply | None:
        """Storyteller: award XP to one character, or to all who played this session.

        Args:
            amount: How much. Below zero takes it back from one character
            reason: What it is for
            character: Who, if not everyone who played
        """
        awards.require_right_to_award(request.books)
        if not amount or (amount < 0 and not character):
            raise Mistake(
                say("Give an `amount` above zero, or name the `character` to take XP back from.")
            )
        if character:
            return await request.play(AwardXp(amount=amount, reason=reason), character)
        await awards.award_to_all(request.books, amount, reason)
        return None

    @slash("spend")
    async def spend(
        self,
        request: Request,
        trait: Purchase,
        level: Level | None = None,
        cost: Range[int, 0, limits.XP] | None = None,
        character: Who | None = None,
    ) -> Reply:
        """Buy the next dot of a trait, or a specialty.

        Args:
            trait: Like dexterity, or melee (swords) for a specialty
            level: V5: the level of a ritual, ceremony or formula
            cost: The price, where the table has none or your Storyteller sets another
        """
        return await request.play(SpendXp(trait=trait, level=level, cost=cost), character)

    @slash("log")
    async def log(self, request: Request, character: Who | None = None) -> Reply:
        """Every award and purchase."""
        found = await roster.find(request.books, character, retired=None)
        return await history_page(
            request.books, request.screen, addresses.LedgerPage(found.id, "xp", 0)
        )

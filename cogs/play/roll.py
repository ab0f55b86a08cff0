"""Rolling, and the buttons under a roll."""

from discord.ext import commands

from bot.books import loose, rolls, roster
from bot.gateway import telling
from bot.gateway.controls import control
from bot.gateway.options import Difficulty, Note, PoolText, SurgeOn, Who
from bot.gateway.request import Request
from bot.gateway.slash import slash
from bot.views import addresses
from bot.views.offers import with_loose_offers, with_offers
from bot.views.replies import Reply
from rules.core.actions import FollowUp, Mode, Roll


class Rolling(commands.Cog):
    @slash("roll")
    async def roll(
        self,
        request: Request,
        pool: PoolText,
        difficulty: Difficulty | None = None,
        surge: SurgeOn = "",
        willpower: bool = False,
        mode: Mode | None = None,
        note: Note = "",
        secret: bool = False,
        character: Who | None = None,
    ) -> Reply:
        """Roll a pool from your sheet, or plain numbers.

        Args:
            pool: Like dex + athletics vs 3, or 7
            difficulty: Successes needed (V5), or the number to reach (V20)
            surge: V5: the Attribute to Surge
            willpower: V20: spend a point for a sure success
            mode: V5: settle it without a full roll
            note: What the roll is for
            secret: Only you see it. Storytellers can read it in the ledger
        """
        action = Roll(
            pool=pool,
            difficulty=difficulty,
            surge=surge,
            willpower=willpower,
            mode=mode,
            note=note,
            secret=secret,
        )
        return await request.play_even_loose(action, character, pool)

    @control(addresses.RollChoice)
    async def follow_up(self, request: Request, address: addresses.RollChoice) -> Reply:
        action = FollowUp(roll=address.roll, choice=address.choice, dice=request.picked_dice())
        books = request.books
        if last := await loose.last_roll(books, address.character):
            offers = loose.follow_up(books, last, action)
            reply = telling.redrawn(request, books.told)
            return with_loose_offers(reply, offers, last.user, address.roll)
        character = books.act(await roster.by_id(books, address.character), action)
        story = await rolls.story_of(books, character, address.roll)
        return with_offers(telling.redrawn(request, story), character, address.roll)

"""Who owes whom."""

from discord.ext import commands

from bot.interactions.options import (
    NoteOption,
    OpenBoon,
    Other,
    Who,
    boon_called,
    character_or_everyone,
)
from bot.interactions.request import Request
from bot.interactions.routing import control, slash
from bot.render.boons import BoonAnswer, BoonsPage, boon_card, boon_list
from bot.render.replies import Reply
from bot.services import boons, rights, roster, ties
from bot.store.ties import BoonLevel
from rules.text.language import say


class Boons(commands.GroupCog, name="boon", description="Who owes whom a favour"):
    @slash("owe")
    async def owe(
        self,
        request: Request,
        creditor: Other,
        level: BoonLevel,
        reason: NoteOption | None = None,
        character: Who | None = None,
    ) -> Reply:
        """Say that you owe a boon. It counts once they confirm it.

        Args:
            creditor: Whom you owe
            level: How great a boon
            reason: What it is for
        """
        owed = await boons.propose(request.context, character, creditor, level, reason, owes=True)
        return boon_card(request.context, owed)

    @slash("claim")
    async def claim(
        self,
        request: Request,
        debtor: Other,
        level: BoonLevel,
        reason: NoteOption | None = None,
        character: Who | None = None,
    ) -> Reply:
        """Say that you are owed a boon. It counts once they confirm it.

        Args:
            debtor: Who owes you
            level: How great a boon
            reason: What it is for
        """
        owed = await boons.propose(request.context, character, debtor, level, reason, owes=False)
        return boon_card(request.context, owed)

    @slash("repay")
    async def repay(self, request: Request, boon: OpenBoon, character: Who | None = None) -> Reply:
        """Mark a boon as repaid. If you owed it, the creditor confirms.

        Args:
            boon: Which one
        """
        context = request.context
        own = await character_or_everyone(context, character)
        return boon_card(
            context, await boons.repay(context, await boon_called(context, own, boon), own)
        )

    @slash("list")
    async def show(self, request: Request, character: Who | None = None) -> Reply:
        """See what you owe and are owed. A Storyteller sees everyone's."""
        context = request.context
        own = await character_or_everyone(context, character)
        return boon_list(context, request.screen, own, await boons.of(context, own), 0)

    @slash("strike")
    async def strike(self, request: Request, boon: OpenBoon) -> None:
        """Storyteller: strike a boon from the record.

        Args:
            boon: Which one
        """
        context = request.context
        rights.require_storyteller(context, say("Only a Storyteller can strike out a boon."))
        boons.strike(context, await boon_called(context, None, boon))

    @control(BoonAnswer)
    async def answer(self, request: Request, address: BoonAnswer) -> Reply:
        context, message = request.context, request.interaction.message
        owed = await boons.answer(context, address.boon, address.stage, yes=bool(address.yes))
        declined = say("Boon declined") if owed.boon.stage == "offered" else say("Still owed")
        reply = boon_card(context, owed, "" if address.yes else declined)
        if not (message and message.flags.ephemeral):
            return request.in_place(reply)
        # It was answered from a private list. That is drawn again, and the table gets the card.
        played = [side for side in (owed.debtor, owed.creditor) if ties.plays(context, side)]
        own = None if context.is_storyteller else played[0]
        held = await boons.of(context, own)
        reply.redraws = request.in_place(boon_list(context, request.screen, own, held, 0))
        return reply

    @control(BoonsPage)
    async def turn_page(self, request: Request, address: BoonsPage) -> Reply:
        context = request.context
        own = await roster.by_id(context, address.character) if address.character else None
        if own is None:
            rights.require_storyteller(context, say("Only a Storyteller can see everyone's boons."))
        held = await boons.of(context, own)
        return request.in_place(boon_list(context, request.screen, own, held, address.part))

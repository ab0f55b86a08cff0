"""A conflict: an order to act in, and turns that only a Storyteller moves."""

from typing import Literal

from discord.ext import commands

from bot.interactions import boards
from bot.interactions.options import Who, WhoOrGroup
from bot.interactions.request import Request
from bot.interactions.routing import control, slash
from bot.render import addresses
from bot.render.replies import Reply
from bot.services import conflicts, rights
from rules.model.actions import Stance
from rules.model.sheet import Defence
from rules.shared.conflicts import KeepDice, LeaveConflict
from rules.text.language import say


class Conflicts(
    commands.GroupCog,
    name="conflict",
    description="Run a fight in turns",
):
    @slash("start")
    async def start(self, request: Request) -> Reply:
        """Storyteller: start a conflict in this channel."""
        await conflicts.start(request.context)
        return await boards.draw_conflict(request)

    @slash("join")
    async def join(
        self, request: Request, stance: Stance | None = None, character: WhoOrGroup | None = None
    ) -> None:
        """Join the conflict's turn order. In V20 this rolls initiative.

        Args:
            stance: V5: engaged in melee, ranged, closing to melee, or other
        """
        stance = stance or ("other" if request.context.edition.stances else None)
        await conflicts.join(request.context, character, stance)

    @slash("defence")
    async def defence(
        self, request: Request, character: WhoOrGroup, how: Literal["best_pool", Defence]
    ) -> None:
        """Storyteller: say how an NPC answers attacks.

        Args:
            character: An NPC, or a group of them
            how: It uses its best pool, always defends one way, or asks you each time
        """
        await conflicts.order_defence(
            request.context, character, None if how == "best_pool" else how
        )

    @slash("show")
    async def show(self, request: Request) -> Reply:
        """See the turn order, who has acted and who is down. A Storyteller reposts it for all."""
        return await boards.draw_conflict(request)

    @slash("leave")
    async def leave(self, request: Request, character: WhoOrGroup | None = None) -> Reply:
        """Storyteller: take a character out of their conflict."""
        rights.require_storyteller(
            request.context, say("Only a Storyteller can take someone out of a conflict.")
        )
        return await request.play(LeaveConflict(), character)

    @slash("end")
    async def end(self, request: Request, everywhere: bool = False) -> None:
        """Storyteller: end the conflict. The scene goes on.

        Args:
            everywhere: End every conflict of the chronicle, even one in a deleted channel
        """
        await conflicts.end(request.context, everywhere)

    @slash("keep")
    async def keep(
        self, request: Request, always: bool = True, character: Who | None = None
    ) -> Reply:
        """Always keep your dice, so that no attack or contest waits for your reroll.

        Args:
            always: False to be asked again
        """
        return await request.play(KeepDice(always=always), character)

    @control(addresses.ConflictJoin)
    async def press_join(self, request: Request, address: addresses.ConflictJoin) -> Reply:
        context = request.context
        stance = next((each for each in context.edition.stances if each in request.picked()), None)
        await conflicts.join(context, None, stance)
        reply = await boards.draw_conflict(request, in_place=True)
        reply.shows = [context.reports[-1].event]
        return reply

    @control(addresses.ConflictShow)
    async def press_refresh(self, request: Request, address: addresses.ConflictShow) -> Reply:
        return await boards.draw_conflict(request, in_place=True)

    @control(addresses.ConflictTurn)
    async def press_next_turn(self, request: Request, address: addresses.ConflictTurn) -> Reply:
        await conflicts.end_turn(request.context, address.turn, address.conflict)
        return await boards.draw_conflict(request)

"""Moving the clock, and waking for a new night."""

from discord.app_commands import Range
from discord.ext import commands

from bot.interactions import boards
from bot.interactions.options import Who
from bot.interactions.request import Request
from bot.interactions.routing import control, slash
from bot.render import addresses
from bot.render.chronicles import idle_session_question, wake_button
from bot.render.recap import Ambitions, NextNight, ambitions_menu, recap_buttons
from bot.render.replies import Reply
from bot.services import clock, willpower
from bot.services.context import Context
from rules.model.actions import Wake
from rules.shared.clock import EndTurn
from rules.text import limits


class Clock(commands.GroupCog, name="next", description="Move the clock"):
    @slash("turn")
    async def next_turn(self, request: Request, character: Who | None = None) -> Reply | None:
        """End the turn: your own, or as a Storyteller everyone's in this scene.

        Args:
            character: Only this character's turn
        """
        if character or not request.context.is_storyteller:
            return await request.play(EndTurn(), character)
        await clock.end_turn(request.context)
        return await boards.draw_conflict(request) if request.context.scene().in_conflict else None

    @slash("scene")
    async def next_scene(self, request: Request) -> None:
        """End this channel's scene, with its boosts, frenzies and conflict."""
        await clock.end_scene(request.context)

    @slash("night")
    async def next_night(self, request: Request) -> Reply:
        """Storyteller: begin a new night for the whole chronicle."""
        await clock.end_night(request.context)
        return wake_button(request.context.chronicle)

    @slash("session")
    async def next_session(
        self, request: Request, xp: Range[int, 1, limits.XP] | None = None
    ) -> Reply | None:
        """Storyteller: end the session, with Remorse, Willpower and a recap. The night goes on.

        Args:
            xp: Award this much to everyone who played
        """
        context = request.context
        if await clock.session_is_idle(context):
            return idle_session_question(context.chronicle, xp or 0)
        return await _end_session(context, context.chronicle.session, xp or 0)

    @control(addresses.EndSession)
    async def end_session(self, request: Request, address: addresses.EndSession) -> Reply | None:
        return await _end_session(request.context, address.session, address.xp)

    @control(NextNight)
    async def press_next_night(self, request: Request, address: NextNight) -> Reply:
        await clock.end_this_night(request.context, address.night)
        return wake_button(request.context.chronicle)

    @control(Ambitions)
    async def ambitions(self, request: Request, address: Ambitions) -> Reply:
        """Open the menu of Ambitions or turn its page, after healing anyone who was picked."""
        context, pressed = request.context, request.interaction.message
        if picked := request.picked():
            await willpower.reward_ambitions(context, address.session, set(map(int, picked)))
        healable = await willpower.healable_by_ambition(context, address.session)
        menu = ambitions_menu(healable, address.session, address.page, picked=bool(picked))
        return request.in_place(menu) if pressed and pressed.flags.ephemeral else menu


class Waking(commands.Cog):
    @slash("wake")
    async def wake(self, request: Request, character: Who | None = None) -> Reply:
        """Rise for the night."""
        return await request.play(Wake(), character)

    @control(addresses.WakeForNight)
    async def press_wake(self, request: Request, address: addresses.WakeForNight) -> Reply:
        return request.perform(await clock.sleeper(request.context, address.night), Wake())


async def _end_session(context: Context, session: int, xp: int) -> Reply:
    await clock.end_session(context, session, xp)
    return Reply(controls=recap_buttons(context.chronicle, session))

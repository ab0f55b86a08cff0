"""Experience: awarding it, spending it, and its history."""

import discord
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.interactions import boards
from bot.interactions.members import members_among
from bot.interactions.options import LevelOption, NoteOption, Purchase, Text, Who, WhoOrGroup
from bot.interactions.request import Request
from bot.interactions.routing import slash
from bot.render import addresses
from bot.render.approval import receipt, xp_application
from bot.render.ledger import history_page
from bot.render.replies import Reply, aside
from bot.render.words import worded
from bot.services import approval, npcs, roster, xp
from rules.model.character import Character
from rules.model.events import fact
from rules.shared.xp import SpendXp
from rules.text import limits
from rules.text.language import say
from rules.text.refusals import Mistake

ClaimReason = Transform[str, Text(limits.CLAIM_LENGTH)]


class Xp(commands.GroupCog, name="xp", description="Experience"):
    @slash("award")
    async def award(
        self,
        request: Request,
        amount: Range[int, -limits.XP, limits.XP],
        reason: NoteOption = "",
        character: WhoOrGroup | None = None,
        everyone: bool = False,
        role: discord.Role | None = None,
    ) -> None:
        """Storyteller: award XP to all who played this session, or to those you choose.

        Args:
            amount: How much. Below zero takes it back from one character
            reason: What it is for
            character: Who, if not everyone who played
            everyone: Every player's character, whether or not they played
            role: The characters of every player with this role
        """
        context = request.context
        xp.require_right_to_award(context)
        if len([choice for choice in (character, everyone, role) if choice]) > 1:
            raise Mistake(say("Give only one of `character`, `everyone` and `role`."))
        if not amount or (amount < 0 and not character):
            raise Mistake(
                say("Give an `amount` above zero, or name the `character` to take XP back from.")
            )
        if character:
            named = await roster.one_or_group(context, character)
            await npcs.for_each(
                context, named, lambda each: xp.award_to_one(context, each, amount, reason)
            )
        elif role or everyone:
            players = await xp.players(context)
            members = await members_among(request, players)
            if role and not role.is_default():
                holders = [key for key, member in members.items() if member.get_role(role.id)]
                await xp.award_to_players(context, holders, (), amount, reason)
            else:
                gone = set(players) - members.keys()
                await xp.award_to_players(context, members.keys(), gone, amount, reason)
        else:
            await xp.award_to_all(context, amount, reason)

    @slash("caps")
    async def caps(
        self,
        request: Request,
        session: Range[int, 0, limits.XP] | None = None,
        lifetime: Range[int, 0, xp.HIGHEST_CAP] | None = None,
    ) -> Reply | None:
        """See the caps on what a player's character can be awarded. A Storyteller can set them.

        Args:
            session: The most in one session. 0 is no cap
            lifetime: The most that they can ever have earned. 0 is no cap
        """
        context = request.context
        if session is None and lifetime is None:
            facts = xp.cap_facts(context.chronicle.xp_caps) or [fact("no_xp_caps")]
            return aside(say("XP caps"), *map(worded, facts))
        xp.set_caps(context, session, lifetime)
        return None

    @slash("claim")
    async def claim(
        self,
        request: Request,
        amount: Range[int, 1, limits.XP],
        reason: ClaimReason,
        character: Who | None = None,
    ) -> Reply:
        """Ask the Storytellers for XP.

        Args:
            amount: How much, within the caps
            reason: What it is for. You can paste links to your scenes
        """
        found = await roster.find(request.context, character)
        return await _post_request(
            request, await approval.claim(request.context, found, amount, reason)
        )

    @slash("spend")
    async def spend(
        self,
        request: Request,
        trait: Purchase,
        level: LevelOption | None = None,
        cost: Range[int, 0, limits.XP] | None = None,
        character: Who | None = None,
    ) -> Reply | None:
        """Buy a dot, a specialty, a merit, a rite or a power.

        Args:
            trait: Like dexterity, melee (swords), Iron Gullet or Blood Walk
            level: A merit's rating, if not its next
            cost: The price in XP, if the rules give none or your Storyteller sets another
        """
        context = request.context
        before = await roster.find(context, character)
        after = context.act(before, SpendXp(trait=trait, level=level, cost=cost)).character
        if after.standing.xp_requests != before.standing.xp_requests:
            return await _post_request(request, after)
        return None

    @slash("log")
    async def log(self, request: Request, character: Who | None = None) -> Reply:
        """Audit a sheet: what it started with, each award and purchase, and each edit."""
        found = await roster.find(request.context, character, retired=None)
        return await history_page(
            request.context, request.screen, addresses.LedgerPage(found.id, "audit", 0)
        )


async def _post_request(request: Request, character: Character) -> Reply:
    """Post a character's newest claim or purchase for the staff, and give the player a receipt."""
    context = request.context
    waiting, channel = (
        character.standing.xp_requests[-1],
        context.chronicle.joining.approval_channel,
    )
    assert channel is not None
    post = xp_application(character, await approval.quote(context, character, waiting.id))
    post.channel = channel
    post.shows = context.entries[-1].events
    post.stand_in = lambda sent: receipt(character, waiting, posted=sent is not None)
    boards.track_application(request, post, character.id, channel, waiting.id)
    return post

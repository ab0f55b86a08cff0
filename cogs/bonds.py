"""Blood Bonds and the Vaulderie. Only the two sides and the Storytellers see a rating."""

from discord.app_commands import Range
from discord.ext import commands

from bot.interactions import reporting
from bot.interactions.options import Other, Pack, Rating, Regnant, Who
from bot.interactions.request import Request
from bot.interactions.routing import control, slash
from bot.render import bonds as render
from bot.render.replies import Reply, aside
from bot.render.rolls import with_offers
from bot.render.style import notice
from bot.services import bonds, rights, roster, ties, vaulderie
from bot.services.bonds import Bound
from bot.services.context import Context
from bot.services.vaulderie import Rite
from rules.text.language import say


class Bonds(
    commands.GroupCog, name="bond", description="Blood Bonds and the Vaulderie, in private"
):
    @slash("drink")
    async def drink(self, request: Request, regnant: Other, character: Who | None = None) -> Reply:
        """Record that you drank a vampire's blood tonight.

        Args:
            regnant: Whose blood it was
        """
        context = request.context
        own = await roster.find(context, character)
        other = await ties.named(context, own, regnant)
        own = context.advance_to_this_scene(own)
        return await _reply_to_drink(context, await bonds.drink(context, own, other, own))

    @slash("give")
    async def give(self, request: Request, thrall: Other, character: Who | None = None) -> Reply:
        """Record that someone drank your blood tonight.

        Args:
            thrall: Who drank
        """
        context = request.context
        own = await roster.find(context, character)
        other = await ties.named(context, own, thrall)
        return await _reply_to_drink(context, await bonds.drink(context, other, own, own))

    @slash("list")
    async def show(self, request: Request, character: Who | None = None) -> Reply:
        """See your Bonds and Vinculi, and confirm drinks that are waiting for you."""
        context = request.context
        find = roster.find_if_any if context.is_storyteller else roster.find
        return await render.bond_list(context, request.screen, await find(context, character), 0)

    @slash("defy")
    async def defy(
        self, request: Request, regnant: Regnant | None = None, character: Who | None = None
    ) -> Reply:
        """Roll in secret to act against your regnant.

        Args:
            regnant: Whom you defy, if not the one with the strongest hold
        """
        context = request.context
        thrall = await bonds.defy(context, await roster.find(context, character), regnant)
        return with_offers(Reply(private=True), thrall, context.command_id)

    @slash("vaulderie")
    async def hold_vaulderie(
        self, request: Request, pack: Pack, break_bond: bool = False, character: Who | None = None
    ) -> Reply:
        """V20: share blood with your pack, and roll everyone's Vinculi.

        Args:
            pack: The others who drink, with commas between
            break_bond: Break any Blood Bond on you. You must be down to 1 blood
        """
        context = request.context
        rite = await vaulderie.call(
            context, await roster.find(context, character), pack, frees=break_bond
        )
        if rite.awaited and rite.id == context.command_id:
            # Anyone can read the options behind a public first answer, `break_bond` among them.
            request.outbox.replies.append(aside(say("The Vaulderie is called")))
        return _after_calling(context, rite)

    @control(render.PackVaulderie)
    async def call_pack(self, request: Request, address: render.PackVaulderie) -> Reply:
        context = request.context
        own = await roster.by_id(context, address.character)
        return _after_calling(context, await vaulderie.call_own_pack(context, own))

    @control(render.RiteButton)
    async def press_rite(self, request: Request, address: render.RiteButton) -> Reply:
        context = request.context
        rite = await vaulderie.find(context, address.caller, address.rite)
        if not rite.awaited:
            return await _own_results(request, rite)
        own = next(each for each in rite.pack if ties.plays(context, each))
        rite = await vaulderie.answer(context, own.id, rite.id, yes=address.choice == "drink")
        if address.choice == "refuse":
            return request.in_place(Reply([notice(say("The Vaulderie is called off"))]))
        return request.in_place(_card(context, rite))

    @slash("undo")
    async def undo(self, request: Request, thrall: Other, character: Who | None = None) -> Reply:
        """Take back the last drink that someone had of your blood.

        Args:
            thrall: Who was recorded as drinking
        """
        context = request.context
        own = await roster.find(context, character)
        bound = await bonds.undo_last_drink(context, await ties.named(context, own, thrall), own)
        return await render.bond_card(context, bound, say("Taken back"))

    @slash("set")
    async def correct(
        self,
        request: Request,
        character: Who,
        regnant: Other,
        strength: Range[int, 0, 6] | None = None,
        vinculum: Rating | None = None,
        reveal: bool | None = None,
    ) -> Reply:
        """Storyteller: set a Bond or a Vinculum outright.

        Args:
            character: Who is bound
            regnant: To whom
            strength: The Bond's strength as of tonight. 3 is a full Bond, and 0 ends it
            vinculum: V20: the rating. 0 ends it
            reveal: Show the player the regnant's name, even if it is an NPC whom they have not met
        """
        context = request.context
        rights.require_storyteller(context, say("Only a Storyteller can set a Bond."))
        thrall = await roster.find(context, character)
        other = await ties.named(context, thrall, regnant)
        bound = bonds.with_sides(
            context, await bonds.between(context, thrall, other), thrall, other
        )
        bound = await bonds.correct(context, bound, strength, vinculum, reveal)
        return await render.bond_card(context, bound, say("Bond set"))

    @control(render.DrinkAnswer)
    async def answer_drink(self, request: Request, address: render.DrinkAnswer) -> Reply:
        context, yes = request.context, bool(address.yes)
        bound = await bonds.answer(context, address.thrall, address.regnant, address.night, yes=yes)
        return (
            await _reply_to_drink(context, bound)
            if yes
            else aside(say("That drink does not count"))
        )

    @control(render.RiteAnswer)
    async def answer_rite(self, request: Request, address: render.RiteAnswer) -> Reply:
        context, yes = request.context, bool(address.yes)
        rite = await vaulderie.answer(context, address.character, address.rite, yes=yes)
        if not yes:
            return aside(say("The Vaulderie is called off"))
        return render.rite_waits(context, rite) if rite.awaited else Reply(private=True)

    @control(render.BondsPage)
    async def turn_page(self, request: Request, address: render.BondsPage) -> Reply:
        context = request.context
        own = await roster.by_id(context, address.character) if address.character else None
        return request.in_place(await render.bond_list(context, request.screen, own, address.part))


async def _reply_to_drink(context: Context, bound: Bound) -> Reply:
    if bound.bond.waits_on:
        return render.drink_waits(context, bound)
    return await render.bond_card(context, bound, say("Drink recorded"))


def _after_calling(context: Context, rite: Rite) -> Reply:
    """Show the table a rite that is new or over, unless only NPCs share it."""
    if rite.awaited and rite.id != context.command_id:
        return render.rite_waits(context, rite)
    if all(each.is_npc for each in rite.pack):
        return Reply(private=True)
    return _card(context, rite)


def _card(context: Context, rite: Rite) -> Reply:
    """Return a rite's public message. It pings when it is new, and when the results are in."""
    card = render.rite_card(context, rite)
    if not rite.awaited:
        card.pings = [each.player for each in rite.pack if each.player]
    elif rite.id == context.command_id:
        card.pings = ties.users_for(context, rite.awaited)
    return card


async def _own_results(request: Request, rite: Rite) -> Reply:
    """Show the actor's results, and redraw a message that missed the last drink."""
    context = request.context
    embeds = reporting.embeds_of(request, await vaulderie.results(context, rite), context.reader)
    reply = (
        Reply(embeds, private=True)
        if embeds
        else aside(say("You rolled those Vinculi earlier tonight"))
    )
    reply.redraws = request.in_place(render.rite_card(context, rite))
    return reply

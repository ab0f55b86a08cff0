"""Wounds, the Beast and the conscience."""

from discord.app_commands import Range
from discord.ext import commands

from bot.interactions.options import AmountOption, DifficultyOption, Provocation, Rating, WhoOrGroup
from bot.interactions.request import Request
from bot.interactions.routing import control, slash
from bot.render import addresses
from bot.render.coterie import tenets_reminder
from bot.render.replies import Reply
from bot.services import rights, roster
from rules.model.actions import Damage, Frenzy, Harm, Remorse, TrackName
from rules.shared.editing import Edit
from rules.text.common_refusals import STORYTELLER_SETS_FINAL_DEATH
from rules.text.language import say
from rules.text.refusals import Mistake
from rules.v5.compulsions import Compulsion
from rules.v5.humanity import Stain
from rules.v5.wounds import Injury


class DamageCommands(commands.Cog):
    @slash("damage")
    async def damage(
        self,
        request: Request,
        amount: AmountOption,
        kind: Harm,
        track: TrackName = "health",
        soak: bool = True,
        halve: bool = True,
        armour: Rating | None = None,
        character: WhoOrGroup | None = None,
    ) -> Reply:
        """Take damage. Halving, soak and what follows are worked out for you.

        Args:
            amount: Before any halving or soak
            kind: The kind of damage. Or give its cause, and the kind is worked out for you
            track: V5: Health or Willpower
            soak: False skips the soak roll (V20) or the halving (V5)
            halve: False for damage that is not halved
            armour: For this hit: points (V5) or soak dice (V20). Worn armour counts by itself
        """
        action = Damage(
            amount=amount, kind=kind, track=track, soak=soak, halve=halve, armour=armour
        )
        return await request.play(action, character)

    @control(addresses.ConfirmDeath)
    async def confirm_death(self, request: Request, address: addresses.ConfirmDeath) -> Reply:
        context = request.context
        rights.require_storyteller(context, say(STORYTELLER_SETS_FINAL_DEATH))
        character = await roster.anyone(context, address.character)
        if not character.state.torpor:
            raise Mistake(say("{name} is no longer in torpor.", name=character.name))
        return request.perform(character, Edit(text="final_death=yes"))

    @slash("injury")
    async def injury(self, request: Request, character: WhoOrGroup | None = None) -> Reply:
        """V5: roll a crippling injury, for damage taken while Impaired."""
        return await request.play(Injury(), character)

    @slash("frenzy")
    async def frenzy(
        self,
        request: Request,
        kind: Provocation = "",
        difficulty: DifficultyOption | None = None,
        character: WhoOrGroup | None = None,
    ) -> Reply:
        """Resist a frenzy, or Rötschreck.

        Args:
            kind: Fury, hunger or terror, or what provoked it
            difficulty: The difficulty, if not the usual one for that provocation
        """
        return await request.play(Frenzy(kind=kind, difficulty=difficulty), character)

    @slash("compulsion")
    async def compulsion(self, request: Request, character: WhoOrGroup | None = None) -> Reply:
        """V5: roll a Compulsion."""
        return await request.play(Compulsion(), character)

    @slash("stain")
    async def stain(
        self, request: Request, count: Range[int, 1, 10] = 1, character: WhoOrGroup | None = None
    ) -> Reply:
        """V5: take Stains on your Humanity.

        Args:
            count: How many
        """
        await request.play(Stain(count=count), character)
        stained, *_ = await roster.one_or_group(request.context, character)
        return tenets_reminder(request.context.chronicle, stained)

    @slash("remorse")
    async def remorse(self, request: Request, character: WhoOrGroup | None = None) -> Reply:
        """Test Remorse (V5), or roll against degeneration (V20)."""
        return await request.play(Remorse(), character)

"""Spending the Blood in either edition: Rouse Checks, powers, mending and V20's Blood Pool."""

from typing import Literal

from discord.app_commands import Range
from discord.ext import commands

from bot.help.answers import topic_embed
from bot.help.v20 import generation_chart
from bot.interactions.options import (
    AmountOption,
    Checks,
    DifficultyOption,
    KnownPower,
    LevelOption,
    NoteOption,
    PoolText,
    SurgeOn,
    Who,
    Word,
)
from bot.interactions.request import Request
from bot.interactions.routing import slash
from bot.render.replies import Reply
from rules.model.actions import Blush, Mend, Roll
from rules.text.language import say
from rules.text.refusals import Mistake
from rules.v5.powers import EndPower, Rouse, TakeForm
from rules.v20.blood import Boost, Celerity, Potence, SpendBlood
from rules.v20.virtues import MOST_REGAINED, FulfilNature


class BloodPool(commands.GroupCog, name="blood", description="V20: spend from the Blood Pool"):
    @slash("spend")
    async def spend(
        self,
        request: Request,
        amount: AmountOption,
        reason: NoteOption = "",
        character: Who | None = None,
    ) -> Reply:
        """Spend blood on anything that has no command of its own.

        Args:
            amount: How many points
            reason: What they are for
        """
        return await request.play(SpendBlood(amount=amount, reason=reason), character)

    @slash("boost")
    async def boost(
        self,
        request: Request,
        attribute: Literal["strength", "dexterity", "stamina"],
        dots: AmountOption = 1,
        character: Who | None = None,
    ) -> Reply:
        """Raise a Physical Attribute for the scene, at one blood point a dot.

        Args:
            attribute: Which one
            dots: By how much
        """
        return await request.play(Boost(attribute=attribute, dots=dots), character)

    @slash("celerity")
    async def celerity(
        self, request: Request, actions: AmountOption = 1, character: Who | None = None
    ) -> Reply:
        """Buy extra actions for this turn, at one blood point each.

        Args:
            actions: How many
        """
        return await request.play(Celerity(actions=actions), character)

    @slash("potence")
    async def potence(self, request: Request, character: Who | None = None) -> Reply:
        """Spend a blood point to turn Potence's dice into successes for this turn."""
        return await request.play(Potence(), character)

    @slash("nature")
    async def nature(
        self,
        request: Request,
        willpower: Range[int, 1, MOST_REGAINED] = 1,
        character: Who | None = None,
    ) -> Reply:
        """Regain Willpower for living up to a character's Nature.

        Args:
            willpower: How many points, usually 1
        """
        return await request.play(FulfilNature(points=willpower), character)

    @slash("chart")
    async def chart(self, request: Request) -> Reply:
        """See each generation's Blood Pool, blood per turn and trait maximum."""
        context = request.context
        if context.here and SpendBlood not in context.edition.rules:
            raise Mistake(
                say(
                    "This chronicle plays {edition}. See `/rules Generation`.",
                    edition=context.edition.title,
                )
            )
        return Reply([topic_embed("generation", generation_chart())], private=True)


class Blood(commands.Cog):
    @slash("rouse")
    async def rouse(
        self,
        request: Request,
        count: Checks = 1,
        level: LevelOption | None = None,
        forced: bool = False,
        reason: Word = "",
        secret: bool = False,
        character: Who | None = None,
    ) -> Reply:
        """V5: make a Rouse Check.

        Args:
            count: How many checks
            level: The level of the power or ritual being paid for, so that Blood Potency can reroll
            forced: The character has no choice, so the check is rolled even at Hunger 5
            reason: What the Blood is for
            secret: Only you see it. Storytellers can read it in the ledger
        """
        action = Rouse(count=count, level=level, forced=forced, reason=reason, secret=secret)
        return await request.play(action, character)

    @slash("blush")
    async def blush(self, request: Request, character: Who | None = None) -> Reply:
        """Put on the Blush of Life."""
        return await request.play(Blush(), character)

    @slash("mend")
    async def mend(
        self,
        request: Request,
        damage: Literal["superficial", "aggravated"] | None = None,
        cancel: bool = False,
        levels: AmountOption = 1,
        character: Who | None = None,
    ) -> Reply:
        """Heal with the Blood.

        Args:
            damage: Aggravated books one level to heal on waking (V5, or a V20 house rule)
            cancel: Call off a booked Aggravated mend
            levels: V20: how many health levels. Each takes a blood point and a turn
        """
        return await request.play(Mend(damage=damage, cancel=cancel, levels=levels), character)


class Powers(commands.Cog):
    @slash("power")
    async def power(
        self,
        request: Request,
        name: KnownPower,
        pool: PoolText = "",
        difficulty: DifficultyOption | None = None,
        surge: SurgeOn = "",
        checks: Checks | None = None,
        form: Word = "",
        end: bool = False,
        note: NoteOption = "",
        secret: bool = False,
        character: Who | None = None,
    ) -> Reply:
        """Pay for a power or a rite, and roll its pool if it has one.

        Args:
            name: A power or a rite that you have learned
            pool: Another pool, a modifier like +2, or none to skip the roll
            difficulty: Successes needed (V5), or the number to reach (V20), if not the power's own
            surge: V5: the Attribute to Surge
            checks: For a cost that varies: Rouse Checks (V5), or blood (V20)
            form: V5: the Strength, Dexterity and Stamina of the animal that you become, like 4/3/3
            end: V5: end this power, if it is one that lasts
            note: What it is for
            secret: Only you see it. Storytellers can read it in the ledger
        """
        if end:
            return await request.play(EndPower(power=name, secret=secret), character)
        action = Roll(
            power=name,
            pool=pool,
            difficulty=difficulty,
            surge=surge,
            checks=checks,
            note=note,
            secret=secret,
        )
        if form:
            action = TakeForm(form=form, **dict(action))
        return await request.play(action, character)

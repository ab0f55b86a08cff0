"""Rolling, and the buttons under a roll."""

import secrets
from collections.abc import Iterable

from discord.app_commands import Range
from discord.ext import commands

from bot.interactions import reporting
from bot.interactions.options import (
    DifficultyOption,
    NoteOption,
    PoolText,
    SurgeOn,
    WhoOrGroup,
)
from bot.interactions.request import Request
from bot.interactions.routing import control, slash
from bot.render import addresses
from bot.render import characters as render_characters
from bot.render.extended import Assist, ExtendedChoice, RollAgain, extended_board
from bot.render.replies import Form, Reply
from bot.render.rolls import dice_form, with_offers, with_sheetless_offers
from bot.services import characters, extended, retries, rolls, roster
from rules.model.actions import FollowUp, Mode, Roll
from rules.model.offers import Offer
from rules.shared import plain_dice
from rules.shared.editing import Create
from rules.shared.extended import HIGHEST_GOAL

Goal = Range[int, 1, HIGHEST_GOAL]
Expression = Range[str, 1, plain_dice.LONGEST]


class Rolls(commands.Cog):
    @slash("roll")
    async def roll(
        self,
        request: Request,
        pool: PoolText,
        difficulty: DifficultyOption | None = None,
        surge: SurgeOn = "",
        willpower: bool = False,
        mode: Mode | None = None,
        goal: Goal | None = None,
        note: NoteOption = "",
        secret: bool = False,
        character: WhoOrGroup | None = None,
    ) -> Reply:
        """Roll a pool from your sheet, or plain numbers.

        Args:
            pool: Like dex + athletics vs 3, or 7
            difficulty: Successes needed (V5), or the number to reach (V20)
            surge: V5: the Attribute to Surge
            willpower: V20: spend a point of Willpower for an automatic success
            mode: V5: settle it without a full roll
            goal: An extended test: the successes to gather over several rolls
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
        if goal is None:
            return await request.play_with_or_without_sheet(action, character, pool)
        leader = await roster.find(request.context, character)
        return await _draw_extended_test(
            request, await extended.begin(request.context, leader, action, goal)
        )

    @control(addresses.RollChoice)
    async def follow_up(self, request: Request, address: addresses.RollChoice) -> Reply | Form:
        action = FollowUp(roll=address.roll, choice=address.choice, dice=request.picked_dice())
        context = request.context
        if last := await rolls.last_roll(context, address.character):
            if form := _ask_for_dice(request, rolls.offers_of(context, last, action.roll), address):
                return form
            offers = rolls.follow_up(context, last, action)
            reply = reporting.redraw_roll(request, context.reports)
            return with_sheetless_offers(reply, offers, last.user, address.roll)
        character = await roster.by_id(context, address.character)
        if form := _ask_for_dice(request, character.offers(address.roll), address):
            return form
        character = context.act(character, action).character
        story = await rolls.story_of(context, character, address.roll)
        return with_offers(reporting.redraw_roll(request, story), character, address.roll)

    @control(RollAgain)
    async def roll_again(self, request: Request, address: RollAgain) -> Reply:
        test = await extended.roll_again(
            request.context, address.test, address.rolls, address.extra
        )
        return await _draw_extended_test(request, test)

    @control(Assist)
    async def assist(self, request: Request, address: Assist) -> Reply:
        return await _draw_extended_test(
            request, await extended.assist(request.context, address.test)
        )

    @control(ExtendedChoice)
    async def answer_last_roll(self, request: Request, address: ExtendedChoice) -> Reply | Form:
        offers = await extended.offers_of(request.context, address.test, address.rolls)
        if form := _ask_for_dice(request, offers, address):
            return form
        test = await extended.follow_up(
            request.context, address.test, address.rolls, address.choice, request.picked_dice()
        )
        return await _draw_extended_test(request, test)


class PlainDice(commands.GroupCog, name="dice", description="Plain dice of any kind"):
    @slash("roll")
    async def roll(
        self, request: Request, expression: Expression, note: NoteOption = "", secret: bool = False
    ) -> None:
        """Roll plain dice and add them up. It needs no chronicle or character.

        Args:
            expression: Like 1d100 or 2d6+1
            note: What the roll is for
            secret: Only you see it. Storytellers can read it in the ledger
        """
        result = plain_dice.roll(plain_dice.read_dice(expression), note, _roll_die)
        request.context.report_sheetless(result, secret=secret)


def _roll_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Retries(commands.Cog):
    @control(addresses.NextTurn)
    async def next_turn(self, request: Request, address: addresses.NextTurn) -> Reply:
        return request.perform(*await retries.in_next_turn(request.context, address.prompt))

    @control(addresses.Confirm)
    async def confirm(self, request: Request, address: addresses.Confirm) -> Reply:
        context = request.context
        key, action = await retries.take(context, address.prompt)
        action = action.but(confirmed=True)
        if isinstance(action, Create):
            return render_characters.created(
                context, request.screen, await characters.make(context, action)
            )
        return request.perform(await roster.by_id(context, key), action)


def _ask_for_dice(
    request: Request, offers: Iterable[Offer], address: addresses.RollChoice | ExtendedChoice
) -> Form | None:
    return None if request.picked_dice() else dice_form(offers, address.choice, address)


async def _draw_extended_test(request: Request, test: extended.Extended) -> Reply:
    return request.in_place(await extended_board(request.context, request.screen, test))

"""Attacks and contests, their answers, and the wounds that follow."""

from discord.ext import commands

from bot.interactions import boards
from bot.interactions.options import (
    Manoeuvres,
    Opponent,
    PoolText,
    Rating,
    SurgeOn,
    Targets,
    Weapon,
    Who,
    WhoOrGroup,
)
from bot.interactions.request import Request
from bot.interactions.routing import control, slash
from bot.render import addresses
from bot.render.fight_forms import adjust_form, answer_form, defence_form
from bot.render.fights import workings_of
from bot.render.group_rolls import reroll_form
from bot.render.replies import Form, Reply
from bot.render.rolls import with_waking
from bot.render.style import notice
from bot.services import attacks, contests, fights, pings, roster, wounds
from bot.services.fights import Board
from rules.model.actions import Harm, TrackName
from rules.shared.contests import declared_side
from rules.shared.fights import Fight, newly_awaited
from rules.text.language import say


class Fights(commands.Cog):
    @slash("attack")
    async def attack(
        self,
        request: Request,
        target: Targets,
        weapon: Weapon = "",
        manoeuvre: Manoeuvres = "",
        pool: PoolText = "",
        surge: SurgeOn = "",
        character: WhoOrGroup | None = None,
    ) -> Reply:
        """Attack someone. They defend with one press, and the damage is marked for you.

        Args:
            target: Who you attack. Separate several names with commas
            weapon: By default, the last weapon that you used, or else your best
            manoeuvre: A called shot, or in V20 a burst, aiming and more. Separate with commas
            pool: Another pool than the weapon's, or a modifier like +2
            surge: V5: the Attribute to Surge
            character: Who attacks, if not your character. A Storyteller can name a group of NPCs
        """
        how = attacks.Declaration(weapon, pool, surge, manoeuvre)
        board = await attacks.declare(request.context, character, target, how)
        reply = await _draw_board(request, board, None)
        reply.follows = attacks.up_to_initiative(request.context)
        attacker = board.fight.exchanges[0].attacker
        if attacker in board.fight.latest_rolls():  # then the board has the buttons
            return reply
        return with_waking(reply, board.fighters[attacker], request.context.command_id)

    @slash("contest")
    async def contest(
        self,
        request: Request,
        against: Opponent,
        pool: PoolText,
        weapon: Rating | None = None,
        damage: Harm | None = None,
        track: TrackName | None = None,
        character: Who | None = None,
    ) -> Reply:
        """Roll against another character, once they have answered.

        Args:
            against: Your opponent
            pool: Like str + brawl. Add + surge or + wp if you like
            weapon: To wound: your weapon's damage rating
            damage: To wound: the kind of damage that you deal
            track: To wound: Health, or Willpower for a social conflict
        """
        context = request.context
        challenger = await roster.find(context, character)
        side = declared_side(context.edition, challenger, pool, weapon, damage, track)
        board = await contests.challenge(context, challenger, side, against)
        return await _draw_board(request, board, None)

    @control(addresses.Defend)
    async def defend(self, request: Request, address: addresses.Defend) -> Reply:
        before = await fights.load(request.context, address.prompt)
        board = await attacks.defend(request.context, address.prompt, address.answer)
        return await _draw_board(request, board, before)

    @control(addresses.DefendOtherwise)
    async def other(self, request: Request, address: addresses.DefendOtherwise) -> Reply | Form:
        context, prompt = request.context, address.prompt
        before, target, exchange = await attacks.unanswered(context, prompt)
        if typed := request.filled_in():
            board = await attacks.defend_otherwise(context, prompt, typed)
            return await _draw_board(request, board, before)
        return defence_form(context, prompt, before.draft, target, exchange)

    @control(addresses.ContestAnswer)
    async def open_answer(self, request: Request, address: addresses.ContestAnswer) -> Form:
        fight = await contests.unanswered(request.context, address.prompt)
        opponent = await roster.by_id(request.context, fight.exchanges[0].target)
        return answer_form(request.context, address.prompt, fight.draft, opponent)

    @control(addresses.ContestRoll)
    async def answer(self, request: Request, address: addresses.ContestRoll) -> Reply:
        before = await fights.load(request.context, address.prompt)
        board = await contests.answer(request.context, address.prompt, request.filled_in())
        return await _draw_board(request, board, before)

    @control(addresses.ContestCancel)
    async def cancel(self, request: Request, address: addresses.ContestCancel) -> Reply:
        await contests.cancel(request.context, address.prompt)
        return Reply(
            [notice(say("Contest called off"), say("Nothing was rolled or spent."))], replaces=True
        )

    @control(addresses.ContestHit)
    async def apply_damage(self, request: Request, address: addresses.ContestHit) -> Reply:
        board = await contests.apply_damage(request.context, address.prompt, address.character)
        return boards.draw_fight(request, board)

    @control(addresses.FightChoice)
    async def follow_up(self, request: Request, address: addresses.FightChoice) -> Reply | Form:
        context, prompt, choice = request.context, address.prompt, address.choice
        before = await fights.board_of(context, prompt, await fights.load(context, prompt))
        character, at, _ = await fights.offer_for(context, before, choice, address.character)
        side, dice = before.fight.exchanges[at].pair.side_of(character.id), request.picked_dice()
        own = addresses.FightChoice(prompt, choice, character.id)  # the presser may play both sides
        if not dice and (form := reroll_form(character, side, choice, own)):
            return form
        board = await fights.follow_up(context, before, choice, character.id, dice)
        return await _draw_board(request, board, before.fight)

    @control(addresses.FightKeep)
    async def keep(self, request: Request, address: addresses.FightKeep) -> Reply:
        before = await fights.load(request.context, address.prompt)
        board = await fights.keep(request.context, address.prompt)
        return await _draw_board(request, board, before)

    @control(addresses.FightWound)
    async def worsen(self, request: Request, address: addresses.FightWound) -> Reply:
        context, prompt = request.context, address.prompt
        board = await fights.worsen(context, prompt, address.character, address.cause)
        return boards.draw_fight(request, board)

    @control(addresses.Workings)
    async def workings(self, request: Request, address: addresses.Workings) -> Reply:
        board = await fights.workings(request.context, address.prompt)
        return workings_of(request.context, request.screen, board)

    @control(addresses.Adjust)
    async def adjust(self, request: Request, address: addresses.Adjust) -> Reply | Form:
        context, prompt, typed = request.context, address.prompt, request.filled_in()
        wounds.require_right_to_adjust(context)
        fight = await fights.load(context, prompt)
        if not typed:
            return adjust_form(context, await fights.board_of(context, prompt, fight))
        await wounds.adjust(context, prompt, fight, {"blow": address.blow} | typed)
        board = await fights.board_of(context, prompt, await fights.load(context, prompt))
        return boards.draw_fight(request, board)


async def _draw_board(request: Request, board: Board, before: Fight | None) -> Reply:
    """Draw a fight, and ping whoever it has begun to wait for."""
    context = request.context
    reply = boards.draw_fight(request, board)
    awaited = newly_awaited(context.edition, board.fight, before, board.fighters)
    reply.pings = await pings.players_of(context, awaited)
    return reply

"""Hunting and feeding, and the buttons under each."""

from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.interactions.autocomplete import subject
from bot.interactions.options import (
    WORD_LENGTH,
    AmountOption,
    Humour,
    PoolText,
    Prey,
    Suggested,
    SurgeOn,
    Who,
    WhoOrGroup,
)
from bot.interactions.request import Request
from bot.interactions.routing import control, expired, slash
from bot.render import hunting as render
from bot.render.replies import Form, Reply
from bot.render.rolls import dice_form
from bot.services import feeding, hunting, roster
from bot.services.hunting import HuntBoard, HuntQuestion
from rules.model.actions import Feed, Roll
from rules.model.hunting import Plan, ground_called, grounds_known_to
from rules.v5.feeding import Resonance


async def _suggest_grounds(request: Request, typed: str) -> list[str]:
    return grounds_known_to(await subject(request)).suggest(typed)


GroundOption = Transform[str, Suggested(WORD_LENGTH, _suggest_grounds)]
HuntDifficultyOption = Range[int, 1, 20]


class Hunting(commands.Cog):
    @slash("hunt")
    async def hunt(
        self,
        request: Request,
        ground: GroundOption = "",
        difficulty: HuntDifficultyOption | None = None,
        pool: PoolText = "",
        surge: SurgeOn = "",
        willpower: bool = False,
        character: Who | None = None,
    ) -> Reply:
        """Roll to find prey, then press a button to feed.

        Args:
            ground: Where, which sets the difficulty
            difficulty: The difficulty, if not the hunting ground's
            pool: Another pool than your usual one, or a modifier like +2
            surge: V5: the Attribute to Surge
            willpower: V20: spend a point of Willpower for an automatic success
        """
        context = request.context
        hunter = await roster.find(context, character)
        roll = Roll(pool=pool, difficulty=difficulty, surge=surge, willpower=willpower)
        plan = Plan(character=hunter.id, roll=roll, ground=ground_called(ground, hunter))
        return _draw_hunt(request, await hunting.begin(context, hunter, plan, context.command_id))

    @slash("feed")
    async def feed(
        self,
        request: Request,
        source: Prey = "",
        amount: AmountOption | None = None,
        resonance: Humour = "",
        character: WhoOrGroup | None = None,
    ) -> Reply:
        """Slake Hunger, or refill the Blood Pool.

        Args:
            source: What you feed on. In V5 the default is a sip from a human
            amount: Hunger slaked before Blood Potency counts (V5), or blood points taken (V20)
            resonance: V5: an intense or acute Resonance, for its extra die
        """
        action = Feed(source=source, amount=amount, resonance=resonance)
        return render.after_a_meal(await hunting.feed_named(request.context, character, action))

    @slash("resonance")
    async def resonance(self, request: Request, character: Who | None = None) -> Reply:
        """V5: roll a victim's temperament and Resonance."""
        return await request.play_with_or_without_sheet(Resonance(), character)

    @control(render.HuntGround)
    async def choose_ground(self, request: Request, address: render.HuntGround) -> Reply:
        return _draw_hunt(
            request, await hunting.answer(request.context, address.prompt, ground=address.ground)
        )

    @control(render.HuntWay)
    async def choose_way(self, request: Request, address: render.HuntWay) -> Reply:
        if not request.picked():
            raise expired()
        return _draw_hunt(
            request, await hunting.answer(request.context, address.prompt, way=request.picked()[0])
        )

    @control(render.HuntChoice)
    async def follow_up(self, request: Request, address: render.HuntChoice) -> Reply | Form:
        hunter = await roster.by_id(request.context, address.character)
        form = dice_form(hunter.offers(address.roll), address.choice, address)
        if form and not request.picked_dice():
            return form
        board = await hunting.follow_up(
            request.context, address.character, address.roll, address.choice, request.picked_dice()
        )
        return _draw_hunt(request, board)

    @control(render.HuntFeed)
    async def press_feed(self, request: Request, address: render.HuntFeed) -> Reply:
        context = request.context
        board = await hunting.load(context, address.character, address.roll)
        drink = hunting.drink_of(board, address.amount)
        if drink.kills and not address.confirmed:
            return request.in_place(render.kill_question(context, request.screen, board, drink))
        board, fed = await hunting.feed(context, board.hunt, drink)
        reply = _draw_hunt(request, board)
        more = render.after_a_meal(fed)
        reply.embeds += more.embeds
        reply.controls = more.controls
        return reply

    @control(render.HuntShow)
    async def show_hunt(self, request: Request, address: render.HuntShow) -> Reply:
        board = await hunting.load(request.context, address.character, address.roll)
        return _draw_hunt(request, board)

    @control(render.PayToll)
    async def pay(self, request: Request, address: render.PayToll) -> None:
        await feeding.pay(request.context, address.prompt, address.toll)


def _draw_hunt(request: Request, stage: HuntBoard | HuntQuestion) -> Reply:
    if isinstance(stage, HuntQuestion):
        return request.in_place(render.question_board(stage))
    return request.in_place(render.hunt_board(request.context, request.screen, stage))

"""The builder's menus, buttons and forms. `/character build` opens it."""

from discord.ext import commands

from bot.interactions import boards
from bot.interactions.request import Request
from bot.interactions.routing import control, expired
from bot.render import addresses, characters
from bot.render import builder as render
from bot.render.replies import Form, Reply, aside
from bot.services import builder, roster, settings
from bot.services.builder import Building
from rules.model.chronicle import StartingPoint
from rules.shared.approval import needs_approval
from rules.text import limits
from rules.text.language import phrase, say
from rules.text.refusals import Mistake


class CharacterBuilder(commands.Cog):
    @control(addresses.NewBuild)
    async def begin(self, request: Request, address: addresses.NewBuild) -> Reply | Form:
        """Build over an empty sheet, resume the latest draft, or ask for a name and start one."""
        context = request.context
        if address.character:
            empty = await roster.by_id(context, address.character)
            player = empty.player or context.actor.id
            return _draw(request, await builder.begin(context, empty.name, player))
        name, player = request.filled_in().get("name"), address.player or context.actor.id
        if name is not None:
            return render.message(context, await builder.begin(context, name, player))
        building = await builder.begin_or_resume(context, "", player)
        return render.message(context, building) if building else render.name_form(address)

    @control(render.BuildShow)
    async def show(self, request: Request, address: render.BuildShow) -> Reply:
        return _draw(request, await builder.load(request.context, address.draft), address.step)

    @control(render.BuildJump)
    async def jump(self, request: Request, address: render.BuildJump) -> Reply:
        building = await builder.load(request.context, address.draft)
        return _draw(request, building, _picked_number(request))

    @control(render.BuildPage)
    async def turn_page(self, request: Request, address: render.BuildPage) -> Reply:
        building = await builder.load(request.context, address.draft)
        return _draw(request, building, address.step, _picked_number(request))

    @control(render.BuildPick)
    async def pick(self, request: Request, address: render.BuildPick) -> Reply:
        before = await builder.load(request.context, address.draft)
        if _is_stale(before, address):
            return _brought_up_to_date(request, before)
        picks = (address.value,) if address.value else tuple(request.picked())
        after = builder.answer(request.context, before, before.progress.steps[address.step], picks)
        return _draw(request, after, page=render.page_after(before, after, address))

    @control(render.BuildWrite)
    async def write(self, request: Request, address: render.BuildWrite) -> Reply | Form:
        """The button opens a form, which comes back to the same address."""
        building = await builder.load(request.context, address.draft)
        if _is_stale(building, address) or not building.progress.steps[address.step].question.boxes:
            return _brought_up_to_date(request, building)
        step, typed = building.progress.steps[address.step], request.filled_in()
        if not typed:
            return render.text_form(building.draft, step, address)
        texts = tuple(typed.get(str(place), "") for place in range(len(step.question.boxes)))
        return _draw(request, builder.answer(request.context, building, step, texts))

    @control(render.BuildRest)
    async def choose_the_rest(self, request: Request, address: render.BuildRest) -> Reply:
        building = await builder.load(request.context, address.draft)
        return _draw(request, builder.choose_the_rest(request.context, building))

    @control(render.BuildRename)
    async def rename(self, request: Request, address: render.BuildRename) -> Reply | Form:
        building = await builder.load(request.context, address.draft)
        name = request.filled_in().get("name")
        if name is None:
            return render.name_form(address, building.draft.name)
        return _draw(request, await builder.rename(request.context, building, name))

    @control(render.BuildDiscard)
    async def discard(self, request: Request, address: render.BuildDiscard) -> Reply:
        draft = (await builder.load(request.context, address.draft)).draft
        if draft.choices.answers and not address.is_sure:
            return request.in_place(render.discard_question(draft))
        builder.discard(request.context, draft)
        return request.in_place(aside(say("Discarded"), say("`/character build` starts another.")))

    @control(render.BuildFinish)
    async def finish(self, request: Request, address: render.BuildFinish) -> Reply:
        context = request.context
        building = await builder.load(context, address.draft)
        if building.draft.revision != address.revision or not building.progress.is_complete:
            return _brought_up_to_date(request, building)
        arrival = await builder.finish(context, building.draft)
        if not (address.submits and needs_approval(context.chronicle, arrival.character)):
            return request.in_place(characters.built(context, request.screen, arrival))
        made = [report.event for report in context.private_news()]
        post, submitted = boards.submit(request, arrival.character)
        post.shows = made
        post.redraws = request.in_place(characters.own_sheet(context, request.screen, submitted))
        return post

    @control(render.EditStartingPoint)
    async def starting_point(self, request: Request, _: render.EditStartingPoint) -> Reply | Form:
        """The button or the command opens a form, which comes back to the same address."""
        context, typed = request.context, request.filled_in()
        settings.require_storyteller(context)
        if not typed:
            return render.starting_point_form(context)
        picked = " ".join(text for key, text in typed.items() if key.startswith("clans")).split()
        age = typed.get("age", "")
        start = StartingPoint(
            age=age if age in context.edition.creation.ages else "",
            freebies=_extra(typed.get("freebies", "")),
            xp=_extra(typed.get("xp", "")),
            clans=[clan for clan in picked if clan in context.edition.character.CLANS.disciplines],
        )
        builder.set_starting_point(context, start)
        return Reply()


def _draw(request: Request, building: Building, step: int = render.LATEST, page: int = 0) -> Reply:
    return request.in_place(render.message(request.context, building, step, page))


def _is_stale(building: Building, address: render.BuildPick | render.BuildWrite) -> bool:
    """Return whether the draft has moved on, as after a double tap or in a second message."""
    exists = 0 <= address.step < len(building.progress.steps)
    return building.draft.revision != address.revision or not exists


def _brought_up_to_date(request: Request, building: Building) -> Reply:
    news = say("That message was out of date, so nothing changed. Here is your current step.")
    return request.in_place(render.message(request.context, building, news=news))


def _picked_number(request: Request) -> int:
    picked = request.picked()
    if not (picked and picked[0].isdecimal()):
        raise expired()
    return int(picked[0])


def _extra(typed: str) -> int:
    text, most = typed.strip() or "0", limits.STARTING_EXTRA
    if not text.isdecimal() or int(text) > most:
        reason = phrase(
            "{typed:quoted} is not a number from 0 to {most}. Give the extra freebies or XP as one."
        )
        raise Mistake(say(reason, most=most, typed=typed))
    return int(text)

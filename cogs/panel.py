"""Playing from the buttons and menus under a sheet."""

from collections.abc import Iterator
from contextlib import contextmanager

from discord.ext import commands

from bot.interactions.request import Request
from bot.interactions.routing import control, expired
from bot.render import characters
from bot.render import panel as render_panel
from bot.render.coterie import tenets_reminder
from bot.render.hunting import HuntNow, after_a_meal, hunt_board, question_board
from bot.render.panel import FROM, NOTHING, SHORT, Panel
from bot.render.replies import Form, Reply
from bot.services import hunting, panel, roster
from rules.model.actions import Action, Feed, Roll
from rules.model.character import Character
from rules.model.hunting import Plan
from rules.text.refusals import Refusal
from rules.v5.humanity import Stain


class PanelControls(commands.Cog):
    @control(render_panel.PanelDrawer)
    async def open_drawer(self, request: Request, address: render_panel.PanelDrawer) -> Reply:
        context, part = request.context, address.part
        found = await roster.by_id(context, address.character)
        rows = Panel(context, found, part).drawer(address.place) if address.place else ()
        return request.in_place(characters.own_sheet(context, request.screen, found, part, rows))

    @control(render_panel.PanelMove)
    async def make_move(self, request: Request, address: render_panel.PanelMove) -> Reply | Form:
        context, part = request.context, address.part
        found = await roster.by_id(context, address.character)
        tag = address.tag or _picked(request)
        if tag.startswith(FROM):
            start = int(tag.removeprefix(FROM))
            return request.in_place(
                characters.own_sheet(context, request.screen, found, part, menu_start=start)
            )
        with _panel_follows_a_refusal(request, found):
            move = panel.find(context, found, address.place, tag)
        if move.questions:
            return Panel(context, found, part).form(address.place, move)
        if move.kills:
            reply = request.in_place(characters.own_sheet(context, request.screen, found, SHORT))
            return Panel(context, found, SHORT).ask_before_killing(reply, address.place, move)
        request.outbox.panel_of = found.id
        return await _act(request, found, move.action)

    @control(render_panel.PanelConfirm)
    async def confirm_move(self, request: Request, address: render_panel.PanelConfirm) -> Reply:
        found = await _play_from_panel(request, address.character)
        move = panel.find(request.context, found, address.place, address.tag)
        return await _act(request, found, move.action)

    @control(render_panel.PanelAnswers)
    async def answer_move(self, request: Request, address: render_panel.PanelAnswers) -> Reply:
        found = await _play_from_panel(request, address.character)
        move = panel.find(request.context, found, address.place, address.tag)
        action = move.answered(request.filled_in()) if move.answered else move.action
        return await _act(request, found, action)

    @control(render_panel.PanelHunt)
    async def hunt(self, request: Request, address: render_panel.PanelHunt) -> Reply:
        return await _begin_hunt(request, await _play_from_panel(request, address.character))

    @control(HuntNow)
    async def hunt_after_refusal(self, request: Request, address: HuntNow) -> Reply:
        return await _begin_hunt(request, await roster.by_id(request.context, address.character))

    @control(render_panel.PanelPool)
    async def build_pool(self, request: Request, address: render_panel.PanelPool) -> Reply:
        context, part, draft, step = request.context, address.part, address.draft, address.step
        if step in ("roll", "pushed"):
            found = await _play_from_panel(request, address.character)
            plain = panel.roll_of(found, draft)
            pushed = context.edition.panel.pushed(plain).action
            return request.perform(found, pushed if step == "pushed" else plain)
        found = await roster.by_id(context, address.character)
        start = 0
        value = "" if step == "open" else _picked(request)
        if value.startswith(FROM):
            start = int(value.removeprefix(FROM))
        elif value:
            draft = _set_field(draft, step, "" if value == NOTHING else value)
        with _panel_follows_a_refusal(request, found):
            rows = Panel(context, found, part).pool(draft, start)
        return request.in_place(characters.own_sheet(context, request.screen, found, part, rows))


async def _play_from_panel(request: Request, key: int) -> Character:
    """Return a panel's character. A fresh panel will follow the result, or the refusal."""
    character = await roster.by_id(request.context, key)
    request.outbox.panel_of = character.id
    return character


@contextmanager
def _panel_follows_a_refusal(request: Request, character: Character) -> Iterator[None]:
    """Have a fresh panel follow any refusal, since the pressed one was probably stale."""
    try:
        yield
    except Refusal:
        request.outbox.panel_of = character.id
        raise


async def _begin_hunt(request: Request, hunter: Character) -> Reply:
    context, plan = request.context, Plan(character=hunter.id, roll=Roll())
    stage = await hunting.begin(context, hunter, plan, context.command_id)
    if isinstance(stage, hunting.HuntQuestion):
        return question_board(stage)
    return hunt_board(context, request.screen, stage)


def _picked(request: Request) -> str:
    if not request.picked():
        raise expired()
    return request.picked()[0]


def _set_field(draft: panel.PoolDraft, field: str, value: str) -> panel.PoolDraft:
    match field:
        case "first":
            return draft._replace(first=value)
        case "second":
            return draft._replace(second=value)
        case "modifier":
            return draft._replace(modifier=int(value or 0))
    return draft._replace(difficulty=int(value or 0))


async def _act(request: Request, character: Character, action: Action) -> Reply:
    if isinstance(action, Feed):
        return after_a_meal(await hunting.feed_outright(request.context, character, action))
    reply = request.perform(character, action)
    if isinstance(action, Stain):
        return tenets_reminder(request.context.chronicle, character)
    return reply

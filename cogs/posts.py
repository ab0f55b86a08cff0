"""Writing in character, and each user's say over being pinged."""

from typing import Literal

from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.interactions.mentions import in_plain_words
from bot.interactions.options import Text, Who
from bot.interactions.posts import add_portrait
from bot.interactions.request import Request
from bot.interactions.routing import control, expired, slash
from bot.render import posts as render
from bot.render.posts import PROSE, Post, PostDelete, PostEdit, PostReply, PostSend
from bot.render.replies import Form, Reply, aside
from bot.services import pings, posts, rights, roster
from bot.services.context import Context
from rules.model.character import Character
from rules.text.language import say
from rules.text.refusals import Mistake

PlaceOption = Transform[str, Text(posts.PLACE_LENGTH)]
PostText = Range[str, 1, render.POST_LENGTH]


class Posts(commands.Cog):
    @slash("header")
    async def header(
        self, request: Request, place: PlaceOption | None = None, character: Who | None = None
    ) -> Reply:
        """Show the others in this scene where your character is, and how they look.

        Args:
            place: Where they are. It is remembered for this channel
        """
        context = request.context
        writer = await roster.find(context, character)
        header = await _header(request, writer, place or await posts.place_of(context, writer))
        context.record(writer, played=True)  # also, a Blush that it shows cannot now be undone
        return await add_portrait(
            request, Reply([render.header_card(writer, header)]), writer, writer.story.portrait
        )

    @slash("post")
    async def post(
        self, request: Request, text: PostText | None = None, character: Who | None = None
    ) -> Reply | Form:
        """Write a post under your character's name, portrait and header.

        Args:
            text: A short post. Leave it out for a form with room for paragraphs
        """
        context = request.context
        writer = await roster.find(context, character)
        if text is None:
            return await _post_form(request, writer)
        prose = in_plain_words(request.interaction, text, len(text), keep_emoji=True)
        return await _publish(request, writer, prose, await posts.place_of(context, writer))

    @control(PostReply)
    async def reply(self, request: Request, address: PostReply) -> Form:
        return await _post_form(request, await roster.find(request.context, None))

    @control(PostSend)
    async def send(self, request: Request, address: PostSend) -> Reply:
        typed = request.filled_in(keep_emoji=PROSE)
        writer = await roster.by_id(request.context, address.character)
        return await _publish(request, writer, typed.get(PROSE, ""), typed.get("place", ""))

    @control(PostEdit)
    async def edit(self, request: Request, address: PostEdit) -> Reply | Form:
        """Let a post's author edit it, whoever plays the character now. Its header stays."""
        context, post = request.context, _read_pressed_post(request)
        if context.actor.id != address.author:
            reply = aside(say("Not done"), say("Only its author can edit a post."), tone="bad")
            return _name_author(context, reply, address.author)
        posts.require_posts_on(context)
        writer = await roster.anyone(context, address.character)
        if not (typed := request.filled_in(keep_emoji=PROSE)):
            return render.edit_form(request.screen, address, post)
        return request.in_place(await _draw_post(request, writer, post._replace(text=typed[PROSE])))

    @control(PostDelete)
    async def delete(self, request: Request, address: PostDelete) -> Reply:
        """Delete a post and hand its text back, so that a slip of the thumb loses nothing."""
        if request.context.actor.id != address.author and not request.context.is_storyteller:
            raise Mistake(say("Only its author or a Storyteller can delete a post."))
        reply = aside(say("Post deleted"))
        reply.embeds.append(render.given_back(_read_pressed_post(request).text))
        reply.removes = True
        return _name_author(request.context, reply, address.author)


class Pings(commands.Cog):
    @slash("pings")
    async def pings(self, request: Request, turn: Literal["on", "off"]) -> Reply:
        """Choose whether this chronicle pings you when something is waiting for you.

        Args:
            turn: Off for no pings at all
        """
        pings.choose(request.context, wanted=turn == "on")
        if turn == "off":
            return aside(say("Pings are off"), say("Nothing in this chronicle will ping you."))
        text = say("You are pinged once when something is waiting for you.")
        if not request.context.chronicle.writing.pings:
            text = say(
                "You are pinged for approvals and boons. This chronicle does not ping anyone for "
                "rolls."
            )
        return aside(say("Pings are on"), text)


def _name_author(context: Context, reply: Reply, author: int) -> Reply:
    """Tell a Storyteller, and nobody else, who wrote a post."""
    if context.is_storyteller and author != context.actor.id:
        reply.content = say("{author} wrote that post.", author=f"<@{author}>")
    return reply


async def _post_form(request: Request, writer: Character) -> Form:
    context = request.context
    rights.require_may_act(context, writer, conscious=False)
    posts.require_posts_on(context)
    asks_place = "place" in context.chronicle.writing.header
    place = await posts.place_of(context, writer) if asks_place else None
    return render.post_form(request.screen, writer, place)


async def _publish(request: Request, writer: Character, prose: str, place: str) -> Reply:
    posts.require_posts_on(request.context)
    header = await _header(request, writer, place)
    reply = await _draw_post(request, writer, Post(writer.name, prose, render.in_a_line(header)))
    posts.record_post(request.context, writer)
    return reply


async def _header(request: Request, writer: Character, place: str) -> list[str]:
    writer = posts.enter(request.context, writer)
    place = await posts.appear(request.context, writer, place)
    return render.header_of(writer, place, request.context.chronicle.writing.header)


async def _draw_post(request: Request, writer: Character, post: Post) -> Reply:
    reply = render.post_reply(request.screen, writer, request.context.actor.id, post)
    return await add_portrait(request, reply, writer, writer.story.portrait)


def _read_pressed_post(request: Request) -> Post:
    if request.interaction.message is None:
        raise expired()
    return render.read_back(request.interaction.message)

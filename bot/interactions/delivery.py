"""Getting replies to Discord, by another way if the first one fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from io import BytesIO
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.interactions import widgets
from bot.interactions.client import Interaction
from bot.render import pages
from bot.render.replies import Form, Reply
from bot.render.style import notice
from rules.text.language import say

log = logging.getLogger(__name__)

Message = dict[str, Any]  # the keywords of one `send`
BLANK: Message = {"content": None, "embeds": [], "view": None}  # for an edit to start from
DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

DEFER_AFTER = 2.0  # Discord waits three seconds
ALREADY_ANSWERED = 40060
END_OF_ADDRESS = "#"
FROM_PANEL = "p"  # straight after the end of an address
BEFORE_SCENE = "@"


class Parcel(NamedTuple):
    """A reply, and the Discord messages that it has been split into."""

    reply: Reply
    messages: list[Message]


class Courier:
    """Sends the answers to one interaction, and asks Discord for more time if they are slow."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._deferring: asyncio.Task[None] | None = None
        self._answered = False  # discord.py knows only of the answers that went smoothly
        self._thinking = False  # Discord shows a placeholder, which the next message will fill
        self._thinks_privately = True
        self.last_message = 0  # the id of the latest that was sent or replaced, if Discord told it
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        """Ask Discord for more time.

        This fixes who sees the first answer. If that is not known yet, it is made private.
        """
        pressed = self._interaction.message is not None
        self._answered, self._thinking = True, not pressed  # an error may hide that it arrived
        try:
            await self._interaction.response.defer(
                ephemeral=self._thinks_privately, thinking=not pressed
            )
        except DELIVERY_ERRORS as error:
            self._was_answered_already(error)
            log.warning("Could not ask Discord for more time: %s", describe_error(error))

    async def defer_now(self, *, private: bool = True) -> None:
        self._timer.cancel()
        if not self._deferring:
            self._thinks_privately = private
            self._start_deferring()
        await self.stop_clock()

    async def stop_clock(self) -> None:
        """Cancel the automatic request for more time, or wait for it if it has begun."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def show(self, form: Form) -> None:
        """Open a form. It acts in the same scene as the button that opened it, if one did."""
        if self._answered:
            slow = Reply(
                [notice(say("Too slow"), say("The form could not open in time. Try again."))], True
            )
            await self.deliver(slow, messages_of(slow, False), saved=False)
            return
        # A phone shows what it first saw under a form's id, so no id is used twice.
        mark = FROM_PANEL if began_at_a_panel(self._interaction) else ""
        unique = f"{form.address}{END_OF_ADDRESS}{mark}{self._interaction.id}"
        data: Any = self._interaction.data
        if scene := scene_in(data.get("custom_id", "")):
            unique += f"{BEFORE_SCENE}{scene}"
        try:
            await self._interaction.response.send_modal(widgets.modal(form, unique))
        except DELIVERY_ERRORS as error:
            self._was_answered_already(error)
            log.warning("Could not open a form: %s", describe_error(error))

    async def deliver(self, reply: Reply, messages: Sequence[Message], *, saved: bool) -> bool:
        """Send a reply, and return whether it arrived where it was meant to.

        `saved` says whether the command changed anything, which the user is told if the reply is
        lost.
        """
        if reply.removes and not await self._remove_pressed():
            text = say("Discord would not delete that. Try again.")
            reply = Reply([notice(say("Not done"), text, tone="bad")], private=True)
            messages = messages_of(reply, False)
        arrived = True
        for number, message in enumerate(messages):
            try:
                await self._send(message, reply.private, reply.replaces and not number)
            except DELIVERY_ERRORS as error:
                log.warning("A reply failed (%s); trying another way.", describe_error(error))
                arrived &= await self._reroute(message, reply.private, saved)
        return arrived

    async def _remove_pressed(self) -> bool:
        await self.defer_now()
        try:
            await self._interaction.delete_original_response()
        except DELIVERY_ERRORS as error:
            log.warning("Could not delete a message: %s", describe_error(error))
            return False
        return True

    async def _send(self, message: Message, private: bool, replaces: bool) -> None:
        interaction = self._interaction
        response = interaction.response
        if "file" in message and not self._answered:
            await self.defer_now(private=private)  # an upload counts toward the three seconds
        self.last_message = interaction.message.id if replaces and interaction.message else 0
        if replaces and self._answered:
            await interaction.edit_original_response(**BLANK | _as_edit(message))
        elif replaces:
            await self._respond(response.edit_message(**BLANK | _as_edit(message)))
        elif not self._answered:
            await self._respond(response.send_message(ephemeral=private, **message))
        elif self._thinking and private == self._thinks_privately:
            self.last_message = (await interaction.edit_original_response(**_as_edit(message))).id
            self._thinking = False
        else:
            if self._thinking:
                text = say("That took a moment. Here it is:")
                await interaction.edit_original_response(content=text)
                self._thinking = False
            sent = await interaction.followup.send(ephemeral=private, wait=True, **message)
            self.last_message = sent.id

    async def _respond(self, first_response: Awaitable[Any]) -> None:
        try:
            self.last_message = (await first_response).message_id or self.last_message
        except DELIVERY_ERRORS as error:
            if not await self._arrived_despite(error):
                raise
        self._answered = True

    async def _arrived_despite(self, error: Exception) -> bool:
        """Say whether a response arrived although sending it raised an error.

        Discord can accept a response and still fail, and then it refuses discord.py's retry.
        """
        if self._was_answered_already(error):
            return True
        try:
            await self._interaction.original_response()
        except DELIVERY_ERRORS:
            return False
        return True

    def _was_answered_already(self, error: Exception) -> bool:
        """Say whether an error means that. Count it if so, as another copy may have answered."""
        if isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED:
            self._interaction.client.count_lost_race()
            return True
        return False

    async def _reroute(self, message: Message, private: bool, saved: bool) -> bool:
        """Try a follow-up, and then the channel for a public message or a DM for a private one."""
        interaction, user = self._interaction, self._interaction.user
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        bare = {key: value for key, value in message.items() if key != "view"}

        async def follow_up() -> None:
            await interaction.followup.send(ephemeral=private, **message)
            self._thinking = False

        async def direct_message() -> None:
            await user.send(**bare)

        async def in_channel() -> None:
            await channel.send(**message)

        async def bare_notice() -> None:
            lost = say("Discord lost the private reply to your command.")
            verdict = (
                say("It counted: see `/ledger`.") if saved else say("Nothing changed: try again.")
            )
            text = f"{user.mention} {lost} {verdict}"
            await channel.send(text, allowed_mentions=discord.AllowedMentions(users=[user]))

        # A follow-up fills a placeholder, and takes on its privacy whatever it asks for.
        is_safe = not self._thinking or private == self._thinks_privately
        ways: list[Callable[[], Awaitable[None]]] = [follow_up] if is_safe else []
        ways += [direct_message, bare_notice] if private else [in_channel, direct_message]
        for way in ways:
            try:
                if "file" in message:
                    message["file"].reset()
                await way()
                return private or way is not direct_message
            except DELIVERY_ERRORS as error:
                log.info("%s failed too: %s", way.__name__, describe_error(error))
        log.warning("Nothing reached user %s about interaction %s.", user.id, interaction.id)
        return False


def scene_in(custom_id: str) -> int | None:
    """Return the id of the scene's channel that a button carries, if it has one."""
    scene = custom_id.partition(END_OF_ADDRESS)[2].partition(BEFORE_SCENE)[2]
    return int(scene) if scene.isdecimal() else None


def began_at_a_panel(interaction: Interaction) -> bool:
    """Say whether this is a later step of an action that a panel began, as its button tells."""
    data: Any = interaction.data
    ending: str = data.get("custom_id", "").partition(END_OF_ADDRESS)[2]
    return ending.startswith(FROM_PANEL)


def pack(reply: Reply, plain_text: bool) -> Parcel:
    return Parcel(reply, messages_of(reply, plain_text))


def messages_of(reply: Reply, plain_text: bool) -> list[Message]:
    """Split a reply into messages that fit Discord's limits. The last has the buttons."""
    messages: list[Message]
    mentions = [f"<@{user}>" for user in reply.pings]
    unnamed = [mention for mention in mentions if mention not in reply.content]
    unnamed += [f"<@&{role}>" for role in reply.role_pings]
    content = "\n".join(filter(None, (" ".join(unnamed), reply.content)))
    if plain_text:
        messages = [{"content": text} for text in pages.into_texts(reply.embeds, content)]
    else:
        messages = [{"embeds": embeds} for embeds in pages.into_messages(reply.embeds)]
        if content:
            messages[-1]["content"] = content
    if reply.pings or reply.role_pings:
        messages[-1]["allowed_mentions"] = discord.AllowedMentions(
            everyone=False,
            roles=[discord.Object(role) for role in reply.role_pings],
            users=[discord.Object(user) for user in reply.pings],
        )
    if reply.controls:
        ending = FROM_PANEL if reply.from_panel else ""
        ending += f"{BEFORE_SCENE}{reply.scene}" if reply.scene else ""
        messages[-1]["view"] = widgets.view(reply.controls, ending and END_OF_ADDRESS + ending)
    if reply.picture:
        messages[-1]["file"] = discord.File(BytesIO(reply.picture.data), reply.picture.name)
    return messages


def describe_error(error: BaseException) -> str:
    """Describe an error for the log without its URL, which holds the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def _as_edit(message: Message) -> Message:
    files = [message["file"]] if "file" in message else []
    return {key: part for key, part in message.items() if key != "file"} | {"attachments": files}

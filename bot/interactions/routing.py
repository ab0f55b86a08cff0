"""Declaring slash commands, and routing buttons, menus and forms by the address of each."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from functools import partial, wraps
from inspect import getmembers
from typing import Any, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.interactions import dice_channel, panels
from bot.interactions.client import Interaction
from bot.interactions.delivery import END_OF_ADDRESS
from bot.interactions.handler import Response, answer
from bot.interactions.request import Request
from bot.render import addresses
from bot.render.addresses import Address
from rules.text.common_refusals import BUTTON_EXPIRED
from rules.text.language import say
from rules.text.refusals import Mistake

Command = app_commands.Command[Any, ..., None]

Handler = Callable[[Request, Any], Awaitable[Response]]

Handlers = dict[type[Address], Handler]

Method = TypeVar("Method", bound=Callable[..., Awaitable[Response]])


def slash(name: str) -> Callable[[Callable[..., Awaitable[Response]]], Command]:
    """Make a cog's method a slash command. Its docstring describes the command and its options."""

    def declare(method: Callable[..., Awaitable[Response]]) -> Command:
        @wraps(method)
        async def callback(cog: commands.Cog, interaction: Interaction, **options: Any) -> None:
            await answer(interaction, partial(method, cog, **options))

        takes_character = "character" in inspect.signature(method).parameters
        if takes_character and "character:" not in (method.__doc__ or ""):
            app_commands.describe(character="Who, if not your current character")(callback)
        return app_commands.command(name=name)(callback)

    return declare


def control(kind: type[Address]) -> Callable[[Method], Method]:
    """Mark a cog's method as the one that answers this kind of address."""

    def mark(method: Method) -> Method:
        vars(method)["answers"] = kind
        return method

    return mark


def handlers_in(cogs: Iterable[commands.Cog]) -> Handlers:
    """Return the methods marked with `control`, by the kind of address that each answers."""
    return {
        method.answers: getattr(cog, name)
        for cog in cogs
        for name, method in getmembers(type(cog))
        if hasattr(method, "answers")
    }


def expired() -> Mistake:
    return Mistake(say(BUTTON_EXPIRED))


async def answer_control(interaction: Interaction, handlers: Handlers) -> None:
    """Answer a button, a menu or a form with the method that its address names."""
    data: Any = interaction.data
    address = addresses.parse(data["custom_id"].partition(END_OF_ADDRESS)[0])

    async def work(request: Request) -> Response:
        if address is None:
            raise expired()
        panels.refuse_a_double_tap(interaction)
        return await handlers[type(address)](request, address)

    await answer(interaction, work, partial(dice_channel.find_scene, interaction))

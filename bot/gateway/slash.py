"""Declaring slash commands. A command is a cog's method, which is given a `Request`."""

import inspect
from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.gateway.answer import Answer, answer
from bot.gateway.request import Interaction, Request, lane_of

Command = app_commands.Command[Any, ..., None]


def slash(
    name: str, prepare: Callable[..., Awaitable[object]] | None = None
) -> Callable[[Callable[..., Awaitable[Answer]]], Command]:
    """The docstring describes the command and its options.

    `prepare` is given the options before the transaction opens, so that it holds nobody up.
    """

    def declare(method: Callable[..., Awaitable[Answer]]) -> Command:
        @wraps(method)
        async def callback(cog: commands.Cog, interaction: Interaction, **options: Any) -> None:
            first = (
                partial(_prepared, interaction, partial(prepare, **options)) if prepare else None
            )
            await answer(interaction, partial(method, cog, **options), first)

        takes_character = "character" in inspect.signature(method).parameters
        if takes_character and "character:" not in (method.__doc__ or ""):
            app_commands.describe(character="Who, if not your current character")(callback)
        return app_commands.command(name=name)(callback)

    return declare


async def _prepared(interaction: Interaction, prepare: Callable[[], Awaitable[Any]]) -> object:
    """A glance at the books first, so that it reads and refuses in the chronicle's language."""
    await interaction.client.database.run(partial(Request.open, interaction), lane_of(interaction))
    return await prepare()

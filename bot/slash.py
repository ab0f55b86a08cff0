"""Declaring slash commands. A command is a function of the table and its options."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from functools import partial, wraps
from typing import Any

from discord import app_commands

from bot import suggest
from bot.answer import Answer, answer
from bot.store.database import NotSaved, Transaction
from bot.table import Interaction, Table
from rules.basics.refusals import Refusal

Command = app_commands.Command[Any, ..., None]
Suggester = Callable[[Table, str], Awaitable[Iterable[str]]]

CHOICES = 25
CHOICE_LENGTH = 100


def slash(
    name: str,
    group: app_commands.Group | None = None,
    prepare: Callable[..., Awaitable[object]] | None = None,
    /,
    **suggesters: Suggester,
) -> Callable[[Callable[..., Awaitable[Answer]]], Command]:
    """The docstring describes the command and its options. Keywords give options autocomplete.

    `prepare` is given the options before the transaction opens, so that it holds nobody up.
    """

    def declare(work: Callable[..., Awaitable[Answer]]) -> Command:
        @wraps(work)
        async def callback(interaction: Interaction, **options: Any) -> None:
            first = partial(prepare, **options) if prepare else None
            await answer(interaction, lambda table: work(table, **options), first)

        if "character" in inspect.signature(work).parameters:
            suggesters.setdefault("character", suggest.characters)
            if "character:" not in (work.__doc__ or ""):
                app_commands.describe(character="Who, if not your current character")(callback)
        command: Command = (group or app_commands).command(name=name)(callback)
        for option, suggester in suggesters.items():
            command.autocomplete(option)(_autocomplete(suggester))
        return command

    return declare


def _autocomplete(suggester: Suggester) -> Any:
    async def choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        async def look(tx: Transaction) -> list[str]:
            return list(await suggester(await Table.open(interaction, tx), typed))

        if not interaction.client.may_suggest(interaction):
            return []
        try:
            found = await interaction.client.database.run(look)
        except (Refusal, NotSaved):  # the command itself will say why
            return []
        fitting = [text for text in dict.fromkeys(found) if 0 < len(text) <= CHOICE_LENGTH]
        return [app_commands.Choice(name=text, value=text) for text in fitting[:CHOICES]]

    # discord.py takes a nested function for a method, and would pass it a `self`.
    choices.__qualname__ = "choices"
    return choices

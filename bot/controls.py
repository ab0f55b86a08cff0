"""Buttons, menus and forms. Each carries its whole address, so they all outlive a restart."""

import re
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, Self, TypeVar

from discord import ui

from bot.answer import Answer, answer
from bot.table import Interaction, Table
from rules.basics.refusals import Mistake

Handler = Callable[..., Awaitable[Answer]]
H = TypeVar("H", bound=Handler)

HANDLERS: dict[str, Handler] = {}


def control(name: str) -> Callable[[H], H]:
    """Answer the address `name:a:b` with `handler(table, a, b)`. Numbers arrive as ints."""

    def register(handler: H) -> H:
        HANDLERS[name] = handler
        return handler

    return register


async def dispatch(interaction: Interaction, address: str) -> None:
    name, *words = address.split(":")
    arguments = [int(word) if word.isdecimal() else word for word in words]

    async def work(table: Table) -> Answer:
        if name not in HANDLERS:
            raise Mistake("That button is from another version of the bot. Run the command again.")
        return await HANDLERS[name](table, *arguments)

    await answer(interaction, work)


class Press(ui.DynamicItem[ui.Item[Any]], template=r".+"):
    """Every button and menu."""

    @classmethod
    async def from_custom_id(cls, _: Any, item: ui.Item[Any], __: re.Match[str], /) -> Self:
        return cls(item)

    async def callback(self, interaction: Any) -> None:
        await dispatch(interaction, self.custom_id)


def picked(table: Table) -> list[str]:
    """The values chosen in a menu."""
    data: Any = table.interaction.data
    return list(data.get("values") or ())


def filled_in(table: Table) -> dict[str, str]:
    """The answers to a form, by each blank's key."""
    return dict(_answers(table.interaction.data))


def _answers(part: Any) -> Iterator[tuple[str, str]]:
    if "value" in part or "values" in part:
        yield part["custom_id"], part.get("value") or " ".join(part.get("values") or ())
    for inner in (*part.get("components", ()), *filter(None, [part.get("component")])):
        yield from _answers(inner)
